"""Gives the space of deleted rows back to the disk.

VACUUM lets PostgreSQL use that space again, and cuts off only what lies at a file's end. The rest takes a rewrite,
which locks the relation. So that is tried only on one that is small enough, and is given up if it takes too long.
"""

import logging
from typing import NamedTuple

import asyncpg

from ..errors import StoreError
from .pool import Connection, ConnectionPool


class _Relation(NamedTuple):
    name: str
    column: str
    """It holds nearly all the bytes."""
    most_bytes: int
    milliseconds: int


_PICTURES = _Relation("pictures", "piece", 256 * 2**20, 4000)  # No command waits for these.
_LOGS = (
    _Relation("shortcuts", "piece", 32 * 2**20, 500),  # Only a table that is opening does.
    _Relation("commits", "record", 8 * 2**20, 100),
)
_ROW_BYTES = 120  # Its header, its key, and its entry in the index.
_LEAST_GAIN = 2**18
_LARGEST_MEASURED = 4 * 2**30

log = logging.getLogger(__name__)


async def shrink(pool: ConnectionPool, logs: bool) -> None:
    for relation in (_PICTURES, *_LOGS) if logs else (_PICTURES,):
        try:
            async with pool.connection(seconds=None) as db:
                await db.execute(f"VACUUM {relation.name}")
                worth_it = await _is_worth_rewriting(db, relation)
            if worth_it:
                await _rewrite(pool, relation)
        except StoreError as error:
            if not isinstance(error.__cause__, asyncpg.QueryCanceledError | asyncpg.LockNotAvailableError):
                log.warning("The database could not give its free space back, and will use it again: %s", error)


async def _is_worth_rewriting(db: Connection, relation: _Relation) -> bool:
    size: int = await db.fetchval(f"SELECT pg_total_relation_size('{relation.name}')")
    if size > _LARGEST_MEASURED:
        return False
    sql = f"SELECT coalesce(sum(pg_column_size({relation.column}) + {_ROW_BYTES}), 0) FROM {relation.name}"
    live: int = await db.fetchval(sql)
    return live <= relation.most_bytes and size > live * 1.1 + _LEAST_GAIN


async def _rewrite(pool: ConnectionPool, relation: _Relation) -> None:
    """CLUSTER, since VACUUM FULL cannot be given a time limit in a transaction."""
    async with pool.transaction(seconds=None) as db:
        await db.execute(f"SET LOCAL lock_timeout = 50; SET LOCAL statement_timeout = {relation.milliseconds}")
        await db.execute(f"CLUSTER {relation.name} USING {relation.name}_pkey")
