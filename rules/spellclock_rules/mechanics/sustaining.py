"""Effects that last while their caster concentrates, and then fade."""

from spellclock_protocol.definitions import Workings
from spellclock_protocol.values import Duration

from ..engine.chapter import Chapter
from ..engine.effects import start_effect
from ..engine.play import Play
from ..engine.step import GroupStep, Routine, Scope

chapter = Chapter()


@chapter.step
class Sustain(GroupStep, frozen=True, kw_only=True, tag="sustain"):
    """The effect whose step this is lasts while its caster concentrates, and then for a duration."""

    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None or scope.effect not in play.effects:
            return
        fade, caster = Fade(effect=scope.effect, seconds=play.seconds(self.duration, scope)), play.caster(scope)
        if caster is None or play.rules.forbidding(caster, "concentrate"):
            play.then([fade])
            return
        name, workings = f"Concentration on {scope.name}"[:100], Workings(concentration=True, on_end=(fade,))
        start_effect(play, scope, name, workings, play.id_of(caster), None, parent=scope.effect, quiet=True)


@chapter.step
class Fade(Routine, frozen=True, kw_only=True, tag="fade"):
    effect: str
    seconds: int

    def run(self, play: Play, scope: Scope) -> None:
        if self.effect in play.effects:
            play.change_effect(self.effect, ends=play.state.clock.seconds + self.seconds)
