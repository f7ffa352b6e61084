"""A spell's arrival at a creature, and the bursts, emanations and walls that open out there or where it is aimed."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.values import Area, Direction, Point

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.aiming import victims
from ...engine.space.areas import cover_of
from ...engine.space.bodies import allied, centre_of, space_of
from ...engine.step import Aim, CreatureRoutine, Routine, Scope
from ...engine.steps.flow import Ask, Foil
from ...engine.steps.spatial import Push
from ...engine.subjects import scope_of
from ...games.d20.checks import SavingThrow
from ...mechanics.subject_effects import EndLinked
from ...mechanics.walls import RaiseWall
from .affect import Affect, roll_damage, spot_steps
from .plan import Plan

chapter = Chapter()


@chapter.step
class Land(CreatureRoutine, frozen=True, kw_only=True, tag="realms_land"):
    """The spell has reached one creature or object."""

    for_the_dead: ClassVar[bool] = True

    plan: Plan
    struck: bool = False
    """By an attack roll, which takes the place of the save for half."""
    name: str | None = None
    """The spell's, if a weapon carried it: the scope then has the weapon's name and critical multiplier."""

    def run(self, play: Play, scope: Scope) -> None:
        plan, id, target = self.plan, scope.subject or "", play.subject(scope)
        scope = scope.but(effect=None, name=self.name or scope.name, times=min(2, scope.times))
        for name in plan.areas if target.at else ():
            self._open(play, scope.but(subject=None), name, id)
        if plan.areas and target.at:
            return
        trap = plan.recipe.shapes.get("infusion")
        if trap and not plan.arms_weapons and trap.harms != "object" and scope.other:
            play.then([Affect(plan=plan)], scope.but(subject=scope.other, aim=Aim(targets=(scope.other,))))
        else:
            play.then([Affect(plan=plan, struck=self.struck, harm=plan.only_harm)], scope)
        spot = Area(shape="squares", squares=(target.at,), map=target.map) if target.at and id != scope.caster else None
        parts = [part for part in plan.parts if not (part.on_creatures or plan.armament)]
        play.then(spot_steps(plan, parts, scope), scope.but(subject=None, aim=Aim(targets=(id,), area=spot)))

    def _open(self, play: Play, scope: Scope, name: str, id: str) -> None:
        """An area opens out from the target. A cone or line goes on the way the spell was flying."""
        target, caster, area = play.creatures[id], play.caster(scope), self.plan.area(name)
        heart, back = centre_of(target), centre_of(caster) if caster else None
        assert heart is not None
        if area.shape in ("cone", "line"):
            onward: Point | Direction = (
                (2 * heart[0] - back[0], 2 * heart[1] - back[1]) if back and back != heart else "e"
            )
            area = replace(area, anchor=id, toward=onward)
        elif area.shape == "squares":
            area = replace(area, squares=(target.at or (0, 0),), map=target.map)
        elif self.plan.recipe.shapes[name].follows:
            area = replace(area, anchor=id)
        else:
            origin = play.state.layout(target.map).cell_at(heart)
            area = replace(area, origin=origin, map=target.map, elevation=target.elevation)
        scope, fill = scope.but(aim=Aim(area=area)), Fill(plan=self.plan, shape=name, centre=id)
        if area.shape == "ring" and not allied(caster, target):
            left = replace(area, anchor=None, origin=(int(heart[0]), int(heart[1])), map=target.map)
            escape = (Expel(area=left), replace(fill, area=left))
            play.then([SavingThrow(save="ref", success=escape, fail=(fill,))], scope.but(subject=id))
        else:
            play.then([fill], scope)


@chapter.step
class Fill(Routine, frozen=True, kw_only=True, tag="realms_fill"):
    """The spell has reached the area of the scope's aim."""

    plan: Plan
    shape: str | None = None
    """None if it was only aimed at a square."""
    centre: str | None = None
    """The creature that it opened out from, which is always caught."""
    area: Area | None = None
    """In place of the aim's."""

    def run(self, play: Play, scope: Scope) -> None:
        plan = self.plan
        aim = Aim(area=self.area) if self.area else scope.aim or Aim()
        caught = victims(play, aim) if self.shape else ()
        if self.centre and self.centre in play.creatures and self.centre not in caught:
            caught = (self.centre, *caught)
        aim = replace(aim, targets=caught)
        scope = scope.but(subject=None, effect=None, aim=aim, times=1)
        play.then(spot_steps(plan, plan.parts, scope), scope)
        if self.shape == "wall" and aim.area:
            _raise_wall(play, scope, plan, aim, aim.area)
            return
        if aim.area and self.shape and any(part.lingers for part in plan.parts):
            workings = Workings(on_enter=(Affect(plan=plan, entering=True),), on_leave=(EndLinked(),), dismissible=True)
            area = replace(aim.area, shape="emanation") if aim.area.shape == "burst" else aim.area
            field = start_effect(play, scope, scope.name or "Spell", workings, replace(aim, area=area), plan.seconds())
            scope = scope.but(effect=field)
        # It is rolled for an empty area too, or the roll would tell of those hidden there.
        affect = Affect(plan=plan, rolled=True, in_field=scope.effect is not None, harm=plan.only_harm)
        play.then([affect], roll_damage(play, scope, plan))


def _raise_wall(play: Play, scope: Scope, plan: Plan, aim: Aim, area: Area) -> None:
    solid = any(part.name in ("creation", "force") for part in plan.parts)
    inches = max(1, plan.grade) / (2 if plan.recipe.shapes["wall"].thin else 1)
    workings = Workings(text=f"{'Solid, and ' * solid}{inches:g} in. thick.", dismissible=True)
    if not solid:
        workings = replace(workings, on_enter=(Affect(plan=plan),))
    elif area.shape == "ring":
        workings = replace(workings, reactions=(Trigger(on="entering", then=(Foil(),)),))
    id = start_effect(play, scope, scope.name or "Wall", workings, aim, plan.seconds())
    if solid and area.squares:
        play.then([RaiseWall(line="along")], scope_of(play, id, play.effects[id]))


@chapter.step
class Expel(CreatureRoutine, frozen=True, kw_only=True, tag="realms_expel"):
    """Push the subject out of an area, by the shortest way."""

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
