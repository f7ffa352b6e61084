"""Slowing and holding a creature, and the freedom that undoes both."""

from typing import ClassVar

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import acts_on, effects_on

from ...consent import keep

chapter = Chapter()

_HINDRANCES = frozenset({"hampered", "paralyzed"})


@chapter.step
class Hamper(Routine, frozen=True, kw_only=True, tag="move_hamper"):
    """What is lost depends on the subject's own speed, so each gets an effect that hangs on the spell's."""

    per_creature: ClassVar[bool] = True
    feet: int = 0
    least: int = 10
    conditions: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        spell = play.effects.get(scope.effect or "")
        if spell is None or not acts_on(play, spell, scope.subject or ""):
            return
        creature = play.subject(scope)
        lost = min(self.feet, max(0, (30 if creature.speed is None else creature.speed) - self.least))
        hamper = StartEffect(
            modifiers=(Modifier(stat="speed", value=-lost, type="enhancement"), *self.modifiers),
            conditions=("hampered", *self.conditions),
            linked=True,
            then=(keep(anchored_at=[creature.at, creature.elevation, creature.map]),),
        )
        play.then([hamper], scope)


@chapter.step
class Unhamper(Routine, frozen=True, kw_only=True, tag="move_unhamper"):
    """As the subject leaves the spell's area."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        for id in sorted(play.state.depending[scope.effect or ""] & play.state.held_by[scope.subject or ""]):
            if "hampered" in play.effects[id].conditions:
                end_effect(play, id, None)


@chapter.on("approaches")
def hold_fast(play: Play, signal: Signal) -> None:
    """An anchored creature stays put, unless the GM forces the move."""
    creature = play.creatures[signal.creature]
    if "anchored" not in creature.conditions:
        return
    here = [creature.at and list(creature.at), creature.elevation, creature.map]
    for id, effect in effects_on(play, signal.creature).items():
        at, elevation, map = effect.memory.get("anchored_at", here)
        if "anchored" not in effect.conditions or [at and list(at), elevation, map] == here:
            continue
        if play.forced or at is None or map not in play.state.maps:
            play.note(id, anchored_at=here)
        else:
            play.change(signal.creature, at=tuple(at), elevation=elevation, map=map)
            play.tell("anchored", "{creature} is anchored, and stays where it was.", signal.creature)
            return


@chapter.on("condition", "targeted")
def shrug_off(play: Play, signal: Signal) -> None:
    if "unhindered" in play.creatures[signal.creature].conditions:
        play.then_last([Free()], Scope(subject=signal.creature))


@chapter.step
class Free(Routine, frozen=True, kw_only=True, tag="move_free"):
    """Freedom of movement suppresses the effects that slow or paralyse."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        effects = effects_on(play, scope.subject or "")
        freedom = tuple(id for id, effect in effects.items() if "unhindered" in effect.conditions)
        for id, effect in effects.items() if freedom else ():
            drains_time = effect.magic is not None and "Drain Time" in effect.magic.details.get("lists", ())
            if effect.target and id not in freedom and (drains_time or _HINDRANCES.intersection(effect.conditions)):
                play.change_effect(id, suppressed_by=freedom)
