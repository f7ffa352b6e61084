"""The extra actions of Infuse Time."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id
from spellclock_rules.engine.access.rights import check_able, own
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.combat.reactions import Reacted
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, CreatureRoutine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import count
from spellclock_rules.mechanics.turns import ActAgain

from .purchases import TABLES

chapter = Chapter()

_HASTES = frozenset(way.condition for way in TABLES.haste.values())
_OUTSIDE = "outside_time"


class HasteUse(Command, frozen=True, kw_only=True, tag="haste.use"):
    """Take what Infuse Time gives: this turn's extra action or extra round, or at any moment a burst of time."""

    creature: Id


class Haste(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "haste"

    way: str
    bursts: int
    used: int | None = None
    """The second of the round whose extra actions were last taken."""


def describe(way: str, bursts: int) -> str:
    return TABLES.haste[way].gives.format(rounds=count(bursts, "round"))


@chapter.step
class Hasten(CreatureRoutine, frozen=True, kw_only=True, tag="infuse_hasten"):
    """A creature has one such gift at a time: the newest."""

    way: str
    bursts: int

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect is None or scope.effect not in play.effects:
            return
        for id in Haste.everywhere(play, holding=scope.subject):
            _end_haste(play, id)
        conditions = (*play.effects[scope.effect].conditions, TABLES.haste[self.way].condition)
        play.change_effect(scope.effect, conditions=conditions, text=f"It has {describe(self.way, self.bursts)}.")
        Haste(way=self.way, bursts=self.bursts).store(play, scope.effect)


def _end_haste(play: Play, id: str) -> None:
    rest = tuple(name for name in play.effects[id].conditions if name not in _HASTES)
    play.change_effect(id, conditions=rest, text=None)
    Haste.clear(play, id)


@chapter.command(HasteUse, deed=True)
def use_haste(play: Play, command: HasteUse) -> None:
    id = command.creature
    creature = own(play, id)
    other, haste = next(((at, its) for at, one in effects_on(play, id).items() if (its := Haste.of(one))), ("", None))
    if haste is None or haste.way == "bonus_attack":
        raise Refusal("rule", f"{creature.name} has no extra action or burst of time to take.")
    check_able(play, creature, "turn")
    if haste.way == "burst":
        _burst(play, id, other, haste)
        return
    combat, turn, now = play.state.combat, creature.turn, play.state.clock.seconds
    if combat is None or turn is None or combat.current != id:
        raise Refusal("rule", f"{creature.name} takes its extra actions on its own turn.")
    play.rule(haste.used != now, f"{creature.name} has had this round's extra actions.")
    replace(haste, used=now).store(play, other)
    play.then([ActAgain(whole_turn=haste.way == "bonus_round")], Scope(subject=id))


def _burst(play: Play, id: str, other: str, haste: Haste) -> None:
    creature, left = play.creatures[id], haste.bursts - 1
    play.rule(_OUTSIDE not in creature.conditions, f"{creature.name} is outside time already.")
    replace(haste, bursts=left).store(play, other)
    play.change_effect(other, text=f"It has {describe('burst', left)}.")
    if not left:
        _end_haste(play, other)
    on_end = () if creature.turn and creature.turn.reacting else (Reacted(),)
    workings = Workings(conditions=(_OUTSIDE,), dismissible=True, on_end=on_end)
    burst = start_effect(play, Scope(caster=id), "Burst of time", workings, id, 1)
    if play.state.combat:  # It is over as soon as the clock moves on from this turn.
        play.change_effect(burst, ends=play.state.clock.seconds, place=play.state.clock.place)
    play.change_turn(id, reacting=True)


@chapter.on("targeted")
def touch_nobody(play: Play, signal: Signal) -> None:
    caster = play.creatures.get(signal.other or "")
    if caster and _OUTSIDE in caster.conditions and signal.other != signal.creature:
        play.then_first([Foil()], Scope(aim=Aim(targets=(signal.creature,))))
