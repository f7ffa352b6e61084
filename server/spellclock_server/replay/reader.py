"""A log file, read one record at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from spellclock_protocol.codec import JSON
from spellclock_protocol.log import LOG_VERSION, Closing, Commit, Glimpse, Header, PicturePiece
from spellclock_protocol.patch import merge
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Code, Refusal
from spellclock_protocol.values import Plain

from ..errors import FatalError
from ..jsonl import BadLine, Progress, Sizes, blaming, map_on, numbered_lines, unreported
from .line_digest import LineDigest

T = TypeVar("T")

_EDITED = "This line does not match its digest: it was edited, reordered or damaged, or a line before it is gone."


class _Patched(msgspec.Struct, gc=False):
    """As much of a record as folding needs."""

    cursor: int
    seq: int = 0
    patch: Plain = {}


class LogFile:
    """The GM's log or any other seat's. Each line is checked against its digest. Memory does not grow with the log."""

    def __init__(self, path: Path, sizes: Sizes | None = None, progress: Progress = unreported) -> None:
        self.path = path
        lines = numbered_lines(path, sizes, progress)
        self._lines = self._with_faults(lines)
        self._digests = LineDigest()
        self._number = 0
        self.header = self._header(next(lines, None))
        self.whole = self.header.holds == "commits"
        """It is the GM's."""
        self.seq = self.header.after
        """The last sound record. A player's records have no numbers of their own, and are counted."""
        self.cursor = self.header.cursor
        """That of the last record folded."""

    def records(self, until: int | None = None) -> Iterator[Commit | Glimpse | PicturePiece]:
        """Each record up to the one numbered `until`. One counts as sound when the next is asked for."""
        return self._records(Commit if self.whole else Glimpse, until)

    def fold(self, until: int | None = None) -> Plain:
        """The state after the record `until`, or at the end, made in `header.state`. This is the quick way through."""
        state = self.header.state
        for record in self._records(_Patched, until):
            if type(record) is _Patched:
                merge(state, record.patch)
                self.cursor = record.cursor
        return state

    def picture_pieces(self) -> Iterator[PicturePiece]:
        """Those of the whole log, as quickly as it folds."""
        return (record for record in self._records(_Patched, None) if isinstance(record, PicturePiece))

    def fault(self, problem: str, code: Code = "invalid") -> BadLine:
        """What is wrong with the line last read."""
        if self.seq > self.header.after:
            problem += f" The log is sound up to {'commit' if self.whole else 'record'} {self.seq}."
        return BadLine(self.path, self._number, problem, code)

    @contextmanager
    def distrusted(self) -> Iterator[None]:
        """Around work on what the file holds. Anyone can make a digest, so a line that has one may yet be nonsense."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
            problem = f"By here the log is damaged: a field is missing or wrong ({error!s:.200})."
            raise BadLine(self.path, self._number, problem) from None

    def _records(self, shape: type[Any], until: int | None) -> Iterator[Any]:
        decode = msgspec.json.Decoder(shape).decode
        verified = self._digests.open
        if self.seq == until:
            return
        for number, line in self._lines:
            self._number = number
            body = verified(line) or self._respaced(line)
            try:
                record = decode(body)
            except (msgspec.DecodeError, RecursionError):
                fields = self._fields(body)
                if "end" in fields:
                    return self._close(self._read(fields, Closing), until)
                yield self._read(fields, PicturePiece if "picture" in fields else shape)
                continue
            if self.whole and record.seq != self.seq + 1:
                raise self._misplaced(record.seq)
            yield record
            self.seq += 1
            if self.seq == until:
                return None
        self._number += 1
        raise self.fault("The log is cut off: its closing line is missing.")

    def _with_faults(self, lines: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
        try:
            yield from lines
        except BadLine as bad:
            self._number = bad.number
            raise self.fault(bad.problem, bad.code) from None

    def _header(self, first: tuple[int, bytes] | None) -> Header:
        if first is None:
            raise FatalError(f"{self.path} is empty.")
        self._number, line = first
        with blaming(self.path, self._number):
            fields = map_on(self.path, self._number, line)
            if (version := fields.get("spellclock_log")) is None:
                raise Refusal("invalid", "This is not the header of a log. For a script, use `spellclock play`.")
            if isinstance(version, int) and version != LOG_VERSION:
                raise Refusal("invalid", f"This log has format {version}, and this version reads {LOG_VERSION}.")
            if not self._digests.open(JSON.encode(fields)):
                raise Refusal("invalid", "The header does not match its digest: it was edited, reordered or damaged.")
            del fields["digest"]
            return read(fields, Header, "The header")

    def _respaced(self, line: bytes) -> bytes:
        """Another program may have written the same JSON with other spaces or escapes."""
        fields = self._fields(line)
        if body := self._digests.open(JSON.encode(fields)):
            return body
        if isinstance(seq := fields.get("seq"), int) and seq != self.seq + 1:
            raise self._misplaced(seq)
        raise self.fault(_EDITED)

    def _fields(self, line: bytes) -> Plain:
        try:
            return JSON.decode(line)
        except Refusal as refusal:
            raise self.fault(f"This record is damaged or cut off. {refusal.message}") from None

    def _read(self, fields: Plain, shape: type[T]) -> T:
        try:
            return read(fields, shape, "The record")
        except Refusal as refusal:
            raise self.fault(f"{refusal.message} It is damaged, or from a newer Spellclock.") from None

    def _misplaced(self, seq: int) -> BadLine:
        return self.fault(f"This is commit {seq}, where {self.seq + 1} should be.")

    def _close(self, closing: Closing, until: int | None) -> None:
        if closing.end != self.seq:
            raise self.fault(f"The closing line says that the log ends at {closing.end}.")
        if extra := next(self._lines, None):
            self._number = extra[0]
            raise self.fault("This comes after the log's closing line.")
        if until is not None:
            raise Refusal("not_found", f"The log ends at {self.seq}, before {until}.")
