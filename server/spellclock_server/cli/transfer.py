"""`spellclock transfer`."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Data, Database, Output, TableName

if TYPE_CHECKING:
    from spellclock_protocol.records import Map
    from spellclock_protocol.values import Plain

    from ..store import Store


class Kind(StrEnum):
    PARTY = "party"
    ENCOUNTER = "encounter"
    MAP = "map"


def transfer(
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
    from ..folder import database_at
    from ..transfer import transfer_file
    from .output import refuse_to_replace, writing
    from .stored import data_folder, reading_store, table_called
    from .terminal import console, text

    if isinstance(database := database_at(db, data_folder(data)), Path):
        refuse_to_replace(output, database, "--output", "database")

    async def write(store: "Store") -> "Plain":
        id = await table_called(store, table)
        exported = await _export(store, id, kind, map)
        with writing(output) as file:
            async for piece in transfer_file(store, id, exported):
                file.write(piece)
        return exported

    for line in reading_store(data, db, write).get("left_behind", ()):
        console(stderr=True).print(text(f"Stays behind: {line}", "dim"))


async def _export(store: "Store", id: str, kind: Kind, map: str | None) -> "Plain":
    from spellclock_protocol.events import GM
    from spellclock_rules.table import Chance, Seating, Table

    from ..history.moments import state_at

    table = Table(await state_at(store, id, await store.last_seq(id)))
    played = frozenset(key for seat in await store.seats(id) for key in seat.viewer().owns)
    command = {"op": "transfer.export", "kind": kind.value, "map": map and _map_called(table.state.maps, map)}
    return table.decide(command, GM, Chance(), Seating(played=played)).result or {}


def _map_called(maps: "Mapping[str, Map]", name: str) -> str:
    from spellclock_protocol.refusal import Refusal, unknown

    found = [name] if name in maps else [id for id, map in maps.items() if map.name.casefold() == name.casefold()]
    if not found:
        raise unknown("map", name, [map.name for map in maps.values()], "not_found")
    if len(found) > 1:
        raise Refusal("invalid", f"Several maps are called {name!r}. Give an id: {', '.join(sorted(found))}.")
    return found[0]
