"""Hedging keeps creatures out, and binding keeps them in: their steps, their blows and their spells."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Effect
from spellclock_protocol.values import Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import noted_on
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.state import held
from spellclock_rules.engine.step import Aim, Routine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import effects_on, scope_of
from spellclock_rules.games.d20.attacks import Swing
from spellclock_rules.games.d20.checks import SavingThrow, SpellResistance

from ...plan import DAY

chapter = Chapter()


class Barrier(Shape, frozen=True, kw_only=True):
    binds: bool = False
    bars: str | None = None
    """The tag of those it stops. Left out, all."""
    greater: bool = False
    enduring: bool = False


@chapter.step
class Raise(Routine, frozen=True, kw_only=True, tag="barrier_raise"):
    barrier: Barrier
    effect: StartEffect

    def run(self, play: Play, scope: Scope) -> None:
        aim, binds = scope.aim or Aim(), self.barrier.binds
        effect = replace(self.effect, then=(Mark(barrier=self.barrier),))
        if aim.area is None:
            for id in aim.targets:
                stay = (Trigger(on="moves", watch=id, then=(Cross(),)),) if binds else ()
                play.then([replace(effect, on="each", reactions=stay)], scope.but(subject=id))
            return
        anchor = play.creatures.get(aim.area.anchor or "")
        if binds and anchor and anchor.at and aim.area.radius:  # Or the prisoner would carry its prison along.
            aim = replace(aim, area=replace(aim.area, anchor=None, corner=None, origin=anchor.at, map=anchor.map))
        border = Trigger(on="leaving" if binds else "entering", then=(Cross(),))
        aim = replace(aim, only=aim.targets if binds else None)
        play.then([replace(effect, reactions=(border,))], scope.but(aim=aim))


@chapter.step
class Mark(Routine, frozen=True, kw_only=True, tag="barrier_mark"):
    barrier: Barrier

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect and scope.effect in play.effects:
            play.note(scope.effect, barrier=msgspec.to_builtins(self.barrier))


def barrier_of(effect: Effect) -> Barrier | None:
    return msgspec.convert(effect.memory["barrier"], Barrier) if "barrier" in effect.memory else None


@chapter.step
class Cross(Routine, frozen=True, kw_only=True, tag="barrier_cross"):
    """The scope's `other` tries the scope's barrier. The outcome stands for a minute, or a day."""

    by: Literal["step", "weapon"] = "step"
    barred: tuple[object, ...] = (Foil(),)

    def run(self, play: Play, scope: Scope) -> None:
        effect, creature = play.effects.get(scope.effect or ""), play.creatures.get(scope.other or "")
        barrier = barrier_of(effect) if effect else None
        if effect is None or barrier is None or creature is None or scope.other == effect.caster:
            return
        if barrier.bars and barrier.bars not in play.rules.tags_of(creature):
            return
        if self.by == "weapon" and not barrier.greater and is_ranged(play):
            return
        now, scope = play.state.clock.seconds, scope.but(subject=scope.other)
        until, passed = effect.memory.get("tries", {}).get(creature.key, (now, False))
        if until > now:
            play.then(() if passed else self.barred, scope)
            return
        through = Outcome(effect=scope.effect or "", until=now + (DAY if barrier.enduring else 60), passed=True)
        save = SavingThrow(save="will", success=(through,), fail=(replace(through, passed=False), *self.barred))
        # With no effect in scope, spell resistance gets a fresh try as well.
        play.then([SpellResistance(then=(save,), resisted=(through,))], scope.but(effect=None))


def is_ranged(play: Play) -> bool:
    steps = (play.rules.load_step(step) for step, _ in reversed(play.agenda))
    return next((step.weapon.range is not None for step in steps if isinstance(step, Swing)), False)


@chapter.step
class Outcome(Routine, frozen=True, kw_only=True, tag="barrier_outcome"):
    effect: str
    until: int
    passed: bool

    def run(self, play: Play, scope: Scope) -> None:
        if (effect := play.effects.get(self.effect)) and (creature := play.creatures.get(scope.subject or "")):
            play.note(self.effect, tries=effect.memory.get("tries", {}) | {creature.key: [self.until, self.passed]})


@chapter.on("attacked", "targeted")
def guard(play: Play, signal: Signal) -> None:
    victim, attacker, magic = signal.creature, signal.other, signal.scope.magic
    if attacker is None or attacker == victim or attacker not in play.creatures or (magic and signal.on == "attacked"):
        return
    for inner, outer in ((victim, attacker), (attacker, victim)):
        if not noted_on(play, inner, "barrier"):
            continue
        for id, effect in effects_on(play, inner).items():
            barrier = barrier_of(effect)
            if barrier and barrier.binds and inner == victim:
                _provoke(play, id, victim, attacker, signal)
            elif barrier and barrier.binds == (inner == attacker) and outer not in held(effect):
                retaliates = _grudge(play, attacker, victim) in effect.memory.get("provoked", ())
                if not retaliates and (magic is None or barrier.greater or "compel" in magic.tags):
                    scope = scope_of(play, id, effect, play.depth + 1).but(other=attacker, aim=Aim(targets=(victim,)))
                    play.then_first([Cross(by="step" if magic else "weapon")], scope)


def _provoke(play: Play, id: str, prisoner: str, attacker: str, signal: Signal) -> None:
    """An attack frees the prisoner if it comes from its binder, and otherwise lets it strike back."""
    effect, magic = play.effects[id], signal.scope.magic
    if magic and "evoke" not in magic.tags:
        return
    if attacker == effect.caster:
        play.change_effect(id, spared=(*effect.spared, prisoner))
        play.tell("unbound", "{creature} is no longer bound.", prisoner)
    else:
        play.note(id, provoked=sorted({*effect.memory.get("provoked", ()), _grudge(play, prisoner, attacker)}))


def _grudge(play: Play, prisoner: str, attacker: str) -> str:
    return f"{play.creatures[prisoner].key}:{play.creatures[attacker].key}"
