"""A mage's sheet, the numbers that follow from it, and the iron in its hand."""

from typing import Any, Literal

import msgspec

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Count, Id, Plain, Shape
from spellclock_rules.engine.access.rights import check_able, check_turn, own, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.list_system import level_in
from spellclock_rules.engine.play import Play

from .library import TABLES

chapter = Chapter()

NAME = "sagaborn"
MANA = "mana"
CLASSES = ("wylder", "luminar", "bard")
TOP_LEVEL = 8
WASTED_AT = 21  # The ravage points that cost a point of Constitution.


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


def stored(sheet: Plain) -> Plain:
    """With a point of Constitution lost for every ten ravage points after 30, and without defaults."""
    lost = max(sheet.get("con_lost", 0), (sheet.get("ravage_points", 0) - 30) // 10)
    return dict(msgspec.to_builtins(Sheet(**sheet | {"con_lost": lost})))


def amend(play: Play, id: str, **fields: Any) -> None:
    play.change(id, sheet=stored(play.creatures[id].sheet | fields))


def is_mage(play: Play, creature: Creature) -> bool:
    """At a shared table, another system may have a bard too."""
    return play.rules.system_of(creature).name == NAME and level_in(creature, CLASSES) > 0


def own_mage(play: Play, id: str) -> Creature:
    if not is_mage(play, creature := own(play, id)):
        raise Refusal("invalid", f"{creature.name} is not a wylder, luminar or bard.")
    return creature


def mana_left(creature: Creature) -> int:
    return creature.pools[MANA].value if MANA in creature.pools else 0


def most_mana(creature: Creature) -> int:
    level, bard = level_in(creature, CLASSES), level_in(creature, ("bard",))
    columns = {"full": level - bard, "bard": bard}
    base = sum(TABLES.base_mana[column][min(levels, TOP_LEVEL) - 1] for column, levels in columns.items() if levels)
    score = creature.abilities.get(creature.sheet.get("ability", "int"), 10)
    rows = [row for least, row in TABLES.bonus_mana.items() if least <= score]
    return base + (rows[-1][(min(level, TOP_LEVEL) - 1) // 2] if rows else 0)


def corruption(points: int) -> str | None:
    return next((looks for least, looks in reversed(TABLES.corruption.items()) if least <= points), None)


class HoldIron(Command, frozen=True, kw_only=True, tag="sagaborn.iron"):
    """A mage draws or stows an iron or steel weapon, as a move action. With one in hand, it cannot cast."""

    creature: Id
    in_hand: bool


@chapter.command(HoldIron, deed=True)
def hold_iron(play: Play, command: HoldIron) -> None:
    id, mage = command.creature, own_mage(play, command.creature)
    check_turn(play, id)
    check_able(play, mage, "turn")
    spend(play, id, "move")
    amend(play, id, iron_in_hand=command.in_hand)
    play.tell("iron", "{creature} takes up iron." if command.in_hand else "{creature} stows all iron.", id)
