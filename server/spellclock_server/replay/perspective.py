"""Projects a log for one seat, by what that seat owned at each commit."""

from collections import deque
from collections.abc import Iterator

from spellclock_protocol.log import Commit, Glimpse, LoggedSeat
from spellclock_protocol.patch import diff
from spellclock_protocol.state import Change, Records
from spellclock_protocol.values import Plain

from ..projection import tell, view, view_patch

_DEEPEST_UNDO = 10_000
_FOR_EVER = 2**53


class Perspective:
    def __init__(self, seat: LoggedSeat, state: Records, cursor: int) -> None:
        """`cursor` is that of the commit that made `state`."""
        self._seat = seat
        self._state = state
        cursor = max(cursor, 1)  # What is held since 0 was held from the opening.
        self._viewer = seat.viewer(at=cursor)
        self._granted = deque(sorted({held.since for held in seat.holdings if held.since >= cursor}))
        self._done: deque[int | None] = deque(maxlen=_DEEPEST_UNDO)
        self._undone: deque[int | None] = deque(maxlen=_DEEPEST_UNDO)
        """The cursors of what undo and redo would take back. None stands for a commit that went unseen."""

    def view(self) -> Plain:
        return view(self._state, self._viewer)

    def grants(self, before: int = _FOR_EVER) -> Iterator[Glimpse]:
        """What came into view as the seat was given its creatures."""
        while self._granted and self._granted[0] < before:
            cursor, seen = self._granted.popleft(), self.view()
            self._viewer = self._seat.viewer(at=cursor + 1)
            if patch := diff(seen, self.view()):
                yield Glimpse(cursor=cursor, patch=patch)

    def watch(self, commit: Commit, changes: list[Change]) -> Iterator[Glimpse]:
        """What the seat perceived since the last commit. This one has been applied, and made these changes."""
        if self._granted and self._granted[0] < commit.cursor:
            for kind, id, old, _ in changes:
                self._state.put(kind, id, old)
            granted = list(self.grants(before=commit.cursor))
            for kind, id, _, new in changes:
                self._state.put(kind, id, new)
            yield from granted
        patch, events = view_patch(changes, commit.patch, self._viewer), tell(commit.events, self._viewer)
        perceived = bool(patch or events or self._viewer.gm)
        reverses = self._follow_undo(commit, commit.cursor if perceived else None)
        if perceived:
            yield Glimpse(cursor=commit.cursor, patch=patch, events=events, reverses=reverses)

    def _follow_undo(self, commit: Commit, cursor: int | None) -> int | None:
        if commit.outside_undo:
            return None
        if (op := commit.command["op"]) not in ("undo", "redo"):
            self._done.append(cursor)
            self._undone.clear()
            return None
        source, sink = (self._done, self._undone) if op == "undo" else (self._undone, self._done)
        sink.append(cursor)
        return source.pop() if source else None
