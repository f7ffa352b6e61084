"""The way of a command: decide, store, and only then tell."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from aiohttp import WSCloseCode
from msgspec.structs import replace

from spellclock_protocol.codec import Codec
from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.frames import Ack, Error
from spellclock_protocol.records import Map
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..chores import chore
from ..failures import as_refusal
from ..game import Move, Step
from ..history import missed_events
from ..limits import Limits
from ..seats import SeatRecord
from ..store import Store, StoreError
from .connection import Connection
from .herald import Herald, Sender
from .ledger import Ledger
from .line import Line
from .pacing import NOTICEABLE_SECONDS, NotBrief, Pace, apart
from .rate import RateLimit
from .room import Room
from .visits import Visits

_LOG_CHANGED = (
    "Table %s was at commit %d, but its stored log now ends at %d: the database was restored or changed under this"
    " server. The table is closed, and will open from what is stored. If that is not what you want, stop the server"
    " and restore a later backup."
)

log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, id: str, store: Store, limits: Limits, on_close: Callable[[], object]) -> None:
        self.id = id
        self.store = store
        self.limits = limits
        self.line = Line()
        self.room = Room(id)
        self.ledger = Ledger(store, id, limits)
        self.visits = Visits(limits.idle_seconds, partial(self.line.run, LiveTable._close_if_idle, self))
        self._herald = Herald(self.ledger, self.line, self.room)
        self._rate = RateLimit(limits.commands_per_second)
        self._pace = Pace()
        self._on_close = on_close
        self._closed = False
        self._stored_seq = 0

    @property
    def state(self) -> Records:
        """Read it only within `turn`: at other times it may hold a commit that is not yet durable."""
        return self.ledger.game.table.state

    async def load(self) -> None:
        await self.ledger.load()
        self._stored_seq = self.ledger.game.head.seq
        await self.room.reseat(await self.store.seats(self.id), self.ledger)

    async def reload(self, if_not: Callable[[], object] = lambda: None, writing: Step | None = None) -> bool:
        """After a failure, trust only the store. If that fails too, close; the next caller opens the table anew."""
        known = self._stored_seq
        try:
            await self.load()
            head = self.ledger.game.head
            if head.seq != known and not (writing and writing.commit.cursor == head.cursor):
                log.error(_LOG_CHANGED, self.id, known, head.seq, extra={"event": "log_changed"})
                raise Refusal("unavailable", "The clients' views are of another log.")
        except Exception as error:
            as_refusal(error, f"a reload of table {self.id}")
            if_not()  # While its sockets can still be told.
            self.close(WSCloseCode.INTERNAL_ERROR, "the table is unavailable")
            return False
        return True

    def close(self, code: int, reason: str) -> None:
        if not self._closed:
            self._closed = True
            self._herald.labels.stop()
            self.visits.stop()
            self.room.close(code, reason)
            self._on_close()

    @asynccontextmanager
    async def turn(self, seat: str) -> AsyncIterator[SeatRecord]:
        """Have the table to oneself, after every command that came before."""
        async with self.line:
            await asyncio.sleep(0)  # Whoever else has come queues now, and other tables get a turn before each.
            yield self._caller(seat)

    async def view(self, viewer: Viewer, codec: Codec) -> Plain:
        """Within `turn`, for this codec to encode."""
        return await self.room.portraits.of(self.ledger, viewer, codec)

    async def join(self, connection: Connection, seat_id: str, since: int | None, tab: str | None = None) -> None:
        since = self.ledger.game.cursors.checked(since)
        most = self.limits.missed_events
        missed, first = [], 1
        if since is not None:
            # Play goes on while the long stretch is read, and waits only for the commits made meanwhile.
            async with self.turn(seat_id) as seat:
                first = self.ledger.game.head.seq + 1
            missed = await missed_events(self.store, self.id, seat, range(1, first), since, most)
        async with self.turn(seat_id) as seat:
            if self.room.sockets_of(seat_id) >= self.limits.sockets_per_seat:
                raise Refusal("limit", f"A seat may have {self.limits.sockets_per_seat} connections. Close another.")
            game = self.ledger.game
            if since is not None:
                missed += await missed_events(self.store, self.id, seat, range(first, game.head.seq + 1), since, most)
            seen = await self.room.portraits.of(self.ledger, seat.viewer(), connection.codec, connection.all_walls)
            public = await self.view(SPECTATOR, connection.codec) if tab else {}
            self._caller(seat_id)  # The table may have been closed meanwhile.
            self.room.enter(connection, seat, game, seen, missed[-most:], cut=len(missed) > most)
            if tab:
                self.room.tabletops.enter(connection, tab, public)
            if seat.role == "gm":
                self._herald.labels.refresh()

    def submit(self, move: Move, sender: Sender) -> None:
        """Queue a command. Its sender is answered exactly once."""
        if self._rate.allows(move.seat):
            self.line.run_soon(self._decide, (move, sender))
        else:
            message = f"A seat may send {self.limits.commands_per_second} commands a second. Wait, and send it again."
            pause = 1 / self.limits.commands_per_second
            self.refuse(sender, Error(id=move.id, code="limit", message=message, retry_after=pause))

    def refuse(self, sender: Sender, error: Error) -> None:
        """Answer in turn what the rate does not limit. Other tables get a turn after each, so a flood backs up."""

        def answer(error: Error) -> None:
            sender.send(error)
            self.line.hold_for(asyncio.sleep(0))

        self.line.run(answer, error)

    def submit_unmetered(self, move: Move, sender: Sender) -> None:
        """For a command that the server gives in a seat's name, which must not use up the seat's rate."""
        self.line.run(self._decide, (move, sender))

    def _close_if_idle(self) -> None:
        """Somebody may have come while this waited for the last commands."""
        if not self.visits:
            self.close(WSCloseCode.GOING_AWAY, "the table is idle")

    def _caller(self, seat: str) -> SeatRecord:
        if self._closed or not self.store.ready:
            raise Refusal("unavailable", "The table is closed for the moment. Try again shortly.")
        return self.room.roster.caller(seat)

    def _decide(self, request: tuple[Move, Sender]) -> None:
        move, sender = request
        pace = self._pace
        pace.began = time.perf_counter()
        try:
            self._caller(move.seat)
            if move.relayed and sender is not self.room.tabletops.relay:
                raise Refusal("stale", "Another connection relays for this table.")
            # The relay that sent it first may have had another GM's seat.
            if seq := self.ledger.answered(self.room.roster.gms if move.relayed else (move.seat,), move.id):
                self.line.hold_for(self._guarded(self._repeat(move, sender, seq), move, sender))
            elif move.reverses:
                self.line.hold_for(self._guarded(self._reverse(move, sender), move, sender))
            else:
                step, packed, result = pace.run(self._play, move)
                self._played(step, packed, result, move, sender)
        except NotBrief:
            self.line.hold_for(self._guarded(self._play_apart(move, sender), move, sender))
        except Exception as error:
            self._fail(error, move, sender)
        if not self.line.holds:  # Queries and refusals wait for no disk, so a run of them would shut others out.
            pace.unpaused += time.perf_counter() - pace.began
            if pace.unpaused > NOTICEABLE_SECONDS:
                pace.unpaused = 0
                self.line.hold_for(asyncio.sleep(0))

    def _play(self, move: Move) -> tuple[Step | None, bytes, Plain | None]:
        ledger = self.ledger
        before = ledger.game.head
        step, result = ledger.game.play(move, self._rights(move), self.room.roster.seating)
        return step, b"" if step is None else ledger.scales.pack(step, before), result

    async def _play_apart(self, move: Move, sender: Sender) -> None:
        self._played(*await apart(self.id, partial(self._play, move), self.limits.work_seconds), move, sender)

    def _played(self, step: Step | None, packed: bytes, result: Plain | None, move: Move, sender: Sender) -> None:
        if step is None:
            sender.send(Ack(id=move.id, result=result))
        else:
            entry = self.ledger.enter(step.commit, packed)
            if "maps" in step.commit.patch and not move.reverses:  # An undo brings back no deleted picture.
                entry = replace(entry, pictures=_pictures(step))
            self.store.append(entry, partial(self._stored, step, len(packed), move, sender))
            self.line.hold()

    def _rights(self, move: Move) -> Viewer:
        viewer = self.room.roster.viewers[move.seat]
        if move.as_player_of is None:
            return viewer
        if not viewer.gm:
            raise Refusal("forbidden", "Only the GM may act for a player.")
        creatures = self.state.creatures
        return Viewer(owns=frozenset(creatures[id].key for id in move.as_player_of if id in creatures))

    async def _guarded(self, work: Coroutine[Any, Any, None], move: Move, sender: Sender) -> None:
        try:
            await work
        except Exception as error:
            self._fail(error, move, sender)

    async def _repeat(self, move: Move, sender: Sender, seq: int) -> None:
        commit = await self.ledger.commit(seq)
        if commit.command != move.command and not move.relayed:  # Two relays may word one deed differently.
            raise Refusal("invalid", f"The id {move.id!r} was used for another command. Give each command a new id.")
        sender.send(Ack(id=move.id, result=commit.result))

    async def _reverse(self, move: Move, sender: Sender) -> None:
        game = self.ledger.game
        first, last = game.to_recall(move, self._rights(move))
        recalled = await self.store.commits(self.id, first, last)

        def reverse() -> tuple[Step, bytes]:
            step = game.reverse(move, recalled)
            return step, self.ledger.scales.pack_unlimited(step)

        # In a thread, since a small patch may be to large records, and each is made anew.
        step, packed = await chore(self.id, reverse)
        self._played(step, packed, None, move, sender)

    def _stored(self, step: Step, size: int, move: Move, sender: Sender, error: StoreError | None) -> None:
        if error is None:
            self._stored_seq = step.commit.seq
            if step.commit.seq >= self.ledger.snapshot_due:
                self.ledger.take_snapshot()
            self._herald.announce(step, size, sender)
        else:
            self.line.hold_for(self._recover(error, move, sender, step))
        self.line.release()

    def _fail(self, error: Exception, move: Move, sender: Sender) -> None:
        if isinstance(error, Refusal):
            sender.send(Error(id=move.id, code=error.code, message=error.message))
        else:
            self.line.hold_for(self._recover(error, move, sender, None))

    async def _recover(self, error: Exception, move: Move, sender: Sender, step: Step | None) -> None:
        refusal = as_refusal(error, f"{move.command.get('op')!r:.100} at table {self.id}")
        refuse = partial(self._fail, refusal, move, sender)
        if not await self.reload(refuse, step):
            return
        if step is not None and self.ledger.game.head.seq == step.commit.seq:
            await self._herald.announce_slowly(step, sender)  # The write was reported as failed, yet it took.
        else:
            refuse()


def _pictures(step: Step) -> list[tuple[str, str, bool]]:
    return [
        (new.picture.digest, new.name, not (isinstance(old, Map) and old.picture == new.picture))
        for _, _, old, new in step.changes
        if isinstance(new, Map) and new.picture
    ]
