"""SagaBorn as the engine sees it."""

from collections.abc import Iterable
from typing import Literal

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier, Plain

from ...engine.chapter import Chapter, Option
from ...engine.data import load
from ...engine.forms import Form
from ...engine.game import ConditionRule
from ...engine.play import Play
from ...engine.spell import Design, Spell
from ...engine.spellbook import Written
from ...engine.system import System
from ...games.d20 import GAME
from . import compiling, forms, iron, learning, library, overdrawing, pricing, sheet
from .steps import actions, afflictions, charges, ground, guards, illusions, reaching, summoning


def _chapter() -> Chapter:
    parts = (iron, learning, overdrawing, actions, afflictions, charges, ground, guards, illusions, reaching, summoning)
    chapter = Chapter(*(part.chapter for part in parts))
    chapter.keeps_ids("creatures", "saga_dull.owner", "saga_use.on")
    chapter.options["extra_die_mana"] = Option(1, Literal[1, 2], "The mana that each extra die costs: 1 or 2.")
    return chapter


class SagaBorn(System):
    name = sheet.NAME
    spell_details = library.Details
    designs_pack_spells = True
    title = "SagaBorn"
    game = GAME
    chapter = _chapter()
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])

    def field_types(self) -> Plain:
        return {"sheet": sheet.Sheet, "spell": pricing.Parts, "options": pricing.Choices}

    def read_sheet(self, play: Play, creature: Creature) -> Plain:
        return sheet.read_sheet(play, creature)

    def pools(self, play: Play, creature: Creature) -> dict[str, int]:
        return sheet.pools(creature)

    def modifiers(self, play: Play, creature: Creature) -> Iterable[tuple[str, Modifier]]:
        return sheet.modifiers(play, creature)

    def vital_conditions(self, play: Play, creature: Creature) -> Iterable[str]:
        return sheet.vital_conditions(creature)

    def rested(self, play: Play, id: str, seconds: int) -> None:
        if seconds >= self.night_seconds:
            overdrawing.recover(play, id)

    def prepare(self, play: Play, caster: Creature, cast: SpellCast) -> Spell:
        return compiling.prepare(play, caster, cast, pricing.read_order(play, cast.spell, cast.options))

    def prepare_homebrew(self, play: Play, caster: Creature, cast: SpellCast, written: Written) -> Spell:
        return compiling.prepare(play, caster, cast, pricing.read_order(play, cast.spell, cast.options, written))

    def design(self, play: Play, caster: Creature | None, spell: str | Plain, options: Plain) -> Design:
        return pricing.design(play, caster, pricing.read_order(play, spell, options))

    def choices(self, play: Play, caster: Creature | None, spell: Plain) -> Form:
        return forms.spell_form(play, caster, spell)

    def sheet_form(self, play: Play, creature: Creature | None) -> Form:
        return forms.sheet_form(play, creature)

    def known_spells(self, play: Play, caster: Creature) -> list[str]:
        return library.known(play, caster) if sheet.caster_level(caster) else []

    def library(self) -> list[Plain]:
        return [pricing.entry(spell) for spell in library.shipped().values()]

    def demo(self) -> list[Plain]:
        return load(__package__, "demo.toml", dict[str, list[Plain]])["command"]
