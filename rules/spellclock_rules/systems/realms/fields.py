"""Areas: bursts, the emanations that debuffs leave, and walls."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.records import Wall
from spellclock_protocol.values import Area

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.space.aiming import victims
from ...engine.space.areas import cover_of
from ...engine.step import Aim, Routine, Scope
from ...engine.steps.flow import Foil
from ...games.d20.checks import Dispel, caster_level_check
from .affect import Affect, roll_damage, spot_steps
from .parts import Part
from .plan import Plan

chapter = Chapter()

FULL_CASTER_LEVEL = 1000
"""As the most that a caster level adds to a dispel check."""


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
            workings = Workings(on_enter=(Affect(plan=plan, entering=True),), on_leave=(LetGo(),), dismissible=True)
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
        (left, top), (right, bottom) = min(area.squares), max(area.squares)
        end = (right + 1, top) if top == bottom else (left, bottom + 1)
        wall = Wall(map=area.map or play.state.table.map, start=(left, top), end=end, shared=True, effect=id)
        play.put("walls", play.chance.new_id(), wall)


@chapter.step
class LetGo(Routine, frozen=True, kw_only=True, tag="realms_let_go"):
    """Leaving an emanation ends what it did."""

    per_creature: ClassVar[bool] = True
    for_the_dead: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        for id in play.state.oldest_first(play.state.held_by[scope.subject or ""]):
            if scope.effect and id in play.effects and play.effects[id].parent == scope.effect:
                end_effect(play, id)


@chapter.step
class DispelCreature(Routine, frozen=True, kw_only=True, tag="realms_dispel"):
    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        play.then([Dispel(most_bonus=FULL_CASTER_LEVEL, first_only=bool(scope.aim and scope.aim.area))], scope)


@chapter.step
class DispelAreas(Routine, frozen=True, kw_only=True, tag="realms_dispel_areas"):
    """Check against each spell whose fixed area overlaps this one, dormant or not."""

    def run(self, play: Play, scope: Scope) -> None:
        cover = cover_of(play, scope.aim.area, scope.aim.seen_from) if scope.aim and scope.aim.area else None
        if cover is None:
            return
        for id in play.state.oldest_first(play.state.areas_near(cover.map, grid.bounds(cover))):
            effect = play.effects.get(id)
            if not (effect and effect.magic and effect.cover and effect.area) or effect.area.anchor or effect.antimagic:
                continue
            if not _overlap(cover.rows, effect.cover.rows):
                continue
            known = effect.sight is not None and effect.sight.everyone
            own = scope.caster is not None and effect.caster == scope.caster
            if own or caster_level_check(play, scope.but(secret=not known)) >= 11 + effect.magic.caster_level:
                end_effect(play, id, "{source} is dispelled[ ({roll})].")
            else:
                play.tell("dispel_failed", "{spell} holds ({roll}).", audience="gm", spell=effect.name)


def _overlap(some: tuple[tuple[int, int, int], ...], others: tuple[tuple[int, int, int], ...]) -> bool:
    return any(row == its and first <= end and start <= last for row, first, last in some for its, start, end in others)


@chapter.step
class Place(Routine, frozen=True, kw_only=True, tag="realms_place"):
    """Show on the map, and time, something that only the GM can judge."""

    name: str
    seconds: int | None = None
    concentration: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        workings = Workings(concentration=self.concentration, dismissible=True)
        start_effect(play, scope, self.name, workings, scope.aim or Aim(), self.seconds)
