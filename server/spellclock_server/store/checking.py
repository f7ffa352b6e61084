"""What is done to a SQLite file before it is used: it is checked, and copied if its layout is about to change."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from ..errors import FatalError
from . import schema
from .backups import backups_of, expire_upgrades, new_backup, whole_size
from .copying import copy_database
from .errors import StoreError
from .files import (
    ALONE,
    SHARED,
    connect_to_read,
    faults_in,
    files_of,
    is_corrupt,
    side_file,
    size_of,
    untouched,
    uri_of,
)
from .generation import matches_log

log = logging.getLogger(__name__)


@contextmanager
def checked(database: Path, thorough: bool = True) -> Iterator[tuple[str, int]]:
    """The URI that reads a sound database without changing it, and its layout."""
    try:
        with untouched(database) as uri:
            logged = size_of(side_file(database, "wal")) > 0
            faults = faults_in(uri, thorough)
            if logged and (not faults_in(uri_of(database, ALONE)) if faults else not _matches_log(uri, database)):
                raise FatalError(_foreign_log(database))
            if faults:
                raise FatalError(_corrupt(database, faults))
            with closing(connect_to_read(uri)) as db:
                layout = schema.layout_of(db, database)
            yield uri, layout
    except (OSError, sqlite3.Error) as error:
        raise FatalError(f"Cannot open the database {database}: {error}.") from None


@contextmanager
def up_to_date(database: Path, thorough: bool = True) -> Iterator[tuple[str, int]]:
    """The same in today's layout. An older one is upgraded in a temporary copy."""
    with checked(database, thorough) as (uri, layout):
        if layout == len(schema.MIGRATIONS):
            yield uri, layout
            return
        with TemporaryDirectory(prefix="spellclock-") as scratch:
            copy = Path(scratch, "copy.db")
            with closing(connect_to_read(uri)) as source:
                copy_database(source, copy)
            schema.connect(copy).close()
            yield uri_of(copy, SHARED), len(schema.MIGRATIONS)


def is_outdated(database: Path) -> bool:
    """False also if it cannot be read, which `prepare` will explain."""
    try:
        with untouched(database) as uri, closing(connect_to_read(uri)) as db:
            return 0 < schema.layout_of(db, database) < len(schema.MIGRATIONS)
    except (OSError, sqlite3.Error, UnicodeDecodeError):
        return False


def prepare(database: Path) -> None:
    """Before it is opened for writing."""
    if not size_of(database):
        _keep_orphaned_files(database)
        return
    with checked(database) as (uri, layout):
        if 0 < layout < len(schema.MIGRATIONS):
            now = datetime.now(UTC)
            try:
                # The upgrade may rewrite the file, through a temporary copy and the write-ahead log.
                with (
                    new_backup(database, now, 2 * whole_size(database), before_upgrade=True) as copy,
                    closing(connect_to_read(uri)) as source,
                ):
                    copy_database(source, copy)
            except (StoreError, OSError) as error:
                raise FatalError(
                    f"Cannot back up {database} before its upgrade, so it is unchanged: {error}."
                ) from None
            expire_upgrades(database, now)


def set_aside(database: Path, paths: Iterable[Path]) -> Path | None:
    """Move those that exist into a new folder, which nothing ever deletes."""
    if not (there := [path for path in paths if path.exists()]):
        return None
    folder = Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-", dir=database.parent))
    for path in there:
        path.rename(folder / path.name)
    return folder


def _keep_orphaned_files(database: Path) -> None:
    """A new database would discard the log of a lost one, and in time its backups."""
    logs = files_of(database)[1:] if size_of(side_file(database, "wal")) else ()
    try:
        folder = set_aside(database, [*logs, *(backup.path for backup in backups_of(database))])
    except OSError as error:
        raise FatalError(f"Cannot use {database.parent} as the data folder: {error.strerror}.") from None
    if folder:
        words = (
            "%s is missing or empty, so a new one is begun. What is left of the old one, backups included, is in %s."
        )
        log.warning(f"{words} `spellclock restore` brings a backup back.", database, folder)


def _matches_log(uri: str, database: Path) -> bool:
    try:
        with closing(connect_to_read(uri)) as db:
            return matches_log(db, database)
    except sqlite3.DatabaseError as error:
        if is_corrupt(error):
            return True  # A checkpoint was interrupted. The caller has checked that the log repairs it.
        raise


def _foreign_log(database: Path) -> str:
    wal = side_file(database, "wal")
    return (
        f"Cannot open the database {database}: {wal.name} was written for another, and would corrupt it. This happens"
        f" when a backup is copied into the folder of a server that did not stop cleanly. To use the copy, move {wal}"
        " out of the folder. `spellclock restore` does that by itself."
    )


def _corrupt(database: Path, faults: str) -> str:
    newest = next((backup.path for backup in backups_of(database)), None)
    advice = f"Its newest backup is {newest}. " if newest else ""
    return (
        f"Cannot open the database {database}: it is corrupt ({faults}). {advice}"
        "To go back to a sound backup, run `spellclock restore BACKUP`, which keeps what it replaces."
        " `spellclock export` may still be able to save single tables."
    )
