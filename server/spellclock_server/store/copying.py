"""A checked copy of a SQLite database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from ..jsonl import Progress, unreported
from .errors import Damaged, StoreError
from .files import ALONE, faults_in, is_corrupt, uri_of
from .generation import begin_anew

_PAGES_PER_STEP = 1024


def copy_database(source: sqlite3.Connection, copy: Path, progress: Progress = unreported) -> None:
    """As it is at one instant, in one file that needs no side files."""
    try:
        _copy(source, copy, progress)
        faults = faults_in(uri_of(copy, ALONE))
    except (sqlite3.Error, OSError) as error:
        raise (Damaged(f"it is corrupt ({error})") if is_corrupt(error) else StoreError(error)) from error
    if faults:
        raise Damaged(f"it is corrupt ({faults})")


def _copy(source: sqlite3.Connection, copy: Path, progress: Progress) -> None:
    copy.touch(mode=0o600)
    with copy.open("r+b") as file, closing(sqlite3.connect(copy, isolation_level=None)) as target:

        def after_step(status: int, left: int, total: int) -> None:
            os.fsync(file.fileno())  # All at once at the end, it would hold up the commits that share the disk.
            progress(1 - left / (total or 1))

        with source:
            # An open read keeps to one instant. Without it, each write by the server would start the copy again.
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            source.backup(target, pages=_PAGES_PER_STEP, progress=after_step)
        target.execute("PRAGMA journal_mode = DELETE")
        begin_anew(target)
