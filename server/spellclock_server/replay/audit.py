"""A log is outside data. This checks that it is a game that a table could have played."""

import re
from array import array
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec

from spellclock_protocol.codec import JSON
from spellclock_protocol.events import Event
from spellclock_protocol.log import Commit, Glimpse, Header, only_saves_spells
from spellclock_protocol.reading import check_plain, read
from spellclock_protocol.records import Effect
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.state import KINDS, SINGLES, Change, Records
from spellclock_protocol.values import Id, Name, Plain

from ..projection import AppliedCommit
from .pictures import Picture, PictureAssembler
from .reader import LogFile

_LATEST_CURSOR = 2**53 - 2**50  # In 2219. It leaves room for later commits.
_STORED_DEEPER = -16  # A record may hold a command's parts some levels further in than the command did.
_LONGEST_ID = 300
_RECORD_ID = re.compile(rf"[^\x00-\x1f\x7f-\x9f]{{1,{_LONGEST_ID}}}")
_LONGEST_SAY = 2000
_LONGEST_SENTENCE = 2**20
_FARTHEST_SQUARE = 40_000
_REVERSED_BY = {"undo": "redo", "redo": "undo"}


class Audit:
    """Follows the GM's log from where its reader stands, and keeps the state."""

    def __init__(self, log: LogFile, to_play_on: bool = True) -> None:
        """A game that is only told reads no inverse and no result, and checking those takes half the time."""
        self._log = log
        self._to_play_on = to_play_on
        self.state = Records()
        self._assembler = PictureAssembler()
        self._cursor = log.cursor
        self._stacks = {op: array("q") for op in _REVERSED_BY}
        """For each commit that an undo or redo could take back, its `seq` and a fingerprint of its inverse."""
        self._start = log.seq
        try:
            _check_header(log.header)
            self._apply(log.header.state)
            self._system = self.state.table.system
        except Refusal as refusal:
            raise log.fault(refusal.message) from None

    def items(self, until: int | None = None) -> Iterator[AppliedCommit | Picture | None]:
        """Each commit, once it is applied, and each picture, once it is whole. None stands for a piece of one."""
        for record in self._log.records(until):
            assert not isinstance(record, Glimpse)
            try:
                item = (
                    AppliedCommit(record, self._admit(record))
                    if isinstance(record, Commit)
                    else self._assembler.add(record)
                )
            except Refusal as refusal:
                raise self._log.fault(refusal.message, refusal.code) from None
            yield item

    def _admit(self, commit: Commit) -> list[Change]:
        if not self._cursor < commit.cursor < _LATEST_CURSOR:
            raise _wrong("Its cursor must be a time after that of the commit before it.")
        self._cursor = commit.cursor
        op = commit.command.get("op")
        if not isinstance(op, str):
            raise _wrong("Its command has no 'op'.")
        if max(len(op), len(commit.seat), len(commit.id)) > _LONGEST_ID:
            raise _wrong(f"Its op and its ids may have {_LONGEST_ID} characters at most.")
        for event in commit.events:
            _check_event(event)
        changes = self._apply(commit.patch)
        if self.state.table.system != self._system:
            raise _wrong("It changes the table's magic system.")
        if self._to_play_on:
            check_plain(commit.command)
            check_plain(commit.result, _STORED_DEEPER)
            self._check_inverse(commit, changes)
            self._follow_undo(commit, op)
        return changes

    def _check_inverse(self, commit: Commit, changes: list[Change]) -> None:
        restored = self._apply(commit.inverse)
        if {(kind, id): new for kind, id, _, new in restored} != {(kind, id): old for kind, id, old, _ in changes}:
            raise _wrong("Its inverse does not take back its patch.")
        for kind, id, _, new in changes:
            self.state.put(kind, id, new)

    def _apply(self, patch: Plain) -> list[Change]:
        check_plain(patch, _STORED_DEEPER)
        for kind, part in patch.items():
            _check_part(kind, part)
        try:
            changes = self.state.apply(patch)
        except msgspec.ValidationError as error:
            raise _wrong(f"A record of the table is damaged: {error!s:.200}.") from None
        if not (self.state.kinds["table"] and self.state.kinds["clock"]):
            raise _wrong("The state has no table, or no clock.")
        for kind, _, _, new in changes:
            if kind == "table":
                read(new.name, Name, "The table's name")
            elif isinstance(new, Effect):
                _check_cover(new)
        return changes

    def _follow_undo(self, commit: Commit, op: str) -> None:
        """An undo applies an old inverse unseen, so the commits that it would reach must be the right ones."""
        # Older logs have saved spells within undo.
        if not (commit.outside_undo and only_saves_spells(commit.command, commit.patch)):
            self._push(commit, op)
        for name, target in (("undo", commit.undo), ("redo", commit.redo)):
            stack = self._stacks[name]
            if (target != stack[-2]) if stack else (target or 0) > self._start:
                raise _wrong(f"Its {name!r} names the wrong commit.")

    def _push(self, commit: Commit, op: str) -> None:
        if op in _REVERSED_BY:
            if not (commit.events and "what" in commit.events[0].secret):
                raise _wrong(f"This {op} does not say what it took back.")
            # At the start of an evening's log the stack is empty, though the table's was not.
            if stack := self._stacks[op]:
                if stack[-1] != _fingerprint(commit.patch):
                    raise _wrong(f"This {op} does not take back commit {stack[-2]}.")
                del stack[-2:]
        else:
            del self._stacks["redo"][:]
        self._stacks[_REVERSED_BY.get(op, "undo")].extend((commit.seq, _fingerprint(commit.inverse)))


