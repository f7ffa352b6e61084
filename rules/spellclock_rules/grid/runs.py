"""Sets of squares, kept as runs along rows or as one bit a square."""

from collections.abc import Iterable

from spellclock_protocol.values import Square

Run = tuple[int, int, int]
"""Row, first column, last column."""
Runs = tuple[Run, ...]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def runs_of(squares: Iterable[Square]) -> Runs:
    runs: list[Run] = []
    for row, column in sorted({(row, column) for column, row in squares}):
        joins = runs and runs[-1][0] == row and runs[-1][2] == column - 1
        runs.append((row, runs.pop()[1] if joins else column, column))
    return tuple(runs)


def cells_of(runs: Runs) -> list[Square]:
    return [(column, row) for row, first, last in runs for column in range(first, last + 1)]


def transposed(columns: Runs) -> Runs:
    """The rows of a shape given as one run for each of some consecutive columns."""

    def exposed(beside: Iterable[Run]) -> list[Square]:
        ends = []
        for (column, first, last), (_, low, high) in zip(columns, beside, strict=False):
            rows = (*range(first, min(last + 1, low)), *range(max(first, high + 1), last + 1))
            ends += [(row, column) for row in rows]
        return sorted(ends)

    nothing = 0, 1, 0
    firsts, lasts = exposed((nothing, *columns)), exposed((*columns[1:], nothing))
    return tuple([(row, first, last) for (row, first), (_, last) in zip(firsts, lasts, strict=True)])


def without(runs: Runs, hole: Runs) -> Runs:
    if not runs:
        return runs
    board = Board(extent(runs))
    return board.runs(board.bits(runs) & ~board.bits(hole))


def shifted(runs: Runs, across: int, down: int) -> Runs:
    return tuple([(row + down, first + across, last + across) for row, first, last in runs])


def extent(runs: Runs) -> Box:
    """The outermost squares of some runs."""
    top, left, right = runs[0]
    for _, first, last in runs:
        if first < left:
            left = first
        if last > right:
            right = last
    return left, top, right, runs[-1][0]


class Board:
    """A box of squares whose subsets are integers, so that one operation acts on every square."""

    def __init__(self, box: Box) -> None:
        self.left, self.top, self.right, self.bottom = box
        self.columns = range(self.left, self.right + 1)
        self.rows = range(self.top, self.bottom + 1)
        # Rows are whole bytes, with a spare bit so that a step off one edge cannot land on the other.
        self._row_bytes = len(self.columns) // 8 + 1
        self.stride = 8 * self._row_bytes

    def bits(self, runs: Iterable[Run]) -> int:
        """The squares of these runs that are on the board."""
        rows = [0] * len(self.rows)
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        for row, first, last in runs:
            if first < left:
                first = left
            if last > right:
                last = right
            if top <= row <= bottom and first <= last:
                rows[row - top] |= (2 << last - left) - (1 << first - left)
        return int.from_bytes(b"".join([row.to_bytes(self._row_bytes, "little") for row in rows]), "little")

    def in_every_row(self, columns: Iterable[int]) -> int:
        row = sum(1 << column - self.left for column in columns)
        return int.from_bytes(row.to_bytes(self._row_bytes, "little") * len(self.rows), "little")

    def runs(self, bits: int) -> Runs:
        find, runs = f"0{bits:b}"[::-1].find, []
        end = 0
        while (start := find("1", end)) >= 0:
            end = find("0", start)
            row, first = divmod(start, self.stride)
            first += self.left
            runs.append((self.top + row, first, first + end - start - 1))
        return tuple(runs)
