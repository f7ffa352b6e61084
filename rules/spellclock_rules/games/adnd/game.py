"""2nd edition as the engine sees it."""

from collections.abc import Iterable

from spellclock_protocol.records import Creature, Place

from ...engine.chapter import Blow, Chapter
from ...engine.data import load
from ...engine.game import ConditionRule, Line
from ...engine.play import Play
from ...engine.spell import Spell
from ...engine.step import Scope
from ..classic.game import ClassicGame
from . import attacks, casting, checks, hit_points, initiative, terms
from .numbers import STATS, Figures

_CHAPTER = Chapter(hit_points.chapter, checks.chapter, attacks.chapter, casting.chapter)
for _kind, _words in {
    "ability": terms.ABILITIES,
    "save": tuple(terms.SAVES),
    "stat": STATS,
    "bonus type": terms.BONUS_TYPES,
    "creature type": terms.CREATURE_TYPES,
    "damage type": terms.DAMAGE_TYPES,
}.items():
    _CHAPTER.know(_kind, _words)


class SecondEdition(ClassicGame):
    name = "AD&D 2e"
    chapter = _CHAPTER
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])
    round_seconds = 60
    lowest_acts_first = True
    rolls_initiative_each_round = True
    effects_end_at_top = True
    mental_save = "spell"
    dispel_checks = staticmethod(checks.dispel_checks)

    def vital_conditions(self, play: Play, creature: Creature) -> Iterable[str]:
        return hit_points.vital_conditions(play, creature)

    def stats(self, play: Play, id: str, creature: Creature) -> dict[str, int]:
        return Figures(play, id, creature).listed()

    def explain(self, play: Play, id: str, stat: str, against: frozenset[str]) -> list[Line]:
        return Figures(play, id).lines(stat, against)

    def bonus_hp(self, creature: Creature) -> int:
        return creature.stats.get("max_hp", 0)

    def roll_initiative(self, play: Play, creature: Creature) -> int:
        return initiative.roll_initiative(play, creature)

    def hurt(self, play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
        hit_points.hurt(play, scope, creature, blow)

    def heal(self, play: Play, scope: Scope, id: str, amount: int) -> None:
        hit_points.heal(play, scope, id, amount)

    def rested(self, play: Play, id: str, seconds: int) -> None:
        hit_points.rested(play, id, seconds)

    def completes_at(self, play: Play, id: str, spell: Spell) -> Place | None:
        return casting.completes_at(play, id, spell)

    def casting_checks(self, play: Play, caster: Creature, spell: Spell, distractions: Iterable[str]) -> list[object]:
        return casting.casting_checks(play, caster, spell)
