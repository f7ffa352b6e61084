"""For a client that asks for the walls of the map in play alone. Those of old maps are most of a campaign's view."""

from copy import copy

from msgspec.structs import replace

from spellclock_protocol.events import Viewer
from spellclock_protocol.frames import Committed
from spellclock_protocol.patch import diff
from spellclock_protocol.records import Wall
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..projection import AppliedCommit
from ..projection.visibility import visible_part


def without_other_walls(state: Records) -> Records:
    """Only to make a view from. It shares its records with `state`."""
    narrow = copy(state)
    narrow.walls = {id: wall for id, wall in state.walls.items() if wall.map == state.table.map}
    narrow.kinds = state.kinds | {"walls": narrow.walls}
    return narrow


def walls_of(state: Records, map: str, viewer: Viewer) -> Plain:
    return {id: seen for id, wall in state.walls.items() if (seen := _seen_on(map, wall, viewer))}


def switches_map(applied: AppliedCommit) -> bool:
    return "map" in applied.commit.patch.get("table", ())


def narrowed(frame: Committed, applied: AppliedCommit, state: Records, viewer: Viewer) -> Committed:
    """The frame for such a client. As the scene moves, one map's walls go and another's come."""
    map = state.table.map
    old_map = applied.commit.inverse["table"]["map"] if switches_map(applied) else map
    before = {id: old for kind, id, old, _ in applied.changes if kind == "walls"}
    if old_map != map:
        before = state.walls | before
    walls: Plain = {}
    for id, wall in before.items():
        old, new = _seen_on(old_map, wall, viewer), _seen_on(map, state.walls.get(id), viewer)
        if old != new:
            walls[id] = diff(old, new) if old and new else new
    rest = {kind: part for kind, part in frame.patch.items() if kind != "walls"}
    return replace(frame, patch=rest | {"walls": walls} if walls else rest)


def _seen_on(map: str, wall: Wall | None, viewer: Viewer) -> Plain | None:
    return visible_part("walls", wall, viewer) if wall and wall.map == map else None
