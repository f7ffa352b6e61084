"""The rules for what a diagonal costs. Each turns an offset, in cells along each axis, into feet."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, hypot, sqrt

from spellclock_protocol.values import Diagonals

SQUARE_FEET = 5

_EPSILON = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    diagonal: float
    """A step along two axes at once, in cells."""
    climbing: float
    """A step along all three."""
    lead: float | None = None
    """If diagonals alternate, what is added to a total before it is rounded down to whole cells."""
    straight_lines: bool = False

    def length(self, across: float, down: float, up: float = 0) -> float:
        """In cells, not rounded."""
        if self.straight_lines:
            return hypot(across, down, up)
        least, middle, most = sorted((across, down, up))
        return least * self.climbing + (middle - least) * self.diagonal + most - middle

    def in_feet(self, length: float) -> int:
        """A part of a foot counts as a whole one, so that nothing out of range is rounded into it."""
        if self.lead is None:
            return ceil(length * SQUARE_FEET - _EPSILON)
        return int(length + self.lead) * SQUARE_FEET

    @lru_cache(maxsize=8192)  # noqa: B019 (the few rules live as long as the program)
    def feet(self, across: int, down: int, up: int = 0) -> int:
        """From cell to cell. A diagonal neighbour is adjacent, unless the rule makes it two cells away."""
        feet = self.in_feet(self.length(across, down, up))
        return SQUARE_FEET if SQUARE_FEET < feet < 2 * SQUARE_FEET else feet

    def reaches(self, reach: int, across: int, down: int, up: int = 0) -> bool:
        """Whether a square's centre is in reach of an intersection. The squares that touch it are number 1."""
        return self.length(across - 0.5, down - 0.5, up and up - 0.5) * SQUARE_FEET <= reach + _EPSILON


RULES: dict[Diagonals, Rule] = {
    "5-10-5": Rule(1.5, 1.75, lead=0),
    "10-5-10": Rule(1.5, 1.75, lead=0.5),
    "5": Rule(1, 1),
    "7.5": Rule(1.5, 1.75),
    "10": Rule(2, 3),
    "exact": Rule(sqrt(2), sqrt(3)),
}
STRAIGHT_LINES = Rule(sqrt(2), sqrt(3), straight_lines=True)
