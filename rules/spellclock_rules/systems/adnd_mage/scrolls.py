"""Both kinds of scroll: those that any mage writes for their own use, and those penned from 9th level."""

from typing import Literal

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import SpellName

from ...engine.chapter import Chapter, Result
from ...engine.play import Play
from ...engine.step import Scope
from ...engine.steps.flow import Ask
from ...engine.words import DAY
from ...games.adnd.casting import spell_fails
from ...games.adnd.checks import ability_check
from .books import roll_pages
from .crafting import MAKER_LEVEL, Finish, Recipe, read_recipe
from .downtime import Errand, Outcome, idle_mage, needs_leave, undertake
from .items import check_pack, stow
from .library import SPELLS, SpellLevel, level_of
from .sheet import Item, Paper, has_memorised, is_proficient, sheet_of
from .tables import TABLES, mage_level

chapter = Chapter()

PENNING_DAYS = 6
PENNING_CHANCE = 80
HAND_PICKED_QUILL = 5

Skill = Literal["Reading/Writing", "Artistic Ability"]
_CHECKS = {"Reading/Writing": ("int", 1), "Artistic Ability": ("wis", 0)}
_CRITICAL_SUCCESS = 1


class Scribe(Errand, frozen=True, kw_only=True, tag="mage.scribe"):
    """Write a single-use scroll of a memorised spell, in a day. Only its author can read it."""

    spell: SpellName
    paper: Paper = "parchment"
    """Changes the spell's speed factor."""
    skill: Skill = "Reading/Writing"


class Pen(Recipe, frozen=True, kw_only=True, tag="mage.pen"):
    """From 9th level, pen a protection scroll or a spell's, in six days. The roll for success is secret."""

    level: SpellLevel | None = None
    """The spell level that a scroll without a `spell` counts as."""
    paper: Literal["paper", "parchment", "papyrus"] = "parchment"
    hand_picked_quill: bool = False


@chapter.command(Scribe, players=True)
def scribe(play: Play, scribe: Scribe) -> Result:
    mage = idle_mage(play, scribe)
    spell = SPELLS.find(play, scribe.spell, mage)
    check_pack(mage)
    written = any(spell.name in book.spells for book in sheet_of(mage).books.values())
    play.rule(has_memorised(mage, spell), f"{mage.name} must have {spell.name} memorised to scribe it.")
    play.rule(written, f"A single-use scroll is made from a spellbook, and {spell.name} is in none of {mage.name}'s.")
    play.rule(is_proficient(mage, scribe.skill), f"Scribing takes {scribe.skill}, which {mage.name} lacks.")
    if scribe.skill != "Reading/Writing" and needs_leave(play, scribe, f"scribe a scroll with {scribe.skill}."):
        return None
    outcome = Scribed(spell=spell.name, paper=scribe.paper, skill=scribe.skill)
    return undertake(play, scribe.creature, f"Scribing {spell.name}", DAY, outcome)


@chapter.step
class Scribed(Outcome, frozen=True, kw_only=True, tag="mage_scribed"):
    spell: str
    paper: Paper
    skill: Skill

    def finish(self, play: Play, scope: Scope, id: str, mage: Creature) -> None:
        spell = SPELLS.stored(play, self.spell, mage)
        face, margin = ability_check(play, id, *_CHECKS[self.skill], self.skill)
        if spell is None or margin < 0 or spell_fails(play, id, verbal=False):
            play.tell("scroll_ruined", "{creature} ruins the pen, paper and components.", id, audience="owner")
            play.then([Ask(text="The scroll failed. Is there a Wild Magic surge?")], scope)
            return
        saved = 4 if face == _CRITICAL_SUCCESS else 2 if margin >= 10 else 1 if margin >= 5 else 0
        sheets = max(1, roll_pages(play, spell, mage) - saved)
        name = f"Single-use {spell.name}"[:100]
        level = max(1, mage_level(mage))
        item = Item(name=name, kind="single_use", spell=spell.name, level=level, paper=self.paper, author=mage.key)
        stow(play, id, play.chance.new_id(), item)
        say = "{creature} finishes {item} (sheets of {paper}: {sheets})."
        play.tell("item_made", say, id, audience="owner", item=name, sheets=sheets, paper=self.paper)


@chapter.command(Pen, players=True)
def pen(play: Play, pen: Pen) -> Result:
    mage = idle_mage(play, pen, MAKER_LEVEL)
    item, spell = read_recipe(play, mage, pen, "scroll")
    level = level_of(spell) if spell else pen.level
    if level is None or pen.level not in (None, level):
        raise Refusal("invalid", "mage.pen: give a 'spell', or else a 'name' and a 'level'.")
    if needs_leave(play, pen, f"pen {item.name} (level {level}). Are the formula, quill and ink at hand?"):
        return None
    materials = TABLES.penning[pen.paper] + HAND_PICKED_QUILL * pen.hand_picked_quill
    chance = PENNING_CHANCE - level + mage_level(mage) + materials
    outcome = Finish(item=item, chance=chance)
    return undertake(play, pen.creature, f"Penning {item.name}", PENNING_DAYS * DAY, outcome) | {"chance": chance}
