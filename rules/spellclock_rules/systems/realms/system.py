"""Realms of Beyond as the engine sees it."""

from collections.abc import Iterable

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier, Plain

from ...engine.chapter import Chapter
from ...engine.creatures.conditions import lift
from ...engine.data import load
from ...engine.forms import Form
from ...engine.game import ConditionRule
from ...engine.play import Play
from ...engine.spell import Design, Spell
from ...engine.spellbook import Written
from ...engine.system import System
from ...games.d20 import GAME
from . import (
    affect,
    armaments,
    astral,
    casting,
    check,
    components,
    defences,
    delivery,
    designing,
    fields,
    forms,
    fortune,
    healing,
    landing,
    pace,
    riders,
    sheet,
    spirits,
    strain,
    travel,
)
from .recipe import Recipe
from .tables import ALIGNED_ENERGY, ASPECTS, UNCOMMON_ENERGY
from .transfer import TRANSFER

_CASTING = (strain, components, pace, check, casting, designing)
_SPELLS = (delivery, landing, fields, affect, armaments, defences, fortune, healing, riders, spirits, travel, astral)

_GROUNDED = [("grounded metal", Modifier(stat=stat, value=-2, against=("electricity",))) for stat in ("ac", "saves")]


def _chapter() -> Chapter:
    chapter = _CHAPTER
    chapter.know("damage type", (*UNCOMMON_ENERGY, *ALIGNED_ENERGY, "rust"))
    chapter.know("stat", ("dampening", *defences.STATS, *(aspect for pair in ASPECTS.values() for aspect in pair)))
    return chapter


_CHAPTER = Chapter(*(module.chapter for module in (*_CASTING, *_SPELLS)))
_CHAPTER.keeps_ids("creatures", "chain", "aims.only", "realms_leap.struck", "realms_fill.centre")


class Realms(System):
    name = "realms"
    title = "Realms of Beyond"
    game = GAME
    chapter = _chapter()
    conditions = load(__package__, "data/conditions.toml", dict[str, ConditionRule])
    skills = {"perception": "wis"}
    rising_pools = frozenset({strain.POOL})
    transfer = TRANSFER

    def field_types(self) -> Plain:
        return {"sheet": sheet.Sheet, "spell": Recipe, "options": casting.Options}

    def read_sheet(self, play: Play, creature: Creature) -> Plain:
        return sheet.read_sheet(play, creature)

    def pools(self, play: Play, creature: Creature) -> dict[str, int]:
        threshold = sheet.threshold_of(creature)
        return {strain.POOL: threshold} if threshold else {}

    def modifiers(self, play: Play, creature: Creature) -> Iterable[tuple[str, Modifier]]:
        if "ranks" in creature.sheet and "spellcraft" not in creature.skills:
            yield "ranks", Modifier(stat="spellcraft", value=creature.sheet["ranks"])
        if not creature.elevation and ("metal" in creature.subtypes or "metal_armor" in creature.subtypes):
            yield from _GROUNDED

    def vital_conditions(self, play: Play, creature: Creature) -> Iterable[str]:
        band = strain.band_of(creature)
        return band.conditions if band else ()

    def prepare(self, play: Play, caster: Creature, cast: SpellCast) -> Spell:
        return casting.prepare(play, cast)

    def prepare_homebrew(self, play: Play, caster: Creature, cast: SpellCast, written: Written) -> Spell:
        return casting.prepare_homebrew(play, cast, written)

    def design(self, play: Play, caster: Creature | None, spell: str | Plain, options: Plain) -> Design:
        return designing.design(play, caster, spell, options)

    def choices(self, play: Play, caster: Creature | None, spell: Plain) -> Form:
        return forms.design_form(play, sheet.caster_of(play, caster), spell)

    def sheet_form(self, play: Play, creature: Creature | None) -> Form:
        return forms.sheet_form()

    def known_spells(self, play: Play, caster: Creature) -> list[str]:
        return list(dict.fromkeys([*caster.sheet.get("designs", ()), *caster.spells]))

    def designed_spells(self, creature: Creature) -> Iterable[str]:
        return list(creature.sheet.get("designs", ()))

    def library(self) -> list[Plain]:
        return designing.library()

    def demo(self) -> list[Plain]:
        return load(__package__, "data/demo.toml", dict[str, list[Plain]])["commands"]

    def rested(self, play: Play, id: str, seconds: int) -> None:
        """Strain drains on the clock, resting or not."""
        if seconds >= self.night_seconds:
            lift(play, id, pace.OVERLOADED)
