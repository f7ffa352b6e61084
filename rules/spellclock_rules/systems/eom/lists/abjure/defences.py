"""What Abjure and Hex share: six defences bought by the MP, a cantrip, and a barrier."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from spellclock_protocol.values import Duration, Shape
from spellclock_rules.engine.data import load
from spellclock_rules.mechanics.barriers import Barrier

from ...caster import Caster
from ...draft import Draft
from ...list_type import ListType, Part
from ...plan import Mp
from ...terms import ALIGNMENTS, CREATURES, ELEMENTS, creature_tag
from ...unleashing import lasting
from .barriers import Guard

TABLES = load(__package__, "tables.toml", dict[str, dict[str, dict[str, list[int]]]])
COMPLETE = 999
BROAD = ("force", "nature")
"""The lists that count against all creatures."""
BONUS_TYPES = {"ac": "deflection", "saves": "resistance"}
DEFENCES = {
    "ac": "AC",
    "saves": "saves",
    "dr": "damage reduction",
    "resistance": "energy resistance",
    "buffer": "energy buffer",
    "sr": "spell resistance",
}
_CANTRIP_DURATIONS = {"medium": 1, "long": 2}


class Defences(Shape, frozen=True, kw_only=True):
    ac: Mp = 0
    saves: Mp = 0
    dr: Mp = 0
    resistance: Mp = 0
    buffer: Mp = 0
    sr: Mp = 0
    cantrip: Annotated[
        Literal["ac", "saves", "resistance"] | None, Meta(description="Free, if no number is bought.")
    ] = None
    barrier: Annotated[bool, Meta(description="Abjure hedges creatures out; Hex binds them in.")] = False
    greater_barrier: Annotated[bool, Meta(description="No attack or spell crosses it.")] = False
    enduring_barrier: Annotated[bool, Meta(description="One try a day to pass it, not one a minute.")] = False


D = TypeVar("D", bound=Defences)


class Defensive(ListType[D]):
    barrier: Literal["hedging", "binding"]
    barrier_mp: tuple[int, int]
    """Against one kind of creature, and against all."""

    def offers(self, subject: str, purchase: str) -> bool:
        if purchase.endswith("barrier"):
            return subject in ALIGNMENTS or subject in CREATURES or subject == "nature"
        if purchase in ("resistance", "buffer"):
            return subject in ALIGNMENTS or (subject in ELEMENTS and subject != "nature")
        return (subject, purchase) not in (("nature", "saves"), ("nature", "sr"), ("force", "dr"))

    def bought(self, subject: str, buys: Defences) -> dict[str, int]:
        """The MP on each defence; 0 for the cantrip."""
        paid = {name: mp for name in DEFENCES if (mp := getattr(buys, name))}
        usual = [name for name in ("saves", "ac", "resistance") if self.offers(subject, name)]
        return paid or {buys.cantrip or usual[0]: 0}

    def amounts(self, subject: str, buys: Defences) -> dict[str, int]:
        rows = {name: self._row(subject, name) for name in DEFENCES}
        return {name: rows[name][min(mp, len(rows[name]) - 1)] for name, mp in self.bought(subject, buys).items()}

    def _row(self, subject: str, defence: str) -> list[int]:
        table = TABLES[self.action][defence]
        return table.get(subject, table["other"])

    def price(self, part: Part[D], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        for name, label in DEFENCES.items():
            yield label, getattr(buys, name)
        yield self.barrier, buys.barrier * self.barrier_mp[part.subject == "nature"]
        yield f"greater {self.barrier}", 2 * buys.greater_barrier
        yield f"enduring {self.barrier}", 3 * buys.enduring_barrier

    def duration_price(self, draft: Draft, usual: int) -> int:
        cantrip = len(draft.parts) == 1 and draft.parts[0].mp == 0
        return _CANTRIP_DURATIONS.get(draft.plan.duration, usual) if cantrip else usual

    def problems(self, part: Part[D], draft: Draft) -> Iterator[str]:
        buys = part.buys
        if (buys.greater_barrier or buys.enduring_barrier) and not buys.barrier:
            yield f"{part.name} needs its barrier before it can be greater or enduring."
        if buys.cantrip and any(getattr(buys, name) for name in DEFENCES):
            yield f"{part.name} buys a number, so it has no free cantrip effect."
        if buys.cantrip and not self.offers(part.subject, buys.cantrip):
            yield f"{part.name} has no cantrip for {DEFENCES[buys.cantrip]}."
        if buys.buffer > (most := len(self._row(part.subject, "buffer")) - 1):
            yield f"{part.name}'s energy buffer takes at most {most} MP, not {buys.buffer}."

    def requirements(self, part: Part[D], draft: Draft, caster: Caster) -> Iterator[str]:
        needed = self.amounts(part.subject, part.buys).get("sr", 0) - 10 * (self.action == "Abjure")
        if needed > (ranks := caster.ranks("dispel_magic")):
            yield f"{part.name}'s spell resistance needs {needed} ranks of Dispel Magic, and {caster.name} has {ranks}."

    def tags(self, part: Part[D]) -> Iterator[str]:
        """A ward against fire is no fire spell."""
        yield self.action.lower()

    def numbers(self, part: Part[D]) -> str:
        """In words, with a warning of MP that buy nothing."""
        phrases, bought = [], self.bought(part.subject, part.buys)
        for name, value in self.amounts(part.subject, part.buys).items():
            least = self._row(part.subject, name).index(value)
            waste = f" (as {least} MP would)" * (least < bought[name])
            phrases.append(f"{DEFENCES[name]} {'entirely' if value == COMPLETE else f'by {value}'}{waste}")
        return " and ".join(phrases)

    def barrier_steps(self, part: Part[D], draft: Draft) -> Iterator[object]:
        buys = part.buys
        if buys.barrier:
            usual = lasting(draft)
            yield Barrier(
                keeps="in" if self.barrier == "binding" else "out",
                bars=() if part.subject == "nature" else (creature_tag(part.subject),),
                save="will",
                spell_resistance=True,
                retry=Duration(days=1) if buys.enduring_barrier else Duration(minutes=1),
                spares_caster=True,
                name=f"{draft.name[:80]} ({self.barrier})",
                duration=usual.duration,
                dismissible=True,
                linked=usual.linked,
                then=(Guard(greater=buys.greater_barrier).kept(),),
            )
