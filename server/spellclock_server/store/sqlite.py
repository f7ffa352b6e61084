"""The SQLite store. One thread writes, and a write counts only if its files are still the data folder's afterwards."""

import asyncio
import logging
import shutil
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from spellclock_protocol.refusal import Refusal

from ..errors import FatalError
from ..jsonl import Progress
from ..threads import semaphore_for
from .errors import StoreError, Unwritable
from .file_monitor import LOG_BYTES, FileMonitor, Loss
from .files import SHARED, uri_of
from .health import PROBE_BYTES, WriteHealth, probe
from .interface import UPLOAD_DRAFT
from .schema import connect
from .sqlite_reader import SqliteReader
from .statements import Statement
from .thread import JobThread

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

CHECKPOINT_SECONDS = 1.0
RESERVE_BYTES = 3 * LOG_BYTES
"""Of the disk, which an import leaves free: for the write-ahead log, its checkpoint, and play."""

_TIMEOUT_SECONDS = 5
_PAGES_PER_STEP = 64
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")

log = logging.getLogger(__name__)


class SqliteStore(SqliteReader):
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        try:
            self._writing = connect(path)
            self._files = FileMonitor(self._writing, self.path)
            self._writing.execute("PRAGMA busy_timeout = 1")
            super().__init__(uri_of(path, SHARED))
        except (OSError, sqlite3.Error) as error:
            raise FatalError(f"Cannot open the database {path}: {error}.") from None
        self.loss: Loss | None = None
        self.on_loss: Callable[[], object] = lambda: None
        self._health = WriteHealth()
        self._loop = asyncio.get_running_loop()
        self._writer = JobThread("spellclock-writer")

    @property
    def ready(self) -> bool:
        return self.loss is None

    @property
    def writable(self) -> bool:
        return self._health.writable

    async def check(self) -> None:
        async with semaphore_for("checks", self):  # Anyone may ask, and commits share the thread.
            with suppress(StoreError):
                await self._in_writer(self._verify)

    async def watch(self) -> None:
        """Until it is cancelled: keep the main file up to date, and see whether a full disk has room again."""
        while True:
            with suppress(StoreError):
                await self._in_writer(self._tick)
            await asyncio.sleep(CHECKPOINT_SECONDS)

    async def new_fence(self, table: str, fence: int) -> int:
        # Or a table would load from a file that was deleted or written over, and acknowledge commands that are lost.
        await self._in_writer(self._verify, True)
        return fence + 1

    async def drop_leftovers(self) -> None:
        for draft in await self.drafts(2**53):
            if draft.startswith(UPLOAD_DRAFT):  # Only a server writes these, and there is no other.
                await self.drop_draft(draft)
        await super().drop_leftovers()
        await self._shrink(logs=True)

    async def back_up(self, path: Path, progress: Progress) -> None:
        await super().back_up(path, progress)
        await self.check()
        if self.loss and not self.loss.readable:
            raise StoreError(self.loss.what)

    def opener(self) -> Callable[[], "SqliteStore"]:
        return partial(_reopen, self.path, self.loss)

    async def aclose(self) -> None:
        await self.snapshots.finish()
        with suppress(StoreError):
            await self._in_writer(self._verify, True)
        if self.loss and not self.loss.readable:
            # The last connection to close writes the log into the main file, unless it is one that only reads.
            await self._writer.stop(self._writing.close)
            await super().aclose()
        else:
            await super().aclose()
            await self._writer.stop(self._writing.close)

    def _write(self, statements: list[Statement]) -> Awaitable[None]:
        return self._in_writer(self._commit, statements)

    async def _require_room(self) -> None:
        if await self._in_writer(self._free_bytes) < RESERVE_BYTES:
            raise Refusal("limit", "The server's disk has no room for this. Ask the host to make some.")

    async def _shrink(self, logs: bool = False) -> None:
        try:
            while await self._in_writer(self._cut_free_pages):  # noqa: ASYNC110
                await asyncio.sleep(0.005)  # For the writers in other processes.
            await self._in_writer(self._checkpoint, True)
        except StoreError as error:
            log.warning("The database could not give its free space back, and will use it again: %s", error)

    def _in_writer(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> Awaitable[T]:
        """The methods below run only there."""
        return self._writer.run(self._guarded, work, arguments)

    def _guarded(self, work: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
        try:
            return work(*arguments)
        except (StoreError, sqlite3.Error, OSError) as error:
            failure = error if isinstance(error, StoreError) else _as_failure(error)
            self._health.failed(failure)
            raise failure from error.__cause__ or error

    def _commit(self, statements: list[Statement]) -> None:
        if self.loss:
            self._verify()  # The files may have been put back.
        _transact(self._writing, statements)
        self._verify()
        if self._files.due:
            with suppress(sqlite3.Error):  # The commit is safe in the log, and the next tick tries again.
                self._checkpoint()

    def _verify(self, thorough: bool = False) -> None:
        known, self.loss = self.loss, self._files.loss(thorough)
        if self.loss:
            if not known:
                self._loop.call_soon_threadsafe(self.on_loss)
            raise StoreError(self.loss.what)

    def _checkpoint(self, truncate: bool = False) -> None:
        self._verify(thorough=True)
        self._files.checkpoint(truncate)

    def _tick(self) -> None:
        self._verify()
        if self._files.unsaved():
            self._checkpoint()
        if self._free_bytes() < PROBE_BYTES:
            raise Unwritable("its disk is full")
        if not self._health.writable:
            for statements in probe():
                self._commit(statements)
            self._checkpoint()
            self._health.recovered()

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self.path.parent).free

    def _cut_free_pages(self) -> bool:
        """Whether any were left."""
        free = self._writing.execute("PRAGMA freelist_count").fetchone()[0]
        # Python runs this pragma only as far as its first page.
        self._commit([("PRAGMA incremental_vacuum(1)", ())] * min(free, _PAGES_PER_STEP))
        return bool(self._writing.execute("PRAGMA freelist_count").fetchone()[0] < free)


def _reopen(path: Path, loss: Loss | None) -> SqliteStore:
    """It must not make a new database in the place of a deleted one."""
    if loss or not path.exists():
        raise StoreError(loss.what if loss else f"{path} was deleted or moved")
    return SqliteStore(path)


def _as_failure(error: Exception) -> StoreError:
    return (Unwritable if getattr(error, "sqlite_errorname", "").startswith(_UNWRITABLE) else StoreError)(error)


def _transact(db: sqlite3.Connection, statements: list[Statement]) -> None:
    """SQLite's own wait for the lock looks ever less often, and so would miss the pauses in an import's writes."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while True:
        try:
            with db:
                if len(statements) > 1:
                    db.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    db.execute(*statement)
            return
        except sqlite3.Error as error:
            busy = isinstance(error, sqlite3.OperationalError) and error.sqlite_errorname.startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > deadline:
                raise _as_failure(error) from error
