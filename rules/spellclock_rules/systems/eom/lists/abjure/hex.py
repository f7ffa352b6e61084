"""Pricing and compiling Hex."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Blow, Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import CreatureRoutine, Scope
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import spoken

from ...affinities import exactly
from ...draft import Draft
from ...list_type import Part
from ...terms import ELEMENTS, ENERGIES, OPPOSED_ALIGNMENTS, creature_tag, damage_type
from ...unleashing import lasting_unless_resisted, resisted
from .defences import BONUS_TYPES, BROAD, COMPLETE, Defences, Defensive

chapter = Chapter()

_SPECIAL = frozenset({"adamantine", "cold iron", "silver", "good", "evil", "lawful", "chaotic"})


class WeakenedDr(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "weakened_dr"


class Hexing(Defences, frozen=True, kw_only=True):
    weaken_dr: Annotated[bool, Meta(description="Something one step weaker overcomes the DR.")] = False


class Hex(Defensive[Hexing]):
    action = "Hex"
    buys = Hexing
    chapter = chapter
    barrier = "binding"
    barrier_mp = (3, 5)

    def offers(self, subject: str, purchase: str) -> bool:
        if purchase in ("resistance", "buffer"):
            return bool(_opposed(subject))
        if subject in ("life", "death") and purchase in ("ac", "saves", "dr", "sr", "weaken_dr"):
            return False
        return (subject, purchase) != ("force", "ac") and super().offers(subject, purchase)

    def price(self, part: Part[Hexing], draft: Draft) -> Iterator[tuple[str, int]]:
        yield from super().price(part, draft)
        yield "weakened damage reduction", 2 * part.buys.weaken_dr

    def problems(self, part: Part[Hexing], draft: Draft) -> Iterator[str]:
        yield from super().problems(part, draft)
        if part.buys.weaken_dr and not part.buys.dr:
            yield f"{part.name} must lower damage reduction before it can weaken it."

    def describe(self, part: Part[Hexing], draft: Draft) -> str:
        whom = "any creature" if part.subject in BROAD else f"{spoken(creature_tag(part.subject))} creatures"
        energy = part.subject != "force" and self.bought(part.subject, part.buys).keys() & {"resistance", "buffer"}
        loses = f" Energy defences fall in anyone, against {', '.join(_opposed(part.subject))}." if energy else ""
        return f"{part.name} lowers {self.numbers(part)} in {whom}{', and binds them in' * part.buys.barrier}.{loses}"

    def steps(self, parts: Sequence[Part[Hexing]], draft: Draft) -> Iterator[object]:
        for part in parts:
            amounts, opposed = self.amounts(part.subject, part.buys), _opposed(part.subject)
            if points := amounts.pop("buffer", 0):
                yield resisted(draft, "will", [Sap(points=points, against=tuple(map(damage_type, opposed)))])
            if value := amounts.pop("resistance", 0):
                against = tuple(map(exactly, opposed))
                lost = [Modifier(stat="resistance", value=-value, against=against)]
                lost += [Modifier(stat="immunity", value=-1, against=against)] * (value == COMPLETE)
                yield lasting_unless_resisted(draft, "will", modifiers=tuple(lost))
            if amounts:
                lost = [Modifier(stat=stat, value=-by, type=BONUS_TYPES.get(stat)) for stat, by in amounts.items()]
                affects = () if part.subject in BROAD else (creature_tag(part.subject),)
                then = (WeakenedDr().kept(),) * part.buys.weaken_dr
                yield lasting_unless_resisted(draft, "will", affects=affects, modifiers=tuple(lost), then=then)
            yield from self.barrier_steps(part, draft)


def _opposed(subject: str) -> tuple[str, ...]:
    """Table 3.8: the energies whose resistance a list lowers."""
    if subject == "force":
        return tuple(ENERGIES.values())
    if subject == "balance":
        return tuple(OPPOSED_ALIGNMENTS)
    if subject in OPPOSED_ALIGNMENTS:
        return (OPPOSED_ALIGNMENTS[subject],)
    if subject in ("space", "time"):
        return (subject,)
    return ELEMENTS[subject].opposed if subject in ELEMENTS else ()


@chapter.step
class Sap(CreatureRoutine, frozen=True, kw_only=True, tag="hex_sap"):
    """Takes points from energy buffers."""

    points: int
    against: tuple[str, ...]

    def run(self, play: Play, scope: Scope) -> None:
        for id, effect in effects_on(play, scope.subject or "").items():
            if (ward := effect.ward) and not set(self.against).isdisjoint(ward.against):
                if (left := int(ward.points) - self.points) > 0:
                    play.change_effect(id, ward=replace(ward, points=left))
                else:
                    end_effect(play, id, "{source} is used up.")


@chapter.damage_rule
def through_weakened_dr(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    if not creature.dr or not any(map(WeakenedDr.of, effects_on(play, scope.subject or "").values())):
        return blow
    gained = set(_SPECIAL) if "magic" in blow.tags else set()
    return blow.tagged(gained | ({"epic"} if blow.tags & _SPECIAL else set()))
