"""Taking damage, dying, and getting better."""

from collections.abc import Iterator

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature

from ...engine.chapter import Blow, Chapter, Option, Upkeep
from ...engine.creatures.conditions import add_state, lift
from ...engine.creatures.modifiers import is_modified
from ...engine.creatures.wounds import mend, soak, wound
from ...engine.play import Play, hit_dice
from ...engine.ruleset import any_tag
from ...engine.step import CreatureRoutine, Routine, Scope, Signal, Step
from .checks import SavingThrow
from .numbers import Numbers
from .terms import PHYSICAL, UNLIVING
from .variant import variant

chapter = Chapter()
chapter.options["massive_damage"] = Option(True, bool, "50 damage at once calls for a DC 15 Fortitude save, or death.")

NIGHT = 8 * 3600
DAY = 24 * 3600

_DEFENCES = frozenset({"dr", "resistance", "immunity"})
_AT_ZERO = {"str": "helpless", "dex": "paralyzed", "con": "dead"}


def vital_conditions(creature: Creature, dead_at: int) -> Iterator[str]:
    hp, stats = creature.hp, creature.stats
    if hp <= 0:
        if hp <= dead_at or creature.type in UNLIVING:
            yield "dead"
        elif hp == 0:
            yield "disabled"
        elif "stable" not in creature.states:
            yield "dying"
    if creature.nonlethal and creature.nonlethal >= hp + creature.temp_hp:
        yield "staggered" if creature.nonlethal == hp + creature.temp_hp else "unconscious"
    if creature.turn and creature.turn.unready:
        yield "flat_footed"
    if 0 in stats.values():
        for ability in ("str", "dex", "con", "int", "wis", "cha"):
            if stats.get(ability) == 0 and creature.abilities.get(ability) != 0:
                yield _AT_ZERO.get(ability, "unconscious")
    if "negative_levels" in stats and stats["negative_levels"] >= hit_dice(creature):
        yield "dead"


def _dead_at(play: Play, creature: Creature) -> int:
    return 0 if creature.type in UNLIVING else variant(play).dead_at(creature)


def hurt(play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
    id = scope.subject
    assert id is not None
    if blow.nonlethal and (creature.type in UNLIVING or "nonlethal" in creature.immunities):
        blow = blow.changed_to(0, "immune to nonlethal damage")
    if blow.type:
        blow = _through_defences(play, id, creature, blow)
    wound(play, scope, creature, blow)
    if blow.amount and not blow.nonlethal:
        if "stable" in creature.states:
            lift(play, id, "stable")
        massive = blow.amount >= variant(play).massive_damage_at(creature)
        if massive and play.option("massive_damage") and _may_die_of_shock(play, play.creatures[id]):
            play.then([SavingThrow(save="fort", dc=15, fail=(Die(),))], Scope(subject=id, name="massive damage"))


def _may_die_of_shock(play: Play, creature: Creature) -> bool:
    mortal = creature.type not in UNLIVING and "critical" not in creature.immunities
    return mortal and creature.hp > _dead_at(play, creature)


def _through_defences(play: Play, id: str, creature: Creature, blow: Blow) -> Blow:
    physical = blow.type in PHYSICAL
    innate = (creature.dr if physical else creature.resistances) or creature.immunities or creature.vulnerabilities
    if not innate and not is_modified(play, id, creature, _DEFENCES):
        return soak(play, id, blow)
    numbers = Numbers(play, id)
    if (creature.immunities or "immunity" in numbers.grants) and numbers.total("immunity", blow.tags) > 0:
        return blow.changed_to(0, "immune")
    if creature.vulnerabilities and any_tag(creature.vulnerabilities, blow.tags):
        blow = blow.changed_to(blow.amount * 3 // 2, "vulnerable")
    defence, label = ("dr", "damage reduction") if physical else ("resistance", "resistance")
    stopped = max(0, numbers.total(defence, blow.tags))
    return soak(play, id, blow.changed_to(blow.amount - stopped, f"{label} {stopped}"))


def heal(play: Play, scope: Scope, id: str, amount: int) -> None:
    """Magic heals as much nonlethal damage as lethal, and any healing stops the bleeding."""
    if mend(play, scope, id, amount, amount) and play.creatures[id].hp < 0:
        add_state(play, id, "stable")


def rested(play: Play, id: str, seconds: int) -> None:
    """A night heals a hit point per level and a point of each ability; a whole day in bed, twice that."""
    creature = play.creatures[id]
    nights = 2 * (seconds // DAY) + (seconds % DAY >= NIGHT)
    if creature.type not in UNLIVING and nights:
        mend(play, Scope(name="rest"), id, nights * hit_dice(creature), 0)
        damage = {ability: points - nights for ability, points in creature.ability_damage.items() if points > nights}
        play.change(id, ability_damage=damage)
    if "exhausted" in creature.states and seconds >= 3600:
        lift(play, id, "exhausted")
        add_state(play, id, "fatigued")
    if "fatigued" in play.creatures[id].states and seconds >= NIGHT + 3600 * ("exhausted" in creature.states):
        lift(play, id, "fatigued")


@chapter.step
class Die(Step, frozen=True, kw_only=True, tag="die"):
    """Kill the subject outright."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.subject(scope)
        play.change(scope.subject or "", hp=min(creature.hp, _dead_at(play, creature)), temp_hp=0)


@chapter.step
class Bleed(CreatureRoutine, frozen=True, kw_only=True, tag="bleed"):
    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject, play.subject(scope)
        if id is None or "dying" not in creature.conditions:
            return
        if variant(play).stabilises(play, creature):
            play.tell("stabilised", "{creature} stops bleeding[ ({roll})].", id)
            add_state(play, id, "stable")
        else:
            play.change(id, hp=creature.hp - 1)
            play.tell("bled", "{creature} bleeds[ ({roll})][, and has {hp} hp].", id, private={"hp": creature.hp - 1})


@chapter.step
class Recover(CreatureRoutine, frozen=True, kw_only=True, tag="recover"):
    """An hour heals a point of nonlethal damage per level."""

    def run(self, play: Play, scope: Scope) -> None:
        mend(play, Scope(), scope.subject or "", 0, hit_dice(play.subject(scope)))


@chapter.on("dies")
def stay_dead(play: Play, signal: Signal) -> None:
    """A death that did not come from wounds outlasts its cause."""
    creature = play.creatures[signal.creature]
    if creature.hp > _dead_at(play, creature):
        add_state(play, signal.creature, "dead")


@chapter.on("healed", "updated")
def get_up(play: Play, signal: Signal) -> None:
    creature = play.creatures[signal.creature]
    if creature.hp >= 0 and "stable" in creature.states:
        lift(play, signal.creature, "stable")


@chapter.step
class Overexert(Routine, frozen=True, kw_only=True, tag="overexert"):
    """After a standard action at exactly 0 hit points, unless that action healed it."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.creatures.get(scope.subject or "")
        if creature and creature.hp == 0 and "disabled" in creature.conditions:
            wound(play, Scope(subject=scope.subject, name="the effort"), creature, Blow(1))


@chapter.on("attacks", "spell_cast")
def exert(play: Play, signal: Signal) -> None:
    if "disabled" in play.creatures[signal.creature].conditions:
        play.then_last([Overexert()], Scope(subject=signal.creature))


chapter.upkeep += [
    Upkeep(
        "Dying", lambda creature: "dying" in creature.conditions, Workings(each_round=(Bleed(),), timing="turn_start")
    ),
    Upkeep("Recovering", lambda creature: creature.nonlethal > 0, Workings(each_round=(Recover(),), every=3600)),
]
