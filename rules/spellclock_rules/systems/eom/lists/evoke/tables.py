"""The tables of Evoke: side effects and afflictions."""

from typing import Any

from spellclock_protocol.values import Plain, Shape
from spellclock_rules.engine.data import load
from spellclock_rules.engine.game import ConditionRule


class Case(Shape, frozen=True, kw_only=True):
    """The steps for a victim of whom one of `when` holds, if any are given, and none of `unless`."""

    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    largest: str = "colossal"
    steps: tuple[Plain, ...]


class SideEffect(Shape, frozen=True, kw_only=True):
    does: str = ""
    levels: tuple[str, ...] = ("mild", "moderate", "major", "extreme")
    """Those that the element sells, beyond the ambient one."""
    ambient: bool = False
    """It does something to a creature even with no MP."""
    save: str | None = None
    no_save: tuple[str, ...] = ()
    by_level: dict[str, tuple[int | str, ...]] = {}
    """Each from ambient to extreme."""
    cases: tuple[Case, ...] = ()

    def at(self, level: str) -> dict[str, Any]:
        return {name: values[list(TABLES.level_mp).index(level)] for name, values in self.by_level.items()}


class Harm(Shape, frozen=True, kw_only=True):
    dice: int
    fail: tuple[Plain, ...] = ()
    success: tuple[Plain, ...] = ()


class Tables(Shape, frozen=True, kw_only=True):
    afflictions: dict[str, Harm]
    side_effects: dict[str, SideEffect]
    ways_out: dict[str, Plain]
    level_mp: dict[str, int]
    sold_by: dict[str, tuple[str, ...]]
    conditions: dict[str, ConditionRule]


TABLES = load(__package__, "tables.toml", Tables)
