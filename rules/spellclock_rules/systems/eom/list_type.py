"""What an action type or a magical skill provides. Each module of `lists` exports its own as `LIST_TYPES`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from spellclock_protocol.values import Shape

from ...engine.chapter import Chapter
from ...engine.forms import Field
from ...engine.game import ConditionRule
from ...engine.spell import Item, Spell
from .caster import Caster
from .terms import ALIGNMENTS, ELEMENTS, REVERSES, SUBJECTS, creature_tag, damage_type

if TYPE_CHECKING:
    from .draft import Draft

B = TypeVar("B", bound=Shape)


@dataclass
class Part(Generic[B]):
    """One list's share of a spell."""

    type: ListType[B]
    name: str
    """`Evoke Fire`."""
    subject: str
    """`fire`, `evil` or `magical_beast`; empty for a magical skill."""
    buys: B
    path: tuple[str, str]
    """Where its purchases lie in the design, which may spell its name another way."""
    items: list[Item] = field(default_factory=list)

    @property
    def mp(self) -> int:
        return sum(item.cost for item in self.items)


class ListType(ABC, Generic[B]):
    action: str
    """`Evoke`, `Hex` or `Dispel Magic`."""
    buys: type[B]
    """What a design may buy. Every field has a default, and the builder's form is drawn from their types."""
    skill: str | None = None
    """For a magical skill, such as `dispel_magic`: every caster knows it, and its ranks cap its MP."""
    options: type[Shape] | None = None
    """The fields that it adds to a cast's `options`."""
    sold_by: Mapping[str, Sequence[str]] = {}
    """The subjects that offer a purchase, where not all do."""
    chapter = Chapter()
    conditions: Mapping[str, ConditionRule] = {}

    @property
    def family(self) -> str:
        """The action type whose lists and cap it shares."""
        return REVERSES.get(self.action, self.action)

    @property
    def subjects(self) -> Sequence[str]:
        return ("",) if self.skill else SUBJECTS[self.family]

    @abstractmethod
    def price(self, part: Part[B], draft: Draft) -> Iterable[tuple[str, int]]:
        """Each purchase and its MP. Lines of 0 MP are left out. The draft has its parts, but no prices yet."""

    @abstractmethod
    def describe(self, part: Part[B], draft: Draft) -> str: ...

    @abstractmethod
    def steps(self, parts: Sequence[Part[B]], draft: Draft) -> Iterable[object]:
        """What all the parts of this type do. They run once, with no subject, and with the victims in the aim."""

    def harmless(self, parts: Sequence[Part[B]]) -> bool:
        """A harmless spell needs no attack to touch a stranger, and a discerning one picks friends."""
        return False

    def offers(self, subject: str, purchase: str) -> bool:
        """May this subject's list set this field of `buys`?"""
        return subject in self.sold_by.get(purchase, (subject,))

    def problems(self, part: Part[B], draft: Draft) -> Iterable[str]:
        """The rules that the design breaks, whoever casts it."""
        return ()

    def requirements(self, part: Part[B], draft: Draft, caster: Caster) -> Iterable[str]:
        """The feats and ranks that the caster lacks. Not asked of a spell that is taken as learned."""
        return ()

    def aim_problems(self, parts: Sequence[Part[B]], draft: Draft, targets: tuple[str, ...]) -> Iterable[str]:
        """The rules that one cast breaks, by its named targets or its options."""
        return ()

    def reach(self, part: Part[B], draft: Draft) -> str | None:
        """Words for how far the spell goes, if `finish` changes that."""
        return None

    def duration_price(self, draft: Draft, usual: int) -> int:
        return usual

    def tags(self, part: Part[B]) -> Iterable[str]:
        """What defences see of it."""
        yield self.action.lower()
        if part.subject in ELEMENTS or part.subject in ALIGNMENTS:
            yield from (creature_tag(part.subject), damage_type(part.subject), f"of:{part.subject}")

    def finish(self, parts: Sequence[Part[B]], draft: Draft, spell: Spell) -> Spell:
        """Change how the compiled spell is aimed."""
        return spell

    def fields(self, part: Part[B], draft: Draft) -> Iterable[Field]:
        """Form fields that cannot be drawn from `buys`. One with the same path replaces the drawn one."""
        return ()
