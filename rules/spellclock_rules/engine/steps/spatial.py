"""Steps that put creatures on the map or move them about it."""

from functools import cache
from itertools import product
from typing import ClassVar, Literal

from msgspec.structs import replace

from spellclock_protocol.definitions import Profile, Workings
from spellclock_protocol.records import Creature, Turn
from spellclock_protocol.values import Amount, Direction, Duration, Point, Square, Steps

from ... import grid
from ..chapter import Chapter
from ..combat.fights import enlist
from ..combat.order import just_after
from ..creatures import roster
from ..effects import start_effect
from ..play import Play, is_rolled
from ..space.areas import cover_of, standing_about
from ..space.bodies import centre_of, span_of
from ..space.movement import Walk
from ..state import box_of
from ..step import Routine, Scope, Step

chapter = Chapter()

_EDGE = 10_000
_MAX_SUMMONED = 50


def heart_of(play: Play, scope: Scope) -> Point | None:
    """The centre of the spell's area, or else its caster."""
    area = scope.aim.area if scope.aim else None
    if area and area.anchor in play.creatures:
        return centre_of(play.creatures[area.anchor])
    if area and not area.anchor and (cover := cover_of(play, area)):
        layout, (left, top, right, bottom, _, _) = play.state.layout(cover.map), cover.core
        if area.origin:
            return grid.point_of(layout.origin(area.origin))
        (x1, y1), (x2, y2) = layout.centre(left, top), layout.centre(right - 1, bottom - 1)
        return grid.point_of(((x1 + x2) // 2, (y1 + y2) // 2))
    caster = play.caster(scope)
    return centre_of(caster) if caster else None


@chapter.step
class Push(Step, frozen=True, kw_only=True, tag="move"):
    """Move the subject against its will. It meets the areas on its way, and a wall stops it."""

    for_the_dead: ClassVar[bool] = True

    feet: Amount
    direction: Literal["away", "toward"] | Direction = "away"
    """`away` and `toward` count from the area's centre, or else the caster."""
    on_impact: Steps = ()
    """Run if a wall stops it."""

    def run(self, play: Play, scope: Scope) -> None:
        creature, feet = play.subject(scope), min(1000, play.roll(self.feet, "distance", scope))
        heading = self._heading(play, scope, creature)
        if feet < 5:
            return
        say = "{creature} is moved up to {feet} ft[ by {source}]."
        play.tell("pushed", say, scope.subject, scope, feet=feet)
        if creature.at is None or heading is None:
            return
        layout = play.state.layout(creature.map)
        path = grid.walk(layout, creature.at, [grid.onward(layout, creature.at, heading, feet)])
        if path:
            level = (creature.elevation, creature.elevation)
            play.then([Walk(path=tuple(path), elevations=level, carried=True, on_impact=self.on_impact)], scope)

    def _heading(self, play: Play, scope: Scope, creature: Creature) -> Point | None:
        if self.direction in grid.COMPASS:
            return play.state.layout(creature.map).heading(*grid.COMPASS[self.direction])
        here, heart = centre_of(creature), heart_of(play, scope)
        if here is None or heart is None or here == heart:
            return None
        sign = 1 if self.direction == "away" else -1
        return sign * (here[0] - heart[0]), sign * (here[1] - heart[1])


class Summon(Step, frozen=True, kw_only=True, tag="summon"):
    """Bring creatures in at the spell's aim. They act after their summoner, and leave when the effect ends."""

    per_creature: ClassVar[bool] = False

    creature: Profile
    count: Amount = 1
    duration: Duration | None = None
    obedient: bool = True
    """They take their summoner's side, and its player plays them."""
    dismissible: bool = True

    def run(self, play: Play, scope: Scope) -> None:
        caster = play.caster(scope)
        count = min(_MAX_SUMMONED, play.roll(self.count, "the number summoned", scope, caster))
        seconds = play.seconds(self.duration, scope) if self.duration else None
        hush = self.duration is not None and is_rolled(self.duration)
        last = caster.turn if caster else None
        for number in range(1, count + 1):
            id = play.chance.new_id()
            roster.admit(play, id, self._profile(play, scope, caster, number if count > 1 else None))
            if caster and self.obedient:
                play.change(id, master=caster.seat_key)
            play.tell("summoned", "{creature} appears[, summoned by {actor}].", id, actor=scope.caster)
            if last and play.state.combat:
                last = Turn(initiative=last.initiative, place=just_after(play, last.place))
                enlist(play, id, last)
            workings = Workings(on_end=(Vanish(creature=id),), dismissible=self.dismissible, tags=("summoned",))
            start_effect(play, scope, scope.name or "Summoned", workings, id, seconds, quiet=True, secret_end=hush)

    def _profile(self, play: Play, scope: Scope, caster: Creature | None, number: int | None) -> Profile:
        profile = self.creature
        map = caster.map if caster else play.state.table.map
        heart, layout = heart_of(play, scope), play.state.layout(map)
        at = free_square(play, map, layout.cell_at(heart), span_of(profile.size or "medium")) if heart else None
        side = caster.side if caster and self.obedient else profile.side
        return replace(
            profile, name=f"{profile.name[:90]} {number}" if number else profile.name, map=map, at=at, side=side
        )


def free_square(play: Play, map: str, near: Square, span: int) -> Square:
    """The nearest place where a body fits, on this side of any wall. Concealed creatures are not avoided."""
    start = (max(-_EDGE + 9, min(_EDGE - 9, near[0])), max(-_EDGE + 9, min(_EDGE - 9, near[1])))
    layout, walls = play.state.layout(map), play.state.barriers[map]
    for across, down in _nearest_first(layout, layout.home(start)):
        square = start[0] + across, start[1] + down
        space = grid.Space(*square, span, 0, 5 * span, layout)
        others = standing_about(play, map, box_of(space))
        taken = any(
            _is_in_the_way(play.creatures[id]) and not any(layout.apart(space, its)) for id, its in others.items()
        )
        if not taken and grid.in_effect(walls, layout.cell(start), space):
            return square
    return start


@cache
def _nearest_first(layout: grid.Layout, home: Square) -> list[tuple[int, int]]:
    """The offsets of the cells around one."""

    def gap(offset: tuple[int, int]) -> int:
        return layout.gap(layout.centre(*home), layout.centre(home[0] + offset[0], home[1] + offset[1]))

    return sorted(product(range(-8, 9), range(-8, 9)), key=gap)


def _is_in_the_way(creature: Creature) -> bool:
    return not creature.concealed and creature.health != "dead"


class Vanish(Routine, frozen=True, kw_only=True, tag="vanish"):
    clockwork: ClassVar[bool] = True

    creature: str

    def run(self, play: Play, scope: Scope) -> None:
        if self.creature in play.creatures:
            play.tell("creature_removed", "{creature} vanishes.", self.creature)
            roster.dismiss(play, self.creature)
