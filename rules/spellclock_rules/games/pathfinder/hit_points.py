"""Dying, nonlethal damage, fast healing and bodiless creatures."""

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Amount

from ...engine.chapter import Blow, Chapter
from ...engine.play import Play
from ...engine.step import Scope, Step
from ...engine.steps.bodily import Heal
from ..d20 import hit_points
from ..d20.checks import d20
from ..d20.numbers import ability_modifier
from ..d20.terms import UNLIVING

chapter = Chapter()

STABILISING_DC = 10
_REACHES_THE_BODILESS = frozenset({"force", "positive", "negative", "ghost_touch", "ectoplasmic"})


def dead_at(creature: Creature) -> int:
    return -10 if creature.abilities.get("con") == 0 else -creature.stats.get("con", 10)


def stabilises(play: Play, creature: Creature) -> bool:
    face, rolled = d20(play, ability_modifier(creature, "con") + creature.hp, "stabilising", creature)
    return face == 20 or rolled >= STABILISING_DC


def feels_nonlethal(creature: Creature) -> bool:
    return creature.type not in UNLIVING and "nonlethal" not in creature.immunities


def room_for_nonlethal(creature: Creature) -> int:
    """Nonlethal damage beyond a creature's maximum hit points is lethal."""
    return max(0, creature.max_hp - creature.nonlethal)


def hurt(play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
    hit_points.hurt(play, scope, creature, blow)
    beaten = play.subject(scope)
    excess = beaten.nonlethal - creature.nonlethal - room_for_nonlethal(creature)
    if excess > 0 and scope.subject:
        beaten = play.change(scope.subject, nonlethal=beaten.nonlethal - excess)
        hit_points.hurt(play, scope, beaten, Blow(excess, notes=("nonlethal damage beyond its hit points",)))


@chapter.dealt_damage_rule
def pass_through(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    """An incorporeal creature takes half from magic, and nothing from other attacks."""
    if "incorporeal" not in creature.conditions and "incorporeal" not in creature.subtypes:
        return blow
    tags = blow.tags.union(scope.magic.tags) if scope.magic else blow.tags
    if tags & _REACHES_THE_BODILESS or "by:incorporeal" in tags or blow.type is None:
        return blow
    return blow.changed_to(blow.amount // 2 if scope.magic or "magic" in tags else 0, "incorporeal")


@chapter.step
class FastHealing(Step, frozen=True, kw_only=True, tag="fast_healing"):
    """Heal this much lethal damage and as much nonlethal, as fast healing and regeneration do each round."""

    amount: Amount

    def idle(self, play: Play, creature: Creature) -> bool:
        return Heal(amount=self.amount).idle(play, creature)

    def run(self, play: Play, scope: Scope) -> None:
        hit_points.heal(play, scope, scope.subject or "", play.roll(self.amount, "fast healing", scope))
