"""Ties a database's main file to its write-ahead log. SQLite itself would lay any log over any file.

After each complete checkpoint, the first write gives the table `generation` a new random number, and keeps the one
before. So the log always holds that row, and the main file alone has one of its two numbers. A copy from another time,
or of another database, has neither.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from .files import ALONE, connect_to_read, uri_of

Generations = tuple[int | None, int | None]
"""The previous and the current."""


def generations(db: sqlite3.Connection) -> Generations:
    """Older layouts have none."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'generation'").fetchall():
        return None, None
    rows: list[Generations] = db.execute("SELECT previous, current FROM generation").fetchall()
    return rows[0] if rows else (None, None)


def matches_log(db: sqlite3.Connection, database: Path) -> bool:
    """Whether the main file is the one that this connection's log was written for."""
    before = generations(db)
    with closing(connect_to_read(uri_of(database, ALONE))) as alone:
        alone.execute("PRAGMA writable_schema = ON")  # Or SQLite would refuse a file in the middle of a checkpoint.
        _, current = generations(alone)
    return current in (*before, *generations(db))  # Another process may have made a checkpoint meanwhile.


def begin_next(db: sqlite3.Connection, saved: int | None) -> None:
    """Once the main file is known to have the generation `saved`."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("UPDATE generation SET previous = current, current = random() WHERE current = ?", [saved])
        # This puts the first page in the log too, and with it the way to the row.
        db.execute(f"PRAGMA user_version = {db.execute('PRAGMA user_version').fetchone()[0]}")


def begin_anew(copy: sqlite3.Connection) -> None:
    """A backup matches no log."""
    if generations(copy) != (None, None):
        copy.execute("UPDATE generation SET previous = NULL, current = random()")
