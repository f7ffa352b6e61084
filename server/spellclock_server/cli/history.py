"""The commands that work on a data folder, whether or not a server is using it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import FatalError
from .options import After, AsJson, At, Data, Database, Log, NewName, Output, Part, TableName, ViewerName

if TYPE_CHECKING:
    from spellclock_protocol.log_api import Founded
    from spellclock_protocol.values import Plain

    from ..store import Store


def tables(as_json: AsJson = False, data: Data = None, db: Database = None) -> None:
    """List the tables in a data folder, with their evenings and bookmarks."""
    from msgspec import to_builtins

    from .stored import reading_store
    from .terminal import console, print_json, text

    async def listing(store: "Store") -> list["Plain"]:
        return [
            to_builtins(t) | {"commits": await store.last_seq(t.id), "marks": to_builtins(await store.marks(t.id))}
            for t in await store.tables()
        ]

    found, out = reading_store(data, db, listing), console()
    if as_json:
        print_json(found)
        return
    for table in found:
        about = f"({table['system']}, {table['commits']:,} commits{', archived' if table.get('archived') else ''})"
        out.print(text(table["id"], "cyan"), text(table["name"], "bold"), text(about, "dim"))
        for mark in table["marks"]:
            out.print(" ", text(mark["name"]), text(f"({mark['kind']}, after commit {mark['seq']})", "dim"))


def mark(
    table: TableName,
    name: Annotated[str, typer.Argument(help="What to call it.")],
    evening: Annotated[bool, typer.Option("--evening", help="Begin an evening. Players see its name.")] = False,
    at: Annotated[int | None, typer.Option(metavar="SEQ", min=0, show_default="now", help="After this commit.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the evening or bookmark of this name.")] = False,
    data: Data = None,
    db: Database = None,
) -> None:
    """Set a bookmark, or name the evening that begins now."""
    from spellclock_protocol.log_api import NewMark
    from spellclock_protocol.reading import read

    from ..history.marks import add_mark, remove_mark
    from .stored import table_called, with_store
    from .terminal import console, text

    async def change(store: "Store") -> str:
        id = await table_called(store, table)
        if remove:
            await remove_mark(store, id, name)
            return f"Removed {name}."
        wanted = read({"name": name, "kind": "evening" if evening else "bookmark", "seq": at}, NewMark, "The mark")
        made = await add_mark(store, id, wanted)
        return f"The {made.kind} {made.name} is after commit {made.seq}."

    console().print(text(with_store(data, db, change)))


def export(
    table: TableName,
    output: Output = None,
    gzip: Annotated[bool, typer.Option("--gzip", help="Pack it. A file whose name ends in .gz always is.")] = False,
    viewer: ViewerName = None,
    part: Part = None,
    after: After = None,
    at: At = None,
    data: Data = None,
    db: Database = None,
) -> None:
    """Write a table's log, which holds no tokens."""
    from ..folder import database_at
    from ..history.export import log_file
    from ..history.past import Past
    from ..replay.choice import GM_SEAT, Choice
    from .output import progress_bar, refuse_to_replace, wants_gzip, writing
    from .stored import data_folder, reading_store, table_called

    if isinstance(database := database_at(db, data_folder(data)), Path):
        refuse_to_replace(output, database, "--output", "database")
    gzipped = gzip or wants_gzip(output)
    if output is None and sys.stdout.isatty():
        raise FatalError("A log is not for the terminal. Name a file with --output, or pipe it.")

    async def write(store: "Store") -> None:
        past = await Past.chosen(store, await table_called(store, table), GM_SEAT, Choice(part, after, at), viewer)
        with progress_bar("Exporting") as progress, writing(output) as file:
            async for piece in log_file(past, gzipped, progress):
                file.write(piece)

    reading_store(data, db, write)


def import_log(
    log: Log, at: At = None, name: NewName = None, as_json: AsJson = False, data: Data = None, db: Database = None
) -> None:
    """Make a new table from the GM's log, to play on from where it ends."""
    from ..history import new_tables
    from ..replay.reader import LogFile
    from .output import progress_bar
    from .stored import with_store

    with progress_bar("Importing") as progress:
        file = LogFile(log, new_tables.IMPORT_SIZES, progress)
        made = with_store(data, db, lambda store: new_tables.import_log(store, file, at, name), make=True)
    _announce(made, as_json)


def fork(
    table: TableName,
    at: At = None,
    name: NewName = None,
    as_json: AsJson = False,
    data: Data = None,
    db: Database = None,
) -> None:
    """Make a new table from any moment of another."""
    from ..history import new_tables
    from ..history.past import Past
    from ..replay.choice import GM_SEAT, Choice
    from .output import progress_bar
    from .stored import table_called, with_store

    async def copy(store: "Store") -> "Founded":
        past = await Past.chosen(store, await table_called(store, table), GM_SEAT, Choice(at=at), None)
        with progress_bar("Forking") as progress:
            return await new_tables.fork(past, name, progress)

    _announce(with_store(data, db, copy), as_json)


def _announce(made: "Founded", as_json: bool) -> None:
    from msgspec import to_builtins

    from .terminal import console, print_json, text

    if as_json:
        print_json(to_builtins(made))
        return
    out = console()
    out.print(text(made.name, "bold"), text(f"(table {made.id}, {made.commits:,} commits)", "dim"))
    out.print(text("Each link goes after the server's address, and is shown only now."))
    for seat in made.seats:
        out.print(" ", text(f"{seat.name}:"), text(f"/#token={seat.token}", "cyan"), soft_wrap=True)
