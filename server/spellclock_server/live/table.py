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

from ..committer import AppliedCommit, Submission
from ..failures import as_refusal
from ..history import missed_events
from ..limits import Limits
from ..seats import SeatRecord
from ..store import Store, StoreError
from ..threads import in_thread
from .broadcaster import Broadcaster, Sender
from .clients import Clients
from .connection import Connection
from .idle_timer import IdleTimer
from .pacing import NOTICEABLE_SECONDS, NotBrief, Pace, apart
from .queue import CommandQueue
from .rate import RateLimit
from .table_log import TableLog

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
        self.queue = CommandQueue()
        self.clients = Clients(id)
        self.log = TableLog(store, id, limits)
        self.idle_timer = IdleTimer(limits.idle_seconds, partial(self.queue.run, LiveTable._close_if_idle, self))
        self._herald = Broadcaster(self.log, self.queue, self.clients)
        self._rate = RateLimit(limits.commands_per_second)
        self._pace = Pace()
        self._on_close = on_close
        self._closed = False
        self._stored_seq = 0

    @property
    def state(self) -> Records:
        """Read it only within `locked`: at other times it may hold a commit that is not yet durable."""
        return self.log.committer.table.state

    async def load(self) -> None:
        await self.log.load()
        self._stored_seq = self.log.committer.head.seq
        await self.clients.reseat(await self.store.seats(self.id), self.log)

    async def reload(self, if_not: Callable[[], object] = lambda: None, writing: AppliedCommit | None = None) -> bool:
        """After a failure, trust only the store. If that fails too, close; the next caller opens the table anew."""
        known = self._stored_seq
        try:
            await self.load()
            head = self.log.committer.head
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
            self.idle_timer.stop()
            self.clients.close(code, reason)
            self._on_close()

    @asynccontextmanager
    async def locked(self, seat: str) -> AsyncIterator[SeatRecord]:
        """Have the table to oneself, after every command that came before."""
        async with self.queue:
            await asyncio.sleep(0)  # Whoever else has come queues now, and other tables get a turn before each.
            yield self._caller(seat)

    async def view(self, viewer: Viewer, codec: Codec) -> Plain:
        """Within `locked`, for this codec to encode."""
        return await self.clients.view_cache.of(self.log, viewer, codec)

    async def join(self, connection: Connection, seat_id: str, since: int | None, tab: str | None = None) -> None:
        since = self.log.committer.cursors.checked(since)
        most = self.limits.missed_events
        missed, first = [], 1
        if since is not None:
            # Play goes on while the long stretch is read, and waits only for the commits made meanwhile.
            async with self.locked(seat_id) as seat:
                first = self.log.committer.head.seq + 1
            missed = await missed_events(self.store, self.id, seat, range(1, first), since, most)
        async with self.locked(seat_id) as seat:
            if self.clients.sockets_of(seat_id) >= self.limits.sockets_per_seat:
                raise Refusal("limit", f"A seat may have {self.limits.sockets_per_seat} connections. Close another.")
            committer = self.log.committer
            if since is not None:
                missed += await missed_events(
                    self.store, self.id, seat, range(first, committer.head.seq + 1), since, most
                )
            seen = await self.clients.view_cache.of(self.log, seat.viewer(), connection.codec, connection.all_walls)
            public = await self.view(SPECTATOR, connection.codec) if tab else {}
            self._caller(seat_id)  # The table may have been closed meanwhile.
            self.clients.enter(connection, seat, committer, seen, missed[-most:], cut=len(missed) > most)
            if tab:
                self.clients.tabletops.enter(connection, tab, public)
            if seat.role == "gm":
                self._herald.labels.refresh()

    def submit(self, submission: Submission, sender: Sender) -> None:
        """Queue a command. Its sender is answered exactly once."""
        if self._rate.allows(submission.seat):
            self.queue.run_soon(self._decide, (submission, sender))
        else:
            message = f"A seat may send {self.limits.commands_per_second} commands a second. Wait, and send it again."
            pause = 1 / self.limits.commands_per_second
            self.refuse(sender, Error(id=submission.id, code="limit", message=message, retry_after=pause))

    def refuse(self, sender: Sender, error: Error) -> None:
        """Answer in turn what the rate does not limit. Other tables get a turn after each, so a flood backs up."""

        def answer(error: Error) -> None:
            sender.send(error)
            self.queue.hold_for(asyncio.sleep(0))

        self.queue.run(answer, error)

    def submit_unmetered(self, submission: Submission, sender: Sender) -> None:
        """For a command that the server gives in a seat's name, which must not use up the seat's rate."""
        self.queue.run(self._decide, (submission, sender))

    def _close_if_idle(self) -> None:
        """Somebody may have come while this waited for the last commands."""
        if not self.idle_timer:
            self.close(WSCloseCode.GOING_AWAY, "the table is idle")

    def _caller(self, seat: str) -> SeatRecord:
        if self._closed or not self.store.ready:
            raise Refusal("unavailable", "The table is closed for the moment. Try again shortly.")
        return self.clients.seat_index.caller(seat)

    def _decide(self, request: tuple[Submission, Sender]) -> None:
        submission, sender = request
        pace = self._pace
        pace.began = time.perf_counter()
        try:
            self._caller(submission.seat)
            if submission.relayed and sender is not self.clients.tabletops.relay:
                raise Refusal("stale", "Another connection relays for this table.")
            # The relay that sent it first may have had another GM's seat.
            if seq := self.log.answered(
                self.clients.seat_index.gms if submission.relayed else (submission.seat,), submission.id
            ):
                self.queue.hold_for(self._guarded(self._repeat(submission, sender, seq), submission, sender))
            elif submission.reverses:
                self.queue.hold_for(self._guarded(self._reverse(submission, sender), submission, sender))
            else:
                applied, packed, result = pace.run(self._play, submission)
                self._played(applied, packed, result, submission, sender)
        except NotBrief:
            self.queue.hold_for(self._guarded(self._play_apart(submission, sender), submission, sender))
        except Exception as error:
            self._fail(error, submission, sender)
        if not self.queue.holds:  # Queries and refusals wait for no disk, so a run of them would shut others out.
            pace.unpaused += time.perf_counter() - pace.began
            if pace.unpaused > NOTICEABLE_SECONDS:
                pace.unpaused = 0
                self.queue.hold_for(asyncio.sleep(0))

    def _play(self, submission: Submission) -> tuple[AppliedCommit | None, bytes, Plain | None]:
        log = self.log
        before = log.committer.head
        applied, result = log.committer.play(submission, self._rights(submission), self.clients.seat_index.seating)
        return applied, b"" if applied is None else log.size_limits.pack(applied, before), result

    async def _play_apart(self, submission: Submission, sender: Sender) -> None:
        self._played(
            *await apart(self.id, partial(self._play, submission), self.limits.work_seconds), submission, sender
        )

    def _played(
        self, applied: AppliedCommit | None, packed: bytes, result: Plain | None, submission: Submission, sender: Sender
    ) -> None:
        if applied is None:
            sender.send(Ack(id=submission.id, result=result))
        else:
            entry = self.log.enter(applied.commit, packed)
            if "maps" in applied.commit.patch and not submission.reverses:  # An undo brings back no deleted picture.
                entry = replace(entry, pictures=_pictures(applied))
            self.store.append(entry, partial(self._stored, applied, len(packed), submission, sender))
            self.queue.hold()

    def _rights(self, submission: Submission) -> Viewer:
        viewer = self.clients.seat_index.viewers[submission.seat]
        if submission.as_player_of is None:
            return viewer
        if not viewer.gm:
            raise Refusal("forbidden", "Only the GM may act for a player.")
        creatures = self.state.creatures
        return Viewer(owns=frozenset(creatures[id].key for id in submission.as_player_of if id in creatures))

    async def _guarded(self, work: Coroutine[Any, Any, None], submission: Submission, sender: Sender) -> None:
        try:
            await work
        except Exception as error:
            self._fail(error, submission, sender)

    async def _repeat(self, submission: Submission, sender: Sender, seq: int) -> None:
        commit = await self.log.commit(seq)
        if commit.command != submission.command and not submission.relayed:  # Two relays may word one deed differently.
            raise Refusal(
                "invalid", f"The id {submission.id!r} was used for another command. Give each command a new id."
            )
        sender.send(Ack(id=submission.id, result=commit.result))

    async def _reverse(self, submission: Submission, sender: Sender) -> None:
        committer = self.log.committer
        first, last = committer.to_recall(submission, self._rights(submission))
        recalled = await self.store.commits(self.id, first, last)

        def reverse() -> tuple[AppliedCommit, bytes]:
            applied = committer.reverse(submission, recalled)
            return applied, self.log.size_limits.pack_unlimited(applied)

        # In a thread, since a small patch may be to large records, and each is made anew.
        applied, packed = await in_thread(self.id, reverse)
        self._played(applied, packed, None, submission, sender)

    def _stored(
        self, applied: AppliedCommit, size: int, submission: Submission, sender: Sender, error: StoreError | None
    ) -> None:
        if error is None:
            self._stored_seq = applied.commit.seq
            if applied.commit.seq >= self.log.snapshot_due:
                self.log.take_snapshot()
            self._herald.announce(applied, size, sender)
        else:
            self.queue.hold_for(self._recover(error, submission, sender, applied))
        self.queue.release()

    def _fail(self, error: Exception, submission: Submission, sender: Sender) -> None:
        if isinstance(error, Refusal):
            sender.send(Error(id=submission.id, code=error.code, message=error.message))
        else:
            self.queue.hold_for(self._recover(error, submission, sender, None))

    async def _recover(
        self, error: Exception, submission: Submission, sender: Sender, applied: AppliedCommit | None
    ) -> None:
        refusal = as_refusal(error, f"{submission.command.get('op')!r:.100} at table {self.id}")
        refuse = partial(self._fail, refusal, submission, sender)
        if not await self.reload(refuse, applied):
            return
        if applied is not None and self.log.committer.head.seq == applied.commit.seq:
            await self._herald.announce_slowly(applied, sender)  # The write was reported as failed, yet it took.
        else:
            refuse()


def _pictures(applied: AppliedCommit) -> list[tuple[str, str, bool]]:
    return [
        (new.picture.digest, new.name, not (isinstance(old, Map) and old.picture == new.picture))
        for _, _, old, new in applied.changes
        if isinstance(new, Map) and new.picture
    ]
