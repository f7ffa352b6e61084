"""Strain: its four bands, what they do to a caster, and how fast each drains."""

from collections.abc import Callable
from typing import NamedTuple

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature

from ...engine.chapter import Chapter, Upkeep
from ...mechanics.easing import Ease

chapter = Chapter()

POOL = "strain"


class Band(NamedTuple):
    name: str
    seconds: int
    """To lose one point."""
    conditions: tuple[str, ...] = ()


LIGHT = Band("Light Strain", 6)
TIRING = Band("Tiring Strain", 60, ("fatigued",))
EXHAUSTING = Band("Exhausting Strain", 600, ("exhausted",))
FULL = Band("Full Strain", 3600, ("exhausted", "staggered"))


def strain_of(creature: Creature) -> int:
    return creature.pools[POOL].value if POOL in creature.pools else 0


def band_of(creature: Creature) -> Band | None:
    """None without Strain. Exactly a half, or three quarters, belongs to the lower band."""
    pool = creature.pools.get(POOL)
    if pool is None or not pool.value:
        return None
    if pool.value >= pool.max:
        return FULL
    return LIGHT if 2 * pool.value <= pool.max else TIRING if 4 * pool.value <= 3 * pool.max else EXHAUSTING


def _is_in(band: Band) -> Callable[[Creature], bool]:
    return lambda creature: POOL in creature.pools and band_of(creature) is band


# Each band has a clock of its own, so the wait starts afresh whenever the band changes.
chapter.upkeep += [
    Upkeep(band.name, _is_in(band), Workings(each_round=(Ease(pool=POOL),), every=band.seconds))
    for band in (LIGHT, TIRING, EXHAUSTING, FULL)
]
