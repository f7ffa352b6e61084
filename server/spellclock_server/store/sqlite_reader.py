"""A SQLite store that only reads. It does so in a thread, so the event loop never waits for the disk."""

import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..jsonl import Progress
from .copying import copy_database
from .errors import StoreError
from .files import connect_to_read
from .group_commit import Append
from .sql import Store
from .statements import Statement, append_commits
from .thread import JobThread


class SqliteReader(Store):
    """A lock on the file keeps other servers out, so every table is this process's, and needs no lease."""

    def __init__(self, uri: str) -> None:
        super().__init__()
        self._uri = uri
        # Backups have their own, opened now: by the time one is wanted, the files may have been deleted.
        self._reading, self._copying = connect_to_read(uri), connect_to_read(uri)
        for db in (self._reading, self._copying):
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
        self._reader = JobThread("spellclock-reader")
        self._copier = JobThread("spellclock-copier")

    async def back_up(self, path: Path, progress: Progress) -> None:
        await self._copier.run(copy_database, self._copying, path, progress)

    def opener(self) -> Callable[[], "SqliteReader"]:
        return partial(SqliteReader, self._uri)

    async def aclose(self) -> None:
        await self._copier.stop(self._copying.close)
        await self._reader.stop(self._reading.close)

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return await self._reader.run(lambda: self._reading.execute(sql, values).fetchall())
        except sqlite3.Error as error:
            raise StoreError(error) from error

    def _write(self, statements: list[Statement]) -> Awaitable[None]:
        raise StoreError("it is open only for reading")

    def _write_batch(self, batch: list[Append]) -> Awaitable[None]:
        statements = [append_commits([row for row, _, _, _ in batch])]
        return self._write(statements + [statement for _, _, extras, _ in batch for statement in extras])

    def _write_fenced(self, table: str, fence: int, statement: Statement) -> Awaitable[None]:
        return self._write([statement])
