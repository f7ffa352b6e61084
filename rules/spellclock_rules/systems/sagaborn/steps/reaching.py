"""Steps that choose whom a spell reaches, or measure them."""

from typing import ClassVar

from spellclock_protocol.values import Amount, Count, Feet, Steps, Words
from spellclock_rules import grid
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play, hit_dice
from spellclock_rules.engine.ruleset import any_tag
from spellclock_rules.engine.space.bodies import SIZES, feet_between, reach_of, space_of
from spellclock_rules.engine.step import Scope, Step
from spellclock_rules.engine.steps.flow import If
from spellclock_rules.games.d20.numbers import ability_modifier
from spellclock_rules.games.d20.terms import UNLIVING
from spellclock_rules.grid.checks import LONGEST_RADIUS

chapter = Chapter()


@chapter.step
class WeakestFirst(Step, frozen=True, kw_only=True, tag="saga_weakest_first"):
    """Run steps on the conscious, living targets with the fewest Hit Dice, as far as a budget goes."""

    per_creature: ClassVar[bool] = False

    budget: Amount
    by_head: bool = False
    """The budget counts creatures, not Hit Dice."""
    most_hit_dice: Count | None = None
    """Of any one creature."""
    tags: Words = ()
    """It takes only creatures with one of these."""
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        budget = play.roll(self.budget, scope.name or "Hit Dice", scope, play.caster(scope))
        if play.cup.untold:
            play.tell("roll", "[{source} rolls|The roll is] {roll}.", scope.caster, scope, audience="owner")
        ids = [id for id in (scope.aim.targets if scope.aim else ()) if id != scope.caster and self._takes(play, id)]
        for id in sorted(ids, key=lambda id: hit_dice(play.creatures[id])):
            budget -= 1 if self.by_head else hit_dice(play.creatures[id])
            if budget < 0:
                return
            play.then(self.then, scope.but(subject=id))

    def _takes(self, play: Play, id: str) -> bool:
        creature = play.creatures.get(id)
        if creature is None or creature.type in UNLIVING or play.rules.forbidding(creature, "turn"):
            return False
        weak = self.most_hit_dice is None or hit_dice(creature) <= self.most_hit_dice
        return weak and (not self.tags or any_tag(self.tags, play.rules.tags_of(creature)))


@chapter.step
class Measure(Step, frozen=True, kw_only=True, tag="saga_measure"):
    """Let formulas name the subject's numbers.

    They are `speed`, `strength`, `dexterity`, `constitution`, `grapple` and `marksmanship` (its ranged bonus); `gap`,
    the feet from its reach to the caster; and `heads`, the number of the spell's targets.
    """

    then: Steps

    def binds(self) -> tuple[str, ...]:
        return ("speed", "strength", "dexterity", "constitution", "grapple", "marksmanship", "gap", "heads")

    def run(self, play: Play, scope: Scope) -> None:
        creature, caster = play.subject(scope), play.caster(scope)
        feet = feet_between(creature, caster) if caster else None
        bulk = 4 * (SIZES.index(creature.size) - SIZES.index("medium"))
        measured = scope.knowing(
            speed=creature.stats["speed"],
            strength=creature.stats.get("str", 10),
            dexterity=creature.stats.get("dex", 10),
            constitution=creature.stats.get("con", 10),
            grapple=(creature.base_attack or 0) + ability_modifier(creature, "str") + bulk,
            marksmanship=creature.stats["ranged"],
            heads=len(scope.aim.targets) if scope.aim else 1,
            gap=max(0, (feet or 0) - reach_of(creature)),
        )
        play.then(self.then, measured)


@chapter.step
class Nearby(Step, frozen=True, kw_only=True, tag="saga_nearby"):
    """Run steps on each creature outside this effect's area, further than `beyond` and no further than `within`."""

    per_creature: ClassVar[bool] = False
    restless: ClassVar[bool] = True

    beyond: Feet = 0
    within: Feet
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(scope.effect or "")
        if effect is None or (cover := effect.cover) is None:
            return
        (left, top, right, bottom), margin = grid.bounds(cover), min(LONGEST_RADIUS, self.within) // 5
        walls, layout = play.state.barriers[cover.map], play.state.layout(cover.map)
        sources = [layout.cell(square, cover.bottom, cover.top - cover.bottom) for square in grid.squares(cover)]
        box = (left - margin, top - margin, right + margin, bottom + margin)
        for id in sorted(play.state.creatures_near(cover.map, box)):
            space = space_of(play.creatures[id])
            near = space and self.beyond < grid.distance_to_cover(cover, space) <= self.within
            if space and near and any(grid.in_effect(walls, source, space) for source in sources):
                play.then(self.then, scope.but(subject=id, effect=None))


@chapter.step
class Bearer(Step, frozen=True, kw_only=True, tag="saga_bearer"):
    """Run steps on the creature that this area moves with, unless it is the caster or an ally."""

    per_creature: ClassVar[bool] = False

    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        if scope.aim and scope.aim.area and scope.aim.area.anchor:
            play.then([If(side="enemy", then=self.then)], scope.but(subject=scope.aim.area.anchor))


@chapter.step
class Bystanders(Step, frozen=True, kw_only=True, tag="saga_bystanders"):
    """In a trigger: run steps on all in the area but the one who set it off."""

    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        if scope.subject != scope.other:
            play.then(self.then, scope)
