"""Pricing and compiling Abjure."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from spellclock_protocol.definitions import Ward
from spellclock_protocol.values import Modifier, Name
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.words import spoken

from ...caster import Caster
from ...draft import Draft
from ...list_type import Part
from ...terms import ALIGNMENTS, ELEMENTS, ENERGIES, LISTS, SOLIDS, creature_tag, damage_type
from ...unleashing import lasting, lasting_unless_resisted, resisted
from . import adapting, barriers
from .adapting import Adaptive
from .defences import BONUS_TYPES, BROAD, COMPLETE, Defences, Defensive

_WEAPONS = {"life": "wood", "earth": "stone"}


class Abjuration(Defences, frozen=True, kw_only=True):
    greater_dr: Annotated[Name | None, Meta(description="What overcomes the DR in place of magic, for 2 MP.")] = None
    adaptive: Annotated[bool, Meta(description="It turns to whichever known list meets the first threat.")] = False


class Abjure(Defensive[Abjuration]):
    action = "Abjure"
    buys = Abjuration
    chapter = Chapter(barriers.chapter, adapting.chapter)
    barrier = "hedging"
    barrier_mp = (1, 2)

    def harmless(self, parts: Sequence[Part[Abjuration]]) -> bool:
        return True

    def price(self, part: Part[Abjuration], draft: Draft) -> Iterator[tuple[str, int]]:
        yield from super().price(part, draft)
        yield "greater damage reduction", 2 * bool(part.buys.greater_dr)

    def problems(self, part: Part[Abjuration], draft: Draft) -> Iterator[str]:
        yield from super().problems(part, draft)
        if part.buys.greater_dr and not part.buys.dr:
            yield f"{part.name} needs damage reduction before it can be greater."

    def requirements(self, part: Part[Abjuration], draft: Draft, caster: Caster) -> Iterator[str]:
        yield from super().requirements(part, draft, caster)
        if part.buys.adaptive:
            yield from caster.lacks_specialty("Abjure", "An adaptive spell")

    def describe(self, part: Part[Abjuration], draft: Draft) -> str:
        against = "all" if part.subject in BROAD else spoken(part.subject)
        hedges = ", and hedges such creatures out" * part.buys.barrier
        return f"{part.name} raises {self.numbers(part)} against {against}{hedges}."

    def steps(self, parts: Sequence[Part[Abjuration]], draft: Draft) -> Iterator[object]:
        steady = [one for part in parts if not part.buys.adaptive for one in self.modifiers(part.subject, part.buys)]
        if steady:
            yield lasting_unless_resisted(draft, "will", harmless=True, modifiers=tuple(steady))
        for part in parts:
            if part.buys.adaptive:
                modifiers, then = self.modifiers(part.subject, part.buys), (self._alternatives(part, draft).kept(),)
                yield lasting_unless_resisted(draft, "will", harmless=True, modifiers=modifiers, then=then)
            if points := self.amounts(part.subject, part.buys).get("buffer"):
                ward = Ward(points=points, against=_energies(part.subject))
                buffer = lasting(draft, name=f"{draft.name[:80]} (buffer)", on="each", ward=ward)
                yield resisted(draft, "will", [buffer], harmless=True)
            yield from self.barrier_steps(part, draft)

    def modifiers(self, subject: str, buys: Abjuration) -> tuple[Modifier, ...]:
        modifiers = []
        for stat, value in self.amounts(subject, buys).items():
            if stat == "resistance":
                stat, value = ("immunity", 1) if value == COMPLETE else (stat, value)
                modifiers.append(Modifier(stat=stat, value=value, against=_energies(subject)))
            elif stat != "buffer":
                type = "enhancement" if (stat, subject) == ("ac", "nature") else BONUS_TYPES.get(stat)
                unless = (buys.greater_dr or "magic",) if stat == "dr" else ()
                against = _foes(subject, stat)
                modifiers.append(Modifier(stat=stat, value=value, type=type, against=against, unless=unless))
        return tuple(modifiers)

    def _alternatives(self, part: Part[Abjuration], draft: Draft) -> Adaptive:
        known = [LISTS[name] for name in draft.caster.lists] if draft.caster else []
        bought = self.bought(part.subject, part.buys)
        subjects = [one for action, one in known if action == "Abjure" and all(self.offers(one, by) for by in bought)]
        subjects.sort(key=lambda one: one in BROAD)  # The broad lists are the weaker.
        return Adaptive(alternatives=tuple(self.modifiers(one, part.buys) for one in subjects))


def _energies(subject: str) -> tuple[str, ...]:
    if subject == "force":
        return (*ENERGIES, "positive", "negative")
    return (subject if subject in SOLIDS else damage_type(subject),)


def _foes(subject: str, stat: str) -> tuple[str, ...]:
    """The tags of the threats that a defence counts against."""
    if subject in BROAD:
        return ()
    tag = creature_tag(subject)
    if subject in ALIGNMENTS:
        return (f"by:{tag}",) if stat in ("ac", "dr") else (tag,)
    innate = (f"by:{tag}+natural", f"by:{tag}+innate")
    if subject not in ELEMENTS or stat == "ac":
        return innate
    if stat == "dr":
        return (*innate, _WEAPONS.get(subject, subject))
    # Nearly every caster is a Life or a Death creature, which does not make its spells so.
    return (*innate, f"of:{subject}") if subject in ("life", "death") else (subject, damage_type(subject))
