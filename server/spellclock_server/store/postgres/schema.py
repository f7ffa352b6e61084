"""The layout of the schema `spellclock`, and the way to it from every earlier one."""

from ...trouble import Trouble
from .pool import Pool

# Step N makes layout N from the one before. A step is never edited once it is committed: add another.
# The tables that SQLite has too keep its columns, with the `rowid` that it gives them unasked.
MIGRATIONS = [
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
]

_LOCK = int.from_bytes(b"spellclk")


async def migrate(pool: Pool) -> None:
    """All the steps or none. Processes that start together take turns, and the later ones find nothing to do."""
    ((encoding,),) = await pool.rows("SHOW server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Trouble(f"The database's encoding, {encoding}, cannot hold every name. Create it with UTF8.")
    async with pool.transaction(seconds=None) as db:
        await db.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
        names = {name for (name,) in await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'spellclock'")}
        if names and "layout" not in names:
            raise Trouble("The database's schema 'spellclock' is another program's.")
        if not names:
            if not await db.fetch("SELECT FROM pg_namespace WHERE nspname = 'spellclock'"):
                await db.execute("CREATE SCHEMA spellclock")
            await db.execute("CREATE TABLE layout AS SELECT 0 AS number")
        layout = await db.fetchval("SELECT number FROM layout")
        if layout > len(MIGRATIONS):
            raise Trouble(
                f"The database has layout {layout}, and this Spellclock reads {len(MIGRATIONS)}. Upgrade Spellclock."
            )
        for step in MIGRATIONS[layout:]:
            await db.execute(f"{step}; UPDATE layout SET number = number + 1")
