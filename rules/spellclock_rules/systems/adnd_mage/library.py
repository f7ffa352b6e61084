"""The spells that a mage may name: shipped, from a pack, or researched."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Name, Plain, Shape, Text

from ...engine import words
from ...engine.data import load
from ...engine.pack_spells import homebrew, pack_spell, readable
from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.spellbook import Written
from ...games.adnd.casting import CASTING_TIME
from .tables import School

SpellLevel = Annotated[int, Meta(ge=1, le=9)]

_FILES = ("level_1.toml", "levels_2_3.toml", "levels_4_9.toml")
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


@cache
def shipped() -> dict[str, Written]:
    """By the spelling of their names."""
    files = (load(__package__, f"spells/{file}", dict[str, list[Written]]) for file in _FILES)
    return {spelling(spell.name): spell for file in files for spell in file["spells"]}


def look_up(play: Play, creature: Creature | None, name: str) -> Written | None:
    if found := pack_spell(play, creature, name) or shipped().get(spelling(name)):
        return found
    return next((own for own in _inventions(creature) if spelling(own.name) == spelling(name)), None)


def stored_spell(play: Play, creature: Creature, name: str) -> Written | None:
    """For a name in a step. It was checked when it was sent, and the step may run on another seat's command."""
    return homebrew(play, name) or look_up(play, creature, name)


def find_spell(play: Play, creature: Creature | None, name: str) -> Written:
    if found := look_up(play, creature, name):
        return found
    raise unknown("spell", name, [spell.name for spell in all_spells(play, creature)])


def all_spells(play: Play, creature: Creature | None) -> list[Written]:
    """All that this seat may read."""
    return [*(shipped() | readable(play)).values(), *_inventions(creature)]


def _inventions(creature: Creature | None) -> list[Written]:
    return [Invention(**entry).written() for entry in creature.sheet.get("inventions", ())] if creature else []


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


def listing(spell: Written) -> Plain:
    return {"name": spell.name, "cost": level_of(spell), "notation": notation(spell), "description": spell.text}
