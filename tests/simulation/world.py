"""A live table on a real database, with clients in memory and a disk that fails on request."""

import asyncio
from functools import partial

import msgpack

from spellclock_protocol.api import NewSeat, NewTable, SeatChange
from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.events import SPECTATOR
from spellclock_protocol.patch import merge
from spellclock_server.committer import Submission
from spellclock_server.limits import Limits
from spellclock_server.live.seat_changes import add_seat, change_seat
from spellclock_server.live.tables import Tables
from spellclock_server.store import StoreError
from spellclock_server.store.sqlite import SqliteStore, _transact


class FailingStore(SqliteStore):
    failure = None
    """For the next commit: `lost`, or `taken` for one that is written and yet reported as failed."""

    async def append(self, entry):
        failure, self.failure = self.failure, None
        if failure == "lost":
            raise StoreError("the write was lost")
        await super().append(entry)
        if failure == "taken":
            raise StoreError("the answer was lost")


class HastyStore(FailingStore):
    """Runs the same SQL, but at once and without waiting for the disk. Its threads would slow a long run by a third."""

    def __init__(self, path):
        super().__init__(path)
        self._writing.execute("PRAGMA synchronous = OFF")

    def _write(self, statements):
        _transact(self._writing, statements)
        written = self._loop.create_future()
        written.set_result(None)
        return written

    async def _rows(self, sql, *values):
        return self._writing.execute(sql, values).fetchall()


class Client:
    """Takes a socket's place. Frames reach it as bytes, and it keeps its view by patches alone."""

    codec = MSGPACK
    all_walls = True

    def __init__(self, token):
        self.token = token
        self.viewer, self.seats_told = SPECTATOR, None
        self.connected = False
        self.view, self.cursor, self.heard = {}, 0, []
        self.answer = None

    def send(self, frame):
        self.share(frame, [self])

    welcome = send

    def share(self, frame, readers):
        for reader in readers:
            reader.write(MSGPACK.encode(frame))

    def write(self, packed):
        frame = msgpack.unpackb(packed)
        if frame["type"] in ("ack", "error") or "ack" in frame:
            self.answer.set_result(frame.get("ack", frame))  # A second answer raises.
        if frame["type"] in ("welcome", "commit") and self.connected:
            assert frame["cursor"] >= self.cursor + (frame["type"] == "commit")
            assert not frame.get("cut")
            self.view = frame["state"] if "state" in frame else merge(self.view, frame["patch"])
            self.cursor = frame["cursor"]
            self.heard += frame["events"]

    def close(self, code, reason):
        self.connected = False


class World:
    def __init__(self, database, store=FailingStore):
        self._open_store = partial(store, database)
        self.clients = []

    async def start(self):
        self.store = self._open_store()
        self.tables = Tables(self.store, Limits(commands_per_second=0, missed_events=10**6))

    async def stop(self):
        await self.tables.close()
        await self.store.aclose()

    async def found(self, system):
        issued = await self.tables.create(NewTable(name="Simulation", system=system))
        return await self._admit(issued.token)

    async def seat(self, role, creatures=(), real_dice=False):
        async with self.live.queue:
            issued = await add_seat(self.live, NewSeat(name=role, role=role, creatures=creatures, real_dice=real_dice))
        return await self._admit(issued.token)

    async def reseat(self, client, creatures):
        async with self.live.queue:
            await change_seat(self.live, client.seat.id, SeatChange(creatures=creatures))

    async def connect(self, client):
        if not client.connected:
            self.live, seat = await self.tables.seated(client.token)
            client.connected = True
            await self.live.join(client, seat, client.cursor)

    def drop(self, client):
        client.connected = False
        self.live.clients.leave(client)

    def send(self, client, id, command):
        """Returns the future answer."""
        client.answer = asyncio.get_running_loop().create_future()
        self.live.submit(Submission(client.seat.id, id, command), client)
        return client.answer

    async def _admit(self, token):
        self.clients.append(client := Client(token))
        await self.connect(client)
        return client
