"""The Spells of Atheles, and those of the table's packs."""

from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Area, Count, Shape

from ...engine.data import load
from ...engine.pack_spells import homebrew, pack_spell, readable
from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.spellbook import Written
from .tables import TABLES

MOST_EXTRA_DICE = 100


class Details(Shape, frozen=True, kw_only=True):
    """What SagaBorn reads from a written spell's `details`."""

    dice: Annotated[str, Meta(pattern=r"^[0-9]{1,2}d[0-9]{1,3}$", extra={"must": "write dice as 2d6"})] | None = None
    """Its dice pool, as its steps write it. Extra mana adds to these dice."""
    most_dice: Count | None = None
    choice: Literal["energy", "ability", "sense", "temperature", "form"] | None = None
    areas: dict[str, Area] = {}
    """The area of each variant that has one."""
    takes: Literal["mana", "hp", "spells"] | None = None
    """The caster names an `amount` to give, or some `spells`."""
    unaimed: bool = False
    """It may be cast with no aim, at an object or to hold its charge."""
    sr: bool = False
    """Spell resistance applies to all its steps."""
    srd: str | None = None
    """The values that the book leaves out, and the d20 SRD fills in."""
    like: str | None = None
    """The SRD spell that they come from, if its name differs."""


class Listed:
    """A written spell, as SagaBorn reads it."""

    def __init__(self, written: Written) -> None:
        self.written = written
        self.cost = max(0, 2 * written.level - 1) if written.cost is None else written.cost

    @cached_property
    def details(self) -> Details:
        """Read only when needed, so that a pack's spell for another system spoils no list."""
        return read(self.written.details, Details, f"{self.name}: details")

    @property
    def name(self) -> str:
        return self.written.name

    @property
    def level(self) -> int:
        """0, 1, 3, 5 and 7 mana are spell levels 0 to 4."""
        return (self.cost + 1) // 2

    @property
    def variants(self) -> tuple[str, ...]:
        return TABLES.choices[self.details.choice] if self.details.choice else tuple(self.written.variants)

    @property
    def most_extra_dice(self) -> int:
        dice, most = self.details.dice, self.details.most_dice
        if dice is None:
            return 0
        return MOST_EXTRA_DICE if most is None else max(0, most - int(dice.partition("d")[0]))

    def rolls_its_pool(self, variant: str | None) -> bool:
        steps = (self.written.steps, self.written.variants.get(variant or ""))
        return self.details.dice is not None and self.details.dice in str(steps)

    def pool(self, extra: int) -> str | None:
        """Its dice, with so many more."""
        if self.details.dice is None:
            return None
        count, _, sides = self.details.dice.partition("d")
        return f"{int(count) + extra}d{sides}"


class _Page(Shape, frozen=True, kw_only=True):
    cost: int
    spell: tuple[Written, ...]
    again: tuple[str, ...] = ()
    """Cheaper spells that the book lists once more at this cost."""


@cache
def shipped() -> dict[str, Listed]:
    """By spelling, cheapest first. The dearer of two with one name has its cost added: `Daylight (5)`."""
    spells: dict[str, Listed] = {}
    for name in sorted(file.name for file in files(__package__).joinpath("spells").iterdir()):
        page = load(__package__, f"spells/{name}", _Page)
        again = [spells[spelling(name)].written for name in page.again]
        for written in (*page.spell, *again):
            title = f"{written.name} ({page.cost})" if spelling(written.name) in spells else written.name
            spells[spelling(title)] = Listed(replace(written, name=title, cost=page.cost))
    return dict(sorted(spells.items(), key=lambda entry: (entry[1].cost, entry[0])))


def look_up(play: Play, name: str) -> Listed | None:
    if written := homebrew(play, name):
        return Listed(written)
    spelled = spelling(name)
    if spell := shipped().get(spelled):
        return spell
    bare, _, cost = spelled.rpartition(" ")
    spell = shipped().get(bare)
    return spell if spell and cost == f"({spell.cost})" else None


def every(play: Play) -> list[Listed]:
    """All that this seat may read."""
    return list((shipped() | {name: Listed(written) for name, written in readable(play).items()}).values())


def find(play: Play, name: str) -> Listed:
    """Among those that this seat may read."""
    if (spell := look_up(play, name)) and (not homebrew(play, name) or pack_spell(play, None, name)):
        return spell
    raise unknown("spell", name, [spell.name for spell in every(play)])


def known(play: Play, creature: Creature) -> list[str]:
    """As the library spells them."""
    return list(dict.fromkeys(spell.name for name in creature.spells if (spell := look_up(play, name))))


def knows(play: Play, creature: Creature, spell: Listed) -> bool:
    return spell.name in creature.spells or spell.name in known(play, creature)
