"""Casting past the end of the pool: focusing, ravaging, and what they leave on the mage."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Area

from ...engine.chapter import Chapter, Option
from ...engine.creatures.modifiers import total
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.aiming import anchored
from ...engine.step import Aim, Routine, Scope
from ...engine.steps.bodily import Damage
from ...engine.steps.flow import Ask
from ...engine.steps.lasting import Fizzle
from ...engine.words import DAY
from ...games.d20.checks import d20
from ...games.d20.numbers import Numbers
from ...games.d20.terms import UNLIVING
from ...grid.checks import LONGEST_RADIUS
from .sheet import MANA, amend, sheet_of
from .steps.guards import tagged
from .tables import corruption

chapter = Chapter()
chapter.options["ravage_points"] = Option(True, bool, "Each ravaging adds a ravage point, and the points corrupt.")

FOCUS_DC = 15
TRAINED = 10
"""The Spellcraft at which a warden no longer ravages by accident."""
RAVAGING = "Ravaging"


@chapter.step
class Focus(Routine, frozen=True, kw_only=True, tag="saga_focus"):
    per_creature: ClassVar[bool] = True

    cost: int

    def run(self, play: Play, scope: Scope) -> None:
        id, dc = scope.subject or "", FOCUS_DC + self.cost
        numbers = Numbers(play, id)
        face, rolled = d20(play, numbers.total("spellcraft"), "focusing", numbers.creature)
        made = rolled >= dc
        say = "{creature} focuses[, and {outcome} the Spellcraft check ({roll}, DC {dc})]."
        play.tell("focused", say, id, private={"outcome": "makes" if made else "fails", "dc": dc})
        if face == 1 and _training(numbers) < TRAINED:
            now, slipped = play.state.clock.seconds, numbers.creature.memory.get("slipped")
            play.remember(id, slipped=now)
            again = slipped is not None and now - slipped < DAY
            play.then([Drain(cost=self.cost, near=again, by_accident=True), Corrupt()], scope)
        # The last spell goes off, even if its price then drops the mage.
        play.then_last([Tire(amount=self.cost // 2 if made else self.cost)], Scope(subject=id))


def _training(numbers: Numbers) -> int:
    """Skill and ability modifier, without passing bonuses and penalties."""
    return numbers.creature.skills.get("spellcraft", numbers.entered_modifier("int")) + total(numbers.shift("int"))


@chapter.step
class Tire(Routine, frozen=True, kw_only=True, tag="saga_tire"):
    per_creature: ClassVar[bool] = True

    amount: int

    def run(self, play: Play, scope: Scope) -> None:
        if self.amount and scope.subject:
            fatigue = sheet_of(play.subject(scope)).mental_fatigue + self.amount
            amend(play, scope.subject, mental_fatigue=fatigue)
            say = "{creature} takes {amount} mental fatigue, and has {total}."
            play.tell("mental_fatigue", say, scope.subject, audience="owner", amount=self.amount, total=fatigue)


@chapter.step
class Ravage(Routine, frozen=True, kw_only=True, tag="saga_ravage"):
    per_creature: ClassVar[bool] = True

    cost: int
    near: bool

    def run(self, play: Play, scope: Scope) -> None:
        if play.roll("1d20", "ravaging", by=play.subject(scope)) > 1:
            play.then([Drain(cost=self.cost, near=self.near), Corrupt()], scope)
            return
        play.tell("ravage_failed", "{creature}'s ravaging turns inward[ ({roll})].", scope.subject)
        play.then([Fizzle(), Corrupt()], scope)
        play.then([Damage(amount=self.cost)], Scope(subject=scope.subject, name=RAVAGING))


@chapter.step
class Drain(Routine, frozen=True, kw_only=True, tag="saga_drain"):
    """Tears the life from all around. The blighted circle shows on the map for a round."""

    per_creature: ClassVar[bool] = True

    cost: int
    near: bool
    """The whole cost from each within 10 ft, and not 1 from each within 10 ft per mana."""
    by_accident: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        id, mage = scope.subject or "", play.subject(scope)
        radius, amount = (10, self.cost) if self.near else (min(LONGEST_RADIUS, 10 * self.cost), 1)
        say = "{creature} ravages all life within {feet} ft[ {how}][ ({roll})]."
        play.tell("ravaged", say, id, feet=radius, how="by accident" if self.by_accident else None)
        scope = Scope(caster=id, name=RAVAGING, depth=scope.depth)
        if mage.at is None:
            text = f"{mage.name} is not on the map. Deal {amount} damage to each living creature within {radius} ft."
            play.then([Ask(text=text)], scope)
            return
        circle = Aim(area=anchored(play, Area(shape="burst", radius=radius, anchor=id)))
        blight = Workings(text="Grass blackens, and insects fall dead.")
        effect = start_effect(play, scope, RAVAGING, blight, circle, play.rules.game.round_seconds, quiet=True)
        for other in play.effects[effect].inside:
            if other == id or not _is_alive(play.creatures[other]):
                continue
            if tagged(play, other, "stops_ravaging"):
                play.tell("sheltered", "{creature} is sheltered from the ravaging.", other)
            else:
                play.then([Damage(amount=amount)], scope.but(subject=other))


def _is_alive(creature: Creature) -> bool:
    return creature.health != "dead" and creature.type not in UNLIVING and "summoned" not in creature.subtypes


@chapter.step
class Corrupt(Routine, frozen=True, kw_only=True, tag="saga_corrupt"):
    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        if not play.option("ravage_points"):
            return
        id, points = scope.subject or "", sheet_of(play.subject(scope)).ravage_points + 1
        amend(play, id, ravage_points=points)
        play.tell("ravage_point", "{creature}'s ravage points rise to {points}.", id, audience="owner", points=points)
        if (looks := corruption(points)) != corruption(points - 1):
            play.tell("corrupted", "Corruption leaves {creature} with {looks}.", id, looks=looks)


def recover(play: Play, id: str) -> None:
    """After a full night: all mana, and no mental fatigue."""
    creature = play.creatures[id]
    if pool := creature.pools.get(MANA):
        play.change(id, pools=creature.pools | {MANA: replace(pool, value=pool.max)})
        play.tell("pool", "{creature} has {value} mana.", id, audience="owner", pool=MANA, value=pool.max)
    if "mental_fatigue" in creature.sheet:
        amend(play, id, mental_fatigue=0)
    if "slipped" in creature.memory:
        play.remember(id, slipped=None)
