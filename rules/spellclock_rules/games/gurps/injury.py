"""Wounds: shock, stunning, passing out, dying, and getting better."""

from collections.abc import Iterator
from typing import ClassVar

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier

from ...engine.chapter import Blow, Chapter, Upkeep
from ...engine.creatures.conditions import add_state
from ...engine.creatures.modifiers import CUMULATIVE, total
from ...engine.creatures.wounds import mend, soak, wound
from ...engine.effect_state import EffectState
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.ruleset import any_tag
from ...engine.step import NOWHERE, CreatureRoutine, Scope, Signal, Step
from .fatigue import tire
from .fleeting import until_turn_ends
from .numbers import Numbers
from .rolls import check
from .success import roll_against
from .terms import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait

chapter = Chapter()

REELING_AT = 3
HITS_PER_DEATH_CHECK = 5
CERTAIN_DEATH = -5
"""Times its hit points."""

_PERCENT_PAST_ARMOR = {"cutting": 150, "impaling": 200}


class KnockedOut(EffectState, frozen=True, kw_only=True):
    """Marks the unconsciousness that healing ends."""

    key: ClassVar[str] = "knocked_out"


_LONGEST_CONVALESCENCE = 1000


def vital_conditions(creature: Creature) -> Iterator[str]:
    if creature.hp <= CERTAIN_DEATH * creature.max_hp:
        yield "dead"
    elif creature.hp <= REELING_AT and creature.hp < creature.max_hp:
        yield "reeling"


def hurt(play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
    id = scope.subject or ""
    if blow.type:
        blow = _through_defenses(play, id, creature, blow)
    if blow.nonlethal and blow.amount:
        tire(play, scope, id, blow.amount)
        play.signal("damaged", id, scope, other=scope.caster, value=blow.amount, word=blow.type)
        play.hurt.append(creature)
        return
    wound(play, scope, creature, blow)
    if play.creatures[id].hp < creature.hp:
        play.then([Suffer(before=creature.hp, after=play.creatures[id].hp)], Scope(subject=id, depth=scope.depth))


def _through_defenses(play: Play, id: str, creature: Creature, blow: Blow) -> Blow:
    if any_tag(creature.immunities, blow.tags):
        return blow.changed_to(0, "immune")
    dr = 0 if blow.type == "poison" else max(0, Numbers(play, id).total("dr", blow.tags))
    blow = soak(play, id, blow.changed_to(blow.amount - dr, f"DR {dr}"))
    if (percent := _PERCENT_PAST_ARMOR.get(blow.type or "")) and not blow.nonlethal:
        blow = blow.changed_to(blow.amount * percent // 100, f"×{percent / 100:g}")
    return blow.changed_to(blow.amount * 2, "vulnerable") if any_tag(creature.vulnerabilities, blow.tags) else blow


def _death_checks(creature: Creature, hp: int) -> int:
    """How many lie between full health and these hit points."""
    return max(0, (-hp - creature.max_hp) // HITS_PER_DEATH_CHECK + 1)


@chapter.step
class Suffer(CreatureRoutine, frozen=True, kw_only=True, tag="suffer"):
    before: int
    after: int

    def run(self, play: Play, scope: Scope) -> None:
        creature, injury = play.subject(scope), self.before - self.after
        if checks := _death_checks(creature, self.after) - _death_checks(creature, self.before):
            play.then([CheatDeath(checks=checks)], scope)
        if "unconscious" in creature.conditions:
            return
        if creature.turn and not has_trait(creature, HIGH_PAIN_THRESHOLD):
            shock = injury * 2 if has_trait(creature, LOW_PAIN_THRESHOLD) else injury
            until_turn_ends(play, scope.subject or "", "Shock", _shock(min(shock, 1000)))
        if 2 * injury > creature.max_hp:
            play.then([KeepFooting()], scope)
        if self.after <= 0 and creature.turn is None:  # A fighter rolls on each of its turns instead.
            play.then([StayConscious()], scope)


def _shock(points: int) -> tuple[Modifier, ...]:
    # A magic system that counts wounds itself rolls against `casting`, so that they are not counted twice.
    unless = ("resistance", "casting")
    return tuple(Modifier(stat=stat, value=-points, type=CUMULATIVE, unless=unless) for stat in ("dx", "iq"))


@chapter.step
class CheatDeath(CreatureRoutine, frozen=True, kw_only=True, tag="cheat_death"):
    checks: int

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        if not check(play, id, "ht", purpose="to stay alive").success:
            add_state(play, id, "dead")
        elif self.checks > 1:
            play.then([CheatDeath(checks=self.checks - 1)], scope)


@chapter.step
class KeepFooting(CreatureRoutine, frozen=True, kw_only=True, tag="keep_footing"):
    """A major wound stuns, and may knock down."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        bonus = 3 if has_trait(creature, HIGH_PAIN_THRESHOLD) else 0
        if "prone" not in creature.conditions and not check(play, id, "ht", bonus, "to keep its feet").success:
            add_state(play, id, "prone")
        if "stunned" not in creature.immunities:
            add_state(play, id, "stunned")


@chapter.step
class ShakeOffStun(CreatureRoutine, frozen=True, kw_only=True, tag="shake_off_stun"):
    def run(self, play: Play, scope: Scope) -> None:
        id, states = scope.subject or "", play.subject(scope).states
        if "stunned" in states and check(play, id, "ht", purpose="to shake off the stun").success:
            play.change(id, states=tuple(state for state in states if state != "stunned"))


@chapter.step
class StayConscious(CreatureRoutine, frozen=True, kw_only=True, tag="stay_conscious"):
    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        if creature.hp > 0 or "unconscious" in (*creature.conditions, *creature.immunities):
            return
        will = total(Numbers(play, id).modifiers(("will",)))
        if not check(play, id, "ht", will, "to stay conscious").success:
            seconds = min(12, -creature.hp) * 3600 or 15 * 60
            workings = Workings(conditions=("unconscious",))
            # Its length would tell everyone the creature's hit points.
            out = start_effect(play, NOWHERE, "Knocked out", workings, id, seconds, kind="condition", secret_end=True)
            KnockedOut().store(play, out)


@chapter.on("healed", "updated", "dies")
def come_to(play: Play, signal: Signal) -> None:
    if signal.on == "dies" or play.creatures[signal.creature].hp > 0:
        for other in KnockedOut.everywhere(play, signal.creature):
            end_effect(play, other, None)


def convalesce(play: Play, id: str, days: int) -> None:
    """Each whole day of rest heals a hit point, on a roll against HT."""
    creature, healed = play.creatures[id], 0
    for _ in range(min(days, _LONGEST_CONVALESCENCE)):
        if creature.hp + healed >= creature.max_hp:
            break
        healed += roll_against(play, creature.stats["ht"], "a day's recovery", creature).success
    mend(play, Scope(name="rest"), id, healed, 0)


@chapter.step
class Slay(Step, frozen=True, kw_only=True, tag="slay"):
    """Kill the subject outright."""

    def run(self, play: Play, scope: Scope) -> None:
        add_state(play, scope.subject or "", "dead")


def _is_fading(creature: Creature) -> bool:
    return creature.hp <= 0 and creature.turn is not None and creature.health not in ("down", "dead")


def _is_stunned(creature: Creature) -> bool:
    return "stunned" in creature.states and creature.health != "dead"


chapter.upkeep += [
    Upkeep("Fading", _is_fading, Workings(each_round=(StayConscious(),), timing="turn_start")),
    Upkeep("Stunned", _is_stunned, Workings(each_round=(ShakeOffStun(),), timing="turn_start")),
]
