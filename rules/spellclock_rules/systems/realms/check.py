"""The Casting check: building up to it, criticals, and Wild Magic."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.values import Modifier, Text

from ...engine.casting import draw
from ...engine.chapter import Chapter, Option
from ...engine.play import Play
from ...engine.step import CreatureRoutine, Routine, Scope, Signal
from ...engine.steps.flow import Ask
from ...games.d20.checks import d20
from ...games.d20.numbers import Numbers
from .pace import cool_down, finish_next_turn
from .strain import POOL
from .tables import grade_of

chapter = Chapter()
chapter.options["failure_strains"] = Option(True, bool, "A casting that fails or is lost still adds its Strain.")
chapter.options["wild_magic"] = Option(
    (),
    Annotated[tuple[Text, ...], Meta(max_length=1000)],
    "The Wild Magic table, a line for each face of the die. Left empty, the GM is asked.",
)

UNFOCUSED = Modifier(stat="concentration", value=-4)
WHAT_SURGES = Ask(text="The Casting check was a 1. What does the Wild Magic do?")


def _spellcraft(play: Play, id: str, penalty: int) -> tuple[int, int]:
    return d20(play, Numbers(play, id).total("spellcraft") - penalty, "a Casting check", play.creatures[id])


@chapter.on("spell_cast")
def think(play: Play, signal: Signal) -> None:
    """A Thought component weakens Concentration from the casting's first moment, before anyone reacts."""
    if "unfocused" in signal.scope.values and signal.effect in play.effects:
        play.change_effect(signal.effect, modifiers=(UNFOCUSED,))


@chapter.step
class Build(CreatureRoutine, frozen=True, kw_only=True, tag="realms_build"):
    """One extra round, of an effect that hangs on the casting: half a check is set aside."""

    penalty: int = 0

    def run(self, play: Play, scope: Scope) -> None:
        building = play.effect(scope)
        if building is None or building.parent is None or scope.subject is None:
            return
        values = play.effects[building.parent].values
        built = values.get("built", 0) + max(0, _spellcraft(play, scope.subject, self.penalty)[1] // 2)
        play.change_effect(building.parent, values=values | {"built": built})
        say = "{creature} builds the spell ({roll}), and has +{built} set aside."
        play.tell("spell_built", say, scope.subject, audience="owner", built=built)


@chapter.step
class CastingCheck(Routine, frozen=True, kw_only=True, tag="realms_casting_check"):
    """On a critical, `then` runs with the scope's `times` at 2."""

    dc: int
    then: tuple[object, ...]
    penalty: int = 0
    strain: int = 0
    """What is still to pay if it succeeds."""
    cooldown: int = 0
    last_action: str | None = None
    """What a casting of several rounds uses of its last turn."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.caster
        if id is None or id not in play.creatures or scope.magic is None:
            return
        built = scope.values.get("built", 0)
        face, rolled = _spellcraft(play, id, self.penalty)
        made = rolled + built >= self.dc
        outcome = "fails" if not made else "makes a critical success of" if face == 20 else "makes"
        say = "{creature} {outcome} the Casting check[ for {source}]"
        say += "[ ({roll}, +{built} built, DC {dc})| ({roll}, DC {dc})]."
        private = {"dc": self.dc, "built": built or None}
        play.tell("casting_check", say, id, scope, outcome=outcome, made=made, private=private)
        if self.last_action:
            finish_next_turn(play, id, self.last_action)
        if self.cooldown:
            cool_down(play, id, grade_of(scope.magic.level), self.cooldown)
        if face == 1:
            _surge(play, id)
        if made:
            if self.strain:
                draw(play, id, POOL, -self.strain)
            play.then(self.then, scope.but(times=2 if face == 20 else 1).knowing(casting_roll=rolled + built))


def _surge(play: Play, id: str) -> None:
    table = play.option("wild_magic")
    surge = table[play.roll(f"1d{len(table)}", "Wild Magic") - 1] if table else None
    play.tell("wild_magic", "Wild Magic surges from {creature}[: {surge}|.]", id, surge=surge)
    if surge is None:
        play.then([WHAT_SURGES], Scope(subject=id, caster=id, name="Wild Magic"))
