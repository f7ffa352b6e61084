"""A spell as a magic system hands it to the engine."""

import re

from spellclock_protocol.records import Magic
from spellclock_protocol.values import Area, Shape, Steps

_APOSTROPHES = re.compile("['’‘`´ʼ]")


class Spell(Shape, frozen=True, kw_only=True):
    """Priced, compiled, and not yet aimed."""

    name: str
    magic: Magic
    steps: Steps
    """Run once on completion, in a scope with no subject whose aim holds the victims."""
    cost: dict[str, int] = {}
    """Taken from the caster's pools, or added to rising ones, when the casting begins."""
    on_begin: Steps = ()
    """Other prices and checks, with the caster as subject. The step `fizzle` loses the spell."""
    on_finish: Steps = ()
    """Run on the caster after the spell's own steps, or when it is lost."""
    seconds: int = 0
    """The casting time, if it is longer than one action."""
    action: str = "standard"
    """`standard`, `swift`, `free` or `full_round`: what it uses of a player's turn."""
    range: int | None = None
    """In feet. None is unlimited, and 0 the caster alone."""
    touch: bool = False
    """The range is the caster's reach."""
    through_walls: bool = False
    """It needs no line of effect."""
    area: Area | None = None
    """A shape, without origin, anchor or direction."""
    max_targets: int = 1
    """Without an area, how many it may name; 0 if it needs none. With `picks`, how many it may pick."""
    max_squares: int = 0
    """For an area of chosen squares."""
    picks: bool = False
    """The caster picks whom in the area it affects."""
    fixed: bool = False
    """Aimed at a creature, its area stays on the ground there."""
    any_square: bool = False
    """It may be aimed at one square instead of a creature."""
    may_go_unaimed: bool = False
    """With no aim at all its steps still run, as when a charge is held."""
    verbal: bool = True
    somatic: bool = True
    values: dict[str, int] = {}


class Item(Shape, frozen=True, kw_only=True):
    """One line of a spell's price."""

    label: str
    cost: int


class Design(Shape, frozen=True, kw_only=True, omit_defaults=False):
    """The answer to `spell.design`."""

    name: str
    cost: int
    items: tuple[Item, ...]
    notation: str
    description: str
    dc: int | None = None
    limit: int | None = None
    """The most that this caster may spend on one spell."""
    problems: tuple[str, ...] = ()
    """Every reason that this caster cannot cast it."""


def spelling(name: str) -> str:
    """Names of spells and lists match whatever their case, spacing or apostrophe."""
    return " ".join(_APOSTROPHES.sub("", name.casefold()).split())