def checking(log: LogFile) -> Iterator[object]:
    """Go through this to check the whole of a log."""
    return Audit(log).items() if log.whole else _checked_glimpses(log)


def _checked_glimpses(log: LogFile) -> Iterator[Glimpse]:
    for record in log.records():
        if not isinstance(record, Glimpse) or not all({"type", "text"} <= event.keys() for event in record.events):
            raise log.fault("A seat's log holds glimpses, and each of their events has a type and a text.")
        yield record


def _check_header(header: Header) -> None:
    for what, names in (("seats", [s.id for s in header.seats]), ("marks", [m.name.casefold() for m in header.marks])):
        if len(set(names)) < len(names):
            raise _wrong(f"Two of its {what} are called the same.")
    for seat in header.seats:
        read(seat.id, Id, "A seat's id")
        read(seat.name, Name, "A seat's name")
        if seat.holdings and seat.role != "player":
            raise _wrong("Only a player's seat owns creatures.")


def _check_part(kind: str, part: Any) -> None:
    if kind not in KINDS:
        raise unknown("kind of record", kind, KINDS)
    if kind not in SINGLES and not (isinstance(part, dict) and all(map(_RECORD_ID.fullmatch, part))):
        raise _wrong(f"{kind!r} must be a map, and its ids short lines of text.")
    if not all(edit is None or isinstance(edit, dict) for edit in ([part] if kind in SINGLES else part.values())):
        raise _wrong(f"A record of {kind!r} must be a map.")


def _check_event(event: Event) -> None:
    facts = [event.facts, event.private, event.secret, [(roll.total, roll.dice) for roll in event.rolls]]
    check_plain(facts, _STORED_DEEPER)
    # Every gap may repeat the longest fact.
    if len(event.say) > _LONGEST_SAY or event.say.count("{") * len(JSON.encode(event)) > _LONGEST_SENTENCE:
        raise _wrong("An event's sentence is too long.")


def _check_cover(effect: Effect) -> None:
    """A table indexes an area by every block that it spans."""
    if effect.cover and any(abs(line) > _FARTHEST_SQUARE for row in effect.cover.rows for line in row):
        raise _wrong("An area lies beyond the edge of any map.")


def _fingerprint(patch: Plain) -> int:
    return crc32(JSON.encode(patch))


def _wrong(problem: str) -> Refusal:
    return Refusal("invalid", problem)
