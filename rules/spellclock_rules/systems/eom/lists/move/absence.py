"""Being out of reach: hopping through time, and standing on the ethereal plane."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Duration, EffectId, Square
from spellclock_rules.engine.chapter import Blow, Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import span_of
from spellclock_rules.engine.step import Aim, ClockworkRoutine, Scope, Signal
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.steps.flow import Foil
from spellclock_rules.engine.steps.spatial import free_square
from spellclock_rules.engine.words import span
from spellclock_rules.games.classic.numbers import has_trait

from ...consent import power_of
from .force import use_power

chapter = Chapter()
chapter.keeps_ids("creatures", "move_reappear.creature")


class Hop(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "time_hop"

    seconds: int
    steered: bool = False
    """Its caster uses it, by Move Force."""


class MoveHop(Command, frozen=True, kw_only=True, tag="move.hop"):
    """Use Move Time: vanish, and come back later in the same place. A full-round action."""

    effect: EffectId
    duration: Duration | None = None
    """Left out, as far as the spell allows."""


@chapter.command(MoveHop, deed=True)
def hop(play: Play, command: MoveHop) -> None:
    effect, power = power_of(play, command.effect, Hop)
    use_power(play, effect, power.steered, "full_round")
    id = effect.target or ""
    creature = play.creatures[id]
    seconds = max(6, play.seconds(command.duration)) if command.duration else power.seconds
    play.rule(seconds <= power.seconds, f"{effect.name} skips {span(power.seconds, 6)}, not {span(seconds, 6)}.")
    end_effect(play, command.effect, None)
    paused = [other for other in play.state.oldest_first(play.state.held_by[id]) if play.effects[other].target]
    back = Reappear(creature=id, at=creature.at, map=creature.map, hurts=True)
    workings = Workings(conditions=("absent",), on_end=(back,))
    away = start_effect(play, Scope(caster=id), effect.name, workings, id, seconds, quiet=True)
    for other in paused:  # No time passes for it, nor for the spells on it.
        its = play.effects[other]
        ends = None if its.ends is None else its.ends + seconds
        play.change_effect(other, ends=ends, suppressed_by=(*its.suppressed_by, away))
    play.change(id, at=None)
    play.tell("time_hopped", "{creature} vanishes.", id)


@chapter.step
class Reappear(ClockworkRoutine, frozen=True, kw_only=True, tag="move_reappear"):
    creature: str
    at: Square | None = None
    map: str | None = None
    """Of that square. A creature that is now on another map returns without a position."""
    hurts: bool = False
    """Being shunted out of a solid object costs 1d10."""
    merged: bool = False
    """It has been inside another's body, and returns beside wherever that is now."""

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.creatures.get(self.creature)
        if creature is None:
            return
        if self.merged:  # It leaves the map first, so that it is not in its own way.
            play.change(self.creature, at=None)
            play.then([Reappear(creature=self.creature, at=creature.at, map=creature.map)])
            return
        play.tell("reappeared", "{creature} reappears.", self.creature)
        if self.at is None or creature.at is not None or self.map not in (None, creature.map):
            return
        at = free_square(play, creature.map, self.at, span_of(creature.size))
        there = [play.creatures[id] for id in play.state.creatures_near(creature.map, (*self.at, *self.at))]
        play.change(self.creature, at=at)
        if self.hurts and at != self.at and any(one.type == "object" and one.at == self.at for one in there):
            play.then([Damage(amount="1d10")], Scope(subject=self.creature, name="being shunted"))


@chapter.on("attacked", "targeted")
def pass_through(play: Play, signal: Signal) -> None:
    if has_trait(play, play.creatures[signal.creature], "unreachable") and signal.other != signal.creature:
        play.then_first([Foil()], Scope(aim=Aim(targets=(signal.creature,))))


@chapter.dealt_damage_rule
def across_planes(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    """For weapons. Evoke has its own rule."""
    attacker = play.caster(scope)
    if attacker is None or scope.magic or blow.type == "force":
        return blow
    if ("ethereal" in attacker.conditions) != ("ethereal" in creature.conditions):
        return blow.changed_to(0, "on another plane")
    return blow
