"""Illusions of distance and time, which act on those inside them."""

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil, Once
from spellclock_rules.engine.steps.lasting import Spare, StartEffect
from spellclock_rules.games.d20.checks import SpellResistance

from .disbelief import Doubt, disbelieves
from .seemings import SIMPLE

chapter = Chapter()

_BAFFLING = "illusion:baffling"


@chapter.step
class Distort(Routine, frozen=True, kw_only=True, tag="illusion_distort"):
    """An effect of its own beside the illusion, so that it can spare those who disbelieve."""

    space: int
    """The quality of the distortion of distances, or 0."""
    text: str

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None or scope.name is None:
            return
        baffling = self.space > SIMPLE
        distortion = StartEffect(
            name=f"{scope.name[:80]} (distortion)",
            text=self.text,
            on="area",
            linked=True,
            discreet=True,
            modifiers=(Modifier(stat="attack", value=-5),) * (self.space == SIMPLE),
            tags=(_BAFFLING,) * baffling,
            # A spell's attack is announced only while some effect waits for attacks.
            reactions=(Trigger(on="attacked"),) * baffling,
            on_enter=(Once(then=(SpellResistance(then=(Doubt(illusion=scope.effect),), resisted=(Spare(),)),)),),
            then=(SpareCaster(), SpellResistance(resisted=(Spare(),))),
        )
        play.then([distortion], scope)


@chapter.step
class SpareCaster(Routine, frozen=True, kw_only=True, tag="illusion_spare_caster"):
    def run(self, play: Play, scope: Scope) -> None:
        if scope.caster:
            play.then([Spare()], scope.but(subject=scope.caster))


@chapter.on("attacked")
def misjudge(play: Play, signal: Signal) -> None:
    """A believer's attack into or out of a great distortion misses."""
    attacker = signal.other
    if attacker is None or attacker not in play.creatures:
        return
    effects = [play.effects[id] for one in (attacker, signal.creature) for id in play.state.held_by[one]]
    for effect in effects:
        if _BAFFLING not in effect.tags or effect.suppressed_by or effect.target not in (None, attacker):
            continue
        illusion = play.effects.get(effect.parent or "")
        if illusion and not disbelieves(play, attacker, illusion):
            play.then_first([Foil()], Scope())
            return
