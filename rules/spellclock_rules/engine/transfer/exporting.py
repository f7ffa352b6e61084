"""What goes into the file of a party, an encounter or a map."""

from collections.abc import Sized
from functools import partial

from msgspec import json
from msgspec.structs import replace

from spellclock_protocol.commands.importing import MAX_ARRIVALS, Arrival, TransferExport
from spellclock_protocol.records import PARTY, Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.transfer import TRANSFER_FORMAT, TRANSFER_VERSION, Transfer
from spellclock_protocol.values import Plain

from ..access.rights import find_map
from ..play import Play
from .homebrew import needed_by
from .leaving import export_creatures
from .maps import export_map


def export(play: Play, command: TransferExport) -> Plain:
    if command.kind == "party":
        if command.map:
            raise Refusal("invalid", "A party is taken from every map, so leave the map out.")
        floor, (creatures, left_behind) = None, _party(play)
    else:
        map = find_map(play, command.map)
        floor, on_map = export_map(play, map)
        creatures, left_behind = _encounter(play, map) if command.kind == "encounter" else ([], [])
        left_behind += on_map
    file = Transfer(
        format=TRANSFER_FORMAT,
        version=TRANSFER_VERSION,
        kind=command.kind,
        system=play.rules.system.name,
        creatures=tuple(creatures),
        map=floor,
        packs=needed_by(play, json.decode(json.encode(creatures))),
        left_behind=tuple(left_behind),
    )
    return dict(json.decode(json.encode(file)))


def _is_of_party(play: Play, creature: Creature) -> bool:
    return creature.side == PARTY or creature.seat_key in play.seating.played


def _party(play: Play) -> tuple[list[Arrival], list[str]]:
    # One who waits on a map that the players have not seen would arrive on the map in play.
    waiting = {
        id
        for id, creature in play.creatures.items()
        if not play.state.maps[creature.map].shared and creature.seat_key not in play.seating.played
    }
    arrivals, left_behind = export_creatures(play, partial(_is_of_party, play))
    _check_number(arrivals, "Nobody is on the party's side, or played by a seat.")
    party = []
    for id, arrival in arrivals.items():
        fields = {field: value for field, value in arrival.fields.items() if field not in ("at", "elevation")}
        party.append(replace(arrival, fields=fields | {"hidden": True} if id in waiting else fields))
    return party, left_behind


def _encounter(play: Play, map: str) -> tuple[list[Arrival], list[str]]:
    name = play.state.maps[map].name
    arrivals, left_behind = export_creatures(play, lambda one: one.map == map and not _is_of_party(play, one))
    _check_number(arrivals, f"{name} has no creatures besides the party. Take the map alone instead.")
    return list(arrivals.values()), left_behind


def _check_number(ids: Sized, if_none: str) -> None:
    if not ids:
        raise Refusal("invalid", if_none)
    if len(ids) > MAX_ARRIVALS:
        raise Refusal("limit", f"That is {len(ids):,} creatures, and a file may have {MAX_ARRIVALS}. Clear the fallen.")
