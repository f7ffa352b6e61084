"""The extra actions of Infuse Time."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Effect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id
from spellclock_rules.engine.access.rights import check_able, own
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, Routine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import count

chapter = Chapter()

_WAYS = {
    # way: (its condition, what it gives)
    "bonus_attack": ("hasted", "an extra attack each round"),
    "bonus_action": ("greatly_hasted", "an extra standard or move action each round"),
    "burst": ("poised_in_time", "{rounds} outside time"),
    "bonus_round": ("doubly_hasted", "two rounds of actions each round"),
}
_HASTES = frozenset(condition for condition, _ in _WAYS.values())
_OUTSIDE = "outside_time"
CONDITIONS = dict.fromkeys(sorted(_HASTES), ConditionRule()) | {_OUTSIDE: ConditionRule(forbids=("attack",))}


class HasteUse(Command, frozen=True, kw_only=True, tag="haste.use"):
    """Take what Infuse Time gives: this turn's extra action or extra round, or at any moment a burst of time."""

    creature: Id


def describe(way: str, bursts: int) -> str:
    return _WAYS[way][1].format(rounds=count(bursts, "round"))


@chapter.step
class Hasten(Routine, frozen=True, kw_only=True, tag="infuse_hasten"):
    """A creature has one such gift at a time: the newest."""

    per_creature: ClassVar[bool] = True
    way: str
    bursts: int

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None or scope.effect not in play.effects:
            return
        for id in play.state.oldest_first(play.state.held_by[scope.subject or ""]):
            if "haste" in play.effects[id].memory:
                _slacken(play, id)
        conditions = (*play.effects[scope.effect].conditions, _WAYS[self.way][0])
        play.change_effect(scope.effect, conditions=conditions, text=f"It has {describe(self.way, self.bursts)}.")
        play.note(scope.effect, haste=self.way, bursts=self.bursts)


def _slacken(play: Play, id: str) -> None:
    rest = tuple(name for name in play.effects[id].conditions if name not in _HASTES)
    play.change_effect(id, conditions=rest, text=None)
    play.note(id, haste=None)


@chapter.command(HasteUse, deed=True)
def use_haste(play: Play, command: HasteUse) -> None:
    id = command.creature
    creature = own(play, id)
    other, effect = next(((at, one) for at, one in effects_on(play, id).items() if "haste" in one.memory), ("", None))
    if effect is None or effect.memory["haste"] == "bonus_attack":
        raise Refusal("rule", f"{creature.name} has no extra action or burst of time to take.")
    check_able(play, creature, "turn")
    if effect.memory["haste"] == "burst":
        _burst(play, id, other, effect)
        return
    combat, turn, now = play.state.combat, creature.turn, play.state.clock.seconds
    if combat is None or turn is None or combat.current != id:
        raise Refusal("rule", f"{creature.name} takes its extra actions on its own turn.")
    play.rule(effect.memory.get("used") != now, f"{creature.name} has had this round's extra actions.")
    play.note(other, used=now)
    # A spent move allows one more action, but not a full round's.
    kept = () if effect.memory["haste"] == "bonus_round" else ("move", *{"swift"}.intersection(turn.spent))
    play.change_turn(id, spent=kept)
    play.tell("hasted", "{creature} acts again.", id)


def _burst(play: Play, id: str, other: str, effect: Effect) -> None:
    creature, left = play.creatures[id], effect.memory["bursts"] - 1
    play.rule(_OUTSIDE not in creature.conditions, f"{creature.name} is outside time already.")
    play.note(other, bursts=left)
    play.change_effect(other, text=f"It has {describe('burst', left)}.")
    if not left:
        _slacken(play, other)
    on_end = () if creature.turn and creature.turn.reacting else (Return(),)
    workings = Workings(conditions=(_OUTSIDE,), dismissible=True, on_end=on_end)
    burst = start_effect(play, Scope(caster=id), "Burst of time", workings, id, 1)
    if play.state.combat:  # It is over as soon as the clock moves on from this turn.
        play.change_effect(burst, ends=play.state.clock.seconds, place=play.state.clock.place)
    play.change_turn(id, reacting=True)


@chapter.step
class Return(Routine, frozen=True, kw_only=True, tag="infuse_return"):
    per_creature: ClassVar[bool] = True
    for_the_dead: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        play.change_turn(scope.subject or "", reacting=False)


@chapter.on("targeted")
def touch_nobody(play: Play, signal: Signal) -> None:
    caster = play.creatures.get(signal.other or "")
    if caster and _OUTSIDE in caster.conditions and signal.other != signal.creature:
        play.then_first([Foil()], Scope(aim=Aim(targets=(signal.creature,))))
