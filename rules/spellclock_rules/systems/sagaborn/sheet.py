"""A mage's sheet, and the numbers and conditions that follow from it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Count, Modifier, Plain, Shape

from ...engine.access.rights import own
from ...engine.play import Play
from ...games.d20.numbers import ability_modifier
from . import library
from .tables import base_mana, bonus_mana

NAME = "sagaborn"
MANA = "mana"
CLASSES = ("wylder", "luminar", "bard")
WASTED_AT = 21
"""The ravage points that cost a point of Constitution."""


class Sheet(Shape, frozen=True, kw_only=True):
    ability: Literal["int", "wis", "cha"] | None = None
    """The primary casting ability. Left out, Intelligence."""
    iron_armor: bool = False
    iron_in_hand: bool = False
    spell_sight: bool = False
    """Try Spell Sight on every new spell seen, unasked."""
    spell_memory: Count | None = None
    """The most spells that a wylder can know. Left out, any number."""
    mental_fatigue: Count = 0
    ravage_points: Count = 0
    con_lost: Count = 0
    """Constitution lost for good to ravaging."""


def sheet_of(creature: Creature) -> Sheet:
    return msgspec.convert(creature.sheet, Sheet)


def read_sheet(play: Play, creature: Creature) -> Plain:
    for name in creature.classes:
        if name.casefold() not in CLASSES and (near := get_close_matches(name.casefold(), CLASSES, 1, 0.8)):
            raise Refusal("invalid", f"classes: there is no class {name!r}. Did you mean {near[0]!r}?")
    before, sheet = play.unedited, read(creature.sheet, Sheet, "sheet")
    accepted = before.spells if before and caster_level(before) else ()
    for name in creature.spells if caster_level(creature) else ():
        if name not in accepted:
            library.find(play, name)
    if before and before.classes.keys() == creature.classes.keys() and (chosen := before.sheet.get("ability")):
        fixed = f"A casting ability changes only with the class, and {creature.name}'s is {chosen.capitalize()}."
        play.rule(chosen == (sheet.ability or "int"), fixed)
    return _stored(sheet)


def amend(play: Play, id: str, **fields: Any) -> None:
    play.change(id, sheet=_stored(replace(sheet_of(play.creatures[id]), **fields)))


def _stored(sheet: Sheet) -> Plain:
    lost = max(sheet.con_lost, (sheet.ravage_points - 30) // 10)
    stored: Plain = msgspec.to_builtins(replace(sheet, con_lost=lost))
    return stored


def level_in(creature: Creature, *classes: str) -> int:
    return sum(level for name, level in creature.classes.items() if name.casefold() in classes)


def caster_level(creature: Creature) -> int:
    return level_in(creature, *CLASSES)


def is_mage(play: Play, creature: Creature) -> bool:
    """At a shared table, another system may have a bard too."""
    return play.rules.system_of(creature).name == NAME and caster_level(creature) > 0


def own_mage(play: Play, id: str) -> Creature:
    creature = own(play, id)
    if not is_mage(play, creature):
        raise Refusal("invalid", f"{creature.name} is not a wylder, luminar or bard.")
    return creature


def primary_ability(creature: Creature) -> str:
    return sheet_of(creature).ability or "int"


def casting_modifier(creature: Creature) -> int:
    return ability_modifier(creature, primary_ability(creature))


def mana_left(creature: Creature) -> int:
    return creature.pools[MANA].value if MANA in creature.pools else 0


def pools(creature: Creature) -> dict[str, int]:
    level = caster_level(creature)
    if not level:
        return {}
    bard = level_in(creature, "bard")
    score = creature.abilities.get(primary_ability(creature), 10)
    return {MANA: base_mana("full", level - bard) + base_mana("bard", bard) + bonus_mana(score, level)}


def modifiers(play: Play, creature: Creature) -> Iterator[tuple[str, Modifier]]:
    if creature.sheet and play.option("ravage_points"):
        sheet = sheet_of(creature)
        if lost := sheet.con_lost + (sheet.ravage_points >= WASTED_AT):
            yield "corruption", Modifier(stat="con", value=-lost)


def vital_conditions(creature: Creature) -> tuple[str, ...]:
    fatigue = creature.sheet.get("mental_fatigue")
    if not fatigue:
        return ()
    return ("fatigued", "unconscious") if fatigue > creature.hp else ("fatigued",)
