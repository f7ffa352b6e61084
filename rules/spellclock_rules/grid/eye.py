"""The spot that an area's line of effect is drawn from."""

from bisect import bisect_right
from math import atan2, gcd

from .plane import Spot, offset, side
from .walls import Walls


class Eye:
    """Walls that run through or end at the spot divide its surroundings like spokes; it faces one of the gaps.

    That is the gap holding `seen_from`. Without one it faces every way.
    """

    def __init__(self, walls: Walls, at: Spot, seen_from: Spot | None = None) -> None:
        self.at = at
        self.seen_from = seen_from
        through = [wall for wall in walls.near(at) if side(wall, at) == 0] if seen_from else []
        self.spokes = [offset(at, tip) for wall in through for tip in (wall[:2], wall[2:]) if tip != at]
        self._angles = sorted(set(map(_angle, self.spokes)))

    def faces(self, heading: Spot) -> bool:
        """Whether a heading leaves by the right gap, or along one of the walls that bound it."""
        if self.seen_from is None or len(self._angles) < 2:
            return True
        gap = bisect_right(self._angles, _angle(offset(self.at, self.seen_from)))
        start, end = self._angles[gap - 1], self._angles[gap % len(self._angles)]
        angle = _angle(heading)
        return start <= angle <= end if start < end else not end < angle < start


def _angle(heading: Spot) -> float:
    # In lowest terms, equal headings give exactly equal angles.
    divisor = gcd(*heading) or 1
    return atan2(heading[1] // divisor, heading[0] // divisor)
