"""A SQLite database's files, and the ways to read them that change nothing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import FatalError

SHARED = "mode=ro"
"""Beside a connection that writes."""
ALONE = "immutable=1"
"""The main file without its write-ahead log. SQLite takes no lock, and makes no side file."""
_BESIDE = "mode=ro&readonly_shm=1"


def side_file(database: Path, ending: str) -> Path:
    """SQLite keeps them beside the real file, not beside a link to it."""
    return Path(f"{database.resolve()}-{ending}")


def files_of(database: Path) -> tuple[Path, Path, Path]:
    """The main file, the write-ahead log, and that log's index."""
    return database, side_file(database, "wal"), side_file(database, "shm")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def uri_of(database: Path, how: str) -> str:
    return f"{database.resolve().as_uri()}?{how}"


def connect_to_read(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def is_corrupt(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(
        ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_SHORT_READ")
    )


@contextmanager
def untouched(database: Path) -> Iterator[str]:
    """A URI that reads all of a backup, or of a running or crashed server's database, even on a read-only disk."""
    _, wal, index = files_of(database)
    if wal.exists() and index.exists():
        yield uri_of(database, _BESIDE)
    elif size_of(wal):
        with TemporaryDirectory(prefix="spellclock-") as scratch:  # SQLite would make the missing index.
            copy = Path(shutil.copyfile(database, Path(scratch, "copy.db")))
            shutil.copyfile(wal, side_file(copy, "wal"))
            yield uri_of(copy, SHARED)
    else:
        before = database.stat().st_mtime_ns
        yield uri_of(database, ALONE)
        if database.stat().st_mtime_ns != before:
            raise FatalError(f"{database} changed while it was being read, as when a server starts. Try again.")


def faults_in(uri: str, thorough: bool = True) -> str | None:
    """SQLite's words for the first, if there is any. Unless it is thorough, it reads only the schema."""
    check = "PRAGMA integrity_check(1)" if thorough else "SELECT 'ok', count(*) FROM sqlite_master"
    try:
        with closing(connect_to_read(uri)) as db:
            verdict: str = db.execute(check).fetchone()[0]
    except UnicodeDecodeError:
        return "its schema cannot be read"
    except sqlite3.DatabaseError as error:
        if not is_corrupt(error):
            raise
        verdict = str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]
