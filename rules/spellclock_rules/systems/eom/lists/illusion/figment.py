"""What an Illusion spell keeps on its effect."""

from typing import ClassVar

from spellclock_rules.engine.effect_state import EffectState


class Figment(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "figment"

    feet: int = 0
    """The range within which its caster can change it."""
    percent: int = 0
    """The share of its damage that is real."""
    silent: bool = False
    shifts: dict[str, int] = {}
    """The steps by which each aura seems stronger."""
