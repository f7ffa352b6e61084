"""Pricing and compiling Compel."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.values import Name, Shape, Text
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.words import spoken

from ...draft import Draft
from ...list_type import Part
from . import bonds, telepathy
from .bonds import Bind, Bond
from .reach import Approach, MindList, MindPurchases, Realise, is_subtle
from .tables import TABLES

_DANGER = "The command puts the victim in danger, which gives it +2 on its saves."


class Compelling(MindPurchases, frozen=True, kw_only=True):
    language_command: Annotated[
        Literal["simple", "standard", "complex"] | None,
        Meta(description="Two words, two sentences, or any length. It must be heard and understood."),
    ] = None
    telepathic_command: Literal["simple", "standard", "complex", "domination"] | None = None
    communication: Literal["simple", "senselink", "standard", "complex"] | None = None
    mind_scan: bool = False
    mind_read: bool = False
    mind_modify: bool = False
    mindwipe: bool = False
    command: Annotated[Name | None, Meta(description="What it commands, unless the cast says otherwise.")] = None
    dangerous: Annotated[bool, Meta(description=_DANGER)] = False

    @property
    def probes(self) -> tuple[str, ...]:
        return tuple(name for name in TABLES.probe_mp if getattr(self, name))

    @property
    def speech(self) -> str | None:
        """The grade of its spoken command. With nothing else bought, it is the cantrip's."""
        bought = self.telepathic_command or self.communication or self.probes
        return self.language_command or (None if bought else "simple")


class CompelOptions(Shape, frozen=True, kw_only=True):
    command: Annotated[Text, Meta(description="What a Compel spell commands.")] = ""
    dangerous: Annotated[bool, Meta(description=_DANGER)] = False


class Compel(MindList[Compelling]):
    action = "Compel"
    buys = Compelling
    options = CompelOptions
    chapter = Chapter(bonds.chapter, telepathy.chapter)

    def harmless(self, parts: Sequence[Part[Compelling]]) -> bool:
        return not any(part.buys.speech or part.buys.telepathic_command or part.buys.probes for part in parts)

    def price(self, part: Part[Compelling], draft: Draft) -> Iterator[tuple[str, int]]:
        for name, prices in TABLES.graded_mp.items():
            if grade := getattr(part.buys, name):
                yield f"{spoken(name)}, {grade}", prices[grade]
        yield from ((spoken(name), TABLES.probe_mp[name]) for name in part.buys.probes)
        yield from super().price(part, draft)

    def problems(self, part: Part[Compelling], draft: Draft) -> Iterator[str]:
        buys = part.buys
        command = draft.options(CompelOptions).command or buys.command
        if command and not (buys.speech or buys.telepathic_command):
            yield f"{part.name} buys no command, so it cannot give one."
        if command and not buys.telepathic_command:
            words, sentences = len(command.split()), len(re.findall(r"\w[^.!?]*", command))
            if buys.speech == "simple" and words > 2:
                yield f"A simple command has at most 2 words, not {words}."
            if buys.speech == "standard" and sentences > 2:
                yield f"A standard command has at most 2 sentences, not {sentences}."

    def describe(self, part: Part[Compelling], draft: Draft) -> str:
        buys = part.buys
        grades = {name: getattr(buys, name) for name in TABLES.graded_mp} | {"language_command": buys.speech}
        gives = [*(f"{spoken(name)} ({grade})" for name, grade in grades.items() if grade), *map(spoken, buys.probes)]
        saves = " A save each round ends it." * (not (is_subtle(draft) or self.harmless([part])))
        return f"{self.describe_reach(part, draft)}, gives {', '.join(gives)}.{saves}"

    def steps(self, parts: Sequence[Part[Compelling]], draft: Draft) -> Iterator[object]:
        yield self.reaching(draft, [self._approach(part, draft) for part in parts])

    def _approach(self, part: Part[Compelling], draft: Draft) -> Approach:
        buys, options = part.buys, draft.options(CompelOptions)
        bond = Bond(
            commands=bool(buys.speech or buys.telepathic_command),
            dominates=buys.telepathic_command == "domination",
            communication=buys.communication,
            probes=buys.probes,
            mp=part.mp,
            feet=draft.plan.feet,
            subtle=is_subtle(draft),
            dangerous=buys.dangerous or options.dangerous,
        )
        harmless = self.harmless([part])
        return Approach(
            kinds=self.kinds(part, draft),
            harmless=harmless,
            bonus=bonds.DANGER_BONUS * bond.dangerous,
            needs_hearing=bool(buys.speech) and not (buys.telepathic_command or buys.probes),
            fail=(Bind(bond=bond, command=options.command or buys.command or "", effect=self.effect(draft)),),
            success=() if harmless else (Realise(),),
        )
