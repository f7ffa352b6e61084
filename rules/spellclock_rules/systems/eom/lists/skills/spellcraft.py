"""Spellcraft: what it may buy."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Name, Shape
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.spell import Spell, spelling
from spellclock_rules.engine.words import span, spoken

from ...draft import Draft
from ...drawing import choose
from ...list_type import ListType, Part
from ...plan import Mp
from ...unleashing import lasting
from . import studying
from .checks import TABLES, joint_dc, needing_no_aim
from .studying import AURAS, Study

SWIFT_MP = 2

Purpose = Literal["detect_magic", "detect_aura", "identify", "scan_auras", "scan_magic"]


class Sensing(Shape, frozen=True, kw_only=True):
    uses: Annotated[tuple[Purpose, ...], Meta(max_length=5, description="With none, it detects magic.")] = ()
    aura: Name | None = None
    """The element or alignment that `detect_aura` looks for."""
    swift: Annotated[bool, Meta(description="An attempt takes a round, not a minute.")] = False
    power: Annotated[Mp, Meta(description="Every MP of Spellcraft adds 1 to the check.")] = 0
    mundane: Annotated[bool, Meta(description="Only add the MP to an ordinary Spellcraft check.")] = False

    @property
    def purposes(self) -> tuple[str, ...]:
        """The other uses detect magic as well, for nothing."""
        return tuple(dict.fromkeys(use for use in self.uses if use != "detect_magic")) or ("detect_magic",)

    @property
    def dc(self) -> int:
        return joint_dc([TABLES.spellcraft[use].dc for use in self.purposes])

    @property
    def seconds(self) -> int:
        return 6 if self.swift else 60


class Spellcraft(ListType[Sensing]):
    action, skill, buys = "Spellcraft", "spellcraft", Sensing
    chapter = studying.chapter

    def price(self, part: Part[Sensing], draft: Draft) -> Iterator[tuple[str, int]]:
        for use in part.buys.purposes:
            yield spoken(use), TABLES.spellcraft[use].mp
        yield "swift", SWIFT_MP * part.buys.swift
        yield "power", part.buys.power

    def describe(self, part: Part[Sensing], draft: Draft) -> str:
        buys = part.buys
        if buys.mundane:
            return f"An ordinary Spellcraft check at +{part.mp}."
        uses = ", ".join(map(spoken, buys.purposes))
        return f"A Spellcraft check at +{part.mp} ({uses}) against DC {buys.dc}, after each {span(buys.seconds, 6)}."

    def harmless(self, parts: Sequence[Part[Sensing]]) -> bool:
        return True

    def problems(self, part: Part[Sensing], draft: Draft) -> Iterator[str]:
        buys = part.buys
        if buys.aura and spelling(buys.aura) not in AURAS:
            raise unknown("aura", buys.aura, AURAS)
        if ("detect_aura" in buys.uses) != (buys.aura is not None):
            yield "Detect aura, and nothing else, names an element or alignment as its 'aura'."
        if buys.mundane and (buys.uses or buys.swift):
            yield "An ordinary Spellcraft check buys only power."
        if not buys.mundane and draft.plan.seconds < buys.seconds:
            yield f"An attempt takes {span(buys.seconds, 6)}, and the spell lasts {span(draft.plan.seconds, 6)}."

    def fields(self, part: Part[Sensing], draft: Draft) -> Iterator[Field]:
        yield choose((*part.path, "aura"), "Aura", AURAS, name=str.capitalize)

    def steps(self, parts: Sequence[Part[Sensing]], draft: Draft) -> Iterator[object]:
        (part,) = parts
        buys = part.buys
        if buys.mundane:
            yield Study(mp=part.mp)
        else:
            study = Study(mp=part.mp, dc=buys.dc, uses=buys.purposes, aura=spelling(buys.aura or ""))
            yield lasting(draft, every=buys.seconds, each_round=(study,))

    def finish(self, parts: Sequence[Part[Sensing]], draft: Draft, spell: Spell) -> Spell:
        return needing_no_aim(draft, spell) if parts[0].buys.mundane else spell
