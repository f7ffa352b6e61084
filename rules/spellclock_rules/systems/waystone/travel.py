"""Waystones, and the spells that teleport."""

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Cover, Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Area, Id, Name, Plain, Square

from ... import grid
from ...engine.access.rights import find, find_map, knows_of, name_of, side_unknowable
from ...engine.chapter import Chapter
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.bodies import allied, space_of, span_of
from ...engine.spell import spelling
from ...engine.step import NOWHERE, Aim, Routine, Scope
from ...engine.steps.spatial import free_square
from ...engine.words import square
from .recipes import Options

chapter = Chapter()

WAYSTONE = "waystone"
BESIDE = 5


class WaystonePlace(Command, frozen=True, kw_only=True, tag="waystone.place"):
    """Waystone: stand a waystone on a square. It is an effect, whose `id` is in the result."""

    id: Id | None = None
    name: Name
    at: Square
    map: Id | None = None
    secret: bool = False
    """Players neither see it nor can travel by it."""


@chapter.command(WaystonePlace)
def place(play: Play, command: WaystonePlace) -> Plain:
    if command.id in play.effects or spelling(command.name) in map(spelling, waystones(play)):
        raise Refusal("invalid", f"waystone.place: the id or the name {command.name!r} is taken.")
    area = Area(shape="squares", squares=(command.at,), map=find_map(play, command.map))
    stone = Workings(text="Teleport leads from one waystone to another.", tags=(WAYSTONE,), secret=command.secret)
    id = start_effect(play, NOWHERE, command.name, stone, Aim(area=area), None, id=command.id, quiet=True)
    say, where = "The waystone {stone} stands at {where}.", square(command.at)
    play.tell("waystone_placed", say, audience="gm" if command.secret else None, stone=command.name, where=where)
    return {"id": id}


def waystones(play: Play) -> dict[str, Cover]:
    """Those that this seat knows, by name."""
    stones = [effect for effect in play.effects.values() if WAYSTONE in effect.tags and knows_of(play, effect)]
    return {stone.name: stone.cover for stone in sorted(stones, key=lambda stone: stone.order) if stone.cover}


def journey(play: Play, caster: Creature, companions: tuple[str, ...], kind: str, options: Options) -> "Teleport":
    for id in companions:
        other = find(play, id)
        willing = allied(caster, other) or side_unknowable(play, caster, other)
        play.rule(
            willing, f"Only the willing can be teleported, and {name_of(play, other)} is not on {caster.name}'s side."
        )
    if kind == "anywhere":
        if options.column is None or options.row is None:
            raise Refusal("invalid", "options needs the 'column' and 'row' of the square to arrive at.")
        return Teleport(
            to=(options.column, options.row), map=find_map(play, options.map) if options.map else caster.map
        )
    stones = waystones(play)
    if options.waystone is None:
        raise Refusal("invalid", "Teleport leads only from one waystone to another. Name one in 'options.waystone'.")
    goal = next((cover for name, cover in stones.items() if spelling(name) == spelling(options.waystone)), None)
    if goal is None:
        raise unknown("waystone", options.waystone, stones, "not_found")
    if space := space_of(caster):
        beside = any(one.map == caster.map and grid.distance_to_cover(one, space) <= BESIDE for one in stones.values())
        play.rule(beside, f"Teleport begins within {BESIDE} ft of a waystone, and {caster.name} is not beside one.")
    return Teleport(to=grid.squares(goal)[0], map=goal.map)


@chapter.step
class Teleport(Routine, frozen=True, kw_only=True, tag="waystone_teleport"):
    """Takes the caster and the spell's targets to the free squares nearest the goal."""

    to: Square
    map: str

    def run(self, play: Play, scope: Scope) -> None:
        if self.map not in play.state.maps:
            return
        for id in dict.fromkeys((scope.caster, *(scope.aim.targets if scope.aim else ()))):
            if id and (traveller := play.creatures.get(id)):
                at = free_square(play, self.map, self.to, span_of(traveller.size))
                play.change(id, at=at, map=self.map, elevation=0)
                play.tell("moved", "{creature} vanishes, and appears at {where}.", id, where=square(at), to=at)
