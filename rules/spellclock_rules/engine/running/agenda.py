"""The agenda: runs a command's steps until none is left, or a prompt holds up the rest."""

from typing import Any

from msgspec.structs import replace

from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.effort import FEW, Stopped, expect
from spellclock_protocol.refusal import Refusal

from ..access.disguise import run_disguised
from ..chance.dice import RealDiceWanted, Seating, Thrown
from ..chapter import Chapter
from ..creatures.missing import AskNumber
from ..creatures.settle import settle
from ..play import Play
from ..step import NOWHERE, Action, Routine, Scope
from ..subjects import in_antimagic
from . import faults
from .loadable import check_loadable
from .prompts import ask, store
from .triggers import dispatch

chapter = Chapter()

_DICE_IN_A_STEP = 10
MAX_DEPTH = 20
MAX_WORK = 10_000
"""Steps in one command, before the GM is asked whether to go on."""


def run(play: Play) -> None:
    _digest(play, forgive=play.guarded)
    _queue(play)
    while play.agenda and not play.blocked_by:
        if play.work:
            expect()
        stored, scope = play.agenda[-1]
        if scope.depth > MAX_DEPTH or play.work >= MAX_WORK:
            question = f"A chain of effects has not come to rest (now at {scope.name or 'a trigger'}). Let it go on?"
            ask(play, Runaway(), NOWHERE, "limit", question, choices=("go on", "stop"))
        else:
            play.agenda.pop()
            play.work += 1
            play.scope, play.due = scope, None
            step = play.rules.load_step(stored)
            changes, events, waiting = len(play.journal), len(play.events), len(play.agenda)
            try:
                _attempt(play, step, scope)
                _digest(play, step.clockwork and play.guarded and _is_vital(play, scope))
                if play.checks_each_step:
                    check_loadable(play.journal[changes:], play.rewritten)
            except Exception as error:
                if isinstance(error, Stopped) or not play.guarded or (step.clockwork and _is_vital(play, scope)):
                    raise
                del play.agenda[: max(0, len(play.agenda) - waiting)]
                if play.due:
                    play.agenda.append((stored, scope))
                faults.set_aside(play, error, scope, changes, events)
                _digest(play, forgive=True)
        if play.pushed or play.urgent:
            _queue(play)
    if play.blocked_by:
        prompt = play.state.prompts[play.blocked_by]
        play.put("prompts", play.blocked_by, replace(prompt, agenda=prompt.agenda + store(reversed(play.agenda))))


def _is_vital(play: Play, scope: Scope) -> bool:
    """A clockwork step in this scope moves the clock or the turn, with no effect to be set aside in its place."""
    return not (play.due or scope.effect or scope.subject)


def _attempt(play: Play, step: Action, scope: Scope) -> None:
    if step.per_creature:
        if scope.subject is None:
            for target in scope.aim.targets if scope.aim else ():
                play.then([step], scope.but(subject=target))
            return
        subject = play.creatures.get(scope.subject)
        if subject is None or (subject.health == "dead" and not step.for_the_dead):
            return
        if scope.magic and scope.effect is None and in_antimagic(play, scope.subject):
            return
        if subject.missing and (number := step.needs()) in subject.missing:
            step = AskNumber(number=number, step=step)
    changes, events = len(play.journal), len(play.events)
    try:
        if scope.apparent or play.state.kept_from:
            run_disguised(play, step, scope)
        else:
            step.run(play, scope)
    except RealDiceWanted as wanted:
        faults.take_back(play, changes, events)
        _ask_for_dice(play, step.step if isinstance(step, WithDice) else step, scope, wanted)


def _ask_for_dice(play: Play, step: Any, scope: Scope, wanted: RealDiceWanted) -> None:
    roller = play.state.ids[wanted.key]
    asker = WithDice(step=step, thrown=tuple(play.cup.thrown), wanted=tuple(wanted.sides))
    question = f"Roll {wanted.formula} for {wanted.why}."
    ask(play, asker, scope, "roll", question, of=roller, dice=asker.wanted, choices=("roll", "roll all"))


def _digest(play: Play, forgive: bool) -> None:
    """Settle the step just run, and pass on its signals. With `forgive` the step stands, though either should fail."""
    cup = play.cup
    if cup.thrown or cup.given:
        if cup.untold:
            play.tell("roll", "Rolled {roll}.", audience="gm")
        play.work += len(cup.thrown) // _DICE_IN_A_STEP
        cup.thrown.clear()
        cup.given.clear()
    follow_up = faults.settle_or_skip if forgive else settle
    if play.settled < len(play.journal) or play.restat:
        follow_up(play)
    rounds = 0
    while play.signals:
        signals, play.signals = play.signals, []
        rounds += 1
        if rounds > MAX_WORK // 10:
            endless = Refusal("limit", "The effects on this table keep setting each other off. Remove one of them.")
            if not forgive:
                raise endless
            faults.report(play, endless, NOWHERE)
            return
        pushed, play.pushed = play.pushed, play.urgent
        for signal in signals:
            if len(signals) > FEW:
                expect()
            if forgive:
                faults.try_or_skip(play, dispatch, signal, scope=Scope(subject=signal.creature))
            else:
                dispatch(play, signal)
        play.pushed = pushed
        if play.settled < len(play.journal) or play.restat:
            follow_up(play)


def _queue(play: Play) -> None:
    """What the step just run set off goes ahead of what it pushed."""
    while play.pushed:
        play.agenda.append(play.pushed.pop())
    while play.urgent:
        play.agenda.append(play.urgent.pop())


@chapter.step
class WithDice(Routine, frozen=True, kw_only=True, tag="with_dice"):
    """A step that waited for real dice, with those thrown for it so far."""

    step: Any
    thrown: tuple[Thrown, ...]
    wanted: tuple[int, ...] = ()

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        if answer and answer.dice:
            if len(answer.dice) != len(self.wanted):
                raise Refusal(
                    "invalid", f"dice: give {len(self.wanted)} faces, one for each die, not {len(answer.dice)}."
                )
            for face, sides in zip(answer.dice, self.wanted, strict=True):
                if not 1 <= face <= sides:
                    raise Refusal("invalid", f"dice: a d{sides} shows 1 to {sides}, not {face}.")
            thrown = [(sides, face, True) for sides, face in zip(self.wanted, answer.dice, strict=True)]
        else:
            thrown = [(sides, play.chance.die(sides), False) for sides in self.wanted]
            if answer and answer.choice == "roll all":
                play.seating = _without_real_dice(play)
        play.then([WithDice(step=self.step, thrown=(*self.thrown, *thrown))], scope)

    def run(self, play: Play, scope: Scope) -> None:
        step = play.rules.load_step(self.step)
        if not step.per_creature or scope.subject in play.creatures:
            play.cup.given += self.thrown
            step.run(play, scope)


def _without_real_dice(play: Play) -> Seating:
    """For the rest of this command, the server rolls for the seat that answered."""
    seating = play.seating
    if play.viewer.gm:
        return Seating(played=seating.played)
    return seating._replace(real_dice=seating.real_dice - play.viewer.owns)


@chapter.step
class Runaway(Routine, frozen=True, kw_only=True, tag="runaway"):
    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        if answer and answer.choice == "go on":
            play.agenda = [(step, scope.but(depth=0)) for step, scope in play.agenda]
        else:
            play.agenda = [(step, its) for step, its in play.agenda if play.rules.load_step(step).clockwork]
            play.tell("chain_stopped", "The GM stops the chain.", audience="gm")
