"""Taking damage, dying, and getting better."""

from collections.abc import Iterator
from typing import Literal

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import PARTY, Creature

from ...engine.chapter import Blow, Chapter, Option, Upkeep
from ...engine.creatures.conditions import lift
from ...engine.creatures.wounds import mend, soak, wound
from ...engine.play import Play
from ...engine.ruleset import any_tag
from ...engine.step import CreatureRoutine, Scope, Signal, Step
from ...engine.words import DAY
from .checks import SavingThrow
from .numbers import Figures
from .terms import PHYSICAL, UNLIVING

chapter = Chapter()
chapter.options["deaths_door"] = Option(
    "characters",
    Literal["characters", "everyone", "nobody"],
    "Who lingers from 0 hit points down to -10. Characters have a class, or are of the party.",
)
chapter.options["massive_damage"] = Option(True, bool, "50 damage at once calls for a save against death.")

DEATHS_DOOR = -10
MASSIVE_DAMAGE = 50
NIGHT = 8 * 3600
BED_REST = 3
"""Hit points for a whole day in bed; a night gives one."""


def dead_at(play: Play, creature: Creature) -> int:
    who = play.option("deaths_door")
    lingers = who == "everyone" or (who == "characters" and (creature.classes or creature.side == PARTY))
    return DEATHS_DOOR if lingers and creature.type not in UNLIVING else 0


def vital_conditions(play: Play, creature: Creature) -> Iterator[str]:
    if creature.hp <= 0:
        if creature.hp <= dead_at(play, creature):
            yield "dead"
        elif "stable" not in creature.states:
            yield "dying"
    elif creature.nonlethal >= creature.hp + creature.temp_hp:
        yield "unconscious"


def hurt(play: Play, scope: Scope, creature: Creature, blow: Blow) -> None:
    id, living = scope.subject or "", creature.type not in UNLIVING
    if blow.nonlethal and not living:
        blow = blow.changed_to(0, "it cannot be subdued")
    if blow.type:
        blow = _defended(play, id, blow)
    wound(play, scope, creature, blow)
    if blow.amount and not blow.nonlethal:
        if "stable" in creature.states:
            lift(play, id, "stable")
        if blow.amount >= MASSIVE_DAMAGE and living and play.option("massive_damage"):
            play.then([SavingThrow(save="death", fail=(Slay(),))], Scope(subject=id, name="massive damage"))


def _defended(play: Play, id: str, blow: Blow) -> Blow:
    figures = Figures(play, id)
    if figures.total("immunity", blow.tags) > 0:
        return blow.changed_to(0, "immune")
    if any_tag(figures.creature.vulnerabilities, blow.tags):
        blow = blow.changed_to(2 * blow.amount, "doubled")
    turned = max(0, figures.total("dr" if blow.type in PHYSICAL else "resistance", blow.tags))
    return soak(play, id, blow.changed_to(blow.amount - turned, f"{turned} turned aside"))


def heal(play: Play, scope: Scope, id: str, amount: int) -> None:
    """Any cure brings back one who is at death's door, but only to 1 hit point."""
    hp = play.creatures[id].hp
    mend(play, scope, id, 1 - hp if hp <= 0 and amount else amount, amount)


def rested(play: Play, id: str, seconds: int) -> None:
    creature = play.creatures[id]
    days, rest = divmod(seconds, DAY)
    points = BED_REST * days + (rest >= NIGHT)
    if points and creature.type not in UNLIVING:
        mend(play, Scope(name="rest"), id, points, creature.nonlethal)
        nights = days + (rest >= NIGHT)
        harm = {ability: lost - nights for ability, lost in creature.ability_damage.items() if lost > nights}
        play.change(id, ability_damage=harm)


@chapter.on("healed", "updated")
def come_round(play: Play, signal: Signal) -> None:
    creature = play.creatures[signal.creature]
    if "stable" in creature.states and creature.hp > 0:
        lift(play, signal.creature, "stable")


@chapter.step
class Slay(Step, frozen=True, kw_only=True, tag="die"):
    """Kill the subject outright."""

    def run(self, play: Play, scope: Scope) -> None:
        play.change(scope.subject or "", hp=min(play.subject(scope).hp, DEATHS_DOOR), temp_hp=0)


@chapter.step
class Ebb(CreatureRoutine, frozen=True, kw_only=True, tag="ebb"):
    """A round at death's door costs a hit point, until the wounds are bound."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.change(scope.subject or "", hp=play.subject(scope).hp - 1)
        play.tell("bled", "{creature} bleeds[, and has {hp} hp].", scope.subject, private={"hp": creature.hp})
        play.hurt.append(creature)


chapter.upkeep.append(Upkeep("Dying", lambda one: "dying" in one.conditions, Workings(each_round=(Ebb(),), every=60)))
