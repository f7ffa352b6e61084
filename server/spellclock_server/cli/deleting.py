"""`spellclock delete`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import FatalError
from .options import Data, Database, TableName

if TYPE_CHECKING:
    from spellclock_protocol.api import TableInfo

    from ..store import Store


def delete(
    table: TableName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: Data = None,
    db: Database = None,
) -> None:
    """Delete an archived table for good, and free its space. The server may go on running."""
    from ..store.deleting import archived_table, delete_table
    from .stored import reading_store, table_called, with_store
    from .terminal import console, text

    async def find(store: "Store") -> "TableInfo":
        return await archived_table(store, await table_called(store, table))

    info, out = reading_store(data, db, find), console()
    if not yes:
        if not sys.stdin.isatty():
            raise FatalError(f"Deleting {info.name} cannot be undone. Add --yes to go ahead.")
        out.print(text(info.name, "bold"), text(f"(table {info.id})", "dim"))
        typer.confirm("Delete it for good, with its log, seats and pictures?", abort=True)
    with_store(data, db, lambda store: delete_table(store, info.id))
    out.print(text(f"Deleted {info.name}. Backups hold it until they are replaced."), soft_wrap=True)
