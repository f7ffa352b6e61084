"""How a spell's shapes take it to creatures and places, once the Casting check is made."""

from collections.abc import Callable
from itertools import cycle

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Weapon
from spellclock_protocol.records import Creature

from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.aiming import in_effect
from ...engine.space.bodies import allied, feet_between, span_of
from ...engine.spellbook import contingency
from ...engine.step import Aim, Routine, Scope
from ...games.d20.attacks import Attack, Swing
from .affect import Affect
from .armaments import Arm
from .landing import Fill, Land
from .plan import Plan
from .tables import CLOSE, tables

chapter = Chapter()


def doubled_by_a_critical(plan: Plan) -> str:
    if any(plan.harms(part) and part.uses_dice for part in plan.parts):
        return "damage"
    if plan.several:
        return "area" if plan.areas else "targets"
    return "duration" if plan.needs_duration() else "range"


@chapter.step
class Deliver(Routine, frozen=True, kw_only=True, tag="realms_deliver"):
    plan: Plan
    trigger: Trigger | None = None
    weapon: Weapon | None = None
    aims: tuple[Aim, ...] = ()
    """Of its areas after the first."""

    def run(self, play: Play, scope: Scope) -> None:
        plan, aim = self.plan, scope.aim or Aim()
        if scope.times > 1:
            plan = replace(plan, doubled=doubled_by_a_critical(plan))
            say = "The {what} of [{source}|the spell] is doubled."
            play.tell("critical", say, scope.caster, scope, what=plan.doubled)
            scope = scope.but(times=1)
        own = scope.but(subject=scope.caster, aim=Aim(targets=(scope.caster or "",)))
        if plan.armament:
            play.then(self._in_time(Arm(plan=plan)), own)
        elif plan.carried and aim.area:
            play.then(self._in_time(Fill(plan=plan)), scope)
        elif plan.carried:
            self._strike(play, scope, plan)
            if "self" in plan.recipe.shapes:
                play.then(self._in_time(Affect(plan=plan)), own)
        elif plan.areas:
            for name, each in zip(plan.areas, (aim, *self.aims), strict=True):
                steps = [Fill(plan=plan, shape=name), *_chained(plan, name == "line")]
                play.then(self._in_time(*steps), scope.but(aim=_enlarged(each, plan, name)))
        else:
            play.then(self._in_time(*[Land(plan=plan)] * plan.recipe.count("self")), own)

    def _in_time(self, *steps: object, name: str | None = None) -> tuple[object, ...]:
        return (replace(contingency(self.trigger, None, steps), name=name),) if self.trigger else steps

    def _strike(self, play: Play, scope: Scope, plan: Plan) -> None:
        """The shapes are dealt out to the targets in turn."""
        caster = play.caster(scope)
        targets = [id for id in (scope.aim.targets if scope.aim else ()) if id in play.creatures]
        shapes = plan.strikes or ["hand"] * plan.recipe.count("infusion")
        if caster is None or not targets:
            return
        strikes = list(zip(shapes, cycle(targets)))
        if plan.doubled == "targets":
            like, feet = play.creatures[targets[0]], plan.range_feet() or play.rules.game.reach[caster.size]
            more = nearest(play, caster, feet, lambda id, one: id not in targets and _alike(caster, like, one))
            strikes += zip(shapes, more, strict=False)
        for shape, id in strikes:
            hit = self._in_time(Land(plan=plan, struck=shape != "grasp"), *_chained(plan, shape == "ray"))
            aimed = scope.but(subject=id, aim=Aim(targets=(id,)))
            if shape == "hand" and self.weapon and id != scope.caster:
                carried = self._in_time(Land(plan=plan, struck=True, name=scope.name), name=scope.name)
                play.then([Swing(weapon=self.weapon, then=carried)], aimed)
            elif shape == "grasp" or _is_willing(plan, caster, play.creatures[id]):
                play.then(hit, aimed)
            else:
                play.then([Attack(ranged=shape == "ray", touch=True, hit=hit)], aimed)


