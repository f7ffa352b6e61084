"""The squares whose centres an eye cannot reach, found a row at a time.

Rays are told apart by slope: distance across over depth. The sweep moves away from the eye, so a
slope that has met a wall stays dark, and the work grows with rows and walls instead of squares.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor
from operator import itemgetter

from .eye import Eye
from .layout import Layout
from .plane import HALF, UNIT, Segment, Spot
from .runs import Board, Run

_FLAT = 1e9
"""The slope of a ray along the eye's own row."""
_EPSILON = 1e-11
"""More than a slope's rounding error, and less than the gap between two slopes that differ."""


class _SlopeRanges:
    """Merged, as a sorted list of alternating starts and ends."""

    def __init__(self) -> None:
        self.edges: list[float] = []

    def add(self, low: float, high: float) -> None:
        start, end = bisect_left(self.edges, low), bisect_right(self.edges, high)
        self.edges[start:end] = ([] if start % 2 else [low]) + ([] if end % 2 else [high])

    def has(self, low: float, high: float) -> bool:
        after = bisect_right(self.edges, low)
        return after % 2 == 1 and high <= self.edges[after]


def shadows(board: Board, layout: Layout, eye: Eye, walls: list[Segment]) -> int:
    x, y = eye.at
    # A wall seen edge-on hides nothing.
    around = [
        (x1 - x, y1 - y, x2 - x, y2 - y) for x1, y1, x2, y2 in walls if (x1 - x) * (y2 - y) != (x2 - x) * (y1 - y)
    ]
    dark = 0
    for (column, row), sheet in layout.sheets(board):
        # Offset hexes are swept as if they were squares, from an eye moved the other way.
        east, south = layout.centre(column, row)
        at = x - (east - HALF) % UNIT, y - (south - HALF) % UNIT
        runs = _sweep(board, eye, at, around, 1) + _sweep(board, eye, at, around, -1)
        runs += _level(board, eye, at, around)
        dark |= board.bits(runs) & sheet
    return dark


def _sweep(board: Board, eye: Eye, at: Spot, walls: list[Segment], south: int) -> list[Run]:
    """The dark runs in the rows south of the eye (1) or north of it (-1)."""
    waiting = _ahead(walls, south)
    crossing: list[Segment] = []
    dark = _behind_spokes(eye, south) if eye.spokes else _SlopeRanges()
    edges, middle = dark.edges, (at[0] - HALF) / UNIT
    runs = []
    for row in board.rows[::south] if waiting or edges else ():
        depth = (row * UNIT + HALF - at[1]) * south
        if depth <= 0:
            continue
        while waiting and waiting[-1][1] < depth:
            crossing.append(waiting.pop())
        if crossing:
            crossing = [wall for wall in crossing if _darken(dark, wall, depth)]
        scale = depth / UNIT
        for start in range(0, len(edges), 2):
            runs.append((row, ceil(middle + edges[start] * scale), floor(middle + edges[start + 1] * scale)))
    return runs


def _ahead(walls: list[Segment], south: int) -> list[Segment]:
    """The walls on one side of the eye, by depth: each has its near tip first, and the nearest wall comes last."""
    ahead = []
    for x1, y1, x2, y2 in walls:
        depth1, depth2 = y1 * south, y2 * south
        if depth1 > 0 or depth2 > 0:
            ahead.append((x1, depth1, x2, depth2) if depth1 <= depth2 else (x2, depth2, x1, depth1))
    return sorted(ahead, key=itemgetter(1), reverse=True)


def _darken(dark: _SlopeRanges, wall: Segment, depth: int) -> bool:
    """Adds the shadow of as much of a wall as is nearer than `depth`, and says whether it has more to add."""
    x1, near, x2, far = wall
    start = x1 / near if near > 0 else _FLAT if x1 * far > x2 * near else -_FLAT
    end = x2 / far
    low, high = (start - _EPSILON, end + _EPSILON) if start < end else (end - _EPSILON, start + _EPSILON)
    if dark.has(low, high):
        return False
    if far < depth:
        dark.add(low, high)
        return False
    # The shadow stops just short of where the wall crosses the row, for a centre on the wall is not behind it.
    reached = (x1 * (far - depth) + x2 * (depth - near)) / ((far - near) * depth)
    if start < end:
        dark.add(low, reached - _EPSILON)
    else:
        dark.add(reached + _EPSILON, high)
    return True


def _behind_spokes(eye: Eye, south: int) -> _SlopeRanges:
    dark = _SlopeRanges()
    spokes = {x / (y * south): (x, y) for x, y in eye.spokes if y * south > 0}
    fan = [(-_FLAT, (-1, 0)), *sorted(spokes.items()), (_FLAT, (1, 0))]
    for (low, a), (high, b) in pairwise(fan):
        between = (a[0] + b[0], a[1] + b[1]) if spokes else (0, south)
        if not eye.faces(between):
            dark.add(low - _EPSILON * (-1 if eye.faces(a) else 1), high + _EPSILON * (-1 if eye.faces(b) else 1))
    return dark


def _level(board: Board, eye: Eye, at: Spot, walls: list[Segment]) -> Iterator[Run]:
    """The dark runs in the eye's own row, when it is at the centre of a square."""
    column, (row, within) = at[0] // UNIT, divmod(at[1], UNIT)
    if within != HALF:
        return
    if not eye.faces((1, 0)):
        yield row, column + 1, board.right
    if not eye.faces((-1, 0)):
        yield row, board.left, column - 1
    for x1, y1, x2, y2 in walls:
        if y1 * y2 <= 0:
            across = (x1 * y2 - x2 * y1) / ((y2 - y1) * UNIT)
            if across > 0:
                yield row, column + floor(across) + 1, board.right
            else:
                yield row, board.left, column + ceil(across) - 1
