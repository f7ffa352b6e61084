"""What a server does for its database unasked: it drops what crashes left, and keeps backups of a SQLite file."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from .failures import as_refusal
from .rescue import rescuing
from .store import Store, StoreError, backups
from .store.sqlite import RESERVE_BYTES, SqliteStore
from .web.scratch import remove_abandoned_scratch

CHECK_SECONDS = 60

log = logging.getLogger(__name__)


@asynccontextmanager
async def maintenance(store: Store, folder: Path, backup_bytes: int) -> AsyncIterator[None]:
    """Begin it before the first request, which might upload what would be taken for a leftover."""
    await asyncio.to_thread(remove_abandoned_scratch)
    await _logging_failure(store.drop_leftovers)
    if isinstance(store, SqliteStore):
        async with rescuing(store, folder), _repeated(store.drop_abandoned, RollingBackups(store, backup_bytes).renew):
            yield
    else:
        async with _repeated(store.drop_abandoned):
            yield


class RollingBackups:
    def __init__(self, store: SqliteStore, most_bytes: int) -> None:
        self._store = store
        self._most_bytes = most_bytes
        self._warned: datetime | None = None

    async def renew(self, now: datetime | None = None) -> None:
        now, database = now or datetime.now(UTC), self._store.path
        if not self._store.ready:
            return
        try:
            await asyncio.to_thread(backups.expire_upgrades, database, now)
            if self._most_bytes and backups.is_due(database, now) and await self._store.tables():
                await self._make(now)
        except (StoreError, OSError) as error:
            if self._warned is None or abs(now - self._warned) >= backups.EVERY:
                self._warned = now
                log.warning("No backup of %s could be made: %s.", database, error, extra={"event": "backup_failed"})

    async def _make(self, now: datetime) -> None:
        database = self._store.path
        if (size := database.stat().st_size) > self._most_bytes:
            raise StoreError(f"its {size / 10**6:,.0f} MB are more than --backup-size allows")
        # What is left must do for play, and for another map or two.
        with backups.new_backup(database, now, spare_bytes=8 * RESERVE_BYTES) as copy:
            await self._store.back_up(copy, partial(_stop_if_cancelled, asyncio.current_task()))
        await asyncio.to_thread(backups.rotate, database, now, self._most_bytes)


def _stop_if_cancelled(task: asyncio.Task[object] | None, done: float) -> None:
    """Or a server that is stopping would wait for the copy's thread."""
    if task and task.cancelling():
        raise StoreError("the server is stopping")


@asynccontextmanager
async def _repeated(*jobs: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    async def repeat() -> None:
        while True:
            for job in jobs:
                await _logging_failure(job)
            await asyncio.sleep(CHECK_SECONDS)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def _logging_failure(job: Callable[[], Awaitable[None]]) -> None:
    try:
        await job()
    except Exception as error:
        as_refusal(error, "maintenance")
