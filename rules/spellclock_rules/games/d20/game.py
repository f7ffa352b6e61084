"""The d20 System as the engine sees it. A game built on it overrides the rules that differ."""

from collections.abc import Iterable

from spellclock_protocol.definitions import Profile
from spellclock_protocol.records import Creature, Magic
from spellclock_protocol.values import Size

from ...engine.chapter import Blow, Chapter
from ...engine.data import load
from ...engine.game import ConditionRule, DispelReach, Line
from ...engine.play import Play, hit_dice
from ...engine.spell import Spell
from ...engine.step import Scope
from ..classic.game import ClassicGame
from . import attacks, bodies, checks, concentration, hit_points, terms
from .checks import d20
from .numbers import STATS, Numbers, ability_modifier, modifier_of


def _chapter() -> Chapter:
    chapter = Chapter(hit_points.chapter, checks.chapter, attacks.chapter, concentration.chapter)
    chapter.know("ability", terms.ABILITIES)
    chapter.know("save", terms.SAVES)
    chapter.know("stat", STATS)
    chapter.know("bonus type", terms.BONUS_TYPES)
    chapter.know("creature type", terms.CREATURE_TYPES)
    chapter.know("damage type", [*terms.PHYSICAL, *terms.ENERGY, *terms.OTHER_DAMAGE])
    chapter.synonyms |= terms.SYNONYMS
    chapter.know("damage type", terms.SYNONYMS)
    chapter.know("immunity", ["critical", "nonlethal"])
    return chapter


class D20(ClassicGame):
    name = "d20 3.5"
    chapter = _chapter()
    skills = terms.SKILLS
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])
    dispels_on: DispelReach = "creatures"
    dispels_by_creature = True
    dispel_checks = staticmethod(checks.dispel_checks)

    def vital_conditions(self, play: Play, creature: Creature) -> Iterable[str]:
        return hit_points.vital_conditions(creature, self.dead_at(creature))

    def stats(self, play: Play, id: str, creature: Creature) -> dict[str, int]:
        return Numbers(play, id, creature).listed()

    def explain(self, play: Play, id: str, stat: str, against: frozenset[str]) -> list[Line]:
        return Numbers(play, id).lines(stat, against)

    def bonus_hp(self, creature: Creature) -> int:
        hardier = ability_modifier(creature, "con") - modifier_of(creature.abilities.get("con") or 10)
        return hardier * hit_dice(creature) + creature.stats.get("max_hp", 0)

    def roll_initiative(self, play: Play, creature: Creature) -> int:
        return d20(play, creature.stats["init"], "initiative", creature)[1]

    def hurt(self, play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
        hit_points.hurt(play, scope, creature, blow)

    def heal(self, play: Play, scope: Scope, id: str, amount: int) -> None:
        hit_points.heal(play, scope, id, amount)

    def rested(self, play: Play, id: str, seconds: int) -> None:
        hit_points.rested(play, id, seconds)

    def casting_checks(self, play: Play, caster: Creature, spell: Spell, distractions: Iterable[str]) -> list[object]:
        return concentration.casting_checks(play, caster, spell, distractions)

    def rescaled(self, own: Profile, size: Size, abilities: dict[str, int]) -> Profile:
        return bodies.rescaled(own, size, abilities)

    def dead_at(self, creature: Creature) -> int:
        return -10

    def massive_damage_at(self, creature: Creature) -> int:
        return 50

    def has_vitals(self, creature: Creature) -> bool:
        return creature.type not in terms.WITHOUT_VITALS

    def stabilises(self, play: Play, creature: Creature) -> bool:
        return play.roll("1d100", "stabilising", by=creature) <= 10

    def concentration_bonus(self, numbers: Numbers, magic: Magic | None) -> int:
        return numbers.total("concentration")

    def concentration_dc(self, cause: str, level: int) -> int:
        return concentration.DISTRACTIONS[cause](level)
