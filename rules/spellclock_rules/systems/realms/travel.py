"""Putting creatures elsewhere: teleporting them, and driving them out of an area."""

from typing import ClassVar

from spellclock_protocol.values import Area, Direction, Square

from ... import grid
from ...engine import words
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.space.bodies import space_of, span_of
from ...engine.step import Routine, Scope
from ...engine.steps.flow import Ask
from ...engine.steps.spatial import Push, free_square

chapter = Chapter()


@chapter.step
class Teleport(Routine, frozen=True, kw_only=True, tag="realms_teleport"):
    per_creature: ClassVar[bool] = True

    to: Square | None = None
    on_target: int = 100
    """The chance of arriving where it was sent."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.subject(scope)
        if self.on_target < 100 and play.roll("1d100", "teleporting", scope) > self.on_target:
            play.then([Ask(text="The teleport goes astray. Where does it arrive, and with what mishap?")], scope)
        elif self.to is None:
            play.then([Ask(text="Where does it arrive?")], scope)
        else:
            at = self.to if self.to == creature.at else free_square(play, creature.map, self.to, span_of(creature.size))
            play.change(scope.subject or "", at=at)
            play.tell("moved", "{creature} appears at {where}.", scope.subject, where=words.square(at), to=at)


@chapter.step
class Expel(Routine, frozen=True, kw_only=True, tag="realms_expel"):
    """Push the subject out of an area, by the shortest way."""

    per_creature: ClassVar[bool] = True

    area: Area | None = None
    """Left out, the aim's."""

    def run(self, play: Play, scope: Scope) -> None:
        area = self.area or (scope.aim.area if scope.aim else None)
        cover = cover_of(play, area) if area and (area.anchor is None or area.anchor in play.creatures) else None
        space = space_of(play.subject(scope))
        if cover is None or space is None:
            play.then([Ask(text="It is driven off. Where to?")], scope)
            return
        west, north, east, south = grid.bounds(cover)
        left, top, right, bottom = grid.extent(space.layout.body(space))
        ways: dict[Direction, int] = {
            "w": right + 1 - west,
            "e": east + 1 - left,
            "n": bottom + 1 - north,
            "s": south + 1 - top,
        }
        way = min(ways, key=lambda way: ways[way])
        play.then([Push(feet=5 * ways[way], direction=way)], scope)
