"""Puts a backup in the place of a data folder's database."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .errors import FatalError
from .folder import DEMO_SECRET, SECRETS, database_in, held
from .jsonl import Progress
from .store import StoreError
from .store.checking import checked, set_aside
from .store.copying import copy_database
from .store.files import connect_to_read, files_of


class Restored(NamedTuple):
    tables: list[str]
    """Their names."""
    replaced: Path | None
    """The folder that holds what was there before."""


def restore(backup: Path, folder: Path, database: Path, progress: Progress) -> Restored:
    """`backup` is a data folder or a SQLite file. Nothing is replaced until its copy is whole and checked."""
    source = backup
    if backup.is_dir():  # A `replaced-` folder keeps the database's own name, which `--db` may have chosen.
        same_name = backup / database.resolve().name
        source = same_name if same_name.is_file() else database_in(backup)
    if not source.is_file():
        raise FatalError(f"There is no backup at {source}. Name a backup's folder, or its file.")
    secrets = [backup / name for name in SECRETS if (backup / name).is_file()]
    database = database.resolve()
    try:
        with (
            held(folder, database, "Stop it first."),
            TemporaryDirectory(prefix=".restore-", dir=database.parent) as scratch,
        ):
            tables = _copy(source, copy := Path(scratch, "copy.db"), progress)
            return Restored(tables, _swap(copy, secrets, folder, database))
    except (StoreError, OSError) as error:
        raise FatalError(f"Cannot restore {backup}: {error}.") from None


def _copy(source: Path, copy: Path, progress: Progress) -> list[str]:
    with checked(source) as (uri, layout), closing(connect_to_read(uri)) as db:
        if not (layout and (names := db.execute("SELECT name FROM tables ORDER BY rowid").fetchall())):
            raise FatalError(f"{source} holds no tables, so nothing was restored.")
        copy_database(db, copy, progress)
    return [name for (name,) in names]


def _swap(copy: Path, secrets: list[Path], folder: Path, database: Path) -> Path | None:
    # The main file goes first. Left without its log by a crash, it would open, and lack the last commands.
    replaced = set_aside(database, files_of(database))
    copy.replace(database)
    for name in SECRETS:
        if replaced and (folder / name).is_file():
            shutil.copy(folder / name, replaced)
    for secret in secrets:
        own = folder / secret.name
        # The host may have changed the token since, to shut somebody out. The demo's links belong to the tables.
        if not own.exists() or (secret.name == DEMO_SECRET and replaced and not own.samefile(secret)):
            own.touch(mode=0o600)
            shutil.copyfile(secret, own)
    return replaced
