"""Keeps secret effects out of roll lines.

A step that involves the bearer of one is run again without it, on the same dice. The owner is told the second run's
figures and the first run's outcome.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from spellclock_protocol.events import Event, Roll
from spellclock_protocol.records import Turn
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..chance.dice import RealDiceWanted, Thrown
from ..play import Play
from ..step import Action, Scope, Task
from .rehearsal import rehearsal

FIGURES = frozenset(
    {"ac", "built", "cmd", "count", "how", "level", "margin", "needed", "result", "score", "skill", "sr", "total"}
)
"""The facts for a creature's owner that follow from its numbers. Others, such as its hit points, are outcomes."""


def run_disguised(play: Play, step: Action, scope: Scope) -> None:
    plain = scope.but(apparent=None) if scope.apparent else scope
    changes, events, steps = len(play.journal), len(play.events), len(play.pushed)
    kept = play.state.kept_from
    involved = scope.apparent or scope.subject in kept or scope.caster in kept  # The step may end the effect.
    try:
        step.run(play, plain)
    except RealDiceWanted as wanted:
        rolled = len(_rolls(play, events))
        dice = [*play.cup.thrown, *((sides, 1, False) for sides in wanted.sides)]
        twin, _ = _again(play, step, scope, changes, {play.state.ids[wanted.key]}, dice)
        for roll in _rolls(twin, 0)[rolled : rolled + 1]:
            if roll.why == wanted.why and [sides for sides, _ in roll.dice] == wanted.sides:
                wanted.formula = roll.formula
        raise
    told = play.events[events:]
    figures = any(event.rolls or _figures(event) for event in told)
    named = {event.creature.id for event in told if event.creature and event.creature.id} if figures else set()
    if not ((involved or any(id in kept for id in named)) and (figures or len(play.pushed) > steps)):
        return
    twin, turns = _again(play, step, scope, changes, named, play.cup.thrown)
    play.events[events:] = _retold(told, twin.events, turns)
    _recount(play, changes, turns)
    if list(map(_outcome, told)) == list(map(_outcome, twin.events)):
        play.pushed[steps:] = paired(play.pushed[steps:], twin.pushed)
    elif scope.apparent:
        branches = list(_branches(to_builtins(step), to_builtins(_apparent_step(play, step, scope))))
        play.pushed[steps:] = [_with_branch(task, branches) for task in play.pushed[steps:]]


def _again(
    play: Play, step: Action, scope: Scope, changes: int, named: set[str], dice: list[Thrown]
) -> tuple[Play, dict[str, Turn | None]]:
    """Rehearse the step from the state that it began in. Also gives the bearers involved, with their turns."""
    done, state = play.journal[changes:], play.state
    for kind, id, old, _ in reversed(done):
        state.put(kind, id, old)
    try:
        bearers = {id for id in (*named, scope.subject, scope.caster, scope.other) if id and id in state.kept_from}
        with rehearsal(play, frozenset(), bearers) as twin:
            twin.cup.given += dice
            _, magic, values = scope.apparent or (None, scope.magic, scope.values)
            with suppress(Refusal):
                _apparent_step(play, step, scope).run(twin, scope.but(apparent=None, magic=magic, values=values))
            return twin, {id: twin.creatures[id].turn for id in bearers if id in twin.creatures}
    finally:
        for kind, id, _, new in done:
            state.put(kind, id, new)


def _apparent_step(play: Play, step: Any, scope: Scope) -> Action:
    twin = play.rules.load_step(scope.apparent[0]) if scope.apparent else step
    if type(twin) is type(step):
        return twin
    # A step that waited for real dice comes back inside another.
    found: Action = replace(step, step=twin) if hasattr(step, "step") else step
    return found


def _rolls(play: Play, since: int) -> list[Roll]:
    return [*(roll for event in play.events[since:] for roll in event.rolls), *play.cup.untold]


