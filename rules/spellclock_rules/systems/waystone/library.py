"""The spells: those shipped and those from packs, with the house rules applied."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Amount, Count, Name, Plain, Shape, Words

from ...engine.play import Play
from ...engine.spell_list import SpellList
from ...engine.spellbook import Written
from .rewriting import all_steps, with_each_step, with_steps
from .symbols import Symbol
from .tables import among, house, key_of, listed_level

SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
    "universal",
)
ENERGY = ("acid", "cold", "electricity", "fire", "sonic")


class Details(Shape, frozen=True, kw_only=True):
    """Waystone's own fields of a written spell."""

    sr: bool = False
    """Spell resistance is checked for each target before any step."""
    only: Words = ()
    """It affects only creatures with one of these tags."""
    within: Count | None = None
    """No two targets may be further apart, in feet."""
    aliases: Words = ()
    versions: dict[Literal["cold", "electricity", "fire"], Name] = {}
    """The names of its versions for the other energies."""
    unaimed: bool = False
    """It needs no target."""
    glyph: bool = False
    """It lies on its squares for ever, until an intruder enters or its caster's own trigger fires."""
    symbol: Symbol | None = None
    """For 10 minutes a level, its steps act on each enemy within 60 ft. What they link to it ends on leaving."""
    companion: Amount | None = None
    """The highest level of the spell that it holds."""
    enhances: Literal["weapon", "armor"] | None = None
    enhancement: Amount = 0
    """Its formulas know what special properties leave of this as `bonus`."""
    destination: Literal["waystone", "anywhere"] | None = None


class Entry(NamedTuple):
    written: Written
    details: Details
    ritual: bool

    @property
    def name(self) -> str:
        return self.written.name

    @property
    def level(self) -> int:
        return self.written.level

    @property
    def school(self) -> str:
        return next((tag for tag in self.written.tags if tag in SCHOOLS), "universal")


def entry_of(written: Written) -> Entry:
    details = read(written.details, Details, f"{written.name}: details")
    if details.sr:
        written = with_steps(written, lambda steps: [{"do": "spell_resistance", "then": list(steps)}])
    if details.only:
        written = with_steps(written, lambda steps: [{"do": "if", "tags": list(details.only), "then": list(steps)}])
    if details.symbol:
        written = with_steps(written, details.symbol.around)
    if _deals_energy_damage((written.steps, written.variants)):
        written = with_each_step(written, _without_resistance)
    ritual_level = listed_level(written.name, house().rituals)
    levels = (ritual_level, listed_level(written.name, house().powers), written.level)
    level = next(level for level in levels if level is not None)
    return Entry(replace(written, tags=_tags(written), level=level), details, ritual_level is not None)


def _deals_energy_damage(steps: object) -> bool:
    return any(step["do"] == "damage" and step.get("type") in ENERGY for step in all_steps(steps))


def _without_resistance(step: Plain) -> Plain:
    return {"do": "each", "then": step.get("then", [])} if step["do"] == "spell_resistance" else step


def _tags(written: Written) -> tuple[str, ...]:
    tags: Sequence[str] = written.tags
    school = next((school for school, names in house().schools.items() if among(written.name, names)), None)
    if "conjuration" in tags and "healing" in tags:
        school = "necromancy"
    if school:
        tags = [school, *(tag for tag in tags if tag not in SCHOOLS)]
    return tuple(tag for tag in tags if not (tag == "evil" and among(written.name, house().not_evil)))


def _versions(written: Written) -> Iterator[Written]:
    yield written
    for energy, name in written.details.get("versions", {}).items():
        yield _version(written, energy, name)


def _version(written: Written, energy: str, name: str) -> Written:
    own = next(tag for tag in written.tags if tag in ENERGY)
    changed = with_each_step(written, lambda step: step | {"type": energy} if step.get("type") == own else step)
    tags = tuple(energy if tag == own else tag for tag in written.tags)
    return replace(changed, name=name, tags=tags, text=written.text.replace(own, energy))


class Library(SpellList[Entry]):
    def load(self) -> Iterable[Written]:
        return [version for written in super().load() for version in _versions(written)]

    def key(self, name: str) -> str:
        return key_of(name)

    def aliases(self, spell: Entry) -> Iterable[str]:
        return spell.details.aliases

    def no_such_spell(self, play: Play, name: str, creature: Creature | None) -> Refusal:
        for old, new in house().replaced.items():
            if among(name, (old,)):
                return Refusal("invalid", f"Waystone has no {old}. It is replaced by {' and '.join(new)}.")
        for lists in (house().rituals, house().powers):
            if (level := listed_level(name, lists)) is not None:
                return Refusal("invalid", f"{name} (level {level}) is not among the shipped spells. Add it in a pack.")
        return super().no_such_spell(play, name, creature)


SPELLS = Library(__package__, entry_of)
