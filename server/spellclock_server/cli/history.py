"""The commands that work on a data folder, whether or not a server is using it."""

import sys
from typing import Annotated

import typer
from msgspec import to_builtins
from rich.text import Text

from spellclock_protocol.log_api import Founded, NewMark
from spellclock_protocol.reading import read

from ..errors import FatalError
from ..replay.choice import GM_SEAT, Choice
from .options import After, AsJson, At, Data, Database, Log, NewName, Output, Part, TableName, ViewerName
from .output import progress_bar, wants_gzip, writing
from .terminal import print_json, say, say_link, text


async def tables(as_json: AsJson = False, data: Data = None, db: Database = None) -> None:
    """List the tables in a data folder, with their evenings and bookmarks."""
    from .stored import reading_store

    async with reading_store(data, db) as store:
        found = [
            to_builtins(t) | {"commits": await store.last_seq(t.id), "marks": to_builtins(await store.marks(t.id))}
            for t in await store.tables()
        ]
    if as_json:
        print_json(found)
        return
    for table in found:
        about = f"({table['system']}, {table['commits']:,} commits{', archived' if table.get('archived') else ''})"
        say(text(table["id"], "cyan"), text(table["name"], "bold"), text(about, "dim"))
        for mark in table["marks"]:
            say(Text(" "), mark["name"], text(f"({mark['kind']}, after commit {mark['seq']})", "dim"))


async def mark(
    table: TableName,
    name: Annotated[str, typer.Argument(help="What to call it.")],
    evening: Annotated[bool, typer.Option("--evening", help="Begin an evening. Players see its name.")] = False,
    at: Annotated[int | None, typer.Option(metavar="SEQ", min=0, show_default="now", help="After this commit.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the evening or bookmark of this name.")] = False,
    data: Data = None,
    db: Database = None,
) -> None:
    """Set a bookmark, or name the evening that begins now."""
    from ..history.marks import add_mark, remove_mark
    from .stored import table_called, writing_store

    async with writing_store(data, db) as store:
        id = await table_called(store, table)
        if remove:
            await remove_mark(store, id, name)
            say(f"Removed {name}.")
        else:
            wanted = read({"name": name, "kind": "evening" if evening else "bookmark", "seq": at}, NewMark, "The mark")
            made = await add_mark(store, id, wanted)
            say(f"The {made.kind} {made.name} is after commit {made.seq}.")


async def export(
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
    from ..history.export import log_file
    from ..history.past import Past
    from .stored import reading_store, table_called

    if output is None and sys.stdout.isatty():
        raise FatalError("A log is not for the terminal. Name a file with --output, or pipe it.")
    async with reading_store(data, db, output) as store:
        past = await Past.chosen(store, await table_called(store, table), GM_SEAT, Choice(part, after, at), viewer)
        with progress_bar("Exporting") as progress, writing(output) as file:
            async for piece in log_file(past, gzip or wants_gzip(output), progress):
                file.write(piece)


async def import_log(
    log: Log, at: At = None, name: NewName = None, as_json: AsJson = False, data: Data = None, db: Database = None
) -> None:
    """Make a new table from the GM's log, to play on from where it ends."""
    from ..history import new_tables
    from ..replay.reader import LogFile
    from .stored import writing_store

    with progress_bar("Importing") as progress:
        file = LogFile(log, new_tables.IMPORT_SIZES, progress)
        async with writing_store(data, db, make=True) as store:
            made = await new_tables.import_log(store, file, at, name)
    _announce(made, as_json)


async def fork(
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
    from .stored import table_called, writing_store

    async with writing_store(data, db) as store:
        past = await Past.chosen(store, await table_called(store, table), GM_SEAT, Choice(at=at), None)
        with progress_bar("Forking") as progress:
            made = await new_tables.fork(past, name, progress)
    _announce(made, as_json)


def _announce(made: Founded, as_json: bool) -> None:
    if as_json:
        print_json(to_builtins(made))
        return
    say(text(made.name, "bold"), text(f"(table {made.id}, {made.commits:,} commits)", "dim"))
    say("Each link goes after the server's address, and is shown only now.")
    for seat in made.seats:
        say_link(f"{seat.name}:", f"/#token={seat.token}")
