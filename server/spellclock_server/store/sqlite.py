"""The SQLite store: one thread writes and another reads, so the event loop never waits for the disk."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from ..jsonl import Progress
from ..trouble import Trouble
from .errors import StoreError
from .grouping import Parcel
from .schema import connect
from .sql import SqlStore
from .statements import Statement, insert_commits

_PAGES_PER_STEP = 1024
_PATIENCE_SECONDS = 5


class SqliteStore(SqlStore):
    """A lock on the file keeps other servers out, so every table is this process's, and needs no lease."""

    ready = True

    def __init__(self, path: Path) -> None:
        try:
            self._writing = connect(path)
            self._writing.execute("PRAGMA busy_timeout = 1")
            self._reading = connect(path)
        except (OSError, sqlite3.Error) as error:
            raise Trouble(f"Cannot open the database {path}: {error}.") from None
        super().__init__()
        self._path = path
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(1, "spellclock-writer")
        self._reader = ThreadPoolExecutor(1, "spellclock-reader")

    async def claim(self, table: str) -> None:
        pass

    async def new_fence(self, table: str, fence: int) -> int:
        return fence + 1

    async def back_up(self, path: Path, progress: Progress) -> None:
        try:
            await asyncio.to_thread(_back_up, self._path, path, progress)
        except sqlite3.Error as error:
            raise StoreError(error) from error

    def opener(self) -> Callable[[], "SqliteStore"]:
        return partial(SqliteStore, self._path)

    async def aclose(self) -> None:
        await self.shortcuts.finish()
        for thread, db in ((self._reader, self._reading), (self._writer, self._writing)):
            await self._loop.run_in_executor(thread, db.close)
            thread.shutdown()

    def _write_batch(self, batch: list[Parcel]) -> asyncio.Future[None]:
        statements = [insert_commits([row for row, _, _, _ in batch])]
        return self._write(statements + [statement for _, _, extras, _ in batch for statement in extras])

    def _write_fenced(self, table: str, fence: int, statement: Statement) -> asyncio.Future[None]:
        return self._write([statement])

    def _write(self, statements: list[Statement]) -> asyncio.Future[None]:
        return self._loop.run_in_executor(self._writer, _transact, self._writing, statements)

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return await self._loop.run_in_executor(self._reader, lambda: self._reading.execute(sql, values).fetchall())
        except sqlite3.Error as error:
            raise StoreError(error) from error


def _back_up(database: Path, copy: Path, progress: Progress) -> None:
    copy.touch(mode=0o600)
    with copy.open("r+b") as file, closing(connect(database)) as source, closing(sqlite3.connect(copy)) as target:

        def after_step(status: int, left: int, total: int) -> None:
            os.fsync(file.fileno())  # All at once at the end, it would hold up the commits that share the disk.
            progress(1 - left / total)

        # An open read keeps to one instant. Without it, each write by the server would start the copy again.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM tables").fetchall()
        source.backup(target, pages=_PAGES_PER_STEP, progress=after_step)


def _transact(db: sqlite3.Connection, statements: list[Statement]) -> None:
    """SQLite's own wait for the lock looks ever less often, and so would miss the pauses in an import's writes."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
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
                raise StoreError(error) from error
