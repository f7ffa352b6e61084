"""Making scrolls, potions and enchanted items."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, Name, SpellName, SpellNames

from ...engine.access.rights import own
from ...engine.casting import draw
from ...engine.chapter import Chapter, Result, Upkeep
from ...engine.play import Play
from ...engine.spell import Written
from ...engine.step import Scope
from ...engine.steps.flow import Ask
from ...engine.words import DAY
from ...games.adnd.casting import spell_fails
from ...games.adnd.checks import ability_check
from .books import roll_pages
from .downtime import Errand, Outcome, idle_mage, needs_leave, pay, undertake
from .items import check_pack, spoil, stow
from .library import SPELLS, SpellLevel, level_of, works_on_self
from .sheet import Item, Paper, amend, has_memorised, in_books, is_proficient, knows, room_in_mind, sheet_of
from .tables import TABLES, mage_level

chapter = Chapter()

MAKER_LEVEL = 9
BREWING_CHANCE = 70
LEAST_LABORATORY = 2000
MONTH = 30 * DAY
ENCHANTING_CHANCE = 60
PREPARATION_GOLD = 500
PENNING_DAYS = 6
PENNING_CHANCE = 80
HAND_PICKED_QUILL = 5

Skill = Literal["Reading/Writing", "Artistic Ability"]
_CHECKS = {"Reading/Writing": ("int", 1), "Artistic Ability": ("wis", 0)}
_CRITICAL_SUCCESS = 1


class Recipe(Errand, frozen=True, kw_only=True):
    """An order for a scroll or a potion."""

    spell: SpellName | None = None
    """The spell it holds. Left out, the GM says what it does when it is used."""
    name: Name | None = None
    """Left out, it is named for its spell."""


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


class Brew(Recipe, frozen=True, kw_only=True, tag="mage.brew"):
    """From 9th level, brew a potion in a laboratory, at a day for each 100 gp. The roll for success is secret."""

    cost: Annotated[int, Meta(ge=200, le=1000)]
    """Gold for its mundane materials."""


class Enchant(Errand, frozen=True, kw_only=True, tag="mage.enchant"):
    """Make a lasting item, with Enchant an Item, its `spells` and Permanency. The roll for success is secret."""

    name: Name
    vessel: Annotated[int, Meta(ge=1000, le=10_000)]
    """Gold for the thing itself. Preparing it costs 500 more."""
    days: Annotated[int, Meta(ge=14, le=31)] = 14
    spells: SpellNames = ()
    special_materials: Annotated[int, Meta(ge=0, le=100)] = 0
    helper: Id | None = None
    """Another mage, who casts what this one cannot."""


def _read_recipe(
    play: Play, mage: Creature, recipe: Recipe, kind: Literal["scroll", "potion"]
) -> tuple[Item, Written | None]:
    check_pack(mage)
    spell = SPELLS.find(play, recipe.spell, mage) if recipe.spell else None
    name = recipe.name or (spell and f"{kind.capitalize()} of {spell.name}"[:100])
    if not name:
        raise Refusal("invalid", f"A {kind} needs a 'spell' or a 'name'.")
    if spell:
        play.rule(_can_cast(mage, spell), f"{mage.name} has not learned {spell.name}, or has no casts of its level.")
    return Item(name=name, kind=kind, spell=spell.name if spell else None, level=max(1, mage_level(mage))), spell


def _can_cast(mage: Creature, spell: Written) -> bool:
    return knows(mage, spell) and room_in_mind(mage, level_of(spell)) > 0


def _make(play: Play, id: str, doing: str, days: int, outcome: "Finish", price: int = 0) -> Result:
    return undertake(play, id, f"{doing} {outcome.item.name}", days * DAY, outcome, price) | {"chance": outcome.chance}


@chapter.command(Scribe, players=True)
def scribe(play: Play, scribe: Scribe) -> Result:
    mage = idle_mage(play, scribe)
    spell = SPELLS.find(play, scribe.spell, mage)
    check_pack(mage)
    written = in_books(mage, spell)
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
    item, spell = _read_recipe(play, mage, pen, "scroll")
    level = level_of(spell) if spell else pen.level
    if level is None or pen.level not in (None, level):
        raise Refusal("invalid", "mage.pen: give a 'spell', or else a 'name' and a 'level'.")
    if needs_leave(play, pen, f"pen {item.name} (level {level}). Are the formula, quill and ink at hand?"):
        return None
    materials = TABLES.penning[pen.paper] + HAND_PICKED_QUILL * pen.hand_picked_quill
    chance = PENNING_CHANCE - level + mage_level(mage) + materials
    return _make(play, pen.creature, "Penning", PENNING_DAYS, Finish(item=item, chance=chance))


@chapter.command(Brew, players=True)
def brew(play: Play, brew: Brew) -> Result:
    id, mage = brew.creature, idle_mage(play, brew, MAKER_LEVEL)
    item, spell = _read_recipe(play, mage, brew, "potion")
    if spell and not works_on_self(spell):
        raise Refusal("invalid", f"spell: a potion acts on its drinker, and {spell.name} does not.")
    sheet = sheet_of(mage)
    play.rule(
        sheet.laboratory >= LEAST_LABORATORY,
        f"Brewing takes a laboratory worth {LEAST_LABORATORY:,} gp, and {mage.name}'s is worth {sheet.laboratory:,}.",
    )
    if needs_leave(play, brew, f"brew {item.name} for {brew.cost:,} gp. Are the formula and materials at hand?"):
        return None
    pay(play, id, sheet.upkeep_owed, "The laboratory's overdue upkeep")
    amend(play, id, upkeep_owed=0)
    chance, days = BREWING_CHANCE - brew.cost // 100 + mage_level(mage) // 2, math.ceil(brew.cost / 100)
    return _make(play, id, "Brewing", days, Finish(item=item, chance=chance), brew.cost)


@chapter.command(Enchant, players=True)
def enchant(play: Play, enchant: Enchant) -> Result:
    id, mage = enchant.creature, idle_mage(play, enchant)
    check_pack(mage)
    price = enchant.vessel + PREPARATION_GOLD
    spells = [SPELLS.find(play, name, mage) for name in ("Enchant an Item", *enchant.spells, "Permanency")]
    helping = f", with the help of {enchant.helper}" if enchant.helper else ""
    # Checking a helper's spells first would show a player another's sheet.
    if needs_leave(play, enchant, f"enchant {enchant.name} for {price:,} gp{helping}. Are your conditions met?"):
        return None
    makers = {one: own(play, one) for one in (id, enchant.helper) if one}
    casts = []
    for spell in spells:
        caster = next((maker for maker in makers.values() if _can_cast(maker, spell)), None)
        names = " nor ".join(maker.name for maker in makers.values())
        who = f"neither {names} can" if len(makers) > 1 else f"{names} cannot"
        play.rule(caster, f"Enchanting takes {spell.name}, which {who} cast.")
        casts += [(one, level_of(spell)) for one, maker in makers.items() if maker is caster]
    chance = ENCHANTING_CHANCE + mage_level(mage) - enchant.special_materials
    item = Item(name=enchant.name, kind="enchanted", level=max(1, mage_level(mage)))
    return _make(play, id, "Enchanting", enchant.days, Finish(item=item, chance=chance, casts=tuple(casts)), price)


@chapter.step
class Finish(Outcome, frozen=True, kw_only=True, tag="mage_finish"):
    """The maker sees the same finished item whether or not the roll succeeds."""

    item: Item
    chance: int
    casts: tuple[tuple[str, int], ...] = ()
    """Who casts a spell of which level into it."""

    def finish(self, play: Play, scope: Scope, id: str, mage: Creature) -> None:
        item_id = play.chance.new_id()
        for caster, level in self.casts:
            if caster in play.creatures:
                draw(play, caster, f"slots_{level}", 1)
        stow(play, id, item_id, self.item)
        play.tell("item_made", "{creature} finishes {item}.", id, audience="owner", item=self.item.name)
        sound = play.roll("1d100", "the making of an item") <= self.chance
        say = "In secret: {item} is {outcome} ({roll}, {chance}% chance)."
        facts = {"item": self.item.name, "outcome": "sound" if sound else "flawed"}
        play.tell("item_roll", say, id, audience="gm", secret=facts | {"chance": self.chance})
        if not sound:
            spoil(play, item_id, self.item)


@chapter.step
class KeepLaboratory(Outcome, frozen=True, kw_only=True, tag="mage_keep_laboratory"):
    """A month costs a tenth of its worth. What cannot be paid falls due before the next brewing."""

    def finish(self, play: Play, scope: Scope, id: str, mage: Creature) -> None:
        sheet = sheet_of(mage)
        due = sheet.laboratory // 10
        if sheet.gold is None or sheet.gold >= due:
            pay(play, id, due, "The laboratory's upkeep")
        else:
            amend(play, id, upkeep_owed=min(1_000_000_000, sheet.upkeep_owed + due))
            play.tell("unpaid", "{creature} cannot pay {gold} gp for the laboratory.", id, audience="owner", gold=due)


chapter.upkeep.append(
    Upkeep("Laboratory", lambda one: "laboratory" in one.sheet, Workings(each_round=(KeepLaboratory(),), every=MONTH))
)
