"""Squares. An origin is an intersection, and a body stands at its top-left square."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import cycle
from math import floor, inf

from spellclock_protocol.values import Point, Square

from .diagonals import SQUARE_FEET, Rule
from .layout import Apart, Layout, Passage, Space, on_the_map
from .plane import HALF, UNIT, Segment, Spot, sign
from .runs import Board, Run, Runs

# From a square's centre to just inside its corner, clear of walls on the grid lines.
_LEAN = HALF - UNIT // 100
_LEANS = ((-_LEAN, -_LEAN), (-_LEAN, _LEAN), (_LEAN, -_LEAN), (_LEAN, _LEAN))


def squares_apart(start: int, end: int, other_start: int, other_end: int) -> int:
    """Moves between two stretches of one axis, each given by its grid lines: 0 if they overlap, 1 if they touch."""
    return max(start - other_end + 1, other_start - end + 1, 0)


class Squares(Layout):
    hexes = False
    normals = (1, 0), (0, 1)

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.lanes = ((1, 0), 1), ((0, 1), 1), ((1, 1), rule.diagonal), ((-1, 1), rule.diagonal)

    def centre(self, column: int, row: int) -> Spot:
        return column * UNIT + HALF, row * UNIT + HALF

    def origin(self, cell: Square) -> Spot:
        return cell[0] * UNIT, cell[1] * UNIT

    def cell_at(self, point: Point) -> Square:
        return on_the_map(floor(point[0]), floor(point[1]))

    def origin_near(self, point: Point) -> Square:
        return on_the_map(round(point[0]), round(point[1]))

    def corners(self, cell: Square) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def heading(self, east: int, south: int) -> Spot:
        return east, south

    def dot(self, a: Spot, b: Spot) -> int:
        return a[0] * b[0] + a[1] * b[1]

    def steps_in(self, heading: Point) -> float:
        return max(abs(heading[0]), abs(heading[1]))

    def body(self, space: Space) -> Runs:
        left, top, span, _, _, _ = space
        if span == 1:
            return ((top, left, left),)
        return tuple([(row, left, left + span - 1) for row in range(top, top + span)])

    def middle(self, space: Space) -> Point:
        return space.column + space.span / 2, space.row + space.span / 2

    def hull(self, space: Space) -> list[Spot]:
        left, top = self.centre(space.column, space.row)
        if space.span == 1:
            return [(left, top)]
        right, bottom = left + (space.span - 1) * UNIT, top + (space.span - 1) * UNIT
        return [(left, top), (left, bottom), (right, top), (right, bottom)]

    def leans(self, space: Space) -> list[tuple[Spot, Spot]]:
        return list(zip(cycle(self.hull(space)), _LEANS))

    def apart(self, a: Space, b: Space) -> Apart:
        return (
            squares_apart(a.column, a.column + a.span, b.column, b.column + b.span),
            squares_apart(a.row, a.row + a.span, b.row, b.row + b.span),
        )

    def apart_from_origin(self, space: Space, origin: Square) -> Apart:
        (left, top, span, _, _, _), (x, y) = space, origin
        return max(left - x, x - left - span, 0), max(top - y, y - top - span, 0)

    def apart_from_run(self, space: Space, run: Run) -> Apart:
        (left, top, span, _, _, _), (row, first, last) = space, run
        return squares_apart(first, last + 1, left, left + span), squares_apart(row, row + 1, top, top + span)

    def disc(self, radius: int, at: Square, span: int) -> Runs:
        (left, top), reach = at, radius // SQUARE_FEET
        runs = []
        for row in range(top - reach, top + span + reach):
            across = self._widest(radius, squares_apart(row, row + 1, top, top + span), span)
            runs.append((row, left - across, left + span + across - 1))
        return tuple(runs)

    def _widest(self, radius: int, down: int, span: int) -> int:
        def beyond(across: int) -> bool:
            return self.rule.feet(across, down) > radius if span else not self.rule.reaches(radius, across, down)

        return bisect_left(range(1, radius // SQUARE_FEET + 1), True, key=beyond)

    def home(self, cell: Square) -> Square:
        return 0, 0

    def leg(self, here: Square, there: Square) -> Apart:
        return abs(there[0] - here[0]), abs(there[1] - here[1])

    def part_way(self, here: Square, there: Square, move: int, moves: int) -> Square:
        # Halves round up whichever way the walk goes, which is what makes it reversible.
        return (
            here[0] + (2 * (there[0] - here[0]) * move + moves) // (2 * moves),
            here[1] + (2 * (there[1] - here[1]) * move + moves) // (2 * moves),
        )

    def passed(self, start: Spot, heading: Spot, length: int, on_left: bool) -> Iterator[Passage]:
        east, south = heading
        column, row = (start[0] - (east < 0)) // UNIT, (start[1] - (south < 0)) // UNIT
        across = down = 1
        enters = 0.0
        while self.rule.reaches(length, across, down):
            next_column = across * UNIT / abs(east) if east else inf
            next_row = down * UNIT / abs(south) if south else inf
            leaves = min(next_column, next_row)
            yield (column + sign(east) * (across - 1), row + sign(south) * (down - 1)), enters, leaves
            # Through a corner both advance, so the squares that it only touches are passed over.
            across += next_column == leaves
            down += next_row == leaves
            enters = leaves

    def sheets(self, board: Board) -> list[tuple[Square, int]]:
        return [((0, 0), -1)]

    def to_lattice(self, cell: Square) -> Square:
        return cell

    def from_lattice(self, cells: list[Square]) -> list[Square]:
        return cells

    def on_lattice(self, walls: list[Segment]) -> list[Segment]:
        return walls
