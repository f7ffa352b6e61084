"""`spellclock backup` and `restore`. `docs/backups.md` describes them."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import FatalError
from .options import Data, Database
from .output import progress_bar
from .terminal import say


async def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")], data: Data = None, db: Database = None
) -> None:
    """Copy the data folder as it is at one instant. The server may go on running."""
    from ..history.backup import back_up
    from .stored import data_folder, reading_store

    with progress_bar("Copying") as progress:
        async with reading_store(data, db, as_it_is=True) as store:
            await back_up(store, data_folder(data), folder, progress)
    say(f"Copied to {folder}. To go back to it, give it to `spellclock restore`.")


def restore(
    backup: Annotated[Path, typer.Argument(help="A backup's folder, or a database file.")],
    data: Data = None,
    db: Database = None,
) -> None:
    """Put a backup in the data folder, and keep what it replaces. Stop the server first."""
    from .. import restoring
    from ..folder import database_at
    from .stored import data_folder

    folder = data_folder(data)
    if not isinstance(database := database_at(db, folder), Path):
        raise FatalError("restore writes a SQLite file. For PostgreSQL, use `spellclock move` with an empty database.")
    with progress_bar("Restoring") as progress:
        tables, replaced = restoring.restore(backup.expanduser(), folder, database, progress)
    say(f"Restored {len(tables):,} {'table' if len(tables) == 1 else 'tables'} to {database}.")
    if replaced:
        say(f"What was there before is in {replaced}. Delete it when you are sure.")
