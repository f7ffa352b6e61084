"""Saving throws, ability checks, magic resistance and dispelling."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from spellclock_protocol.records import Effect
from spellclock_protocol.values import Ability, Number, Plain, Save, Steps, Words, word

from ...engine.chapter import Chapter
from ...engine.combat.attacking import threat_tags
from ...engine.play import Play
from ...engine.step import Scope, Step
from ...mechanics.dispelling import caster_level, is_own, knows_of
from .numbers import Figures
from .terms import SAVES

chapter = Chapter()

Bonus = Number | Annotated[str, word("amount")]


@chapter.step
class SavingThrow(Step, frozen=True, kw_only=True, tag="save"):
    """A saving throw: a d20 that must reach the subject's number for this `save`."""

    save: Save = "spell"
    bonus: Bonus = 0
    tags: Words = ()
    """What it is against, such as `poison`."""
    half: Steps = ()
    """Run either way, with damage halved on a success."""
    fail: Steps = ()
    success: Steps = ()

    def needs(self) -> str:
        return f"saves.{self.save}"

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        needed = Figures(play, id).total(self.save, threat_tags(play, scope, *self.tags))
        needed -= play.roll(self.bonus, "bonus", scope)
        saved = play.roll("1d20", f"a save against {SAVES[self.save]}", by=play.subject(scope)) >= needed
        say = "{creature} {outcome} a save against {save}[ for {source}][ ({roll}, needing {needed})]."
        facts: Plain = {"save": SAVES[self.save], "outcome": "makes" if saved else "fails"}
        play.tell("save", say, id, scope, private={"needed": needed}, saved=saved, **facts)
        play.then(self.half, scope.but(halved=True) if saved else scope)
        play.then(self.success if saved else self.fail, scope)


def ability_check(play: Play, id: str, ability: str, bonus: int, what: str) -> tuple[int, int]:
    """The die's face, and the margin by which it is under the score. A failure's is negative, and a 20 always fails."""
    figures = Figures(play, id)
    score = figures.total(ability) + figures.total("checks") + bonus
    face = play.roll("1d20", f"a {what} check", by=figures.creature)
    margin = min(-1, score - face) if face == 20 else score - face
    say = "{creature} {outcome} a {stat} check[ ({roll}, needing {score} or less)]."
    play.tell("check", say, id, stat=what, outcome="fails" if margin < 0 else "makes", private={"score": score})
    return face, margin


@chapter.step
class AbilityCheck(Step, frozen=True, kw_only=True, tag="check"):
    """An ability check: a d20 that must not pass the score."""

    stat: Ability
    bonus: Bonus = 0
    fail: Steps = ()
    success: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        bonus = play.roll(self.bonus, "bonus", scope)
        _, margin = ability_check(play, scope.subject or "", self.stat, bonus, self.stat.capitalize())
        play.then(self.fail if margin < 0 else self.success, scope)


@chapter.step
class MagicResistance(Step, frozen=True, kw_only=True, tag="spell_resistance"):
    """Run steps unless the subject's magic resistance, a percentage, stops them. An effect rolls once for each."""

    then: Steps = ()
    resisted: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        play.then(self.resisted if self._resists(play, scope) else self.then, scope)

    def _resists(self, play: Play, scope: Scope) -> bool:
        id, creature = scope.subject or "", play.subject(scope)
        if id == scope.caster or not (creature.sr or play.state.held_by[id]):
            return False
        chance = Figures(play, id).total("sr", threat_tags(play, scope))
        lasting = scope.effect if scope.effect in play.effects else None
        rolled: dict[str, bool] = play.effects[lasting].memory.get("resists", {}) if lasting else {}
        if chance <= 0 or creature.key in rolled:
            return rolled.get(creature.key, False)
        resists = play.roll("1d100", "magic resistance", by=creature) <= chance
        say = "{creature}'s magic resistance {outcome} [{source}|a spell][ ({roll}, {sr}%)]."
        play.tell(
            "spell_resistance", say, id, scope, outcome="stops" if resists else "yields to", private={"sr": chance}
        )
        if lasting:
            play.note(lasting, resists=rolled | {creature.key: resists})
        return resists


def dispel_checks(
    play: Play, scope: Scope, spells: Mapping[str, Effect], most_bonus: int | None
) -> Iterator[tuple[str, bool]]:
    """11 or more on a d20, moved by the difference in caster levels. A casting is always spoilt."""
    caster, level = play.caster(scope), scope.magic.caster_level if scope.magic else 0
    level = level if most_bonus is None else min(level, most_bonus)
    for id, spell in spells.items():
        if id not in play.effects or spell.parent:
            continue
        if spell.kind == "casting" or is_own(scope, spell):
            yield id, True
        else:
            face = play.roll("1d20", "dispelling", by=caster if knows_of(caster, spell) and not scope.secret else None)
            yield id, face == 20 or (face > 1 and face >= 11 + caster_level(spell) - level)
