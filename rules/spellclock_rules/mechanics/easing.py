"""A rising pool, such as Strain, that eases as time passes."""

from typing import ClassVar

from ..engine.casting import draw
from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.step import Routine, Scope

chapter = Chapter()


@chapter.step
class Ease(Routine, frozen=True, kw_only=True, tag="ease"):
    """Takes one point off, and tells only of the last."""

    per_creature: ClassVar[bool] = True

    pool: str

    def run(self, play: Play, scope: Scope) -> None:
        draw(play, scope.subject or "", self.pool, 1)
        if (pool := play.subject(scope).pools.get(self.pool)) and not pool.value:
            play.tell(
                "strain_gone", "{creature} is free of {pool}.", scope.subject, audience="owner", pool=self.pool.title()
            )