def _is_willing(plan: Plan, caster: Creature, target: Creature) -> bool:
    if caster is target or target.type == "object":
        return True
    yields = allied(caster, target)
    return all(part.rule.allies_yield and yields for part in plan.parts if plan.harms(part))


def _alike(caster: Creature, like: Creature, other: Creature) -> bool:
    return allied(caster, like) == allied(caster, other)


def _enlarged(aim: Aim, plan: Plan, name: str) -> Aim:
    """After a critical, the area that was aimed grows, and its victims are counted again."""
    if plan.doubled != "area" or aim.area is None:
        return aim
    if aim.area.shape == "squares":
        return replace(aim, area=replace(aim.area, height=2 * (aim.area.height or 5)), targets=aim.only or ())
    grown = plan.area(name)
    return replace(aim, area=replace(aim.area, radius=grown.radius, length=grown.length), targets=aim.only or ())


def nearest(play: Play, start: Creature, feet: int, fits: Callable[[str, Creature], bool]) -> list[str]:
    """Living creatures in plain sight and within this distance, nearest first."""
    if start.at is None:
        return []
    reach = feet // 5 + span_of(start.size)
    box = (start.at[0] - reach, start.at[1] - reach, start.at[0] + reach, start.at[1] + reach)
    found = []
    for id in play.state.creatures_near(start.map, box):
        other = play.creatures[id]
        apart = feet_between(start, other)
        present = other.health != "dead" and not other.concealed and other.type != "object"
        if present and apart is not None and apart <= feet and fits(id, other) and in_effect(play, start, other):
            found.append((apart, id))
    return [id for _, id in sorted(found)]


def _chained(plan: Plan, can: bool) -> list[object]:
    leaps = can and "chain" in plan.recipe.modifiers
    return [Leap(plan=plan, left=plan.caster_level * plan.times("targets"))] if leaps else []


@chapter.step
class Leap(Routine, frozen=True, kw_only=True, tag="realms_leap"):
    """A Chain goes on from the last creature struck, a caster level weaker."""

    plan: Plan
    left: int
    struck: tuple[str, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        caster, plan = play.caster(scope), self.plan.weakened(1)
        struck = self.struck or (scope.aim.targets if scope.aim else ())
        present = [play.creatures[id] for id in struck if id in play.creatures]
        present = [one for one in present if not one.concealed] if not self.struck else present
        if caster is None or not present or not self.left or plan.caster_level < 1:
            return
        last = present[-1] if self.struck else max(present, key=lambda one: feet_between(caster, one) or 0)
        id = self._next(play, caster, last, struck)
        if id is None:
            return
        play.tell("chained", "[{source}|A spell] leaps to {creature}.", id, scope)
        onward = (
            Affect(plan=plan, struck=bool(plan.strikes)),
            Leap(plan=plan, left=self.left - 1, struck=(*struck, id)),
        )
        scope = scope.but(subject=id, aim=Aim(targets=(id,)), times=1, effect=None)
        rolls = plan.strikes and not _is_willing(plan, caster, play.creatures[id])
        play.then([Attack(ranged=True, touch=True, hit=onward)] if rolls else onward, scope)

    def _next(self, play: Play, caster: Creature, last: Creature, struck: tuple[str, ...]) -> str | None:
        """The next that the caster named; or, if none was named, the nearest foe (for a harmless spell, friend)."""
        close = tables().ranges[CLOSE].at(self.plan.caster_level)
        for id in self.plan.chain:
            other = None if id in struck else play.creatures.get(id)
            if other and (feet_between(last, other) or 0) <= close and in_effect(play, last, other):
                return id
        if self.plan.chain:
            return None
        harmless = all(part.rule.harmless for part in self.plan.parts)
        found = nearest(play, last, close, lambda id, one: id not in struck and allied(caster, one) == harmless)
        return found[0] if found else None
