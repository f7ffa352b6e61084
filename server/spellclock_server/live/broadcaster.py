"""Sends a stored commit to every client that can perceive some of it, projected once for each audience."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from aiohttp import WSCloseCode
from msgspec.structs import replace

from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.frames import Answer, Committed
from spellclock_protocol.state import Records

from ..projection import AppliedCommit, keys_involved, tell, view_patch
from ..threads import QUICK_BYTES, QUICK_RECORDS, in_thread
from .clients import Clients
from .connection import Connection
from .size_limits import changes_more_than
from .table_log import TableLog
from .walls_in_play import narrowed, switches_map

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

logger = logging.getLogger(__name__)


async def broadcast_commit(applied: AppliedCommit, size: int, log: TableLog, clients: Clients, sender: Any) -> bool:
    """Returns whether the sender was among the readers, and so has had its ack. `size` is the commit's, in bytes."""
    commit, state, table, acked = applied.commit, log.committer.table.state, clients.table, False
    try:
        run = in_thread if _is_large(applied, size, log, clients) else _at_once
        if clients.tabletops.tabs:
            clients.tabletops.show(await run(table, _frame, applied, SPECTATOR))
        involved = clients.seat_index.seating.played & await run(table, keys_involved, applied.changes, commit.events)
        for viewer, audience in clients.audiences(involved):
            for frame, readers in await run(table, _frames, applied, state, viewer, audience):
                others = readers
                if sender in readers:
                    others = readers.copy()
                    others.remove(sender)
                    sender.send(replace(frame, ack=Answer(id=commit.id, result=commit.result)))
                    acked = True
                if others:
                    others[0].share(frame, others)
        if involved and _adds_or_removes_a_creature(applied):  # That changes what a seat owns.
            clients.tell_seats(state)
    except Exception:
        # Some views now lack this commit. Their clients connect again, and get fresh ones.
        logger.exception("Commit %d of table %s could not be shown.", commit.seq, table)
        clients.close(WSCloseCode.INTERNAL_ERROR, "connect again")
    return acked


def _is_large(applied: AppliedCommit, size: int, log: TableLog, clients: Clients) -> bool:
    """Whether projecting it would hold up the event loop, if each seat saw it differently."""
    spare = QUICK_BYTES // (clients.seats_online + 1) - size
    if len(applied.changes) * log.size_limits.largest > spare and (spare < 0 or changes_more_than(applied, spare)):
        return True
    return len(log.committer.table.state.walls) > QUICK_RECORDS and switches_map(applied)


async def _at_once(table: str, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return work(*arguments)


def _frames(
    applied: AppliedCommit, state: Records, viewer: Viewer, readers: list[Connection]
) -> list[tuple[Committed, list[Connection]]]:
    """What one audience is sent. A change of walls or of the map in play may divide it in two."""
    if (frame := _frame(applied, viewer)) is None:
        return []
    patch = frame.patch
    if ("walls" not in patch and "table" not in patch) or all(reader.all_walls for reader in readers):
        return [(frame, readers)]
    return [
        (frame, [reader for reader in readers if reader.all_walls]),
        (narrowed(frame, applied, state, viewer), [reader for reader in readers if not reader.all_walls]),
    ]


def _frame(applied: AppliedCommit, viewer: Viewer) -> Committed | None:
    commit = applied.commit
    patch, events = view_patch(applied.changes, commit.patch, viewer), tell(commit.events, viewer)
    if viewer.gm:
        return Committed(cursor=commit.cursor, patch=patch, events=events, seq=commit.seq)
    return Committed(cursor=commit.cursor, patch=patch, events=events) if patch or events else None


def _adds_or_removes_a_creature(applied: AppliedCommit) -> bool:
    return any(kind == "creatures" and (old is None or new is None) for kind, _, old, new in applied.changes)
