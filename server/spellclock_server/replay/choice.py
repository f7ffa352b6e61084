"""Which stretch of a game, and as which viewer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spellclock_protocol.log import MOST_MARKS, LoggedSeat, Mark
from spellclock_protocol.refusal import Refusal, unknown

GM_SEAT = LoggedSeat(id="gm", name="GM", role="gm")
PLAYERS_SEAT = LoggedSeat(id="players", name="Players", role="spectator")
_AUDIENCES = {"gm": GM_SEAT, "players": PLAYERS_SEAT, "spectator": PLAYERS_SEAT}
_MOST_DIGITS = 15


class Span(NamedTuple):
    """The commits from `after + 1` to `last`, or to the end."""

    after: int
    last: int | None


class Choice(NamedTuple):
    """A stretch, as a user names it. A moment is a commit's number or a mark's name."""

    part: str | None = None
    after: str | None = None
    at: str | None = None

    def span(self, marks: Sequence[Mark], start: int = 0) -> Span:
        """`start` is the earliest moment that there is."""
        after, last = (start, None) if self.part is None else _part(self.part, marks)
        if self.after is not None:
            after = _moment(self.after, marks)
        if self.at is not None:
            last = _moment(self.at, marks)
        if (earliest := after if last is None else min(after, last)) < start:
            raise Refusal("not_found", f"The log begins after commit {start}, so it lacks {earliest}.")
        if last is not None and last < after:
            raise Refusal("invalid", "This stretch would end before it begins.")
        return Span(after, last)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _MOST_DIGITS


def mark_named(name: str, marks: Sequence[Mark]) -> Mark:
    for mark in marks:
        if mark.name.casefold() == name.casefold():
            return mark
    raise unknown("evening or bookmark", name, (mark.name for mark in marks), "not_found")


def check_new_mark(name: str, marks: Sequence[Mark]) -> None:
    if len(marks) >= MOST_MARKS:
        raise Refusal("limit", f"A table has {MOST_MARKS:,} evenings and bookmarks at most.")
    if is_number(name):
        raise Refusal("invalid", f"The name {name!r} would read as a commit's number. Try 'Evening {name}'.")
    if any(mark.name.casefold() == name.casefold() for mark in marks):
        raise Refusal("invalid", f"There is already an evening or bookmark called {name!r}.")


def marks_within(marks: Iterable[Mark], after: int, last: int) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if after <= mark.seq <= last)


def seat_named(name: str, seats: Sequence[LoggedSeat]) -> LoggedSeat | None:
    """`gm`, `players`, or a seat by its id or name."""
    if audience := _AUDIENCES.get(name.casefold()):
        return audience
    by_id = {seat.id: seat for seat in seats}
    id = id_named("seats", name, {id: seat.name for id, seat in by_id.items()})
    return None if id is None else by_id[id]


def id_named(what: str, name: str, names: Mapping[str, str]) -> str | None:
    """The id of the one that has this id, or else this name. `names` is by id."""
    found = [name] if name in names else [id for id, its in names.items() if its.casefold() == name.casefold()]
    if len(found) > 1:
        raise Refusal("invalid", f"Several {what} are called {name!r}. Give an id: {', '.join(found)}.")
    return found[0] if found else None


def unknown_viewer(name: str, seats: Sequence[LoggedSeat], creatures: Iterable[str] = ()) -> Refusal:
    return unknown("viewer", name, ["gm", "players", *(seat.name for seat in seats), *creatures], "not_found")


def _moment(word: str, marks: Sequence[Mark]) -> int:
    return int(word) if is_number(word) else mark_named(word, marks).seq


def _part(name: str, marks: Sequence[Mark]) -> Span:
    """An evening runs to the next evening, and a bookmark to the next mark of either kind."""
    start = mark_named(name, marks)
    later = marks[marks.index(start) + 1 :]
    ends = (m.seq for m in later if m.kind == "evening" or (start.kind == "bookmark" and m.seq > start.seq))
    return Span(start.seq, min(ends, default=None))
