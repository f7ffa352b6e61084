"""`spellclock backup` and `restore`. `docs/backups.md` describes them."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import FatalError
from .options import Data, Database


def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")], data: Data = None, db: Database = None
) -> None:
    """Copy the data folder as it is at one instant. The server may go on running."""
    from ..history.backup import back_up
    from .output import progress_bar
    from .stored import data_folder, reading_store
    from .terminal import console, text

    with progress_bar("Copying") as progress:
        reading_store(data, db, lambda store: back_up(store, data_folder(data), folder, progress), as_it_is=True)
    console().print(text(f"Copied to {folder}. To go back to it, give it to `spellclock restore`."), soft_wrap=True)


def restore(
    backup: Annotated[Path, typer.Argument(help="A backup's folder, or a database file.")],
    data: Data = None,
    db: Database = None,
) -> None:
    """Put a backup in the data folder, and keep what it replaces. Stop the server first."""
    from .. import restoring
    from ..folder import database_at
    from .output import progress_bar
    from .stored import data_folder
    from .terminal import console, text

    folder = data_folder(data)
    if not isinstance(database := database_at(db, folder), Path):
        raise FatalError("restore writes a SQLite file. For PostgreSQL, use `spellclock move` with an empty database.")
    with progress_bar("Restoring") as progress:
        tables, replaced = restoring.restore(backup.expanduser(), folder, database, progress)
    out = console()
    out.print(
        text(f"Restored {len(tables):,} {'table' if len(tables) == 1 else 'tables'} to {database}."), soft_wrap=True
    )
    if replaced:
        out.print(text(f"What was there before is in {replaced}. Delete it when you are sure."), soft_wrap=True)
