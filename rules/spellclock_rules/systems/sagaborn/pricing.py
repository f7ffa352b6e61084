"""What a mage asks for, what it costs, and the rules that it must keep."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Count, Name, Plain, Shape, Words

from ...engine.access.rights import gm_only
from ...engine.play import Play
from ...engine.spell import Design, Item, spelling
from ...engine.spellbook import Written
from ...engine.words import count
from . import library
from .library import Listed
from .sheet import caster_level, casting_modifier, mana_left, sheet_of

Draw = Literal["focus", "ravage_near", "ravage_wide"]

_NOT_PARTS = frozenset({"steps", "cost", "dc", "level", "range", "area"})


class Choices(Shape, frozen=True, kw_only=True):
    """What a caster chooses, in the design or in the cast's options."""

    extra_dice: Annotated[int, Meta(ge=0, le=library.MOST_EXTRA_DICE)] = 0
    variant: Name | None = None
    amount: Count = 0
    """The mana or hit points to give away."""
    spells: Words = ()
    """Those that Spell Immunity stops."""
    draw: Draw | None = None
    """Where the rest comes from, if the mana falls short."""
    item: bool = False
    """It is cast from a scroll or device."""


class Parts(Choices, frozen=True, kw_only=True):
    """A spell's name, and its caster's choices."""

    name: Name


class Order(NamedTuple):
    """A spell with its caster's choices, priced."""

    spell: Listed
    parts: Parts
    variant: str | None
    items: tuple[Item, ...]

    @property
    def cost(self) -> int:
        return sum(item.cost for item in self.items)


def read_order(play: Play, spell: str | Plain, options: Plain, written: Written | None = None) -> Order:
    if "name" in options:
        raise Refusal("invalid", "options: the spell's 'name' belongs in 'spell'.")
    fields = ({"name": spell} if isinstance(spell, str) else spell) | options
    if not play.viewer.gm and (raw := _NOT_PARTS.intersection(fields)):
        raise Refusal("forbidden", f"A spell's {min(raw)!r} comes from the rules. Give its 'name' and your choices.")
    parts = read(fields, Parts, "spell")
    if parts.item:
        gm_only(play, "cast from a scroll or device")
    listed = Listed(written) if written else library.find(play, parts.name)
    variant = _variant(listed, parts.variant)
    _check_parts(listed, parts, variant)
    return Order(listed, parts, variant, tuple(_items(play, listed, parts)))


def _check_parts(spell: Listed, parts: Parts, variant: str | None) -> None:
    if parts.extra_dice and not spell.rolls_its_pool(variant):
        raise Refusal("invalid", f"{spell.name} has no dice pool for 'extra_dice' to add to.")
    if parts.amount and spell.details.takes not in ("mana", "hp"):
        raise Refusal("invalid", f"{spell.name} takes no 'amount'.")
    if parts.spells and spell.details.takes != "spells":
        raise Refusal("invalid", f"{spell.name} takes no 'spells'.")


def _variant(spell: Listed, wanted: str | None) -> str | None:
    if wanted is None:
        return next(iter(spell.variants), None)
    for variant in spell.variants:
        if spelling(variant) == spelling(wanted):
            return variant
    raise unknown(f"variant of {spell.name} called", wanted, spell.variants)


def _items(play: Play, spell: Listed, parts: Parts) -> Iterator[Item]:
    yield Item(label=spell.name, cost=spell.cost)
    if extra := parts.extra_dice:
        yield Item(label=f"{extra} extra {'die' if extra == 1 else 'dice'}", cost=extra * play.option("extra_die_mana"))
    if parts.amount and spell.details.takes == "mana":
        yield Item(label="Mana given", cost=parts.amount)


def save_dc(caster: Creature, spell: Listed) -> int:
    return 10 + spell.level + casting_modifier(caster)


def iron_on(caster: Creature) -> str | None:
    sheet = sheet_of(caster)
    if sheet.iron_armor:
        return f"Iron stops magic, and {caster.name} wears iron or steel armour."
    if sheet.iron_in_hand:
        return f"Iron stops magic, and {caster.name} has iron or steel in hand. Stow it first."
    return None


def problems(play: Play, caster: Creature | None, order: Order) -> Iterator[str]:
    spell, parts, takes = order.spell, order.parts, order.spell.details.takes
    if parts.extra_dice > spell.most_extra_dice:
        yield f"{spell.name} rolls at most {spell.pool(spell.most_extra_dice)}, not {spell.pool(parts.extra_dice)}."
    if takes and not (parts.amount or parts.spells):
        yield f"{spell.name} needs the option {'spells' if takes == 'spells' else 'amount'!r}."
    if caster is None:
        return
    if len(parts.spells) > (most := most_named(caster)):
        yield f"{spell.name} stops {count(most, 'spell')} at {caster.name}'s level, not {len(parts.spells)}."
    if takes == "hp" and parts.amount > caster.hp:
        yield f"{caster.name} has {caster.hp} hit points to give, not {parts.amount}."
    if not parts.item:
        yield from _from_memory(play, caster, order)


def most_named(caster: Creature) -> int:
    return max(1, caster_level(caster) // 4)


def _from_memory(play: Play, caster: Creature, order: Order) -> Iterator[str]:
    if not caster_level(caster):
        yield f"{caster.name} has no level as a wylder, luminar or bard."
        return
    if not library.knows(play, caster, order.spell):
        yield f"{caster.name} does not know {order.spell.name}."
    if iron := iron_on(caster):
        yield iron
    if order.cost > (left := mana_left(caster)):
        short = f"{order.spell.name} costs {order.cost} mana, and {caster.name} has {left}."
        if order.spell.details.takes == "mana":
            yield f"{short} Only mana from the pool can be given away."
        elif order.parts.extra_dice:
            yield f"{short} Only mana from the pool buys extra dice."
        elif order.parts.draw is None:
            yield f"{short} To cast it anyway, set the option 'draw' to focus, ravage_near or ravage_wide."


def notation(spell: Listed, cost: int, extra_dice: int = 0, variant: str | None = None) -> str:
    return ", ".join(filter(None, [spell.name, variant, spell.pool(extra_dice), f"{cost} mana"]))


def description(spell: Listed) -> str:
    details = spell.details
    source = f"the d20 SRD's {details.like}" if details.like else "the d20 SRD"
    return f"{spell.written.text} (From {source}: {details.srd}.)" if details.srd else spell.written.text


def design(play: Play, caster: Creature | None, order: Order) -> Design:
    return Design(
        name=order.spell.name,
        cost=order.cost,
        items=order.items,
        notation=notation(order.spell, order.cost, order.parts.extra_dice, order.variant),
        description=description(order.spell),
        dc=save_dc(caster, order.spell) if caster else None,
        limit=mana_left(caster) if caster and caster_level(caster) and not order.parts.item else None,
        problems=tuple(problems(play, caster, order)),
    )


def entry(spell: Listed) -> Plain:
    """Its line in the library."""
    return {
        "name": spell.name,
        "cost": spell.cost,
        "notation": notation(spell, spell.cost),
        "description": description(spell),
    }
