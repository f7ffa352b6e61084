"""Questions about an area that has been laid on a map."""

from bisect import bisect_left

from spellclock_protocol.effort import expect
from spellclock_protocol.records import Cover
from spellclock_protocol.values import Area, Square

from .layout import Space
from .measure import levels_apart
from .runs import Box, Runs, cells_of, extent

_CURVED = frozenset(("burst", "emanation", "spread", "cone"))


def holds(area: Area, cover: Cover, space: Space) -> bool:
    """Whether any square of a body is in the area, in three dimensions."""
    rows = cover.rows
    if not (rows and rows[0][0] - space.span < space.row < rows[-1][0] + space.span):
        return False
    if space.elevation >= cover.top or space.elevation + space.height <= cover.bottom:
        return False
    if not (shared := _shared(rows, space)):
        return False
    left, top, right, _, lower, upper = cover.core
    span = right - left
    # The rows are the whole answer beside a body, and on the levels just above and below an origin.
    if area.shape not in _CURVED or (up := levels_apart(space, lower, upper)) <= (0 if span else 1):
        return True
    layout, reach = space.layout, area.radius or area.length or 0
    for cell in cells_of(shared):
        across, down = layout.apart(layout.cell(cell), Space(left, top, span, 0, 0, layout))
        if span or layout.hexes:
            in_range = layout.rule.feet(across, down, up) <= reach
        else:
            in_range = layout.rule.reaches(reach, across, down, up)
        if in_range and (area.shape != "cone" or up <= max(across, down)):
            return True
    return False


def bounds(cover: Cover) -> Box:
    """The outermost covered squares: left, top, right and bottom. An empty cover gives its core's square."""
    return extent(cover.rows) if cover.rows else cover.core[:2] * 2


def squares(cover: Cover) -> list[Square]:
    expect(sum(last - first for _, first, last in cover.rows))
    return cells_of(cover.rows)


def distance_to_cover(cover: Cover, space: Space) -> int:
    """Feet from the nearest covered square, each taken as reaching from the cover's bottom to its top."""
    left, top = cover.core[:2]
    up = levels_apart(space, cover.bottom, cover.top)
    apart, feet = space.layout.apart_from_run, space.layout.rule.feet
    return min(feet(*apart(space, run), up) for run in cover.rows or [(top, left, left)])


def _shared(rows: Runs, space: Space) -> Runs:
    """The covered cells that a body stands in or over."""
    shared: Runs = ()
    for row, left, right in space.layout.body(space):
        # Runs that begin beyond the body sort after this, so walk back through those that reach it.
        index = bisect_left(rows, (row, right + 1))
        while index:
            index -= 1
            its_row, first, last = rows[index]
            if its_row != row or last < left:
                break
            shared += ((row, max(first, left), min(last, right)),)
    return shared
