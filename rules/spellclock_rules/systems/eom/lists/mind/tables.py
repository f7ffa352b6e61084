"""The tables of Charm and Compel."""

from spellclock_protocol.values import Shape
from spellclock_rules.engine.data import load
from spellclock_rules.engine.game import ConditionRule


class Tables(Shape, frozen=True, kw_only=True):
    thresholds: tuple[int, ...]
    inimical: tuple[tuple[str, str], ...]
    emotion_mp: dict[str, int]
    graded_mp: dict[str, dict[str, int]]
    probe_mp: dict[str, int]
    conduct: dict[str, str]
    communication: dict[str, str]
    emotions: dict[str, tuple[str, ...]]
    attitudes: dict[str, dict[str, tuple[str, ...]]]
    conditions: dict[str, ConditionRule]


TABLES = load(__package__, "tables.toml", Tables)
