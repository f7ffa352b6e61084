"""Poison, disease and curses, and what undoes harm to abilities."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.records import Effect
from spellclock_protocol.values import Ability, Amount, Count, Duration, Modifier, Name, Steps
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Scope, Step
from spellclock_rules.engine.steps.bodily import GiveCondition
from spellclock_rules.engine.steps.flow import If
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import DAY
from spellclock_rules.games.d20.attacks import Attack
from spellclock_rules.games.d20.checks import HarmAbility, SavingThrow
from spellclock_rules.games.d20.terms import ABILITIES, UNLIVING

from .actions import InCombat
from .charges import Spend
from .guards import tagged

chapter = Chapter()

SAVES_TO_RECOVER = 2


@chapter.step
class Lingering(Step, frozen=True, kw_only=True, tag="saga_lingering"):
    """Run steps whose effects are no longer magic, and so cannot be dispelled. They still know `dc` and `level`."""

    per_creature: ClassVar[bool] = False

    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        if magic := scope.magic:
            scope = scope.but(magic=None).knowing(dc=magic.dc or 0, level=magic.caster_level)
        play.then(self.then, scope)


@chapter.step
class Poison(Step, frozen=True, kw_only=True, tag="saga_poison"):
    """Constitution damage, a minute apart for each dose; Fortitude negates each. Delay Poison holds it back."""

    amount: Amount
    doses: Count = 2

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.subject(scope)
        if creature.type in UNLIVING or not {"poison", "poisoned"}.isdisjoint(creature.immunities):
            play.tell("immune", "{creature} cannot be poisoned.", scope.subject, audience="owner")
            return
        delays = [effect.ends for effect in tagged(play, scope.subject or "", "delays_poison").values() if effect.ends]
        if delays:
            play.then([self._after(max(delays) - play.state.clock.seconds + 1)], scope)
            return
        harm = HarmAbility(ability="con", amount=self.amount)
        play.then([SavingThrow(save="fort", dc="dc", tags=("poison",), fail=(harm,))], scope)
        if self.doses > 1:
            play.then([replace(self, doses=self.doses - 1)._after(60)], scope)

    def _after(self, seconds: int) -> Lingering:
        wait = Duration(seconds=seconds)
        return Lingering(
            then=(StartEffect(duration=wait, conditions=("poisoned",), tags=("poison",), on_expire=(self,)),)
        )


@chapter.step
class Disease(Step, frozen=True, kw_only=True, tag="saga_disease"):
    """Fortitude, or ability damage now and after each daily save that fails. Two saves in a row end it."""

    name: Name
    dc: Count
    harm: dict[Ability, Amount]

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.subject(scope)
        if creature.type in UNLIVING or "diseased" in creature.immunities:
            play.tell("immune", "{creature} cannot be diseased.", scope.subject, audience="owner")
            return
        harm = tuple(HarmAbility(ability=ability, amount=amount) for ability, amount in self.harm.items())
        relapse = Spend(amount=f"left - {SAVES_TO_RECOVER}", quiet=True)
        daily = SavingThrow(
            save="fort", dc=self.dc, tags=("disease",), fail=(*harm, relapse), success=(Spend(quiet=True),)
        )
        illness = StartEffect(
            name=self.name, conditions=("diseased",), tags=("disease",), every=DAY, each_round=(daily,), then=harm
        )
        play.then(
            [SavingThrow(save="fort", tags=("disease",), fail=(Lingering(then=(illness,)),))],
            scope.knowing(left=SAVES_TO_RECOVER),
        )


@chapter.step
class Curse(Step, frozen=True, kw_only=True, tag="saga_curse"):
    """On a touch and a failed Will save, an effect tagged `curse` that has no end and cannot be dispelled."""

    modifiers: tuple[Modifier, ...] = ()
    lost_turns: Count = 0
    """The chance in a hundred of losing each turn."""

    def run(self, play: Play, scope: Scope) -> None:
        curse = StartEffect(tags=("curse",), modifiers=self.modifiers)
        if self.lost_turns:
            dazed = GiveCondition(condition="dazed", duration=Duration(rounds=1))
            falter = InCombat(then=(If(value="1d100", at_most=self.lost_turns, then=(dazed,)),))
            curse = replace(curse, timing="turn_start", each_round=(falter,))
        play.then([Attack(touch=True, hit=(SavingThrow(save="will", fail=(Lingering(then=(curse,)),)),))], scope)


@chapter.step
class Restore(Step, frozen=True, kw_only=True, tag="saga_restore"):
    """End the spells that lower one ability, or else repair its damage. With no ability, undo all drain and damage."""

    ability: Ability | None = None
    amount: Amount = 0

    def run(self, play: Play, scope: Scope) -> None:
        id, abilities = scope.subject or "", (self.ability,) if self.ability else ABILITIES
        ended = [
            other
            for other, effect in effects_on(play, id).items()
            if effect.target and (_lowers(effect, abilities) or (self.ability is None and _drains_levels(effect)))
        ]
        for other in ended:
            end_effect(play, other)
        if self.ability is None:
            play.change(id, ability_damage={}, ability_drain={})
            play.tell("restored", "{creature} is restored[ by {source}].", id, scope)
        elif not ended:
            play.then([HarmAbility(ability=self.ability, amount=f"-({self.amount})")], scope)


def _lowers(effect: Effect, abilities: tuple[str, ...]) -> bool:
    return effect.magic is not None and any(one.stat in abilities and int(one.value) < 0 for one in effect.modifiers)


def _drains_levels(effect: Effect) -> bool:
    return any(modifier.stat == "negative_levels" for modifier in effect.modifiers)
