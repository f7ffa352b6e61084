"""Pathfinder as the engine sees it: d20, with the rules that differ."""

from spellclock_protocol.records import Creature

from ...engine.chapter import Chapter, Option
from ...engine.data import load
from ...engine.game import ConditionRule, Line
from ...engine.play import Play
from ..d20.game import D20
from ..d20.numbers import Numbers
from . import concentration, dispelling, hit_points, maneuvers, terms


def _chapter() -> Chapter:
    chapter = Chapter(D20.chapter, hit_points.chapter, maneuvers.chapter)
    massive = "Half of a creature's hit points at once, and at least 50, calls for a DC 15 Fortitude save, or death."
    chapter.options["massive_damage"] = Option(False, bool, massive)
    chapter.words["distraction"].remove("grappling")
    chapter.know("stat", [*maneuvers.MANEUVER_STATS, "concentration"])
    chapter.tag_rule(terms.natures)
    return chapter


def _conditions() -> dict[str, ConditionRule]:
    kept = {name: rule for name, rule in D20.conditions.items() if name not in ("grappling", "turned")}
    return kept | load(__package__, "conditions.toml", dict[str, ConditionRule])


class Pathfinder(D20):
    name = "Pathfinder 1e"
    chapter = _chapter()
    conditions = _conditions()
    skills = terms.SKILLS
    dispels_on = "all"
    spells_per_dispel = 1
    dispel_checks = staticmethod(dispelling.dispel_checks)
    hurt = staticmethod(hit_points.hurt)
    casting_checks = staticmethod(concentration.casting_checks)
    dead_at = staticmethod(hit_points.dead_at)
    stabilises = staticmethod(hit_points.stabilises)
    concentration_bonus = staticmethod(concentration.bonus)
    concentration_dc = staticmethod(concentration.dc)

    def explain(self, play: Play, id: str, stat: str, against: frozenset[str]) -> list[Line]:
        if stat in maneuvers.MANEUVER_STATS:
            return maneuvers.maneuver_lines(Numbers(play, id), stat, against)
        if stat == "concentration":
            return Numbers(play, id).modifiers((stat,), against)
        return super().explain(play, id, stat, against)

    def massive_damage_at(self, creature: Creature) -> int:
        return max(50, creature.max_hp // 2)

    def has_vitals(self, creature: Creature) -> bool:
        return creature.type not in ("elemental", "object", "ooze") and "incorporeal" not in creature.subtypes
