"""Driving a creature out of an area."""

from typing import ClassVar

from spellclock_protocol.values import Area, Direction

from ... import grid
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.space.bodies import space_of
from ...engine.step import Routine, Scope
from ...engine.steps.flow import Ask
from ...engine.steps.spatial import Push

chapter = Chapter()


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
