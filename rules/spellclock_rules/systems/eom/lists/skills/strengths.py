"""How strong an aura seems. Infuse has a scale of its own, and Illusion Death shifts it."""

from collections.abc import Iterable

from spellclock_protocol.records import Effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import count

from ..illusion.figment import Figment
from ..infuse.auras import Infused
from .checks import WELL_MADE

MAGIC = "magic"
_AMBIENT = 1
_GRADES = {"faint": 5, "moderate": 10, "strong": 20, "overwhelming": 21}
"""The most MP or Hit Dice of each, but the least of the last."""
_INFUSED = {14: "overwhelming", 10: "strong", 6: "moderate", 0: "faint"}
_TOO_MANY = 8


def _grade(strength: int) -> str:
    return next((grade for grade, most in _GRADES.items() if strength <= most), "overwhelming")


def shift_on(play: Play, id: str | None, kind: str) -> int:
    return sum(_shift(effect, kind) for effect in effects_on(play, id).values()) if id else 0


def _shift(effect: Effect, kind: str) -> int:
    return (Figment.of(effect) or Figment()).shifts.get(kind, 0)


def is_mask(effect: Effect) -> bool:
    """An illusion that hides magic hides itself too."""
    return bool(_shift(effect, MAGIC))


def infused(effects: Iterable[Effect], kind: str) -> int | None:
    mp = max(
        (mp for one in effects if (its := Infused.of(one)) for name, mp in its.auras if name == kind), default=None
    )
    return None if mp is None else _GRADES[next(grade for least, grade in _INFUSED.items() if mp >= least)]


def shifted(strength: int | None, steps: int) -> int | None:
    """None is no aura at all."""
    if not steps:
        return strength
    step = steps + (0 if strength is None else 1 + list(_GRADES).index(_grade(strength)))
    return list(_GRADES.values())[min(step, len(_GRADES)) - 1] if step > 0 else None


def summary(kind: str, strengths: list[int], margin: int) -> str:
    if not strengths or margin < WELL_MADE:
        return f"There is {'some' if strengths else 'no'} {kind} here."
    grades = ["ambient" if strength <= _AMBIENT else _grade(strength) for strength in sorted(strengths)]
    spread = f"from {grades[0]} to {grades[-1]}" if len(grades) > _TOO_MANY else ", ".join(grades)
    return f"{count(len(grades), 'aura')} of {kind}: {spread}."
