"""Poison and disease that harm abilities. Once caught they are no magic, and cannot be dispelled."""

from typing import Any

from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Ability, Amount, Count, Duration, Name, Plain

from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.step import Scope, Step
from ..engine.steps.flow import Mundane
from ..engine.steps.lasting import StartEffect
from ..engine.subjects import effects_on
from ..engine.words import DAY
from .counters import WearDown

NEEDS = ("save", "ability_damage")
chapter = Chapter()

SECONDS_BETWEEN_DOSES = 60
SAVES_TO_RECOVER = 2


def _is_immune(play: Play, creature: Creature, *immunities: str) -> bool:
    return creature.type in play.rules.game.unliving or any(name in creature.immunities for name in immunities)


def _fortitude(against: str, **fields: Any) -> Plain:
    return {"do": "save", "save": "fort", "tags": (against,), **fields}


def _harm(ability: str, amount: Amount) -> Plain:
    return {"do": "ability_damage", "ability": ability, "amount": amount}


@chapter.step
class Poison(Step, frozen=True, kw_only=True, tag="poison"):
    """Ability damage, a minute apart for each dose; Fortitude negates each, at the spell's DC.

    A timed effect that gives immunity against `poison` holds a dose back until it ends.
    """

    amount: Amount
    ability: Ability = "con"
    doses: Count = 2

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        if _is_immune(play, play.subject(scope), "poison", "poisoned"):
            play.tell("immune", "{creature} cannot be poisoned.", id, audience="owner")
        elif delayed_until := _delayed_until(play, id):
            play.then([self._after(delayed_until - play.state.clock.seconds + 1)], scope)
        else:
            dc = scope.values.get("dc", scope.magic.dc if scope.magic else None)
            play.then([_fortitude("poison", dc=dc, fail=(_harm(self.ability, self.amount),))], scope)
            if self.doses > 1:
                play.then([replace(self, doses=self.doses - 1)._after(SECONDS_BETWEEN_DOSES)], scope)

    def _after(self, seconds: int) -> Mundane:
        wait = Duration(seconds=seconds)
        dose = StartEffect(duration=wait, conditions=("poisoned",), tags=("poison",), on_expire=(self,))
        return Mundane(then=(dose,))


def _delayed_until(play: Play, id: str) -> int:
    delays = (
        effect.ends or 0
        for effect in effects_on(play, id).values()
        if any(one.stat == "immunity" and "poison" in one.against for one in effect.modifiers)
    )
    return max(delays, default=0)


@chapter.step
class Disease(Step, frozen=True, kw_only=True, tag="disease"):
    """Fortitude, or ability damage now and after each daily save that fails. Two saves in a row end it."""

    name: Name
    dc: Count
    """Of the daily saves."""
    harm: dict[Ability, Amount]

    def run(self, play: Play, scope: Scope) -> None:
        if _is_immune(play, play.subject(scope), "diseased"):
            play.tell("immune", "{creature} cannot be diseased.", scope.subject, audience="owner")
            return
        harm = tuple(_harm(ability, amount) for ability, amount in self.harm.items())
        # Only public steps, so that the disease can go with its bearer to another table.
        relapse = WearDown(amount=f"left - {SAVES_TO_RECOVER}", told="nobody")
        daily = _fortitude("disease", dc=self.dc, fail=(*harm, relapse), success=(WearDown(told="nobody"),))
        illness = StartEffect(
            name=self.name, conditions=("diseased",), tags=("disease",), every=DAY, each_round=(daily,), then=harm
        )
        play.then([_fortitude("disease", fail=(Mundane(then=(illness,)),))], scope.knowing(left=SAVES_TO_RECOVER))
