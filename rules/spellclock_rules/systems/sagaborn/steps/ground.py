"""Spells that lie on the ground, and what they do to those who cross it."""

from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.records import Creature, Wall
from spellclock_protocol.values import Amount, Area, Count, Duration, Modifier, Point, Steps
from spellclock_rules import grid
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import cover_of
from spellclock_rules.engine.space.bodies import centre_of
from spellclock_rules.engine.step import Aim, Routine, Scope, Step
from spellclock_rules.engine.steps.bodily import Damage, GiveCondition
from spellclock_rules.engine.steps.flow import If
from spellclock_rules.engine.steps.lasting import End, StartEffect
from spellclock_rules.games.d20.checks import Check, SavingThrow, caster_level_check

from .actions import InCombat

chapter = Chapter()

BREAK_FREE_DC = 20
CRAWL = 5


@chapter.step
class Here(Routine, frozen=True, kw_only=True, tag="saga_here"):
    """Pins a spell of one square, aimed at a creature, to the spot where it stands."""

    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        creature = play.creatures.get(aim.targets[0]) if aim.targets and aim.area is None else None
        if creature and (centre := centre_of(creature)):
            spot = (int(centre[0]), int(centre[1]))
            area = Area(shape="squares", squares=(spot,), map=creature.map, elevation=creature.elevation)
            scope = scope.but(aim=replace(aim, area=area, seen_from=centre))
        play.then(self.then, scope)


@chapter.step
class Stick(Step, frozen=True, kw_only=True, tag="saga_stick"):
    """Reflex, or the subject is held fast by this effect until it makes a DC 20 Strength check on its turn."""

    def idle(self, play: Play, creature: Creature) -> bool:
        return not {"dead", "rooted", "unhindered"}.isdisjoint(creature.conditions)

    def run(self, play: Play, scope: Scope) -> None:
        if not self.idle(play, play.subject(scope)):
            stuck = StartEffect(
                name=f"{scope.name} (stuck)",
                linked=True,
                conditions=("entangled", "rooted"),
                timing="turn_start",
                each_round=(InCombat(then=(Check(stat="str", dc=BREAK_FREE_DC, success=(End(),)),)),),
            )
            play.then([SavingThrow(save="ref", fail=(stuck,))], scope)


@chapter.step
class Crawl(Step, frozen=True, kw_only=True, tag="saga_crawl"):
    """Slow the subject to 5 ft, with an effect that is tagged `crawling` and ends with this one."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.subject(scope)
        if creature.stats["speed"] > CRAWL and "unhindered" not in creature.conditions:
            slowed = Modifier(stat="speed", value=CRAWL - creature.stats["speed"])
            name = f"{scope.name} (slowed)"
            play.then([StartEffect(name=name, linked=True, tags=("crawling",), modifiers=(slowed,))], scope)


@chapter.step
class Spikes(Step, frozen=True, kw_only=True, tag="saga_spikes"):
    """Piercing damage; whoever it hurts makes a Reflex save, or moves at half speed for a day."""

    amount: Amount

    def run(self, play: Play, scope: Scope) -> None:
        lamed = SavingThrow(save="ref", fail=(GiveCondition(condition="hobbled", duration=Duration(days=1)),))
        wound = Damage(amount=self.amount, type="piercing", then=(If(condition="hobbled", otherwise=(lamed,)),))
        play.then([wound], scope)


@chapter.step
class Enclose(Step, frozen=True, kw_only=True, tag="saga_enclose"):
    """Raise walls around the edge of this effect's area, for as long as it lasts."""

    per_creature: ClassVar[bool] = False

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(scope.effect or "")
        if effect is None or effect.cover is None:
            return
        edges: set[tuple[Point, Point]] = set()
        for corners in map(play.state.layout(effect.cover.map).corners, grid.squares(effect.cover)):
            # An edge that two cells share is inside, and drops out.
            edges ^= {(min(ends), max(ends)) for ends in pairwise([*corners, corners[0]])}
        for start, end in sorted(edges):
            wall = Wall(map=effect.cover.map, start=start, end=end, shared=not scope.secret, effect=scope.effect)
            play.put("walls", play.chance.new_id(), wall)


@chapter.step
class DispelAreas(Step, frozen=True, kw_only=True, tag="saga_dispel_areas"):
    """Check against each spell on the ground that this one's area touches, as `dispel` does for a creature."""

    per_creature: ClassVar[bool] = False

    most_bonus: Count = 10

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim
        if aim is None or aim.area is None or (cover := cover_of(play, aim.area, aim.seen_from)) is None:
            return
        squares = set(grid.squares(cover))
        for id in play.state.oldest_first(play.state.areas_near(cover.map, grid.bounds(cover))):
            effect = play.effects.get(id)
            if not (effect and effect.magic and effect.area and effect.cover) or effect.area.anchor or effect.antimagic:
                continue
            if squares.isdisjoint(grid.squares(effect.cover)):
                continue
            unseen = scope.but(secret=not (effect.sight and effect.sight.everyone))
            own = effect.caster == scope.caster
            if own or caster_level_check(play, unseen, self.most_bonus) >= 11 + effect.magic.caster_level:
                end_effect(play, id, "{source} is dispelled[ ({roll})].")
            else:
                play.tell("dispel_failed", "{spell} holds ({roll}).", audience="gm", spell=effect.name)
