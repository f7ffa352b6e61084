"""The SQLite file's layout, and the way to it from every earlier one."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from ..errors import FatalError
from .picture_uses import MAPS, SIZES, PictureUses


def _record_picture_uses(db: sqlite3.Connection) -> None:
    uses = PictureUses(dict(db.execute(SIZES)))
    for table, opening in db.execute("SELECT id, opening FROM tables"):
        uses.add(table, opening, opening=True)
    for table, commit in db.execute("SELECT table_id, record FROM commits WHERE instr(record, ?) ORDER BY seq", [MAPS]):
        uses.add(table, commit)
    db.executemany("INSERT INTO picture_uses VALUES (?, ?, ?, ?)", uses.rows())


# Step N makes layout N from the one before. A step is never edited once it is committed: add another.
MIGRATIONS: list[Sequence[str | Callable[[sqlite3.Connection], None]]] = [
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
    (
        """CREATE TABLE picture_uses (
            table_id TEXT NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL, bytes INTEGER,
            PRIMARY KEY (table_id, digest)
        )""",
        "CREATE INDEX picture_uses_by_digest ON picture_uses (digest)",
        _record_picture_uses,
        "CREATE TABLE generation (previous INTEGER, current INTEGER NOT NULL)",
        "INSERT INTO generation VALUES (NULL, random())",
    ),
]

_INCREMENTAL = 2


def connect(path: Path, layout: int | None = None) -> sqlite3.Connection:
    """Open or make a database, and bring it to this layout or the latest.

    Each statement outside a transaction commits by itself.
    """
    wanted = len(MIGRATIONS) if layout is None else layout
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its side files the same mode.
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        behind = layout_of(db, path) < wanted
        if behind and db.execute("PRAGMA auto_vacuum").fetchone()[0] != _INCREMENTAL:
            # Only such a file can shrink in small steps, and only a rewrite makes it one.
            db.executescript(f"PRAGMA auto_vacuum = {_INCREMENTAL}; VACUUM")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = FAST")  # Freed pages are cut off, and wiping them first would need room.
        if behind:
            _migrate(db, path, wanted)
    except BaseException:
        db.close()
        raise
    return db


def layout_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    layout: int = db.execute("PRAGMA user_version").fetchone()[0]
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if layout > len(MIGRATIONS):
        raise FatalError(
            f"{path} has layout {layout}, and this Spellclock reads {len(MIGRATIONS)}. Upgrade Spellclock."
        )
    if names and not (layout > 0 and "seats" in names):
        raise FatalError(f"{path} is another program's database.")
    return layout


def _migrate(db: sqlite3.Connection, path: Path, wanted: int) -> None:
    """All the steps or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[layout_of(db, path) : wanted]:  # Another process may have got here first.
            for statement in step:
                if callable(statement):
                    statement(db)
                else:
                    db.execute(statement)
        db.execute(f"PRAGMA user_version = {wanted}")
