"""Remedies for poison: any effect on a creature that is tagged `poison` or makes it `poisoned`."""

from ..engine.chapter import Chapter
from ..engine.creatures.conditions import lift
from ..engine.effects import end_effect
from ..engine.play import Play
from ..engine.step import Scope, Step
from ..engine.subjects import effects_on

chapter = Chapter()


def _poisons(play: Play, id: str) -> list[str]:
    on_it = effects_on(play, id).items()
    return [other for other, one in on_it if one.target and ("poison" in one.tags or "poisoned" in one.conditions)]


@chapter.step
class NeutralizePoison(Step, frozen=True, kw_only=True, tag="neutralize_poison"):
    """End the poisons in the subject."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        for poison in _poisons(play, id):
            end_effect(play, poison, "{source} is neutralised.")
        lift(play, id, "poisoned")


@chapter.step
class DelayPoison(Step, frozen=True, kw_only=True, tag="delay_poison"):
    """Suppress the poisons now in the subject, until the effect whose step this is ends."""

    def run(self, play: Play, scope: Scope) -> None:
        for poison in _poisons(play, scope.subject or "") if scope.effect in play.effects else ():
            if poison != scope.effect:
                play.change_effect(poison, suppressed_by=(*play.effects[poison].suppressed_by, scope.effect))
