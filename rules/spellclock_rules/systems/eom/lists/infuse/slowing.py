"""Drain Time: one action a round, or no time at all."""

import msgspec

from spellclock_protocol.records import Creature
from spellclock_rules.engine.chapter import Blow, Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, CreatureRoutine, Routine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil

chapter = Chapter()
chapter.keeps_ids("effects", "drain_restart_clocks.effects")


@chapter.damage_rule
def out_of_time(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    return blow.changed_to(0, "timeless") if "timeless" in creature.conditions else blow


@chapter.on("targeted")
def turn_spells(play: Play, signal: Signal) -> None:
    magic = signal.scope.magic
    if "timeless" in play.creatures[signal.creature].conditions and not (magic and "dispel magic" in magic.tags):
        play.then_first([Foil()], Scope(aim=Aim(targets=(signal.creature,))))


@chapter.step
class StopClocks(CreatureRoutine, frozen=True, kw_only=True, tag="drain_stop_clocks"):
    """The subject's other effects neither tick nor run out while the scope's effect lasts."""

    def run(self, play: Play, scope: Scope) -> None:
        own = play.effect(scope)
        if own is None or scope.effect is None:
            return
        delayed = []
        for id in play.state.oldest_first(play.state.held_by[scope.subject or ""]):
            effect = play.effects[id]
            if effect.target is None or "timeless" in effect.conditions:
                continue
            if effect.each_round:
                effect = play.change_effect(id, suppressed_by=(*effect.suppressed_by, scope.effect))
            if effect.ends is not None and own.ends is not None:
                play.change_effect(id, ends=effect.ends + own.ends - own.began)
                delayed.append(id)
        if delayed and own.ends is not None:
            restart = msgspec.to_builtins(RestartClocks(effects=tuple(delayed), expected=own.ends))
            play.change_effect(scope.effect, on_end=(*own.on_end, restart))


@chapter.step
class RestartClocks(Routine, frozen=True, kw_only=True, tag="drain_restart_clocks"):
    """Takes back the time that was added for nothing, if the spell ends early."""

    effects: tuple[str, ...]
    expected: int

    def run(self, play: Play, scope: Scope) -> None:
        now = play.state.clock.seconds
        for id in self.effects if now < self.expected else ():
            if (effect := play.effects.get(id)) and effect.ends is not None:
                play.change_effect(id, ends=max(now + 1, effect.ends - (self.expected - now)))
