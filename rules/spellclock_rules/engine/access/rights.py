"""What the seat that sent a command may name, and what it may do with it."""

from collections.abc import Iterable

from spellclock_protocol.apparent import as_apparent
from spellclock_protocol.records import PARTY, Creature, Effect, Prompt
from spellclock_protocol.refusal import Refusal, hint, unknown

from ... import grid
from ..play import Play
from ..words import spoken


def sees(play: Play, creature: Creature) -> bool:
    return not creature.concealed or owns(play, creature)


def owns(play: Play, creature: Creature | None) -> bool:
    return play.viewer.gm or (creature is not None and creature.seat_key in play.viewer.owns)


def name_of(play: Play, creature: Creature) -> str:
    """For a refusal's message."""
    return creature.name if owns(play, creature) else creature.alias or creature.name


def find(play: Play, id: str) -> Creature:
    """A hidden creature gives the same refusal as a missing one."""
    creature = play.creatures.get(id)
    if creature is not None and sees(play, creature):
        return creature
    seen = {id: creature for id, creature in play.creatures.items() if sees(play, creature)}
    named = [other for other, creature in seen.items() if name_of(play, creature).casefold() == id.casefold()]
    advice = f" Did you mean {min(named)!r}?" if named else hint(id, seen)
    raise Refusal("not_found", f"There is no creature {id!r}.{advice}")


def find_all(play: Play, ids: Iterable[str]) -> tuple[str, ...]:
    """The ids, each once, all found."""
    unique = tuple(dict.fromkeys(ids))
    for id in unique:
        find(play, id)
    return unique


def own(play: Play, id: str) -> Creature:
    creature = find(play, id)
    if not owns(play, creature):
        raise Refusal("forbidden", f"{name_of(play, creature)} is not yours to play.")
    return creature


def knows_of(play: Play, effect: Effect) -> bool:
    if effect.sight is None:
        return play.viewer.gm and effect.kind != "upkeep"
    return play.viewer.gm or effect.sight.everyone or not play.viewer.owns.isdisjoint(effect.sight.keys)


def conditions_seen(play: Play) -> set[str]:
    """Those that a player's view shows, on creatures and in effects. Immunities of other kinds come with them."""
    seen: set[str] = set()
    for creature in play.creatures.values():
        if owns(play, creature):
            seen.update(as_apparent(creature).conditions, creature.states, creature.immunities)
        elif not creature.concealed:
            seen.update(name for name in creature.conditions if name not in creature.veiled)
    for effect in play.effects.values():
        if effect.sight and not play.viewer.owns.isdisjoint(effect.sight.keys):
            seen.update(effect.conditions)
    return seen


def find_effect(play: Play, id: str) -> Effect:
    effect = play.effects.get(id)
    if effect is None or not knows_of(play, effect):
        raise unknown("effect", id, [id for id, effect in play.effects.items() if knows_of(play, effect)], "not_found")
    return effect


def find_power(play: Play, id: str) -> Effect:
    """An effect that a command would use. Checking another's first would tell what it can do."""
    effect = find_effect(play, id)
    if not play.viewer.gm and play.viewer.owns.isdisjoint(effect.sight.keys if effect.sight else ()):
        raise Refusal("forbidden", f"{effect.name} is not yours to use.")
    return effect


def unknowable(play: Play, record: Creature | Effect) -> bool:
    """Is a check of this record's unseen fields to be passed over?

    It is for another's creature or spell, while a player's command is rehearsed. If the check then fails in
    earnest, the command is wasted instead of refused.
    """
    if play.known_to is None:
        return False
    return not owns(play, play.creatures.get(record.caster or "") if isinstance(record, Effect) else record)


def side_unknowable(play: Play, one: Creature, other: Creature) -> bool:
    """Likewise for whether two are allies. Everyone sees who is of the party."""
    return PARTY not in (one.side, other.side) and (unknowable(play, one) or unknowable(play, other))


def find_map(play: Play, id: str | None) -> str:
    """Left out, the map in play."""
    if id is None:
        return play.state.table.map
    known = [id for id, map in play.state.maps.items() if map.shared or play.viewer.gm]
    if id not in known:
        raise unknown("map", id, known, "not_found")
    return id


def known_walls(play: Play, map: str) -> grid.Walls:
    """A question that costs nothing is answered from these, so that it cannot probe for the others."""
    return (play.state.barriers if play.viewer.gm else play.state.shared_barriers)[map]


def walls_of(play: Play, map: str) -> grid.Walls:
    """All of them, unless the play is limited to what players know."""
    return (play.state.barriers if play.known_to is None else play.state.shared_barriers)[map]


def gm_only(play: Play, what: str) -> None:
    if not play.viewer.gm:
        raise Refusal("forbidden", f"Only the GM may {what}.")


def check_turn(play: Play, id: str, action: str | None = None) -> None:
    """A player's fighter acts on its turn or by a reaction. The GM may act for it at any time."""
    combat, creature = play.state.combat, play.creatures[id]
    if play.viewer.gm or play.reacting == id:
        return
    waits = combat and creature.turn and combat.current != id and not creature.turn.reacting
    if waits and action not in play.rules.game.budget.out_of_turn:
        raise Refusal("forbidden", f"It is not {creature.name}'s turn.")
    if any(prompt.blocking and _holds_up(prompt, id) for prompt in play.state.prompts.values()):
        raise Refusal("rule", f"{creature.name} must wait until an open question is answered.")


def _holds_up(prompt: Prompt, id: str) -> bool:
    scopes = (task["scope"] for task in (prompt.asker, *prompt.agenda))
    return any(id in (scope.get("subject"), scope.get("caster"), scope.get("other")) for scope in scopes)


def check_able(play: Play, creature: Creature, deed: str) -> None:
    if condition := play.rules.forbidding(creature, deed):
        play.rule(False, f"{creature.name} is {spoken(condition)}, and cannot {_VERBS.get(deed, deed)}.")


def own_actor(play: Play, id: str, deed: str) -> Creature:
    """The seat's own creature, if it may act now and no condition forbids the deed."""
    creature = own(play, id)
    check_turn(play, id)
    check_able(play, creature, deed)
    return creature


def spend(play: Play, id: str, action: str) -> None:
    """Use one of a turn's actions, as the game's `Budget` counts them. Outside a fight nothing is counted."""
    if play.creatures[id].turn:
        play.rules.game.budget.spend(play, id, action)


_VERBS = {"turn": "act"}
