"""Study and other work that takes hours or days: an effect on the worker, which death ends."""

from ..chapter import Chapter
from ..effects import end_effect
from ..play import Play
from ..step import Signal

chapter = Chapter()


def work_of(play: Play, id: str) -> list[str]:
    return [other for other in sorted(play.state.held_by[id]) if play.effects[other].downtime]


def lose_work(play: Play, id: str) -> None:
    for work in work_of(play, id):
        end_effect(play, work, "{creature} is disturbed, and the work is lost: {source}.")


@chapter.on("dies")
def stop_working(play: Play, signal: Signal) -> None:
    lose_work(play, signal.creature)
