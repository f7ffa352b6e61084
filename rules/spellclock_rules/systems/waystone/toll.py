"""What casting does to the body: nonlethal damage, fatigue, and healing that cannot undo it."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Id, Name

from ...engine.access.rights import own_actor
from ...engine.chapter import Chapter, Option
from ...engine.creatures.conditions import add_state
from ...engine.creatures.wounds import mend
from ...engine.play import Play
from ...engine.step import ClockworkRoutine, Scope
from ...engine.subjects import effects_on
from ...games.d20.terms import UNLIVING
from ...games.pathfinder.game import Pathfinder
from ...games.pathfinder.hit_points import feels_nonlethal, room_for_nonlethal
from .mage import Mage

chapter = Chapter()
chapter.options["healing_converts"] = Option(False, bool, "Healing magic turns lethal damage into nonlethal damage.")

_TIRED = "fatiguing_effects"


class WaystonePathfinder(Pathfinder):
    def stats(self, play: Play, id: str, creature: Creature) -> dict[str, int]:
        """Counting these here spares `fatigue` a look through the effects at every change."""
        stats = super().stats(play, id, creature)
        if "fatigued" in creature.conditions or "exhausted" in creature.conditions:
            tiring = sum("fatigued" in effect.conditions for effect in effects_on(play, id).values())
            return stats | {_TIRED: tiring} if tiring else stats
        return stats

    def heal(self, play: Play, scope: Scope, id: str, amount: int) -> None:
        """Magic never removes nonlethal damage, or a cure would pay for itself."""
        if scope.magic is None:
            super().heal(play, scope, id, amount)
            return
        restored = mend(play, scope, id, amount, 0)
        creature = play.creatures[id]
        if restored and creature.hp < 0:
            add_state(play, id, "stable")
        if restored and play.option("healing_converts") and feels_nonlethal(creature):
            play.change(id, nonlethal=creature.nonlethal + min(restored, room_for_nonlethal(creature)))
            play.tell("converted", "What {creature} healed becomes nonlethal damage.", id, audience="owner")


def fatigue(creature: Creature) -> tuple[str, ...]:
    damage = creature.max_hp - creature.hp + creature.nonlethal
    if 2 * damage < creature.max_hp or creature.type in UNLIVING:
        return ()
    tired_anyway = "fatigued" in creature.states or _TIRED in creature.stats
    return ("exhausted",) if tired_anyway or 4 * damage >= 3 * creature.max_hp else ("fatigued",)


@chapter.step
class Toll(ClockworkRoutine, frozen=True, kw_only=True, tag="toll"):
    """No defence stops it, and it is no blow: it breaks no concentration and sets off no trigger on damage."""

    amount: int

    def run(self, play: Play, scope: Scope) -> None:
        id, caster = scope.caster, play.caster(scope)
        if id is None or caster is None or caster.health == "dead":
            return
        nonlethal = min(self.amount, room_for_nonlethal(caster)) if feels_nonlethal(caster) else 0
        lethal = self.amount - nonlethal
        play.change(id, nonlethal=caster.nonlethal + nonlethal, hp=caster.hp - lethal)
        say = "{source} costs {creature} [{nonlethal} nonlethal damage|{lethal} hp][ and {more} hp]."
        facts = {"nonlethal": nonlethal or None, "more" if nonlethal else "lethal": lethal or None}
        play.tell("toll", say, id, scope, audience="owner", private=facts)


class WaystoneSpend(Command, frozen=True, kw_only=True, tag="waystone.spend"):
    """Waystone: pay for an ability that would use up a spell slot, in nonlethal damage."""

    caster: Id
    level: Annotated[int, Meta(ge=1, le=9)]
    """Of the slot."""
    name: Name
    """Of the ability, such as Arcane Blast."""


@chapter.command(WaystoneSpend, deed=True)
def spend_slot(play: Play, command: WaystoneSpend) -> None:
    mage = Mage(play, own_actor(play, command.caster, "cast"))
    most = mage.highest if mage.classes else 0
    play.rule(command.level <= most, f"{mage.name} casts spells up to level {most}, not {command.level}.")
    scope = Scope(caster=command.caster, name=command.name)
    play.tell("slot_spent", "{creature} uses {source}.", command.caster, scope)
    play.then([Toll(amount=command.level)], scope)
