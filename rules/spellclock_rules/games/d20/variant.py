"""The rules in which d20's descendants differ."""

from typing import Protocol

from spellclock_protocol.records import Creature, Magic

from ...engine.play import Play
from .numbers import Numbers


class Variant(Protocol):
    def dead_at(self, creature: Creature) -> int: ...

    def massive_damage_at(self, creature: Creature) -> int: ...

    def has_vitals(self, creature: Creature) -> bool: ...

    def stabilises(self, play: Play, creature: Creature) -> bool: ...

    def concentration_bonus(self, numbers: Numbers, magic: Magic | None) -> int: ...

    def concentration_dc(self, cause: str, level: int) -> int: ...


def variant(play: Play) -> Variant:
    """d20's steps run only at tables whose game is d20 or built on it."""
    return play.rules.game  # type: ignore[return-value]
