"""A creature's conditions: those from its numbers, its effects and its lasting states."""

from spellclock_protocol.apparent import as_apparent
from spellclock_protocol.events import Audience
from spellclock_protocol.records import Creature

from ..effects import end_effect
from ..game import ConditionRule
from ..play import Play
from ..subjects import acts_on, is_known
from ..words import spoken


def vital_conditions(play: Play, creature: Creature) -> list[str]:
    """Those that follow from its own numbers. Losing hit points ends none of them without bringing another."""
    rules = play.rules
    return [*rules.game.vital_conditions(play, creature), *rules.system_of(creature).vital_conditions(play, creature)]


def conditions_of(play: Play, id: str, creature: Creature) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All that hold, and those of them that other players cannot see."""
    rules = play.rules
    known = {*vital_conditions(play, creature), *creature.states}
    secret: set[str] = set()
    for other in play.state.conditioning & play.state.held_by[id] if play.state.conditioning else ():
        effect = play.effects[other]
        if acts_on(play, effect, id):
            (secret if effect.secret else known).update(effect.conditions)
    if not known and not secret:
        return (), ()
    every = _closed(play, creature, known | secret)
    obvious = {
        name for name in (_closed(play, creature, known) if secret else every) if not rules.conditions[name].subtle
    }
    return tuple(sorted(every)), tuple(sorted(every - obvious))


def felt_conditions(play: Play, id: str, creature: Creature) -> tuple[str, ...]:
    """Those that its owner knows of: all but the subtle ones from effects that are kept from it."""
    rules, unknown = play.rules.conditions, play.state.kept_from[id]
    names = {*vital_conditions(play, creature), *creature.states}
    for other in play.state.conditioning & play.state.held_by[id]:
        effect = play.effects[other]
        if acts_on(play, effect, id):
            known = other not in unknown or is_known(play, effect, id)
            given = effect.conditions if known else _closed(play, creature, set(effect.conditions))
            names.update(name for name in given if known or _is_felt(rules[name]))
    return tuple(sorted(_closed(play, creature, names)))


def _is_felt(rule: ConditionRule) -> bool:
    return rule.felt or not rule.subtle or bool(rule.forbids)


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
    if "dead" in had and "dead" not in creature.conditions:
        play.tell("revived", "{creature} returns to life[ by {source}].", id, play.scope)
        play.remember(id, died=None)
    if "dead" in gained:
        if before:
            play.tell("died", "{creature} dies.", id)
            play.signal("dies", id, play.scope)
        play.remember(id, died=play.state.clock.seconds)
    else:
        if before and "dead" not in had:
            _tell(play, "condition_ended", "{creature} is no longer {condition}.", id, before, creature)
        _tell(play, "condition", "{creature} is {condition}.", id, creature, before)
    for name in gained:
        play.signal("condition", id, play.scope, word=name)


def _tell(play: Play, type: str, say: str, id: str, having: Creature, lacking: Creature | None) -> None:
    """Tell of the conditions that one state of a creature has and another lacks."""
    real = felt = _worth_telling(play, having, lacking)
    if having.apparent or (lacking and lacking.apparent):
        felt = _worth_telling(play, as_apparent(having), lacking and as_apparent(lacking))
    for name in real if felt is real else sorted({*real, *felt}):
        audience: Audience | None = "gm" if name not in felt else "owner" if name in having.veiled else None
        play.tell(type, say, id, audience=audience, condition=spoken(name))


def _worth_telling(play: Play, having: Creature, lacking: Creature | None) -> list[str]:
    rules, others = play.rules.conditions, lacking.conditions if lacking else ()
    names = [name for name in having.conditions if name in rules and name not in others]
    implied = {other for name in names for other in rules[name].implies}
    return [name for name in names if not rules[name].quiet and name not in implied]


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
