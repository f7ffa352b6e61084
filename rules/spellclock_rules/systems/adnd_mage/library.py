"""The spells that a mage may name: shipped, from a pack, or researched."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Name, Shape, Text

from ...engine import words
from ...engine.spell import Written
from ...engine.spell_list import SpellList
from ...games.adnd.casting import CASTING_TIME
from .tables import School

SpellLevel = Annotated[int, Meta(ge=1, le=9)]

_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


class Invention(Shape, frozen=True, kw_only=True):
    """A new spell, in its author's words. The GM says what comes of each casting."""

    name: Name
    level: SpellLevel = 1
    school: School = "alteration"
    casting_time: Annotated[int, Meta(ge=1, le=9)] | None = None
    """Left out, its level."""
    text: Text = ""

    def written(self) -> Written:
        return Written(
            name=self.name,
            text=self.text,
            level=self.level,
            tags=(self.school,),
            range="unlimited",
            targets=100,
            steps=({"do": "prompt", "text": f"{self.text[:1900]} What comes of it?".strip()},),
            details={CASTING_TIME: self.casting_time or self.level, "unaimed": True, "rare": True},
        )


class Library(SpellList[Written]):
    def inventions(self, creature: Creature) -> list[Written]:
        return [Invention(**entry).written() for entry in creature.sheet.get("inventions", ())]


SPELLS = Library(__package__, lambda written: written)


def level_of(spell: Written) -> int:
    """A pack's spell may be written for a game with cantrips."""
    return max(1, min(9, spell.level))


def casting_time(spell: Written) -> int:
    """What it adds to initiative. Most spells add their level."""
    counts = spell.details.get(CASTING_TIME)
    return counts if isinstance(counts, int) else level_of(spell)


def works_on_self(spell: Written) -> bool:
    """Can a potion or a contingency hold it?"""
    usual = spell.range in ("personal", "touch") and spell.area is None and spell.waits is None
    return bool(spell.details.get("on_self", usual))


def ordinal(level: int) -> str:
    return _ORDINALS.get(level, f"{level}th")


def notation(spell: Written) -> str:
    time = spell.time
    takes = words.count(time.rounds, "round") if time and isinstance(time.rounds, int) else casting_time(spell)
    school = f" {spell.tags[0]}" if spell.tags else ""
    return f"{ordinal(level_of(spell))}-level{school}; {', '.join(spell.components)}; casting time {takes}"
