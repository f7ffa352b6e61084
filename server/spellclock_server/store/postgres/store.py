"""The PostgreSQL store. A table's commits, seats and marks are written only under its lease's latest fencing number."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...jsonl import Progress
from ...threads import semaphore_for
from ..errors import StoreError, Unwritable
from ..group_commit import FENCED_OFF, Append
from ..health import WriteHealth, probe
from ..sql import Store
from ..statements import Statement
from . import copying, schema
from .leases import Leases
from .pool import Connection, ConnectionPool, check_sessions, numbered
from .shrinking import shrink

_READERS = 4
_PROBE_SECONDS = 1
_UNWRITABLE = ("53100", "58030", "25006")  # The disk is full or failing, or the database is read-only.

# The lock makes the next holder of a lease wait for this write, and makes this write see a new holder.
_APPEND = """
    INSERT INTO commits
    SELECT table_id, seq, record
    FROM unnest($1::text[], $2::bigint[], $3::bytea[], $4::bigint[]) AS batch (table_id, seq, record, fence)
    JOIN leases USING (table_id, fence) WHERE holder IS NOT NULL
    AND (seq = 1 OR (SELECT true FROM commits WHERE table_id = batch.table_id AND seq = batch.seq - 1))
    FOR SHARE OF leases
    RETURNING table_id"""
_HELD = "SELECT FROM leases WHERE table_id = $1 AND fence = $2 AND holder IS NOT NULL FOR SHARE"


class PostgresStore(Store):
    _rows_of_a_table = (*Store._rows_of_a_table, "leases WHERE table_id")

    def __init__(self, url: str) -> None:
        """It connects when first used."""
        super().__init__()
        self._url = url
        self._pool = ConnectionPool(url, _READERS)
        self._appending = ConnectionPool(url, 1)
        self.leases = Leases(url, self._pool)
        self._health = WriteHealth()

    async def migrate(self) -> None:
        await check_sessions(self._url)
        await schema.migrate(self._pool)

    async def is_current(self) -> bool:
        """Whether it has today's layout."""
        await check_sessions(self._url)
        async with self._pool.connection() as db:
            return await schema.layout_of(db) == len(schema.MIGRATIONS)

    @property
    def ready(self) -> bool:
        return self.leases.sure

    @property
    def writable(self) -> bool:
        return self._health.writable

    async def watch(self) -> None:
        """Until it is cancelled: see whether a full disk has room again."""
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            if not self._health.writable:
                with suppress(StoreError):
                    for statements in probe():
                        await self._write(statements)
                    self._health.recovered()

    async def picture_piece(self, digest: str, number: int) -> bytes | None:
        async with semaphore_for("pictures", self):  # Those that wait for a rewrite must not take every connection.
            return await super().picture_piece(digest, number)

    async def put_picture_piece(self, digest: str, number: int, piece: bytes) -> None:
        async with semaphore_for("pictures", self):
            await super().put_picture_piece(digest, number, piece)

    async def claim(self, table: str) -> None:
        await self.leases.claim(table)

    async def new_fence(self, table: str, fence: int) -> int:
        return await self.leases.new_fence(table, fence)

    async def peer_key(self, offer: str) -> str:
        """The key by which processes know each other: the first that was ever offered."""
        await self._pool.rows("INSERT INTO peer_key (pem) VALUES ($1) ON CONFLICT DO NOTHING", offer)
        ((pem,),) = await self._pool.rows("SELECT pem FROM peer_key")
        return str(pem)

    async def own_address(self) -> str:
        """This machine's, as the database sees it."""
        ((address,),) = await self._pool.rows("SELECT host(inet_client_addr())")
        return str(address or "127.0.0.1")

    async def back_up(self, path: Path, progress: Progress) -> None:
        await copying.to_sqlite(self._pool, path, progress)

    async def copy_from_sqlite(self, path: Path, progress: Progress) -> dict[str, int]:
        """Add all that a SQLite file holds, or nothing. Gives the number of rows of each kind."""
        return await copying.from_sqlite(self._pool, path, progress)

    def opener(self) -> Callable[[], "PostgresStore"]:
        return partial(PostgresStore, self._url)

    async def aclose(self) -> None:
        await self.snapshots.finish()
        await self._appending.aclose()
        await self._pool.aclose()

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        return await self._pool.rows(numbered(sql), *values)

    async def _write(self, statements: list[Statement]) -> None:
        with self._noting_failure():
            async with self._pool.transaction() as db:
                for sql, values in statements:
                    await db.execute(numbered(sql), *values)

    async def _write_fenced(self, table: str, fence: int, statement: Statement) -> None:
        with self._noting_failure():
            async with self._pool.transaction() as db:
                write = await _prepared(db, statement)
                if not await db.fetch(_HELD, table, fence):
                    raise StoreError(FENCED_OFF)
                await write()

    async def _write_batch(self, batch: list[Append]) -> set[str]:
        rows, fences, extras, _ = zip(*batch, strict=True)
        tables, seqs, records = zip(*rows, strict=True)
        with self._noting_failure():
            # Most batches are one statement, which commits by itself in one round trip.
            async with self._appending.transaction() if any(extras) else self._appending.connection() as db:
                later = [(row[0], await _prepared(db, one)) for row, _, statements, _ in batch for one in statements]
                written = {table for (table,) in await db.fetch(_APPEND, tables, seqs, records, fences)}
                for table, write in later:
                    if table in written:
                        await write()
        return set(tables) - written

    def _lock_picture(self, digest: str) -> list[Statement]:
        return [("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", (digest,))]

    async def _shrink(self, logs: bool = False) -> None:
        async with semaphore_for("shrinking", self):
            await shrink(self._pool, logs)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if getattr(error.__cause__, "sqlstate", "") in _UNWRITABLE:
                self._health.failed(Unwritable(error))
            raise


async def _prepared(db: Connection, statement: Statement) -> Callable[[], Awaitable[object]]:
    """Call it before locking a lease. PostgreSQL never times out a session that pauses just after preparing."""
    sql, values = statement
    return partial((await db.prepare(numbered(sql))).fetch, *values)
