"""Moving square by square, so that a creature meets every area on its way."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands.creatures import CreatureMove
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain, Square

from ... import grid
from .. import words
from ..access.rights import check_able, check_turn, find_map, gm_only, known_walls, own
from ..chapter import Chapter, Result
from ..creatures.settle import settle
from ..play import Play
from ..step import Routine, Scope, Task
from .areas import borders_crossed
from .bodies import space_of

chapter = Chapter()

_HIGHEST_CLIMB = 10_000


@chapter.command(CreatureMove, deed=True)
def move(play: Play, command: CreatureMove) -> Result:
    id = command.creature
    creature = own(play, id)
    if command.to and command.path:
        raise Refusal("invalid", "creature.move takes 'to' or 'path', not both.")
    waypoints = (command.to,) if command.to else command.path
    if not waypoints and command.elevation is None and command.map is None:
        raise Refusal("invalid", "creature.move needs 'to', 'path', 'elevation' or 'map'.")
    if command.teleport or command.map:
        gm_only(play, "teleport a creature or send it to another map")
    check_turn(play, id)
    if not play.viewer.gm:
        check_able(play, creature, "move")
    goal = waypoints[-1] if waypoints else creature.at
    elevation = creature.elevation if command.elevation is None else command.elevation
    map = find_map(play, command.map) if command.map else creature.map
    feet = 0
    if command.teleport or creature.at is None or map != creature.map:
        play.change(id, at=goal, elevation=elevation, map=map)
        settle(play)  # Whether players may know of its new square depends on the map.
        play.tell("moved", "{creature} [appears at {where}|is moved].", id, where=goal and words.square(goal), to=goal)
    else:
        layout = play.state.layout(map)
        path = tuple(grid.walk(layout, creature.at, waypoints)) or (creature.at,)
        feet = grid.path_feet(layout, creature.at, waypoints)
        path, feet = _climbing(path, feet, abs(elevation - creature.elevation))
        play.rule(_is_clear(play, creature, path), "A wall or closed door is in the way.")
        play.signal("moves", id)
        walk = Walk(path=path, elevations=(creature.elevation, elevation), through_walls=play.forced)
        play.then([replace(walk, carried=play.rules.forbidding(creature, "move") is not None)], Scope(subject=id))

    play.rules.game.budget.move(play, id, feet)

    def result() -> Plain:
        now = play.creatures.get(id)
        arrived = now is not None and (now.at, now.elevation, now.map) == (goal, elevation, map)
        return ({"at": now.at} if now and now.at else {}) | {"feet": feet} | ({} if arrived else {"halted": True})

    return result


def _climbing(path: tuple[Square, ...], feet: int, rise: int) -> tuple[tuple[Square, ...], int]:
    """The path drawn out so that no step rises or falls more than 5 ft, and its length with the climb."""
    levels = -(-rise // 5)
    if levels > _HIGHEST_CLIMB // 5:
        raise Refusal("limit", f"One move climbs or falls at most {_HIGHEST_CLIMB:,} ft.")
    steps = max(len(path), levels)
    shorter, longer = sorted((feet, 5 * levels))
    return tuple(path[step * len(path) // steps] for step in range(steps)), longer + shorter // 10 * 5


def _is_clear(play: Play, creature: Creature, path: tuple[Square, ...]) -> bool:
    """Of the walls that this seat knows. The others halt the creature when it meets them."""
    walls, space = known_walls(play, creature.map), space_of(creature)
    assert space is not None
    for column, row in path if walls else ():
        if (column, row) != space[:2] and not grid.can_step(walls, space, (column, row)):
            return False
        space = space._replace(column=column, row=row)
    return True


@chapter.step
class Walk(Routine, frozen=True, kw_only=True, tag="walk"):
    """Takes one square of the path, and then runs again for the next."""

    interruptible: ClassVar[bool] = True

    path: tuple[Square, ...]
    elevations: tuple[int, int]
    """At the start and at the end."""
    taken: int = 0
    announced: bool = False
    """Barriers have had their chance to stop the next square."""
    through_walls: bool = False
    carried: bool = False
    """It is not moving by its own power, so being dropped or held does not stop it."""
    on_impact: tuple[object, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject
        creature = play.creatures.get(id or "")
        if id is None or creature is None or (at := creature.at) is None:
            return
        square = self.path[self.taken]
        displaced = abs(square[0] - at[0]) > 1 or abs(square[1] - at[1]) > 1
        if displaced or (not self.carried and play.rules.forbidding(creature, "move")):
            self.foiled(play, scope, scope)
            return
        walls = play.state.barriers[creature.map]
        space = space_of(creature) if walls and not self.through_walls and square != at else None
        if space and not grid.can_step(walls, space, square):
            self.foiled(play, scope, scope)
            play.then(self.on_impact, scope)
            return
        low, high = self.elevations
        elevation = low + (high - low) * (self.taken + 1) // len(self.path)
        if not self.announced and self._announce(play, id, replace(creature, at=square, elevation=elevation)):
            play.then([replace(self, announced=True)], scope)
            return
        self._tell(play, id, creature, square, elevation)
        play.change(id, at=square, elevation=elevation)
        if self.taken + 1 < len(self.path):
            play.then([replace(self, taken=self.taken + 1, announced=False)], scope)

    def _tell(self, play: Play, id: str, creature: Creature, square: Square, elevation: int) -> None:
        """One event follows the walk through a command, so it gives the square reached, whatever stops it."""
        where, height = words.square(square), f"{elevation} ft up" if self.elevations[0] != self.elevations[1] else None
        if self.taken and (facts := _walk_told(play, id, creature)):
            facts["where"], facts["to"] = where, square
            if height:
                facts["height"] = height
        else:
            play.tell("moved", "{creature} moves to {where}[, {height}].", id, where=where, to=square, height=height)

    def _announce(self, play: Play, id: str, there: Creature) -> bool:
        if not (play.state.waiting_for["entering"] or play.state.waiting_for["leaving"]):
            return False
        for effect, within in borders_crossed(play, id, there):
            play.signal("entering" if within else "leaving", id, effect=effect)
        return bool(play.signals)

    def foiled(self, play: Play, scope: Scope, by: Scope) -> Task | None:
        if (creature := play.creatures.get(scope.subject or "")) and creature.at:
            say = "{creature} stops short at {where}."
            play.tell("halted", say, scope.subject, where=words.square(creature.at), at=creature.at)
        return None


def _walk_told(play: Play, id: str, creature: Creature) -> Plain | None:
    """The facts of this command's event for the walk so far, unless the creature has since vanished or appeared."""
    for event in reversed(play.events):
        if event.type == "moved" and event.creature and event.creature.id == id:
            return event.facts if event.creature.concealed == creature.concealed else None
    return None
