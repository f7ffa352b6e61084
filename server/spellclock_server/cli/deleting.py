"""`spellclock delete`."""

import sys
from typing import Annotated

import typer

from spellclock_protocol.api import TableInfo

from ..errors import FatalError
from .options import Data, Database, TableName
from .terminal import say, text


def delete(
    table: TableName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: Data = None,
    db: Database = None,
) -> None:
    """Delete an archived table for good, and free its space. The server may go on running."""
    import asyncio

    from ..store.deleting import archived_table, delete_table
    from .stored import reading_store, table_called, writing_store

    async def find() -> TableInfo:
        async with reading_store(data, db) as store:
            return await archived_table(store, await table_called(store, table))

    async def remove() -> None:
        async with writing_store(data, db) as store:
            await delete_table(store, info.id)

    info = asyncio.run(find())  # The question is asked outside the event loop, where Ctrl-C interrupts it.
    if not yes:
        if not sys.stdin.isatty():
            raise FatalError(f"Deleting {info.name} cannot be undone. Add --yes to go ahead.")
        say(text(info.name, "bold"), text(f"(table {info.id})", "dim"))
        typer.confirm("Delete it for good, with its log, seats and pictures?", abort=True)
    asyncio.run(remove())
    say(f"Deleted {info.name}. Backups hold it until they are replaced.")
