"""Whole views of a live table, ready to go into a frame or a body."""

from typing import cast

from msgspec import Raw

from spellclock_protocol.codec import Codec
from spellclock_protocol.events import Viewer
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..projection import view
from ..threads import QUICK_BYTES, QUICK_RECORDS, in_thread
from .table_log import TableLog
from .walls_in_play import without_other_walls

_KEPT = 4


class ViewCache:
    def __init__(self, table: str) -> None:
        self._table = table
        self._kept: dict[tuple[Viewer, Codec, bool], Raw] = {}
        """The latest large ones, since many spectators may connect at once."""
        self._as_of = 0

    async def of(self, log: TableLog, viewer: Viewer, codec: Codec, all_walls: bool = True) -> Plain:
        """Call it while the table is locked. Only this codec can encode the result."""
        committer, state = log.committer, log.committer.table.state
        records = sum(map(len, state.kinds.values()))
        if records <= QUICK_RECORDS and records * log.size_limits.largest <= QUICK_BYTES:
            return view(state if all_walls else without_other_walls(state), viewer)
        if self._as_of != committer.head.seq:
            self._as_of, self._kept = committer.head.seq, {}
        if (key := (viewer, codec, all_walls)) not in self._kept:
            if len(self._kept) >= _KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[key] = await in_thread(self._table, _packed, state, *key)
        return cast(Plain, self._kept[key])


def _packed(state: Records, viewer: Viewer, codec: Codec, all_walls: bool) -> Raw:
    """Record by record, since no other thread runs while a whole view is encoded, or searched for garbage."""
    shown = state if all_walls else without_other_walls(state)
    return Raw(codec.encode(view(shown, viewer, lambda record: Raw(codec.encode(record)))))
