"""The connections to one table, and what each of them is sent."""

import asyncio
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from spellclock_protocol.codec import Codec
from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.frames import CLOSE_REFUSED, Answer, Committed, Error, Frame, Presence, Seats, Welcome
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..committer import AppliedCommit, Committer
from ..projection import keys_involved, tell, view_patch
from ..seats import SeatRecord
from ..threads import in_thread
from .connection import Connection, broadcast
from .pacing import QUICK_BYTES
from .relay import Tabletops
from .seat_index import SeatIndex
from .table_log import TableLog
from .view_cache import ViewCache
from .walls_in_play import narrowed

Groups = list[tuple[Viewer, list[Connection]]]
"""Connections that are sent the same bytes."""

_GROUPINGS_KEPT = 32
_GOODBYES_IN_A_ROW = 10
_REVOKED = Error(code="unauthorized", message="The GM has revoked this seat.")
_RENEWED = Error(code="unauthorized", message="This link no longer works. Ask your GM for the seat's new one.")


class Clients:
    def __init__(self, table: str) -> None:
        self.seat_index = SeatIndex(())
        self.tabletops = Tabletops()
        self.view_cache = ViewCache(table)
        self.table = table
        self._connections: dict[Connection, None] = {}
        self._online: dict[str, int] = {}
        self._groups: dict[frozenset[str], Groups] = {}
        """By the players' creatures that a commit involves. It is emptied whenever it may be out of date."""

    @property
    def connections(self) -> int:
        return len(self._connections)

    @property
    def quick_bytes(self) -> int:
        """A commit and its records, up to this size, can be shown at one go, even if each seat sees it differently."""
        return QUICK_BYTES // (len(self._online) + 1)

    def enter(
        self,
        connection: Connection,
        seat: SeatRecord,
        committer: Committer,
        seen: Plain,
        missed: list[Plain],
        cut: bool,
    ) -> None:
        self._welcome(connection, seat, committer, seen, missed, cut)
        self._connections[connection] = None
        self._tell_seats([connection], committer.table.state)
        self._online[seat.id] = self._online.get(seat.id, 0) + 1
        self._tell_presence(self._connections if self._online[seat.id] == 1 else [connection])

    def leave(self, connection: Connection) -> None:
        if connection not in self._connections:
            return
        del self._connections[connection]
        self._groups.clear()
        self.tabletops.leave(connection)
        self._online[connection.seat.id] -= 1
        if not self._online[connection.seat.id]:
            del self._online[connection.seat.id]
            self._tell_presence(self._connections)

    async def reseat(self, seats: Iterable[SeatRecord], log: TableLog) -> None:
        """Take up the table's seats as they now are."""
        self.seat_index = SeatIndex(seats)
        shut_out = [one for one in self._connections if one.seat.token_hash not in self.seat_index.by_token]
        revoked = [one for one in shut_out if one.seat.id not in self.seat_index.seats]
        renewed = [one for one in shut_out if one.seat.id in self.seat_index.seats]
        await self._send_away(revoked, CLOSE_REFUSED, "seat revoked", _REVOKED)
        await self._send_away(renewed, CLOSE_REFUSED, "link renewed", _RENEWED)
        for connection in list(self._connections):
            if (seat := self.seat_index.seats[connection.seat.id]) != connection.seat:
                seen = await self.view_cache.of(log, seat.viewer(), connection.codec, connection.all_walls)
                self._welcome(connection, seat, log.committer, seen, [], False)
                await asyncio.sleep(0)  # A seat may have thousands of sockets.
        self._tell_seats(self._connections, log.committer.table.state)

    async def _send_away(
        self, connections: list[Connection], code: int, reason: str, last: Error | None = None
    ) -> None:
        """They leave at once, and are closed a few at a time."""
        for connection in reversed(connections):  # A relay is the oldest, and would hand over to each in turn.
            self.leave(connection)
        for number, connection in enumerate(connections, 1):
            if last:
                connection.send(last)
            connection.close(code, reason)
            if number % _GOODBYES_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def close_slowly(self, code: int, reason: str) -> None:
        await self._send_away(self._empty(), code, reason)

    def close(self, code: int, reason: str) -> None:
        for connection in self._empty():
            connection.close(code, reason)

    def sockets_of(self, seat: str) -> int:
        return self._online.get(seat, 0)

    def publish(self, applied: AppliedCommit, state: Records, sender: Any) -> bool:
        """Show a commit to all who can perceive it. Returns whether its sender was, and so has its ack."""
        if self.tabletops.tabs:
            self.tabletops.show(_shown(applied, SPECTATOR))
        involved = self.seat_index.seating.played & keys_involved(applied.changes, applied.commit.events)
        acked = False
        for viewer, readers in self._groups.get(involved) or self._group(involved):
            for frame, alike in _frames(applied, state, viewer, readers):
                acked |= _deliver(frame, alike, applied, sender)
        if involved and _comes_or_goes(applied):
            self._tell_seats(self._connections, state)
        return acked

    async def publish_slowly(self, applied: AppliedCommit, state: Records, sender: Any) -> bool:
        """The same for more than `quick_bytes`, one audience at a time. Nobody may enter meanwhile."""
        if self.tabletops.tabs:
            self.tabletops.show(await in_thread(self.table, _shown, applied, SPECTATOR))
        involved = self.seat_index.seating.played & await in_thread(
            self.table, keys_involved, applied.changes, applied.commit.events
        )
        acked = False
        for viewer, readers in self._group(involved):
            for frame, alike in await in_thread(self.table, _frames, applied, state, viewer, readers):
                acked |= _deliver(frame, alike, applied, sender)
        if involved and _comes_or_goes(applied):
            self._tell_seats(self._connections, state)
        return acked

    def tell_gms(self, frame: Frame) -> None:
        broadcast(frame, (connection for connection in self._connections if connection.viewer.gm))

    def _empty(self) -> list[Connection]:
        gone, self._connections = list(self._connections), {}
        self._groups.clear()
        self.tabletops = Tabletops()
        self._online.clear()
        return gone

    def _group(self, involved: frozenset[str]) -> Groups:
        alike: dict[tuple[Viewer, Codec], list[Connection]] = {}
        for connection in self._connections:
            viewer = connection.viewer
            if not viewer.gm and involved.isdisjoint(viewer.owns):
                viewer = SPECTATOR
            alike.setdefault((viewer, connection.codec), []).append(connection)
        if len(self._groups) >= _GROUPINGS_KEPT:
            self._groups.clear()
        self._groups[involved] = groups = [(viewer, readers) for (viewer, _), readers in alike.items()]
        return groups

    def _welcome(
        self,
        connection: Connection,
        seat: SeatRecord,
        committer: Committer,
        seen: Plain,
        missed: list[Plain],
        cut: bool,
    ) -> None:
        self._groups.clear()
        connection.table, connection.seat = self.table, seat
        connection.viewer = viewer = self.seat_index.viewers[seat.id]
        state = committer.table.state
        welcome = Welcome(
            table=self.table,
            seat=seat.whole(state),
            state=seen,
            events=missed,
            cut=cut,
            # The last commit's cursor would tell a player when the GM last did something in secret.
            cursor=committer.head.cursor if viewer.gm else committer.cursors.next(),
            seq=committer.head.seq if viewer.gm else None,
        )
        connection.welcome(welcome)

    def _tell_seats(self, connections: Iterable[Connection], state: Records) -> None:
        seats = self.seat_index.seats
        public = {id: seat.public() for id, seat in seats.items()}
        alike: dict[tuple[str | None, int], list[Connection]] = {}
        for connection in connections:
            own = None if connection.viewer.gm else connection.seat.id
            alike.setdefault((own, id(connection.seats_told)), []).append(connection)
        frames: dict[str | None, Seats] = {}
        for (own, _), readers in alike.items():
            if own not in frames:
                whole = {id: seats[id].whole(state) for id in (seats if own is None else [own])}
                frames[own] = Seats(seats=list((public | whole).values()))
            # Even a repeat would say that something was changed out of sight.
            if frames[own] != readers[0].seats_told:
                broadcast(frames[own], readers)
            for reader in readers:
                reader.seats_told = frames[own]

    def _tell_presence(self, connections: Iterable[Connection]) -> None:
        broadcast(Presence(online=list(self._online)), connections)


