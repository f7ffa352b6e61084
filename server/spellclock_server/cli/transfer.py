"""`spellclock transfer`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

import typer

from spellclock_protocol.events import GM
from spellclock_protocol.refusal import unknown

from ..replay.choice import id_named
from .options import Data, Database, Output, TableName
from .output import writing
from .terminal import say, text


class Kind(StrEnum):
    PARTY = "party"
    ENCOUNTER = "encounter"
    MAP = "map"


async def transfer(
    table: TableName,
    kind: Annotated[Kind, typer.Argument(help="An encounter is a map with the creatures on it, but for the party.")],
    map: Annotated[
        str | None, typer.Option("--map", metavar="NAME", show_default="the map in play", help="A map's name or id.")
    ] = None,
    output: Output = None,
    data: Data = None,
    db: Database = None,
) -> None:
    """Write a party, an encounter or a map as a file, for `import` to bring to another table."""
    from spellclock_rules.table import Chance, Seating, Table

    from ..history.moments import state_at
    from ..transfer import transfer_file
    from .stored import reading_store, table_called

    async with reading_store(data, db, output) as store:
        id = await table_called(store, table)
        loaded = Table(await state_at(store, id, await store.last_seq(id)))
        played = frozenset(key for seat in await store.seats(id) for key in seat.viewer().owns)
        maps = {key: one.name for key, one in sorted(loaded.state.maps.items())}
        command = {"op": "transfer.export", "kind": kind.value, "map": map and _map_called(maps, map)}
        exported = loaded.decide(command, GM, Chance(), Seating(played=played)).result or {}
        with writing(output) as file:
            async for piece in transfer_file(store, id, exported):
                file.write(piece)
    for line in exported.get("left_behind", ()):
        say(text(f"Stays behind: {line}", "dim"), stderr=True)


def _map_called(names: Mapping[str, str], name: str) -> str:
    if (id := id_named("maps", name, names)) is None:
        raise unknown("map", name, names.values(), "not_found")
    return id
