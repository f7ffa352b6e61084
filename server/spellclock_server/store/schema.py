"""The SQLite file's layout, and the way to it from every earlier one."""

import sqlite3
from pathlib import Path

from ..trouble import Trouble

# Step N makes layout N from the one before. A step is never edited once it is committed: add another.
MIGRATIONS = [
    (
        "CREATE TABLE tables (id TEXT PRIMARY KEY, name TEXT NOT NULL, system TEXT NOT NULL, opening BLOB NOT NULL)",
        """CREATE TABLE seats (
            table_id TEXT NOT NULL, id TEXT NOT NULL, token_hash BLOB NOT NULL UNIQUE, record BLOB NOT NULL,
            PRIMARY KEY (table_id, id)
        )""",
        # Command ids have no index: it would triple the cost of a write. Tables keep the recent ones in memory.
        """CREATE TABLE commits (
            table_id TEXT NOT NULL, seq INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (table_id, seq)
        )""",
        "CREATE TABLE snapshots (table_id TEXT PRIMARY KEY, record BLOB NOT NULL)",
    ),
    (
        """CREATE TABLE IF NOT EXISTS pictures (
            digest TEXT NOT NULL, number INTEGER NOT NULL, piece BLOB NOT NULL, PRIMARY KEY (digest, number)
        )""",
        "CREATE TABLE IF NOT EXISTS archived (id TEXT PRIMARY KEY)",
        """CREATE TABLE checkpoints (
            table_id TEXT NOT NULL, seq INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (table_id, seq)
        )""",
        """CREATE TABLE marks (
            table_id TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, seq INTEGER NOT NULL,
            PRIMARY KEY (table_id, name)
        )""",
        "CREATE TABLE drafts (table_id TEXT PRIMARY KEY, begun INTEGER NOT NULL)",
    ),
    (
        "ALTER TABLE tables ADD COLUMN inherited INTEGER NOT NULL DEFAULT 0",
        "DROP TABLE snapshots",
        "DROP TABLE checkpoints",
        """CREATE TABLE shortcuts (
            table_id TEXT NOT NULL, kind TEXT NOT NULL, seq INTEGER NOT NULL, number INTEGER NOT NULL, seal INTEGER,
            piece BLOB NOT NULL, PRIMARY KEY (table_id, kind, seq, number)
        )""",
    ),
]


def connect(path: Path) -> sqlite3.Connection:
    """Open a database, and bring its layout up to date. Each statement outside a transaction commits by itself."""
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its side files the same mode.
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        layout = _layout(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if layout < len(MIGRATIONS):
            _migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _layout(db: sqlite3.Connection, path: Path) -> int:
    layout: int = db.execute("PRAGMA user_version").fetchone()[0]
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if layout > len(MIGRATIONS):
        raise Trouble(f"{path} has layout {layout}, and this Spellclock reads {len(MIGRATIONS)}. Upgrade Spellclock.")
    if names and not (layout > 0 and "seats" in names):
        raise Trouble(f"{path} is another program's database.")
    return layout


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """All the steps or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[_layout(db, path) :]:  # Another process may have got here first.
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
