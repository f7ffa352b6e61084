"""Invisibility and illusions, which each watcher may see through for itself.

An effect's memory lists those watchers' keys as `seen_through`, and says `revealed` once the players know too.
"""

from spellclock_protocol.records import PARTY, Creature, Effect

from ..play import Play
from ..subjects import effects_on


def sees_through(watcher: Creature, effect: Effect) -> bool:
    return watcher.key in effect.memory.get("seen_through", ())


def is_unseen(play: Play, id: str, watcher: Creature) -> bool:
    creature = play.creatures[id]
    if "invisible" not in creature.conditions:
        return False
    veils = _veils(play, id)
    return "invisible" in creature.states or not (veils and all(sees_through(watcher, veil) for veil in veils))


def is_concealed(play: Play, id: str, creature: Creature) -> bool:
    """From the players."""
    if creature.hidden or not play.state.maps[creature.map].shared:
        return True
    if "invisible" not in creature.conditions or creature.side == PARTY:
        return False
    veils = _veils(play, id)
    return "invisible" in creature.states or not (veils and all(veil.memory.get("revealed") for veil in veils))


def _veils(play: Play, id: str) -> list[Effect]:
    return [effect for effect in effects_on(play, id).values() if "invisible" in effect.conditions]
