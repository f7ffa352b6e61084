"""Waystone: house rules on Pathfinder, in which spells are paid for in nonlethal damage, or by ravaging the land."""

from collections.abc import Iterable, Mapping

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain

from ...engine.chapter import Chapter
from ...engine.data import load
from ...engine.forms import Form
from ...engine.play import Play
from ...engine.spell import Design, Spell
from ...engine.spellbook import Written
from ...engine.system import System
from ...engine.transfer.hooks import TransferRules
from . import casting, land, preparing, queries, ravaging, spell_rules, toll, travel
from .library import Details, entry_of
from .mage import Sheet, class_bonuses
from .recipes import Options, Recipe
from .sheet import named_spells, read_sheet
from .sheet_form import sheet_form

_PARTS = (toll, ravaging, land, preparing, travel, spell_rules)


class Waystone(System):
    name = "waystone"
    spell_details = Details
    designs_pack_spells = True
    title = "Waystone"
    game = toll.WaystonePathfinder()
    chapter = Chapter(*(part.chapter for part in _PARTS))
    transfer = TransferRules({"prepared": bool})

    def field_types(self) -> Plain:
        return {"sheet": Sheet, "spell": Recipe, "options": Options}

    def read_sheet(self, play: Play, creature: Creature) -> Plain:
        return read_sheet(play, creature)

    def pools(self, play: Play, creature: Creature) -> dict[str, int]:
        return {}

    def prepare(self, play: Play, caster: Creature, cast: SpellCast) -> Spell:
        return casting.prepare(play, caster, cast)

    def prepare_homebrew(self, play: Play, caster: Creature, cast: SpellCast, written: Written) -> Spell:
        return casting.prepare(play, caster, cast, entry_of(written))

    def design(self, play: Play, caster: Creature | None, spell: str | Plain, options: Plain) -> Design:
        return queries.design(play, caster, spell, options)

    def choices(self, play: Play, caster: Creature | None, spell: Plain) -> Form:
        return queries.choices(play, caster, spell)

    def sheet_form(self, play: Play, creature: Creature | None) -> Form:
        return sheet_form(play, creature)

    def known_spells(self, play: Play, caster: Creature) -> list[str]:
        return queries.castable(play, caster)

    def held_spells(self, creature: Creature) -> Iterable[str]:
        return named_spells(creature)

    def library(self) -> list[Plain]:
        return queries.listing()

    def demo(self) -> list[Plain]:
        return load(__package__, "demo.toml", dict[str, list[Plain]])["command"]

    def rested(self, play: Play, id: str, seconds: int) -> None:
        if seconds >= self.night_seconds:
            preparing.rested(play, id)

    def class_bonuses(self, creature: Creature) -> Mapping[str, int]:
        return class_bonuses(creature)

    def vital_conditions(self, play: Play, creature: Creature) -> Iterable[str]:
        return toll.fatigue(creature)


SYSTEM = Waystone()
