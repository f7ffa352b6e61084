"""Pricing and compiling Drain."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.creatures.modifiers import total
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import CreatureRoutine, Scope
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.words import count, spoken
from spellclock_rules.games.d20.checks import SavingThrow, SpellResistance
from spellclock_rules.games.d20.numbers import Numbers
from spellclock_rules.games.d20.terms import ABILITIES

from ...draft import Draft
from ...gripping import Hold, grip
from ...list_type import Part
from ...terms import ELEMENTS
from ...unleashing import lasting
from . import slowing
from .attacks import Shifts
from .purchases import TABLES, Infusing, Purchases
from .slowing import StopClocks

chapter = Chapter(slowing.chapter)


class Draining(Purchases, frozen=True, kw_only=True):
    time: Literal["partial_action", "timeless"] | None = None


class Drain(Infusing[Draining]):
    action = "Drain"
    buys = Draining
    chapter = chapter
    conditions = TABLES.conditions

    @property
    def subjects(self) -> Sequence[str]:
        return tuple(ELEMENTS)

    def offers(self, subject: str, purchase: str) -> bool:
        return (subject, purchase) != ("space", "weapon") and super().offers(subject, purchase)

    def price(self, part: Part[Draining], draft: Draft) -> Iterator[tuple[str, int]]:
        yield from super().price(part, draft)
        if part.buys.time:
            yield spoken(part.buys.time), TABLES.slow[part.buys.time].mp

    def problems(self, part: Part[Draining], draft: Draft) -> Iterator[str]:
        buys = part.buys
        yield from self.score_problems(part)
        if part.subject in ("force", "space", "time") and not (buys.attack or buys.shifts or buys.time):
            yield f"{part.name} has no cantrip, so it must buy something."

    def describe(self, part: Part[Draining], draft: Draft) -> str:
        buys = part.buys
        does = [f"gives {one.value} {one.stat.title()}" for one in self._modifiers(part)]
        does += [f"undoes infused {spoken(name)}" for name in buys.shifts]
        does += [f"makes it {TABLES.slow[buys.time].condition}"] if buys.time else []
        if part.subject == "nature":
            does.append(f"takes {count(TABLES.hit_points[buys.hit_points], 'infused temporary hit point')}")
        warning = " Its 1 MP adds nothing to the cantrip." * (buys.ability == 1)
        done = ", ".join(does) or "does nothing"
        return f"{part.name} {done}. A Will save halves numbers, and stops the rest.{warning}"

    def steps(self, parts: Sequence[Part[Draining]], draft: Draft) -> Iterator[object]:
        slows = tuple(TABLES.slow[part.buys.time].condition for part in parts if part.buys.time)
        drained = tuple(name for part in parts for name in part.buys.shifts)
        effect = lasting(
            draft,
            modifiers=tuple(one for part in parts for one in self._modifiers(part)),
            conditions=slows,
            then=(Shifts(drained=drained).kept(),) * bool(drained) + (StopClocks(),) * ("timeless" in slows),
        )
        points = sum(TABLES.hit_points[part.buys.hit_points] for part in parts if part.subject == "nature")
        save = SavingThrow(save="will", half=(Weaken(effect=effect, temp_hp=points),))
        yield grip(draft, SpellResistance(then=(save,)))

    def _modifiers(self, part: Part[Draining]) -> Iterator[Modifier]:
        scores, penalty = self.scores(part), TABLES.drain[part.buys.ability]
        if len(scores) > 1:
            penalty //= 2
        elif len(TABLES.scores.get(part.subject, ())) == 1:
            penalty += 1
        yield from (Modifier(stat=score, value=-penalty, type="enhancement") for score in scores)
        yield from part.buys.attack_modifiers(-TABLES.attack[part.buys.attack])


@chapter.step
class Weaken(CreatureRoutine, frozen=True, kw_only=True, tag="drain_weaken"):
    """Fits the effect to its victim: halved after a save, and leaving each score at least 1."""

    effect: StartEffect
    temp_hp: int = 0
    """Taken from those that Infuse Nature gave."""

    def run(self, play: Play, scope: Scope) -> None:
        if self.temp_hp:
            _take_infused_hit_points(play, scope, self.temp_hp // 2 if scope.halved else self.temp_hp)
        numbers, modifiers = Numbers(play, scope.subject or ""), []
        for modifier in self.effect.modifiers:
            penalty = -int(modifier.value) // (2 if scope.halved else 1)
            if modifier.stat in ABILITIES:
                # A bonus may end first, and other drains overlap with this one: neither moves the floor.
                base, *changes = numbers.lines(modifier.stat)
                harm = total(one for one in changes if one.value < 0 and one.type != "enhancement")
                penalty = min(penalty, base.value + harm - 1)
            if penalty > 0:
                modifiers.append(replace(modifier, value=-penalty))
        effect = replace(self.effect, modifiers=tuple(modifiers))
        if scope.halved:
            effect = replace(effect, conditions=(), then=())
        if effect.modifiers or effect.conditions or effect.then:
            play.then([Hold(effect=effect)], scope.but(halved=False))


def _take_infused_hit_points(play: Play, scope: Scope, points: int) -> None:
    id, creature = scope.subject or "", play.subject(scope)
    source = play.effects.get(creature.memory.get("temp_hp_from", ""))
    if source and source.magic and "infuse" in source.magic.tags:
        lost = min(creature.temp_hp, points)
        play.change(id, temp_hp=creature.temp_hp - lost)
        say = "{creature} loses {amount} temporary hit points to {source}."
        play.tell("temp_hp_lost", say, id, scope, audience="owner", amount=lost)
