"""A creature as this system sees it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Name, Plain, Shape, Words

from ...engine.spell import spelling
from ...games.d20.numbers import ability_modifier
from .levels import level_of
from .plan import Plan
from .terms import LISTS, learned_as

S = TypeVar("S", bound=Shape)

EXPERTISE, MASTERY = 3, 6
"""The related lists that make an expert, and a master."""
MAX_DESIGNS = 100
_CAPS = (5, 5, 10, 15)


class Learning(Shape, frozen=True, kw_only=True):
    """The fields of every caster's sheet. Features add more."""

    lists: Words = ()
    signature: Words = ()
    designs: Annotated[dict[Name, Plan], Meta(max_length=MAX_DESIGNS)] = {}
    """Its own spells, by name."""
    ranks: dict[Name, Annotated[int, Meta(ge=0, le=100)]] = {}
    """In the magical skills."""
    overruled: bool = False
    """The GM has let this sheet pass its limits."""


def fields_of(plain: Mapping[str, Any], shape: type[S]) -> S:
    """One struct's share of a sheet or of a cast's options, which have been checked as a whole."""
    return msgspec.convert({name: plain[name] for name in shape.__struct_fields__ if name in plain}, shape)


class Caster:
    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.name = creature.name
        self.row = level_of(creature.classes)
        self.level = int(self.row.level)
        self.lists: list[str] = list(creature.sheet.get("lists", ()))
        self.signatures: Sequence[str] = creature.sheet.get("signature", ())
        self.designs: Plain = creature.sheet.get("designs", {})

    def sheet(self, shape: type[S]) -> S:
        return fields_of(self.creature.sheet, shape)

    @cached_property
    def feats(self) -> Counter[str]:
        return Counter(spelling(feat) for feat in self.creature.feats)

    @cached_property
    def topics(self) -> Counter[str]:
        """How many lists it knows of each action type (`Evoke`) and of each subject (`fire`)."""
        return Counter(topic for name in self.lists for topic in LISTS[name])

    def feat(self, name: str, choice: str | None = None) -> int:
        """How often it has taken a feat. One with a choice is written `Spell List Focus (Evoke Fire)`."""
        return self.feats[spelling(f"{name} ({learned_as(choice)})" if choice else name)]

    def lacks(self, *feats: str) -> list[str]:
        """A problem for each of these feats that it has not taken."""
        return [f"{self.name} lacks the feat {feat}." for feat in feats if not self.feat(feat)]

    def knows(self, name: str) -> bool:
        return learned_as(name) in self.lists

    def is_signature(self, name: str) -> bool:
        return spelling(name) in map(spelling, self.signatures)

    def ranks(self, skill: str) -> int:
        return int(self.creature.sheet.get("ranks", {}).get(skill, 0))

    def modifier(self, ability: str) -> int:
        return ability_modifier(self.creature, ability)

    def is_expert(self, topic: str) -> bool:
        return self.topics[topic] >= EXPERTISE

    def is_master(self, topic: str) -> bool:
        return self.topics[topic] >= MASTERY

    def is_specialist(self, action: str) -> bool:
        return bool(self.feat(f"{action} Specialist")) and self.is_master(action)

    def lacks_specialty(self, action: str, what: str) -> Iterator[str]:
        """Why it cannot use something that only a specialist can."""
        if not self.feat(f"{action} Specialist"):
            yield f"{what} needs the feat {action} Specialist, which {self.name} lacks."
        elif not self.is_master(action):
            yield f"{action} Specialist needs {MASTERY} {action} lists, and {self.name} knows {self.topics[action]}."

    def cap(self, action: str) -> int | None:
        """The most MP that one spell may spend on an action type."""
        known = self.topics[action]
        return _CAPS[known] if known < len(_CAPS) else None

    @property
    def most_lists(self) -> int:
        return self.row.lists + self.feat("Extra Spell List")

    @property
    def most_signatures(self) -> int:
        # Its own score, so that a spell on its Intelligence does not come and go with them.
        wits = max(0, (self.creature.abilities.get("int", 10) - 10) // 2)
        felled = bool(self.creature.sheet.get("tree_felled"))
        return max(0, self.level + wits + 4 * self.feat("Extra Signature Spells") - felled)
