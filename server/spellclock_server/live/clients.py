"""The connections to one table: their welcome, who is online, and how they group into audiences."""

import asyncio
from collections.abc import Iterable

from spellclock_protocol.codec import Codec
from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.frames import CLOSE_REFUSED, Error, Frame, Presence, Seats, Welcome
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..committer import Committer
from ..seats import SeatRecord
from .connection import Connection, broadcast
from .relay import Tabletops
from .seat_index import SeatIndex
from .table_log import TableLog
from .view_cache import ViewCache

Audiences = list[tuple[Viewer, list[Connection]]]
"""Each is a viewer, and the connections that are sent the same bytes as that viewer."""

_AUDIENCES_KEPT = 32
_CLOSES_IN_A_ROW = 10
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
        self._audiences: dict[frozenset[str], Audiences] = {}
        """A cache, emptied whenever a connection or a seat changes."""

    @property
    def connections(self) -> int:
        return len(self._connections)

    @property
    def seats_online(self) -> int:
        return len(self._online)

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
        self._audiences.clear()
        self.tabletops.leave(connection)
        self._online[connection.seat.id] -= 1
        if not self._online[connection.seat.id]:
            del self._online[connection.seat.id]
            self._tell_presence(self._connections)

    async def reseat(self, seats: Iterable[SeatRecord], log: TableLog) -> None:
        """Close the connections that have lost their seat, and welcome again those whose seat has changed."""
        self.seat_index = SeatIndex(seats)
        shut_out = [one for one in self._connections if one.seat.token_hash not in self.seat_index.by_token]
        revoked = [one for one in shut_out if one.seat.id not in self.seat_index.seats]
        renewed = [one for one in shut_out if one.seat.id in self.seat_index.seats]
        await self._disconnect(revoked, CLOSE_REFUSED, "seat revoked", _REVOKED)
        await self._disconnect(renewed, CLOSE_REFUSED, "link renewed", _RENEWED)
        for connection in list(self._connections):
            if (seat := self.seat_index.seats[connection.seat.id]) != connection.seat:
                seen = await self.view_cache.of(log, seat.viewer(), connection.codec, connection.all_walls)
                self._welcome(connection, seat, log.committer, seen, [], False)
                await asyncio.sleep(0)  # A seat may have thousands of sockets.
        self.tell_seats(log.committer.table.state)

    async def _disconnect(
        self, connections: list[Connection], code: int, reason: str, last: Error | None = None
    ) -> None:
        """They get no more commits from now on, and are closed a few at a time so that other tables can run."""
        for connection in reversed(connections):  # Newest first, or each in turn would be made the relay.
            self.leave(connection)
        for number, connection in enumerate(connections, 1):
            if last:
                connection.send(last)
            connection.close(code, reason)
            if number % _CLOSES_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def close_slowly(self, code: int, reason: str) -> None:
        await self._disconnect(self._empty(), code, reason)

    def close(self, code: int, reason: str) -> None:
        for connection in self._empty():
            connection.close(code, reason)

    def sockets_of(self, seat: str) -> int:
        return self._online.get(seat, 0)

    def audiences(self, involved: frozenset[str]) -> Audiences:
        """For a commit that involves these players' creatures. Every other player sees what a spectator does."""
        if involved not in self._audiences:
            alike: dict[tuple[Viewer, Codec], list[Connection]] = {}
            for connection in self._connections:
                viewer = connection.viewer
                if not viewer.gm and involved.isdisjoint(viewer.owns):
                    viewer = SPECTATOR
                alike.setdefault((viewer, connection.codec), []).append(connection)
            if len(self._audiences) >= _AUDIENCES_KEPT:
                self._audiences.clear()
            self._audiences[involved] = [(viewer, readers) for (viewer, _), readers in alike.items()]
        return self._audiences[involved]

    def tell_seats(self, state: Records) -> None:
        self._tell_seats(self._connections, state)

    def tell_gms(self, frame: Frame) -> None:
        broadcast(frame, (connection for connection in self._connections if connection.viewer.gm))

    def _empty(self) -> list[Connection]:
        gone, self._connections = list(self._connections), {}
        self._audiences.clear()
        self.tabletops = Tabletops()
        self._online.clear()
        return gone

    def _welcome(
        self,
        connection: Connection,
        seat: SeatRecord,
        committer: Committer,
        seen: Plain,
        missed: list[Plain],
        cut: bool,
    ) -> None:
        self._audiences.clear()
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
            # Sending an unchanged list would tell a player that something hidden had changed.
            if frames[own] != readers[0].seats_told:
                broadcast(frames[own], readers)
            for reader in readers:
                reader.seats_told = frames[own]

    def _tell_presence(self, connections: Iterable[Connection]) -> None:
        broadcast(Presence(online=list(self._online)), connections)
