"""Initiative: a d10 plus the speed of what one does, lowest first.

Nobody declares in advance. A turn comes on the d10 plus the speed of the creature's first attack, or on the bare d10
for a caster. Whatever is slower than that begins on the turn, and takes effect on its own count.
"""

import re

from spellclock_protocol.apparent import as_apparent
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.records import Creature, Place

from ...engine.play import Play
from .terms import TABLES

_AHEAD_OF_TURNS = -(10**7)
_SPEED_TAG = re.compile(r"speed:([0-9]{1,2})")


def speed_factor(creature: Creature, weapon: Weapon | None) -> int:
    """From a tag such as `speed:5`, else from the weapon's name, else from the creature's size."""
    natural = TABLES.size_speed[creature.size]
    if weapon is None:
        return natural
    for tag in weapon.tags:
        if given := _SPEED_TAG.fullmatch(tag):
            return int(given[1])
    return TABLES.weapon_speed.get(re.sub("[^a-z]", "", weapon.name.lower()), natural)


def _usual_speed(creature: Creature) -> int:
    return 0 if creature.pools else speed_factor(creature, next(iter(creature.attacks), None))


def roll_initiative(play: Play, creature: Creature) -> int:
    slowness = max(-100, min(100, _usual_speed(creature) - creature.stats["init"]))
    return play.roll(f"1d10{slowness:+}" if slowness else "1d10", "initiative", by=creature)


def apparent_count(creature: Creature, place: Place) -> int | float:
    """A later count as its owner reckons it, from the initiative that they were shown."""
    turn, shown = creature.turn, as_apparent(creature).turn
    return place[0] + (shown.initiative - turn.initiative if turn and shown else 0)


def later_place(play: Play, id: str, speed: int) -> Place | None:
    """Where in this round a deed of this speed takes effect; None if at once, as out of turn or outside a fight."""
    creature, combat = play.creatures[id], play.state.combat
    if combat is None or combat.current != id or creature.turn is None or creature.turn.reacting:
        return None
    wait = speed - _usual_speed(creature)
    return (creature.turn.place[0] + wait, _AHEAD_OF_TURNS, 0) if wait > 0 else None
