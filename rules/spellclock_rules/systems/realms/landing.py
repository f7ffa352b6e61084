"""A spell's arrival at one creature or object, from which its areas may open out."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.values import Area, Direction, Point

from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.bodies import allied, centre_of
from ...engine.step import Aim, Routine, Scope
from ...games.d20.checks import SavingThrow
from .affect import Affect, spot_steps
from .fields import Fill
from .plan import Plan
from .travel import Expel

chapter = Chapter()


@chapter.step
class Land(Routine, frozen=True, kw_only=True, tag="realms_land"):
    """The spell has reached one creature or object."""

    per_creature: ClassVar[bool] = True
    for_the_dead: ClassVar[bool] = True

    plan: Plan
    struck: bool = False
    """By an attack roll, which takes the place of the save for half."""

    def run(self, play: Play, scope: Scope) -> None:
        plan, id, target = self.plan, scope.subject or "", play.subject(scope)
        scope = scope.but(effect=None)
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
        parts = [part for part in plan.recipe.parts() if not (part.on_creatures or plan.armament)]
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
