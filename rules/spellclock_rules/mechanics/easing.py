"""A rising pool, such as Strain, that eases as time passes."""

from ..engine.casting import draw
from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.step import CreatureRoutine, Scope

chapter = Chapter()


@chapter.step
class Ease(CreatureRoutine, frozen=True, kw_only=True, tag="ease"):
    """Takes one point off, and tells only of the last."""

    pool: str

    def run(self, play: Play, scope: Scope) -> None:
        draw(play, scope.subject or "", self.pool, 1)
        if (pool := play.subject(scope).pools.get(self.pool)) and not pool.value:
            play.tell(
                "strain_gone", "{creature} is free of {pool}.", scope.subject, audience="owner", pool=self.pool.title()
            )
