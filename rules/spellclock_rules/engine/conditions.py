"""A creature's conditions: those from its numbers, its effects and its lasting states."""

from spellclock_protocol.records import Creature

from .effects import end_effect
from .play import Play
from .subjects import acts_on
from .words import spoken


def vital_conditions(play: Play, creature: Creature) -> list[str]:
    """Those that follow from its own numbers. Losing hit points ends none of them without bringing another."""
    rules = play.rules
    return [*rules.game.vital_conditions(play, creature), *rules.system_of(creature).vital_conditions(play, creature)]


def conditions_of(play: Play, id: str, creature: Creature) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All that hold, and those of them that other players cannot see."""
    rules = play.rules
    known = {*vital_conditions(play, creature), *creature.states}
    secret: set[str] = set()
    for other in play.state.held_by[id]:
        effect = play.effects[other]
        if effect.conditions and acts_on(play, effect, id):
            (secret if effect.secret else known).update(effect.conditions)
    if not known and not secret:
        return (), ()
    every = _closed(play, creature, known | secret)
    obvious = {
        name for name in (_closed(play, creature, known) if secret else every) if not rules.conditions[name].subtle
    }
    return tuple(sorted(every)), tuple(sorted(every - obvious))


def _closed(play: Play, creature: Creature, names: set[str]) -> set[str]:
    """With what they imply, and without what they replace or the creature is immune to."""
    if "dead" in names:
        return {"dead"}
    rules = play.rules.conditions
    closed: set[str] = set()
    waiting = list(names.difference(*(rules[name].replaces for name in names if name in rules)))
    while waiting:
        name = waiting.pop()
        if name not in closed and name in rules and name not in creature.immunities:
            closed.add(name)
            waiting += rules[name].implies
    return closed.difference(*(rules[name].replaces for name in closed))


def tell_conditions(play: Play, id: str, before: Creature | None, creature: Creature) -> None:
    had = before.conditions if before else ()
    gained = [name for name in creature.conditions if name not in had]
    lost = [name for name in had if name not in creature.conditions]
    if "dead" in lost:
        lost.remove("dead")
        play.tell("revived", "{creature} returns to life[ by {source}].", id, play.scope)
        play.remember(id, died=None)
    if "dead" in gained:
        if before:
            play.tell("died", "{creature} dies.", id)
            play.signal("dies", id, play.scope)
        play.remember(id, died=play.state.clock.seconds)
    else:
        _tell(play, "condition_ended", "{creature} is no longer {condition}.", id, lost, before or creature)
        _tell(play, "condition", "{creature} is {condition}.", id, gained, creature)
    for name in gained:
        play.signal("condition", id, play.scope, word=name)


def _tell(play: Play, type: str, say: str, id: str, names: list[str], creature: Creature) -> None:
    rules = play.rules.conditions
    implied = {other for name in names if name in rules for other in rules[name].implies}
    for name in names:
        if name in rules and not rules[name].quiet and name not in implied:
            play.tell(type, say, id, audience="owner" if name in creature.veiled else None, condition=spoken(name))


def add_state(play: Play, id: str, condition: str) -> None:
    """Give a condition that lasts until something removes it."""
    states = play.creatures[id].states
    if condition not in states:
        play.change(id, states=(*states, condition))


def lift(play: Play, id: str, condition: str) -> None:
    """Remove a condition, whether it stands alone or an effect on this creature holds it."""
    states = play.creatures[id].states
    if condition in states:
        play.change(id, states=tuple(state for state in states if state != condition))
    for other in sorted(play.state.held_by[id]):
        effect = play.effects.get(other)
        if effect is None or condition not in effect.conditions:
            continue
        rest = tuple(name for name in effect.conditions if name != condition)
        if effect.target is None:
            play.change_effect(other, spared=(*effect.spared, id))
        elif rest or effect.modifiers:
            play.change_effect(other, conditions=rest)
        else:
            end_effect(play, other, None)
