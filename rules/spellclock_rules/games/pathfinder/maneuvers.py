"""Combat maneuvers, and getting out of a grapple."""

from typing import Annotated

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Effect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, Number, Steps, word

from ...engine.access.rights import check_turn, own, spend
from ...engine.chapter import Chapter
from ...engine.creatures.modifiers import total
from ...engine.game import Line
from ...engine.play import Play
from ...engine.step import Scope, Step
from ...engine.steps.lasting import Spare
from ...engine.subjects import effects_on, scope_of
from ..classic.numbers import NOTHING
from ..d20.checks import USUAL_DC, d20
from ..d20.numbers import Numbers
from ..d20.terms import SIZE_MODIFIER

chapter = Chapter()

MANEUVER_STATS = ("cmb", "cmd")
HOLDS = frozenset({"grappled", "pinned"})


def maneuver_lines(numbers: Numbers, stat: str, against: frozenset[str] = NOTHING) -> list[Line]:
    """Combat Maneuver Bonus or Defense. Size counts the other way round from attacks and AC."""
    creature = numbers.creature
    size = Line("size", -2 * SIZE_MODIFIER[creature.size])
    if stat == "cmb":
        return [*numbers.lines("melee", against), size, *numbers.modifiers(("cmb",), against)]
    attack = numbers.classes.get("base_attack", 0) if creature.base_attack is None else creature.base_attack
    might = [Line("base attack", attack), Line("Str", numbers.modifier("str"))]
    return [*numbers.lines("touch_ac", against), *might, size, *numbers.modifiers(("cmd",), against)]


def maneuver_stat(play: Play, id: str, stat: str) -> int:
    return total(maneuver_lines(Numbers(play, id), stat))


def holds_on(play: Play, id: str) -> dict[str, Effect]:
    """The effects that keep a creature grappled or pinned. One that is no spell has the grappler as its caster."""
    return {other: effect for other, effect in effects_on(play, id).items() if HOLDS.intersection(effect.conditions)}


@chapter.step
class Maneuver(Step, frozen=True, kw_only=True, tag="maneuver"):
    """A combat maneuver by the caster, against the subject's CMD. Formulas inside it know its `margin`."""

    bonus: Number | Annotated[str, word("amount")] | None = None
    """Left out, the caster's CMB."""
    success: Steps = ()

    def binds(self) -> tuple[str, ...]:
        return ("margin",)

    def run(self, play: Play, scope: Scope) -> None:
        caster = play.caster(scope)
        if self.bonus is not None:
            bonus = play.roll(self.bonus, "bonus", scope)
        else:
            bonus = maneuver_stat(play, scope.caster, "cmb") if caster and scope.caster else 0
        defense = maneuver_stat(play, scope.subject or "", "cmd")
        face, rolled = d20(play, bonus, "a combat maneuver", play.roller(scope))
        works = face == 20 or (face > 1 and rolled >= defense)
        say = "[{source}|A maneuver] {outcome} {creature}[ ({roll}, CMD {cmd})| ({roll})]."
        outcome = "overpowers" if works else "fails to overpower"
        play.tell("maneuver", say, scope.subject, scope, outcome=outcome, private={"cmd": defense})
        if works:
            play.then(self.success, scope.knowing(margin=max(0, rolled - defense)))


@chapter.step
class Struggle(Step, frozen=True, kw_only=True, tag="struggle"):
    """The subject's combat maneuver or Escape Artist check, whichever is better, against the spell or the grappler."""

    fail: Steps = ()
    success: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        bonus = max(maneuver_stat(play, id, "cmb"), Numbers(play, id).total("escape_artist"))
        dc = _grip(play, scope)
        free = d20(play, bonus, "breaking free", play.subject(scope))[1] >= dc
        say = "{creature} {outcome}[ {source}| a hold][ ({roll}, DC {dc})| ({roll})]."
        play.tell("struggle", say, id, scope, outcome="gets clear of" if free else "is held by", secret={"dc": dc})
        play.then(self.success if free else self.fail, scope)


def _grip(play: Play, scope: Scope) -> int:
    if scope.magic and scope.magic.dc is not None:
        return scope.magic.dc
    return maneuver_stat(play, scope.caster, "cmd") if scope.caster in play.creatures else USUAL_DC


class CreatureEscape(Command, frozen=True, kw_only=True, tag="creature.escape"):
    """Pathfinder: try to break free of a web or a grapple, as a standard action."""

    creature: Id


@chapter.command(CreatureEscape, deed=True)
def escape(play: Play, command: CreatureEscape) -> None:
    id = command.creature
    creature = own(play, id)
    check_turn(play, id)
    holds = holds_on(play, id)
    if not holds:
        raise Refusal("invalid", f"No effect holds {creature.name} grappled or pinned.")
    unable = "helpless" if "helpless" in creature.conditions else play.rules.forbidding(creature, "concentrate")
    play.rule(not unable, f"{creature.name} is {unable}, and cannot struggle.")
    spend(play, id, "standard")
    other, effect = next(iter(holds.items()))
    play.then([Struggle(success=(Spare(),))], scope_of(play, other, effect).but(subject=id))
