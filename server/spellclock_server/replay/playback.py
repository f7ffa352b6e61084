"""A stretch of a log file, as one viewer saw it."""

from collections.abc import Iterator
from pathlib import Path

from spellclock_protocol.log import Commit, Glimpse, Holding, LoggedSeat
from spellclock_protocol.patch import merge
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..jsonl import Progress, unreported
from ..projection import AppliedCommit
from .audit import Audit
from .choice import GM_SEAT, Choice, seat_named, unknown_viewer
from .perspective import Perspective
from .reader import LogFile


class Playback:
    def __init__(self, path: Path, choice: Choice, viewer: str | None, progress: Progress = unreported) -> None:
        """Seek to the start of the stretch. With no `viewer`, it is the seat whose log this is."""
        self.log = log = LogFile(path, progress=progress)
        if viewer is not None and not log.whole:
            raise Refusal("invalid", "This is one player's log, and holds no other view. Choosing needs the GM's log.")
        self.span = choice.span(log.header.marks, log.header.after)
        self.seat = (GM_SEAT if viewer is None else _find_viewer(path, viewer)) if log.whole else None
        self._seek(self.span.after)

    def view(self) -> Plain:
        """After the glimpses given so far."""
        return self._perspective.view() if self.seat else self.log.header.state

    def glimpses(self) -> Iterator[Glimpse]:
        if self.seat is None:
            for record in self.log.records(self.span.last):
                if isinstance(record, Glimpse):
                    merge(self.log.header.state, record.patch)
                    yield record
            return
        for item in self._audit.items(self.span.last):
            if isinstance(item, AppliedCommit):
                yield from self._perspective.watch(item.commit, item.changes)
        if self.span.last is None:
            yield from self._perspective.grants()

    def skip_to_end(self) -> None:
        """In place of `glimpses`, and much quicker."""
        self._seek(self.span.last)

    def _seek(self, until: int | None) -> None:
        with self.log.distrusted():
            self.log.fold(until)
        if self.seat:
            self._audit = Audit(self.log, to_play_on=False)
            self._perspective = Perspective(self.seat, self._audit.state, 2**53 if until is None else self.log.cursor)


def _find_viewer(path: Path, name: str) -> LoggedSeat:
    """An audience, a seat, or whoever owns the first creature to have this id or name."""
    log = LogFile(path)
    if seat := seat_named(name, log.header.seats):
        return seat
    ids = set()
    with log.distrusted():
        for id, creature in _arrivals(log):
            ids.add(id)
            if name.casefold() in (id.casefold(), creature["name"].casefold()):
                holding = Holding(key=creature.get("master") or creature["key"], id=id, since=0)
                return LoggedSeat(id="viewer", name=creature["name"], role="player", holdings=(holding,))
    raise unknown_viewer(name, log.header.seats, ids)


def _arrivals(log: LogFile) -> Iterator[tuple[str, Plain]]:
    yield from log.header.state.get("creatures", {}).items()
    for record in log.records():
        if isinstance(record, Commit):
            for id, edit in record.patch.get("creatures", {}).items():
                if edit and "key" in edit and "name" in edit:
                    yield id, edit
