"""Pricing and compiling Heal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from spellclock_protocol.values import Duration, Modifier, Shape
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.steps import bodily
from spellclock_rules.engine.steps.flow import If, RollOnce, Say
from spellclock_rules.engine.words import spoken

from ... import rounds
from ...caster import Caster
from ...draft import Draft
from ...list_type import ListType, Part
from ...plan import Mp
from ...terms import creature_tag
from ...unleashing import lasting_unless_resisted, resisted
from ..skills.dispelling import Attempt, lists_known
from .cures import REMEDIES, Affliction, Relieve, chapter


class Package(NamedTuple):
    mp: int
    dice: int
    dearest: int
    """The most dice that one affliction in it may cost."""


PACKAGES = {"lesser": Package(5, 10, 2), "standard": Package(10, 20, 5), "greater": Package(20, 40, 12)}
_POISON_WARD = Modifier(stat="immunity", value=1, against=("poison",))


class Healing(Shape, frozen=True, kw_only=True):
    cure: Annotated[Mp, Meta(description="Each adds 1d6.")] = 0
    enduring: rounds.Enduring = 0
    spread: rounds.Spread = 1
    base_die: rounds.BaseDie = False
    package: Annotated[
        Literal["lesser", "standard", "greater"] | None, Meta(description="Combined Healing: 10, 20 or 40 dice.")
    ] = None
    afflictions: dict[Affliction, Mp] = {}
    """Bought with dice of healing."""
    ability: Annotated[
        Literal["str", "dex", "con", "int", "wis", "cha"] | None,
        Meta(description="The score to restore. Left out, the worst harmed."),
    ] = None

    @property
    def wants_dice(self) -> bool:
        return bool(self.cure or self.enduring or self.afflictions)

    @property
    def swapped(self) -> int:
        return sum(REMEDIES[name].dice * times for name, times in self.afflictions.items())


class Heal(ListType[Healing]):
    action = "Heal"
    buys = Healing
    chapter = chapter

    def harmless(self, parts: Sequence[Part[Healing]]) -> bool:
        return True

    def price(self, part: Part[Healing], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        yield f"+{buys.cure}d6 curing", buys.cure
        yield f"{buys.enduring}d6 enduring curing", buys.enduring * rounds.ENDURING_MP[draft.plan.duration]
        if buys.package:
            yield f"{buys.package} combined healing", PACKAGES[buys.package].mp

    def problems(self, part: Part[Healing], draft: Draft) -> Iterator[str]:
        buys, loose = part.buys, self._loose_dice(part, draft)
        package = PACKAGES.get(buys.package or "", Package(0, 0, 0))
        costs = [(REMEDIES[name].dice, times) for name, times in buys.afflictions.items()]
        too_dear = sum(each * times for each, times in costs if each > package.dearest)
        if buys.swapped > loose + package.dice:
            yield f"{part.name}'s afflictions cost {buys.swapped} dice, and it has {loose + package.dice}."
        elif too_dear > loose:
            yield f"The package cures afflictions of up to {package.dearest} dice; {too_dear} dice go on dearer ones."
        if buys.package == "lesser" and not buys.swapped:
            yield "A lesser package heals no hit points: choose the afflictions that it cures."
        if buys.afflictions.get("purify_food") and part.subject != "nature":
            yield "Only Heal Nature can purify food."
        yield from rounds.problems(part.name, draft.plan, self._curing(part, draft), buys.spread, buys.enduring)

    def requirements(self, part: Part[Healing], draft: Draft, caster: Caster) -> Iterator[str]:
        if part.buys.package:
            yield from caster.lacks_specialty("Heal", "Combined Healing")

    def describe(self, part: Part[Healing], draft: Draft) -> str:
        buys = part.buys
        dice = rounds.describe(rounds.schedule(self._curing(part, draft), buys.spread), buys.enduring)
        does = [f"{dice} of damage"] * bool(dice)
        does += [spoken(name) + f" × {times}" * (times > 1) for name, times in buys.afflictions.items() if times]
        return f"For {creature_tag(part.subject)} creatures and things, it heals: {', '.join(does) or 'nothing'}."

    def steps(self, parts: Sequence[Part[Healing]], draft: Draft) -> Iterator[object]:
        afflicted = any(part.buys.afflictions for part in parts)
        known = lists_known(draft.caster) if afflicted and draft.caster and draft.source.knows is None else ()
        for part in parts:
            buys, kind = part.buys, (creature_tag(part.subject),)
            first, *later = rounds.schedule(self._curing(part, draft), buys.spread)
            attempt = Attempt(mp=part.mp, lists=tuple(known))
            cures: list[object] = [
                Relieve(affliction=name, times=buys.afflictions[name], ability=buys.ability, attempt=attempt)
                for name, remedy in REMEDIES.items()
                if buys.afflictions.get(name) and not remedy.against_poison
            ]
            cures += [bodily.Heal(amount="rolled")] * bool(first)
            amiss = Say(text=f"{part.name} does nothing for it.", to="gm")
            at_once = If(tags=kind, then=(resisted(draft, "fort", cures, harmless=True),), otherwise=(amiss,))
            if cures:
                yield RollOnce(amount=f"{first}d6", then=(at_once,)) if first else at_once
            yield from self._over_time(buys, later, kind, draft)

    def fields(self, part: Part[Healing], draft: Draft) -> Iterator[Field]:
        for name, remedy in REMEDIES.items():
            label = f"{spoken(name).capitalize()} ({remedy.dice}d6)"
            yield Field(path=(*part.path, "afflictions", name), label=label, kind="number", least=0)

    def _over_time(self, buys: Healing, later: list[int], kind: tuple[str], draft: Draft) -> Iterator[object]:
        workings: list[dict[str, object]] = [
            {"modifiers": (_POISON_WARD,), "each_round": (remedy.against_poison,)}
            for name, remedy in REMEDIES.items()
            if remedy.against_poison and buys.afflictions.get(name)
        ]
        if buys.enduring:
            workings.append({"each_round": (bodily.Heal(amount=f"{buys.enduring}d6"),)})
        if later:
            doses = [
                If(value="round", at_least=round, at_most=round, then=(bodily.Heal(amount=f"{dice}d6"),))
                for round, dice in enumerate(later, 2)
                if dice
            ]
            duration = Duration(seconds=f"min(lasts, {6 + 6 * len(later)})")
            workings.append({"each_round": tuple(doses), "duration": duration})
        for one in workings:
            yield lasting_unless_resisted(draft, "fort", harmless=True, affects=kind, **one)

    def _loose_dice(self, part: Part[Healing], draft: Draft) -> int:
        """Those outside a package. An enduring spell's first die is its base die."""
        all_buys = [one.buys for one in draft.by_type()[self]]
        free = rounds.takes_base_die(all_buys) is part.buys and not any(buys.package for buys in all_buys)
        return part.buys.cure + (free and not part.buys.enduring)

    def _curing(self, part: Part[Healing], draft: Draft) -> int:
        """The dice left for hit points. A lesser package has none for them."""
        buys, loose = part.buys, self._loose_dice(part, draft)
        left = max(0, loose + (PACKAGES[buys.package].dice if buys.package else 0) - buys.swapped)
        return min(left, loose) if buys.package == "lesser" else left
