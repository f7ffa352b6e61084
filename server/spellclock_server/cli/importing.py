"""`spellclock import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import FatalError
from ..importers.size import MAX_BYTES, check_size
from .import_report import show
from .terminal import print_json


def import_file(
    file: Annotated[
        Path, typer.Argument(help="A party, character, stat block, roster or map; - reads standard input.")
    ],
    to: Annotated[str | None, typer.Option(metavar="LINK", help="The GM's link of a running table.")] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would change, and change nothing.")] = False,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="eom", help="With no table, read it for this system.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take just this creature. May repeat.")] = None,
    party: Annotated[bool, typer.Option("--party", help="New creatures join the party, in plain sight.")] = False,
    anew: Annotated[bool, typer.Option("--anew", help="Add everything, even what is at the table already.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Keep what breaks the magic system's rules.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Read creatures or a map from a file, and with --to bring them to a table."""
    from ..importers.job import ImportOptions, try_out
    from ..importers.reading import read_file

    if to and system:
        raise FatalError("A running table has its own system, so --system cannot go with --to.")
    name = "" if str(file) == "-" else file.name
    data, options = _bytes_of(file), ImportOptions(only or (), party, anew, force)
    if to:
        import asyncio

        from ..importers.remote import send

        report = asyncio.run(send(to, data, name, options, preview))
    else:
        report = try_out(read_file(data, name), options, system)
    if json:
        print_json(report)
    elif not to:
        show(report, "Nothing was imported. To bring it to a table, add --to and the GM's link.")
    else:
        show(report, "This was a preview. Nothing has changed." if preview else "Imported. One undo takes it all back.")


def _bytes_of(file: Path) -> bytes:
    try:
        if str(file) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            check_size(file.stat().st_size)
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise FatalError(f"Cannot read {file}: {error.strerror}.") from None
    check_size(len(data))
    return data
