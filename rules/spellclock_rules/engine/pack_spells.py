"""Finding a pack's spell by name, without telling a player of those that are the GM's secret."""

from __future__ import annotations

from spellclock_protocol.records import Creature

from .access.rights import owns
from .play import Play
from .spell import Written, spelling


def homebrew(play: Play, name: str) -> Written | None:
    """Any pack's spell, for a name that is already on the table. A name that a seat sends goes to `pack_spell`."""
    return play.rules.homebrew.get(spelling(name))


def pack_spell(play: Play, creature: Creature | None, name: str) -> Written | None:
    """One that the creature holds, or this seat may read. The creature's own design of that name comes first."""
    if not play.rules.homebrew or (spelled := spelling(name)) not in play.rules.homebrew:
        return None
    if creature and spelled in _held(play, creature):
        return play.rules.homebrew[spelled]
    return None if creature and spelled in _designed(play, creature) else readable(play).get(spelled)


def _held(play: Play, creature: Creature) -> set[str]:
    return set(map(spelling, play.rules.system_of(creature).held_spells(creature))) - _designed(play, creature)


def _designed(play: Play, creature: Creature) -> set[str]:
    return set(map(spelling, play.rules.system_of(creature).designed_spells(creature)))


def readable(play: Play) -> dict[str, Written]:
    """The pack spells that this seat may read. A pack may hold the villain's, so players get those they hold."""
    spells = play.rules.homebrew
    if play.viewer.gm or not spells:
        return spells
    held = {name for creature in play.creatures.values() if owns(play, creature) for name in _held(play, creature)}
    return {name: written for name, written in spells.items() if name in held}