def _deliver(frame: Committed, readers: list[Connection], applied: AppliedCommit, sender: Any) -> bool:
    """Returns whether the sender was among the readers."""
    acked = sender in readers
    if acked:
        readers, ack = readers.copy(), Answer(id=applied.commit.id, result=applied.commit.result)
        readers.pop(readers.index(sender)).send(replace(frame, ack=ack))
    if readers:
        readers[0].share(frame, readers)
    return acked


def _comes_or_goes(applied: AppliedCommit) -> bool:
    """Whether a creature does, which changes what a seat owns."""
    return any(kind == "creatures" and (old is None or new is None) for kind, _, old, new in applied.changes)


def _frames(
    applied: AppliedCommit, state: Records, viewer: Viewer, readers: list[Connection]
) -> list[tuple[Committed, list[Connection]]]:
    """What one audience is sent. Only a change of walls or of the map in play divides it."""
    if (frame := _shown(applied, viewer)) is None:
        return []
    patch = frame.patch
    if ("walls" not in patch and "table" not in patch) or all(reader.all_walls for reader in readers):
        return [(frame, readers)]
    return [
        (frame, [reader for reader in readers if reader.all_walls]),
        (narrowed(frame, applied, state, viewer), [reader for reader in readers if not reader.all_walls]),
    ]


def _shown(applied: AppliedCommit, viewer: Viewer) -> Committed | None:
    commit, changes = applied.commit, applied.changes
    patch, events = view_patch(changes, commit.patch, viewer), tell(commit.events, viewer)
    if viewer.gm:
        return Committed(cursor=commit.cursor, patch=patch, events=events, seq=commit.seq)
    return Committed(cursor=commit.cursor, patch=patch, events=events) if patch or events else None
