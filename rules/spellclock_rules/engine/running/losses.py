"""Keeping steps that are still to run away from creatures and maps that have gone."""

from msgspec.structs import replace

from ..play import Play
from ..space.areas import is_lost
from ..step import Scope


def what_is_left(play: Play, scope: Scope) -> Scope:
    """The scope, without the targets or the area that are no longer on the table."""
    aim = scope.aim
    if aim is None:
        return scope
    targets = tuple(id for id in aim.targets if id in play.creatures)
    return scope.but(aim=replace(aim, targets=targets, area=None if is_lost(play, aim.area) else aim.area))


def prune_agenda(play: Play) -> None:
    """Call it after removing creatures or a map."""
    for tasks in (play.agenda, play.pushed, play.urgent):
        tasks[:] = [(step, what_is_left(play, scope)) for step, scope in tasks]


def remove_map(play: Play, id: str) -> None:
    """With its walls. No creature or area may be on it."""
    for wall in sorted(wall for wall, record in play.state.walls.items() if record.map == id):
        play.put("walls", wall, None)
    play.put("maps", id, None)
    prune_agenda(play)
