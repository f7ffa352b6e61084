"""What the Move lists sell, and their tables."""

from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.values import Shape, Size
from spellclock_rules.engine.data import load

from ...plan import DAY, Mp

PRECISE_MP, AT_WILL_MP = 2, 9


class Mode(Shape, frozen=True, kw_only=True):
    name: str
    mp: int
    condition: str


class Distance(Shape, frozen=True, kw_only=True):
    mp: int
    feet: int | None = None


class Tables(Shape, frozen=True, kw_only=True):
    faster: tuple[int, ...]
    slower: tuple[int, ...]
    skips: tuple[int, ...]
    grips: tuple[tuple[int, int, Size], ...]
    spirit_mp: dict[str, int]
    holds: dict[str, Mode]
    modes: dict[str, Mode]
    teleports: dict[str, Distance]
    sold_by: dict[str, tuple[str, ...]]


TABLES = load(__package__, "tables.toml", Tables)


def grip(mp: int) -> tuple[int, Size]:
    """Move Force's Strength, and the largest thing that it moves."""
    _, strength, size = max(row for row in TABLES.grips if row[0] <= mp)
    return strength + 5 * (max(0, mp - 8) // 2), size


def skip_seconds(mp: int) -> int:
    return TABLES.skips[min(mp, 10)] + DAY * max(0, mp - 10)


class Motion(Shape, frozen=True, kw_only=True):
    flight: Literal["featherfall", "no_fall", "levitate", "average", "good", "perfect"] = "featherfall"
    slow: Annotated[int, Meta(ge=0, le=4, description="MP on lost speed: 10, 20, 30, 45 or 60 ft.")] = 0
    hold: Annotated[
        Literal["still", "anchor"] | None, Meta(description="It cannot move; anchored, it cannot be moved.")
    ] = None
    burrow: Literal["one_step", "two_steps", "three_steps", "phase"] = "one_step"
    speed: Annotated[int, Meta(ge=0, le=20, description="MP on speed, from +10 ft at 0 to +1000 ft at 20.")] = 0
    strength: Annotated[Mp, Meta(description="MP on Strength and size. 1 MP also moves the spell's area.")] = 0
    spirit: Literal["wander", "projection", "possession"] = "wander"
    footing: Literal["snowstep", "waterwalk", "spiderclimb", "airwalk", "freedom"] = "snowstep"
    teleport: Literal["10_ft", "30_ft", "150_ft", "800_ft", "100_miles", "same_plane", "interplanar"] = "10_ft"
    precise: Annotated[bool, Meta(description="It never goes astray.")] = False
    at_will: Annotated[bool, Meta(description="Teleport as often as wished, as a move action.")] = False
    skip: Annotated[Mp, Meta(description="MP on the time skipped, from 1 round at 0 to 2 days at 10.")] = 0
    breathe: bool = False
    swim: bool = False


def modes(subject: str, buys: Motion) -> list[Mode]:
    """The ways of moving that a list gives."""
    if subject == "water":
        return [TABLES.modes[name] for name in ("float", *["breathe"] * buys.breathe, *["swim"] * buys.swim)]
    name = {"air": buys.flight, "earth": buys.burrow, "nature": buys.footing}.get(subject)
    return [TABLES.modes[name]] if name else []
