"""Study and other work that takes hours or days: an effect on the worker, which death ends."""

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature

from ..access.rights import check_able
from ..chapter import Chapter
from ..effects import end_effect, start_effect
from ..play import Play
from ..step import Scope, Signal

chapter = Chapter()


def work_of(play: Play, id: str) -> list[str]:
    return [other for other in sorted(play.state.held_by[id]) if play.effects[other].downtime]


def check_can_work(play: Play, worker: Creature, work: str) -> None:
    check_able(play, worker, "concentrate")
    play.rule(worker.turn is None, f"{worker.name} cannot {work} in a fight.")


def start_work(
    play: Play, id: str, name: str, seconds: int, outcome: object, *, quiet: bool = False, discreet: bool = False
) -> str:
    """The step `outcome` runs if the work is finished."""
    workings = Workings(on_expire=(outcome,), dismissible=True, discreet=discreet, downtime=True)
    return start_effect(play, Scope(caster=id), name, workings, id, seconds, quiet=quiet)


def lose_work(play: Play, id: str) -> None:
    for work in work_of(play, id):
        end_effect(play, work, "{creature} is disturbed, and the work is lost: {source}.")


@chapter.on("dies")
def stop_working(play: Play, signal: Signal) -> None:
    lose_work(play, signal.creature)
