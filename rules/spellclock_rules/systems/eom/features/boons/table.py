"""Reading the boons on a sheet, and how many a caster may have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Modifier, Shape
from spellclock_rules.engine.data import load
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling
from spellclock_rules.engine.words import spoken
from spellclock_rules.games.d20.terms import SKILLS

from ...bestiary import of_type
from ...caster import Caster
from ...terms import ELEMENTS, LISTS, MAGICAL_SKILLS

RANKS = ("minor", "moderate", "major")
MINOR, MODERATE, MAJOR = range(3)
_GAINED = {
    "mage": {4: MODERATE, 8: MODERATE, 12: MAJOR, 16: MAJOR, 20: MAJOR},
    "mageknight": {3: MINOR, 10: MODERATE, 17: MAJOR},
    "taskmage": {3: MINOR, 10: MODERATE, 17: MAJOR},
}
"""Tables 1.1 to 1.3, after a Mage's first level."""


class Rule(Shape, frozen=True, kw_only=True):
    rank: Literal["minor", "moderate", "major"]
    choice: Literal["words", "skill", "element", "animal", "list", "ability"] | None = None
    once: bool = False
    resistance: int = 0
    modifier: Modifier | None = None
    gifts: dict[str, str] = {}
    text: str | None = None


BOONS = load(__package__, "boons.toml", dict[str, Rule])


class Boon(NamedTuple):
    name: str
    choice: str = ""

    @staticmethod
    def key(choice: str) -> str:
        return spelling(choice).replace(" ", "_")

    @property
    def title(self) -> str:
        return f"{self.name} ({spoken(self.choice).title()})" if self.choice else self.name


_CHOICES: dict[str, Sequence[str]] = {
    "skill": [skill for skill, ability in SKILLS.items() if ability in ("str", "dex")],
    "element": list(ELEMENTS),
    "list": [*map(Boon.key, LISTS), *MAGICAL_SKILLS],
    "ability": ("int", "wis", "cha"),
}


def boons_of(creature: Creature) -> tuple[Boon, ...]:
    return tuple(map(read_boon, creature.sheet.get("boons", ())))


@lru_cache(maxsize=1024)
def read_boon(written: str) -> Boon:
    """`Resist Fear`, or `Minor Energy Resistance (Fire)`."""
    head, _, tail = written.partition("(")
    name = spelling(head).title()
    if name not in BOONS:
        raise unknown("boon", head.strip(), BOONS)
    kind, choice = BOONS[name].choice, Boon.key(tail.rstrip(") "))
    if kind is None:
        return Boon(name)
    if not choice:
        raise Refusal("invalid", f"sheet: the boon {name} needs its choice after it, in brackets.")
    if kind in _CHOICES and choice not in _CHOICES[kind]:
        raise unknown(f"{kind} for {name} called", choice, _CHOICES[kind])
    return Boon(name, choice if kind in _CHOICES else spoken(choice))


def choices_for(play: Play, caster: Caster | None, rule: Rule) -> Sequence[str]:
    if rule.choice in ("animal", "words"):
        return [spelling(animal.name) for animal in of_type(play, "animal")]
    if rule.choice == "list":
        return [*map(Boon.key, caster.lists if caster else ()), *MAGICAL_SKILLS]
    return _CHOICES[rule.choice] if rule.choice else [""]


def count_problems(caster: Caster, boons: tuple[Boon, ...]) -> Iterator[str]:
    classes = {name.lower(): level for name, level in caster.creature.classes.items()}
    later = [rank for name, level in classes.items() for at, rank in _GAINED.get(name, {}).items() if at <= level]
    ways = [[*later, MINOR, MINOR], [*later, MODERATE]] if "mage" in classes else [later]
    taken = sorted((RANKS.index(BOONS[boon.name].rank) for boon in boons), reverse=True)
    if not any(_fit(taken, sorted(slots, reverse=True)) for slots in ways):
        yield f"{caster.name}'s levels give boons of {' or of '.join(map(_spoken, ways))}, not {_spoken(taken)}."
    for boon, times in Counter(Boon(one.name) if BOONS[one.name].once else one for one in boons).items():
        if times > 1 and (BOONS[boon.name].once or (boon.choice and boon.name != "Summon Familiar")):
            yield f"The boon {boon.title} may be chosen once, not {times} times."
    for boon in boons:
        if BOONS[boon.name].choice == "list" and boon.choice not in (*map(Boon.key, caster.lists), *MAGICAL_SKILLS):
            yield f"{boon.title} needs a list that {caster.name} knows."


def _fit(taken: list[int], slots: list[int]) -> bool:
    return len(taken) <= len(slots) and all(rank <= slot for rank, slot in zip(taken, slots, strict=False))


def _spoken(ranks: list[int]) -> str:
    return ", ".join(f"{times} {RANKS[rank]}" for rank, times in sorted(Counter(ranks).items())) or "no kind"
