"""Steps for the spells whose areas do more than lie still: symbols, clouds, walls and globes."""

import math
from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Amount, Area, Count, Duration, Feet, Square, Steps, Words

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.aiming import victims
from ...engine.space.bodies import centre_of, space_of
from ...engine.step import Aim, Routine, Scope, Step
from ...engine.steps.flow import Foil, If
from ...engine.steps.lasting import StartEffect
from ...engine.steps.spatial import heart_of
from ...engine.subjects import scope_of
from .creature_steps import WithinBudget

chapter = Chapter()


@chapter.step
class CentreOn(Step, frozen=True, kw_only=True, tag="centre_on"):
    """Waystone: run steps over a new area, fixed at the middle of the spell's own or else where its target stands."""

    per_creature: ClassVar[bool] = False

    area: Area
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        target = play.creatures.get(aim.targets[0]) if aim.targets and aim.area is None else None
        heart = centre_of(target) if target else heart_of(play, scope) if aim.area else None
        if heart:
            map = target.map if target else aim.area.map if aim.area else None
            origin = play.state.layout(map or play.state.table.map).cell_at(heart)
            aim = Aim(area=replace(self.area, origin=origin, anchor=None, map=map), seen_from=heart)
            scope = scope.but(subject=None, aim=replace(aim, targets=victims(play, aim)))
        play.then(self.then, scope)


@chapter.step
class Symbol(Step, frozen=True, kw_only=True, tag="symbol"):
    """Waystone: a symbol flares, and for a time acts on all who come within 60 ft, except its caster's side."""

    per_creature: ClassVar[bool] = False

    duration: Duration
    affects: Words = ()
    hit_points: Count | None = None
    """It is spent after acting on creatures with this many, nearest first."""
    then: Steps
    on_leave: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        if self.hit_points:
            strike: Step = WithinBudget(hit_points=self.hit_points, enemies=True, then=self.then)
        else:
            strike = If(side="enemy", then=self.then)
        glow = StartEffect(
            on="area",
            duration=self.duration,
            affects=self.affects,
            then=(strike,),
            on_enter=(strike,),
            on_leave=self.on_leave,
        )
        play.then([CentreOn(area=Area(shape="emanation", radius=60), then=(glow,))], scope)


@chapter.step
class RollOnward(Step, frozen=True, kw_only=True, tag="roll_onward"):
    """Waystone: each round after its first, the effect's area moves further from where it was cast."""

    per_creature: ClassVar[bool] = False
    restless: ClassVar[bool] = True

    feet: Feet
    then: Steps
    """Run on those inside, once it has moved."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.effect or ""
        effect, caster = play.effects.get(id), play.caster(scope)
        if effect is None:
            return
        area, course = effect.area, effect.memory.get("course")
        layout = play.state.layout((area and area.map) or play.state.table.map)
        if area and area.origin and course:
            feet = self.feet * (scope.values.get("round", 1) - 1)
            origin = grid.onward(layout, (course[0], course[1]), (course[2], course[3]), feet)
            if grid.in_effect(play.state.barriers[area.map or ""], layout.cell(area.origin), layout.cell(origin)):
                play.note(id, seen_from=None)
                play.change_effect(id, area=replace(area, origin=origin))
        elif area and area.origin and caster and (start := centre_of(caster)):
            x, y = grid.point_of(layout.origin(area.origin))
            play.note(id, course=[*area.origin, x - start[0], y - start[1]])
        play.then([Inside(then=self.then)], scope)


@chapter.step
class Inside(Routine, frozen=True, kw_only=True, tag="on_those_inside"):
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect and (effect := play.effects.get(scope.effect)):
            play.then(self.then, scope.but(aim=scope_of(play, scope.effect, effect).aim))


@chapter.step
class Radiate(Step, frozen=True, kw_only=True, tag="radiate"):
    """Waystone: act on those beside a wall, on the side away from where its caster stood."""

    per_creature: ClassVar[bool] = False
    restless: ClassVar[bool] = True

    near: Steps
    """Within 10 ft."""
    far: Steps
    """Within 20 ft."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.effect or ""
        effect, caster = play.effects.get(id), play.caster(scope)
        if effect is None or effect.cover is None or effect.area is None or not effect.area.squares:
            return
        cover, wall = effect.cover, effect.area.squares
        if "cool_side" not in effect.memory:
            effect = play.change_effect(id, memory=effect.memory | {"cool_side": _side(wall, caster) if caster else 0})
        left, top, right, bottom = grid.bounds(cover)
        for other in sorted(play.state.creatures_near(cover.map, (left - 4, top - 4, right + 4, bottom + 4))):
            creature = play.creatures[other]
            space = space_of(creature)
            if space is None or other in effect.inside or _side(wall, creature) in (0, effect.memory["cool_side"]):
                continue
            feet = grid.distance_to_cover(cover, space)
            nearest = space.layout.cell(min(wall, key=lambda square: math.dist(square, space[:2])), cover.bottom)
            if feet <= 20 and grid.in_effect(play.state.barriers[cover.map], nearest, space):
                play.then(self.near if feet <= 10 else self.far, scope.but(subject=other))


def _side(wall: tuple[Square, ...], creature: Creature) -> int:
    """On which side it stands of the line through the wall's two ends: 1, -1, or 0 on that line."""
    layout = grid.layout_of(creature.grid)
    (x1, y1), (x2, y2) = (grid.point_of(layout.centre(*end)) for end in (min(wall), max(wall)))
    x, y = centre_of(creature) or (x1, y1)
    turn = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    return (turn > 0) - (turn < 0)


@chapter.step
class Sustain(Step, frozen=True, kw_only=True, tag="sustain"):
    """Waystone: the effect whose step this is lasts while its caster concentrates, and then for a duration."""

    per_creature: ClassVar[bool] = False

    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None:
            return
        fade, caster = Fade(effect=scope.effect, seconds=play.seconds(self.duration, scope)), play.caster(scope)
        if caster is None or scope.caster is None or play.rules.forbidding(caster, "concentrate"):
            play.then([fade])
            return
        held = Workings(concentration=True, on_end=(fade,))
        start_effect(
            play, scope, f"Concentration on {scope.name}", held, scope.caster, None, parent=scope.effect, quiet=True
        )


@chapter.step
class Fade(Routine, frozen=True, kw_only=True, tag="fade"):
    effect: str
    seconds: int

    def run(self, play: Play, scope: Scope) -> None:
        if self.effect in play.effects:
            play.change_effect(self.effect, ends=play.state.clock.seconds + self.seconds)


@chapter.step
class Globe(Step, frozen=True, kw_only=True, tag="globe"):
    """Waystone: in a reaction to `targeted`, keep a spell from the effect's subjects unless its level is higher."""

    per_creature: ClassVar[bool] = False

    level: Amount

    def run(self, play: Play, scope: Scope) -> None:
        arriving = next((its for step, its in reversed(play.agenda) if play.rules.load_step(step).interruptible), None)
        if arriving and arriving.magic and arriving.magic.level <= play.roll(self.level, "level", scope):
            play.then([Foil()], scope)
