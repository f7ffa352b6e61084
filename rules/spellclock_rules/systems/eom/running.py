"""A running spell as a whole: dismissing it, and those who appear inside it."""

from typing import ClassVar

from ...engine.chapter import Chapter
from ...engine.effect_state import EffectState
from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.step import Signal
from ...engine.subjects import acts_on, effects_by, scope_of
from .terms import NAME
from .unleashing import CASTING

chapter = Chapter()


class Hazard(EffectState, frozen=True, kw_only=True):
    """An area that acts only on those who walk in."""

    key: ClassVar[str] = "hazard"


@chapter.on("dismissed")
def end_the_rest(play: Play, signal: Signal) -> None:
    """Ceasing to concentrate ends only what hangs on that, and what was made permanent stays."""
    casting = signal.scope.values.get(CASTING)
    if casting is None or signal.value:
        return
    for id, effect in effects_by(play, signal.creature).items():
        if effect.values.get(CASTING) == casting and effect.ends is not None:
            end_effect(play, id)


@chapter.on("arrives")
def take_in(play: Play, signal: Signal) -> None:
    """One who is added or summoned inside an area comes under it, but steps on no trap or hazard."""
    id, creature = signal.effect or "", signal.creature
    effect = play.effects.get(id)
    if effect is None or effect.magic is None or effect.magic.system != NAME:
        return
    if effect.trigger or effect.each_round or Hazard.of(effect):
        return
    play.signal("enters", creature, effect=id)
    if acts_on(play, effect, creature):
        scope = scope_of(play, id, effect, play.depth + 1)
        play.then_first(effect.on_enter, scope.but(subject=creature, other=creature))