def _figures(event: Event) -> Plain:
    facts = event.facts | event.private if event.audience == "owner" else event.private
    return {name: value for name, value in facts.items() if name in FIGURES}


def _subject(event: Event) -> tuple[str, str | None]:
    return event.type, event.creature.id if event.creature else None


def _outcome(event: Event) -> tuple[object, ...]:
    return _subject(event), event.facts.get("outcome"), event.private.get("outcome")


def _retold(events: list[Event], rehearsed: list[Event], bearers: Container[str | None]) -> Iterator[Event]:
    twins: dict[object, list[Event]] = defaultdict(list)
    for event in reversed(rehearsed):
        twins[_subject(event)].append(event)
    # By formula, since a roll that only the real outcome called for, such as a confirmation, has no twin.
    formulas: dict[tuple[str | None, str], tuple[str, int]] = {}
    for event in events:
        twin = twins[_subject(event)].pop() if twins[_subject(event)] else None
        for roll, other in zip(event.rolls, twin.rolls if twin else (), strict=False):
            if roll.dice == other.dice and roll.formula != other.formula:
                formulas[roll.key, roll.formula] = other.formula, other.total - roll.total
        rolls = tuple(_reworded(roll, formulas.get((roll.key, roll.formula))) for roll in event.rolls)
        yield replace(event, rolls=rolls, apparent=_facts(event, twin) if _subject(event)[1] in bearers else None)


def _facts(event: Event, twin: Event | None) -> Plain | None:
    """The owner's facts with the twin's figures; None if those are the same."""
    real, shown = _figures(event), _figures(twin) if twin else {}
    if twin and _outcome(twin) != _outcome(event):
        shown.pop("margin", None)
    facts = event.facts | event.private | shown
    return (
        None if shown == real else {name: value for name, value in facts.items() if name in shown or name not in real}
    )


def _reworded(roll: Roll, change: tuple[str, int] | None) -> Roll:
    return replace(roll, apparent=(change[0], roll.total + change[1])) if change else roll


def _recount(play: Play, changes: int, rehearsed: dict[str, Turn | None]) -> None:
    """Note the initiative that a bearer seems to have rolled."""
    before = {id: old for kind, id, old, _ in reversed(play.journal[changes:]) if kind == "creatures"}
    for id, shown in rehearsed.items():
        turn = play.creatures[id].turn if id in before and id in play.creatures else None
        if turn and shown and turn.initiative != shown.initiative:
            was = before[id] and before[id].turn
            if not (was and was.initiative == turn.initiative and was.apparent):
                play.change_turn(id, apparent=(turn.initiative, shown.initiative))


def paired(tasks: list[Task], rehearsed: list[Task]) -> list[Task]:
    """The tasks, each with its counterpart if that differs: a bonus may be worked out some steps before its roll."""
    if len(tasks) != len(rehearsed):
        return tasks
    pairs = zip(tasks, ((step, scope.magic, scope.values) for step, scope in rehearsed), strict=True)
    return [
        (step, scope if twin == (step, scope.magic, scope.values) else scope.but(apparent=twin))
        for (step, scope), twin in pairs
    ]


def _branches(step: Any, twin: Any) -> Iterator[tuple[Plain, Plain]]:
    """The steps within a stored step that differ from those at the same place in its counterpart."""
    if isinstance(step, dict) and isinstance(twin, dict) and step != twin:
        if "do" in step:
            yield step, twin
        for name in step.keys() & twin.keys():
            yield from _branches(step[name], twin[name])
    elif isinstance(step, list | tuple) and isinstance(twin, list | tuple):
        for one, other in zip(step, twin, strict=False):
            yield from _branches(one, other)


def _with_branch(task: Task, branches: list[tuple[Plain, Plain]]) -> Task:
    step, scope = task
    stored = to_builtins(step)
    twin = next((twin for branch, twin in branches if branch == stored), None)
    return (step, scope.but(apparent=(twin, scope.magic, scope.values))) if twin else task
