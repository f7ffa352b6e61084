"""Everything stored, between PostgreSQL and a SQLite file. Rows are copied as they are, so links still work."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ...errors import FatalError
from ...jsonl import Progress
from ..checking import up_to_date
from ..errors import StoreError
from ..files import connect_to_read
from ..schema import connect
from .pool import ConnectionPool
from .schema import layout_of

_ORDERED = ("tables", "seats", "marks")
_KINDS = (*_ORDERED, "archived", "drafts", "shortcuts", "picture_uses", "pictures", "commits")
_AT_ONCE = {"commits": 2000}
_LARGE_AT_ONCE = 20
_LAYOUTS_AHEAD = 1
"""SQLite's layout, less PostgreSQL's of the same release."""


async def from_sqlite(pool: ConnectionPool, path: Path, progress: Progress) -> dict[str, int]:
    with up_to_date(path) as (uri, _), _as_store_error(path), closing(connect_to_read(uri)) as source:
        source.execute("BEGIN")
        counts = {kind: source.execute(f"SELECT count(*) FROM {kind}").fetchone()[0] for kind in _KINDS}
        done, total = 0, sum(counts.values())

        async def rows(kind: str) -> AsyncIterator[Any]:
            nonlocal done
            for row in source.execute(f"SELECT * FROM {kind} ORDER BY rowid"):
                done += 1
                progress(done / total)
                yield row

        async with pool.transaction(seconds=None) as db:
            ids = [id for (id,) in source.execute("SELECT id FROM tables")]
            if there := await db.fetchval("SELECT min(id) FROM tables WHERE id = ANY($1)", ids):
                raise FatalError(f"The table {there} is in PostgreSQL already, so nothing was moved.")
            for kind in _KINDS:
                if kind == "pictures":  # They are named by their content, so another table may have brought one.
                    async for row in rows(kind):
                        await db.execute("INSERT INTO pictures VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", *row)
                else:
                    await db.copy_records_to_table(kind, records=rows(kind), columns=_columns(source, kind))
    return counts


async def to_sqlite(pool: ConnectionPool, path: Path, progress: Progress) -> None:
    """An older layout is copied as it is, into the one that SQLite had then."""
    async with pool.transaction(seconds=None, mode="ISOLATION LEVEL REPEATABLE READ READ ONLY") as db:
        layout = await layout_of(db)
        with _as_store_error(path), closing(connect(path, (layout or 0) + _LAYOUTS_AHEAD)) as target:
            names = {name for (name,) in target.execute("SELECT name FROM sqlite_master")}
            kinds = [kind for kind in _KINDS if layout and kind in names]
            done, total = 0, sum([await db.fetchval(f"SELECT count(*) FROM {kind}") for kind in kinds])
            target.execute("BEGIN")
            for kind in kinds:
                columns = _columns(target, kind)
                insert = f"INSERT INTO {kind} VALUES ({', '.join('?' * len(columns))})"
                order = "ORDER BY rowid" if kind in _ORDERED else ""
                cursor = await db.cursor(f"SELECT {', '.join(columns)} FROM {kind} {order}")
                while page := await cursor.fetch(_AT_ONCE.get(kind, _LARGE_AT_ONCE)):
                    await asyncio.to_thread(target.executemany, insert, [tuple(row) for row in page])
                    done += len(page)
                    progress(done / total)
            await asyncio.to_thread(target.commit)
            await asyncio.to_thread(target.execute, "PRAGMA journal_mode = DELETE")


@contextmanager
def _as_store_error(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{path}: {error}") from error


def _columns(db: sqlite3.Connection, kind: str) -> list[str]:
    return [column[0] for column in db.execute(f"SELECT * FROM {kind} LIMIT 0").description]
