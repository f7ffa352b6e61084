"""The layout of the schema `spellclock`, and the way to it from every earlier one."""

import asyncio
from collections.abc import Awaitable, Callable

from ...errors import FatalError
from ..picture_uses import MAPS, SIZES, PictureUses
from .leases import LEASE_SECONDS
from .pool import Connection, ConnectionPool


async def _add_picture_uses(db: Connection) -> None:
    await _require_no_processes(db)
    await db.execute("""
        CREATE TABLE picture_uses (
            table_id text, digest text, name text NOT NULL, bytes bigint, PRIMARY KEY (table_id, digest)
        );
        CREATE INDEX ON picture_uses (digest);
    """)
    uses = PictureUses({row[0]: row[1] for row in await db.fetch(SIZES)})
    async for table, opening in db.cursor("SELECT id, opening FROM tables"):
        uses.add(table, opening, opening=True)
    with_maps = "SELECT table_id, record FROM commits WHERE position($1::bytea IN record) > 0 ORDER BY seq"
    async for table, commit in db.cursor(with_maps, MAPS):
        uses.add(table, commit)
    await db.executemany("INSERT INTO picture_uses VALUES ($1, $2, $3, $4)", uses.rows())


async def _require_no_processes(db: Connection) -> None:
    """An older one would store pictures without their uses, and those would be deleted as leftovers."""
    alive = "SELECT FROM processes WHERE expires > clock_timestamp()"
    if await db.fetch(alive):
        await asyncio.sleep(LEASE_SECONDS)  # It may have been killed just now.
        if await db.fetch(alive):
            raise FatalError("An older Spellclock is serving from this database. Stop all its processes, then upgrade.")


# Step N makes layout N from the one before. A step is never edited once it is committed: add another.
# The tables that SQLite has too keep its columns, with the `rowid` that it gives them unasked.
MIGRATIONS: list[str | Callable[[Connection], Awaitable[None]]] = [
    """
    CREATE TABLE tables (
        id text PRIMARY KEY, name text NOT NULL, system text NOT NULL, opening bytea NOT NULL,
        rowid bigint GENERATED ALWAYS AS IDENTITY
    );
    CREATE TABLE seats (
        table_id text, id text, token_hash bytea NOT NULL UNIQUE, record bytea NOT NULL,
        rowid bigint GENERATED ALWAYS AS IDENTITY, PRIMARY KEY (table_id, id)
    );
    CREATE TABLE commits (table_id text COLLATE "C", seq bigint, record bytea NOT NULL, PRIMARY KEY (table_id, seq));
    CREATE TABLE snapshots (table_id text PRIMARY KEY, record bytea NOT NULL);
    CREATE TABLE checkpoints (table_id text, seq bigint, record bytea NOT NULL, PRIMARY KEY (table_id, seq));
    CREATE TABLE pictures (digest text, number integer, piece bytea NOT NULL, PRIMARY KEY (digest, number));
    CREATE TABLE archived (id text PRIMARY KEY);
    CREATE TABLE marks (
        table_id text, name text, kind text NOT NULL, seq bigint NOT NULL,
        rowid bigint GENERATED ALWAYS AS IDENTITY, PRIMARY KEY (table_id, name)
    );
    CREATE TABLE drafts (table_id text PRIMARY KEY, begun bigint NOT NULL);

    CREATE TABLE processes (
        id text PRIMARY KEY, url text NOT NULL, host_token_hash bytea NOT NULL, expires timestamptz NOT NULL
    );
    CREATE TABLE leases (
        table_id text PRIMARY KEY, holder text REFERENCES processes ON DELETE SET NULL, fence bigint NOT NULL DEFAULT 0
    );
    CREATE INDEX ON leases (holder);
    CREATE TABLE peer_key (only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row), pem text NOT NULL);
    """,
    """
    ALTER TABLE tables ADD COLUMN inherited bigint NOT NULL DEFAULT 0;
    DROP TABLE snapshots, checkpoints;
    CREATE TABLE shortcuts (
        table_id text, kind text, seq bigint, number integer, seal bigint, piece bytea NOT NULL,
        PRIMARY KEY (table_id, kind, seq, number)
    );
    """,
    _add_picture_uses,
]

_LOCK = int.from_bytes(b"spellclk")


async def migrate(pool: ConnectionPool) -> None:
    """All the steps or none. Processes that start together take turns, and the later ones find nothing to do."""
    ((encoding,),) = await pool.rows("SHOW server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise FatalError(f"The database's encoding, {encoding}, cannot hold every name. Create it with UTF8.")
    async with pool.transaction(seconds=None) as db:
        await db.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        if (layout := await layout_of(db)) is None:
            if not await db.fetch("SELECT FROM pg_namespace WHERE nspname = 'spellclock'"):
                await db.execute("CREATE SCHEMA spellclock")
            await db.execute("CREATE TABLE layout AS SELECT 0 AS number")
        for step in MIGRATIONS[layout:]:
            await (db.execute(step) if isinstance(step, str) else step(db))
            await db.execute("UPDATE layout SET number = number + 1")


async def layout_of(db: Connection) -> int | None:
    """None if Spellclock has never used the database."""
    names = {name for (name,) in await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'spellclock'")}
    if not names:
        return None
    if "layout" not in names:
        raise FatalError("The database's schema 'spellclock' is another program's.")
    layout: int = await db.fetchval("SELECT number FROM layout")
    if layout > len(MIGRATIONS):
        raise FatalError(
            f"The database has layout {layout}, and this Spellclock reads {len(MIGRATIONS)}. Upgrade Spellclock."
        )
    return layout
