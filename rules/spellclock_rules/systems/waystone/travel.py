"""Waystones, and the spells that teleport."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Cover, Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Area, MapId, Name, NewId, Plain, Square

from ... import grid
from ...engine.access.rights import find, find_map, knows_of, name_of, side_unknowable
from ...engine.chapter import Chapter
from ...engine.effect_state import EffectState
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.bodies import allied, space_of
from ...engine.spell import spelling
from ...engine.step import NOWHERE, Aim
from ...engine.words import square
from ...mechanics.teleporting import Teleport
from .recipes import Options

chapter = Chapter()

BESIDE = 5


class Stone(EffectState, frozen=True, kw_only=True):
    """Marks an effect as a waystone."""

    key: ClassVar[str] = "waystone"


class WaystonePlace(Command, frozen=True, kw_only=True, tag="waystone.place"):
    """Waystone: stand a waystone on a square. It is an effect, whose `id` is in the result."""

    id: NewId | None = None
    name: Name
    at: Square
    map: MapId | None = None
    secret: bool = False
    """Players neither see it nor can travel by it."""


@chapter.command(WaystonePlace)
def place(play: Play, command: WaystonePlace) -> Plain:
    if command.id in play.effects or spelling(command.name) in map(spelling, waystones(play)):
        raise Refusal("invalid", f"waystone.place: the id or the name {command.name!r} is taken.")
    area = Area(shape="squares", squares=(command.at,), map=find_map(play, command.map))
    stone = Workings(text="Teleport leads from one waystone to another.", tags=("waystone",), secret=command.secret)
    id = start_effect(play, NOWHERE, command.name, stone, Aim(area=area), None, id=command.id, quiet=True)
    Stone().store(play, id)
    say, where = "The waystone {stone} stands at {where}.", square(command.at)
    play.tell("waystone_placed", say, audience="gm" if command.secret else None, stone=command.name, where=where)
    return {"id": id}


def waystones(play: Play) -> dict[str, Cover]:
    """Those that this seat knows, by name."""
    stones = (play.effects[id] for id in Stone.everywhere(play))
    return {stone.name: stone.cover for stone in stones if stone.cover and knows_of(play, stone)}


def journey(play: Play, caster: Creature, companions: tuple[str, ...], kind: str, options: Options) -> Teleport:
    for id in companions:
        other = find(play, id)
        willing = allied(caster, other) or side_unknowable(play, caster, other)
        play.rule(
            willing, f"Only the willing can be teleported, and {name_of(play, other)} is not on {caster.name}'s side."
        )
    if kind == "anywhere":
        if options.column is None or options.row is None:
            raise Refusal("invalid", "options needs the 'column' and 'row' of the square to arrive at.")
        map = find_map(play, options.map) if options.map else caster.map
        return Teleport(to=(options.column, options.row), map=map, elevation=0, with_caster=True)
    stones = waystones(play)
    if options.waystone is None:
        raise Refusal("invalid", "Teleport leads only from one waystone to another. Name one in 'options.waystone'.")
    goal = next((cover for name, cover in stones.items() if spelling(name) == spelling(options.waystone)), None)
    if goal is None:
        raise unknown("waystone", options.waystone, stones, "not_found")
    if space := space_of(caster):
        beside = any(one.map == caster.map and grid.distance_to_cover(one, space) <= BESIDE for one in stones.values())
        play.rule(beside, f"Teleport begins within {BESIDE} ft of a waystone, and {caster.name} is not beside one.")
    return Teleport(to=grid.squares(goal)[0], map=goal.map, elevation=0, with_caster=True)
