"""Areas: bursts, the emanations that debuffs leave, and walls."""

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.values import Area

from ...engine.chapter import Chapter
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.aiming import victims
from ...engine.step import Aim, Routine, Scope
from ...engine.steps.flow import Foil
from ...engine.subjects import scope_of
from ...mechanics.subject_effects import EndLinked
from ...mechanics.walls import RaiseWall
from .affect import Affect, roll_damage, spot_steps
from .parts import Part
from .plan import Plan

chapter = Chapter()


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
        plan, parts = self.plan, self.plan.recipe.parts()
        aim = Aim(area=self.area) if self.area else scope.aim or Aim()
        caught = victims(play, aim) if self.shape else ()
        if self.centre and self.centre in play.creatures and self.centre not in caught:
            caught = (self.centre, *caught)
        aim = replace(aim, targets=caught)
        scope = scope.but(subject=None, effect=None, aim=aim, times=1)
        play.then(spot_steps(plan, [part for part in parts if part.rule.on_spot], scope), scope)
        if self.shape == "wall" and aim.area:
            _raise_wall(play, scope, plan, parts, aim)
            return
        lingering = any(part.lingers for part in parts)
        if lingering and aim.area and self.shape:
            workings = Workings(on_enter=(Affect(plan=plan, entering=True),), on_leave=(EndLinked(),), dismissible=True)
            area = replace(aim.area, shape="emanation") if aim.area.shape == "burst" else aim.area
            field = start_effect(
                play, scope, scope.name or "Spell", workings, replace(aim, area=area), plan.seconds(parts)
            )
            scope = scope.but(effect=field)
        # It is rolled for an empty area too, or the roll would tell of those hidden there.
        affect = Affect(plan=plan, rolled=True, in_field=scope.effect is not None, harm=plan.only_harm)
        play.then([affect], roll_damage(play, scope, plan, parts))


def _raise_wall(play: Play, scope: Scope, plan: Plan, parts: list[Part], aim: Aim) -> None:
    area = aim.area
    assert area is not None
    solid = any(part.name in ("creation", "force") for part in parts)
    inches = max(1, plan.grade) / (2 if plan.recipe.shapes["wall"].thin else 1)
    workings = Workings(text=f"{'Solid, and ' * solid}{inches:g} in. thick.", dismissible=True)
    if not solid:
        workings = replace(workings, on_enter=(Affect(plan=plan),))
    elif area.shape == "ring":
        workings = replace(workings, reactions=(Trigger(on="entering", then=(Foil(),)),))
    id = start_effect(play, scope, scope.name or "Wall", workings, aim, plan.seconds(parts))
    if solid and area.squares:
        play.then([RaiseWall(line="along")], scope_of(play, id, play.effects[id]))
