"""Success rolls, contests and resistance, as steps and as commands."""

from typing import Annotated

from spellclock_protocol.commands import Command
from spellclock_protocol.values import Amount, Id, Number, Steps, Words, word

from ...engine.access.rights import own
from ...engine.chapter import Chapter
from ...engine.creatures.modifiers import total
from ...engine.play import Play
from ...engine.step import Scope, Step
from .numbers import Numbers
from .success import DETAIL, Outcome, roll_against
from .terms import title

chapter = Chapter()

Rollable = Annotated[str, word("check")]
"""An attribute, a skill, an active defense or `will`."""


def check(play: Play, id: str, stat: str, modifier: int = 0, purpose: str | None = None) -> Outcome:
    """Roll against one of a creature's numbers, and tell of it. `purpose` goes on from "rolls HT"."""
    why = f"{title(stat)} {purpose}" if purpose else title(stat)
    outcome = roll_against(play, Numbers(play, id).total(stat) + modifier, why, play.creatures[id])
    say = "{creature} rolls {stat}, and {outcome}" + DETAIL + "."
    play.tell("success_roll", say, id, stat=why, outcome=outcome.verdict, made=outcome.success, private=outcome.facts)
    return outcome


def threat_tags(scope: Scope, *more: str) -> frozenset[str]:
    """What conditional modifiers see of the thing that threatens their subject."""
    return frozenset((*more, "spell", *scope.magic.tags) if scope.magic else more)


@chapter.step
class SuccessRoll(Step, frozen=True, kw_only=True, tag="success_roll"):
    """The subject rolls 3d6 at or under one of its numbers. Formulas inside it know the `margin`."""

    stat: Rollable
    modifier: Number | Annotated[str, word("amount")] = 0
    success: Steps = ()
    fail: Steps = ()
    critical_success: Steps = ()
    critical_failure: Steps = ()
    """The critical steps run after those for a plain success or failure."""

    def binds(self) -> tuple[str, ...]:
        return ("margin",)

    def run(self, play: Play, scope: Scope) -> None:
        outcome = check(play, scope.subject or "", self.stat, play.roll(self.modifier, "modifier", scope))
        plain, more = (self.success, self.critical_success) if outcome.success else (self.fail, self.critical_failure)
        play.then((*plain, *more) if outcome.critical else plain, scope.knowing(margin=outcome.margin))


@chapter.step
class Contest(Step, frozen=True, kw_only=True, tag="contest"):
    """A Quick Contest of the caster against the subject. Formulas inside it know the `margin` of victory."""

    stat: Rollable
    """The caster's."""
    against: Rollable | None = None
    """The subject's. Left out, the same."""
    modifier: Number = 0
    """To the caster's roll."""
    regular: bool = False
    """A regular contest: both roll until one succeeds and the other fails."""
    win: Steps = ()
    """Run on the subject if the caster wins."""
    lose: Steps = ()
    tie: Steps = ()

    def binds(self) -> tuple[str, ...]:
        return ("margin",)

    def run(self, play: Play, scope: Scope) -> None:
        id, rival = scope.caster or "", scope.subject or ""
        if id not in play.creatures:
            return
        mine, theirs = check(play, id, self.stat, self.modifier), check(play, rival, self.against or self.stat)
        if self.regular and mine.success == theirs.success:
            play.then([self], scope)
            return
        lead = mine.score - theirs.score
        outcome, steps = ("beats", self.win) if lead > 0 else ("loses to", self.lose) if lead else ("ties", self.tie)
        say = "{creature} {outcome} [{actor}|something][ by {margin}]."
        play.tell("contest", say, id, actor=rival, outcome=outcome, secret={"margin": abs(lead) or None})
        play.then(steps, scope.knowing(margin=abs(lead)))


@chapter.step
class Resist(Step, frozen=True, kw_only=True, tag="resist"):
    """The subject resists magic, adding its Strong or Weak Will and Magic Resistance. There is no Rule of 16."""

    stat: Rollable = "will"
    margin: Amount = 0
    """By how much the spell's own roll succeeded. The subject must do at least as well."""
    tags: Words = ()
    success: Steps = ()
    fail: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        id, against = scope.subject or "", threat_tags(scope, "resistance", *self.tags)
        numbers, needed = Numbers(play, id), play.roll(self.margin, "margin", scope)
        level = numbers.total(self.stat, against) + numbers.total("magic_resistance", against)
        if self.stat != "will":
            level += total(numbers.modifiers(("will",), against))
        outcome = roll_against(play, level, f"resisting with {title(self.stat)}", numbers.creature)
        resisted = outcome.score >= needed
        say = "{creature} {outcome} [{source}|a spell][ ({roll}, {stat} {level})][; its margin was {needed}]."
        private = {"stat": title(self.stat), "level": level}
        verdict = "resists" if resisted else "fails to resist"
        play.tell(
            "resistance", say, id, scope, outcome=verdict, resisted=resisted, private=private, secret={"needed": needed}
        )
        play.then(self.success if resisted else self.fail, scope)


class RollSuccess(Command, frozen=True, kw_only=True, tag="roll.success"):
    """Roll 3d6 against one of a creature's numbers."""

    creature: Id
    stat: Rollable
    """An attribute, a skill, an active defense or `will`."""
    modifier: Number = 0


class RollContest(Command, frozen=True, kw_only=True, tag="roll.contest"):
    """Roll a Quick Contest, or a regular one, between two creatures."""

    creature: Id
    stat: Rollable
    rival: Id
    against: Rollable | None = None
    """What the rival rolls against. Left out, the same."""
    modifier: Number = 0
    """To the first creature's roll."""
    regular: bool = False
    """Both roll until one succeeds and the other fails."""


@chapter.command(RollSuccess, players=True)
def roll_success(play: Play, roll: RollSuccess) -> None:
    _check_can_roll(play, roll.creature, roll.stat)
    play.then([SuccessRoll(stat=roll.stat, modifier=roll.modifier)], Scope(subject=roll.creature))


@chapter.command(RollContest)
def roll_contest(play: Play, roll: RollContest) -> None:
    _check_can_roll(play, roll.creature, roll.stat)
    _check_can_roll(play, roll.rival, roll.against or roll.stat)
    contest = Contest(stat=roll.stat, against=roll.against, modifier=roll.modifier, regular=roll.regular)
    play.then([contest], Scope(subject=roll.rival, caster=roll.creature))


def _check_can_roll(play: Play, id: str, stat: str) -> None:
    creature = own(play, id)
    play.rule(creature.health != "dead", f"{creature.name} is dead.")
    play.rule(Numbers(play, id).lines(stat), f"{creature.name} has no {title(stat)}, and it has no default.")
