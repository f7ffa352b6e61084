"""The limits on the bytes of a commit and of a table. A short command can copy one large record many times."""

import math
from collections.abc import Iterable, Iterator

from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.effort import FEW, expect
from spellclock_protocol.log import Commit
from spellclock_protocol.refusal import Refusal

from ..committer import Committer, Head
from ..limits import Limits
from ..projection import AppliedCommit
from ..threads import QUICK_RECORDS

_BYTES_PER_MICROSECOND = 200
_NOTABLE_BYTES = 4096
_BUILT = ("creatures", "maps", "walls", "packs")
_MARGIN = 17 / 16  # A table that is too full for more of those kinds can still fight and cast.


class SizeLimits:
    def __init__(self, committer: Committer, limits: Limits) -> None:
        self.largest = 0
        """The bytes of the table's largest record so far. Small commits do not update it."""
        self._committer = committer
        self._limits = limits
        self._table_bytes = self._measure_table()
        """An upper bound: the table's bytes when it was last measured, plus those of each commit since."""

    def pack(self, applied: AppliedCommit, before: Head) -> bytes:
        """The commit as it is stored. If this raises, the commit has been rolled back."""
        commit = applied.commit
        try:
            if "table" in commit.patch and "rules_version" in commit.patch["table"]:
                return self.pack_unlimited(applied)
            if len(applied.changes) > FEW or len(commit.events) > QUICK_RECORDS:
                self._check_commit(sum(_sizes(_parts(commit), self._limits.commit_bytes)))
            packed = MSGPACK.encode(commit)
            total = self._table_bytes + (size := len(packed))
            if size > _NOTABLE_BYTES:
                self._check_commit(size)
                self._note_largest(applied)
            if total > self._limits.table_bytes:
                total = self._check_table(applied, total)
        except BaseException:
            self._committer.take_back(applied.changes, before)
            raise
        self._table_bytes = total
        return packed

    def pack_unlimited(self, applied: AppliedCommit) -> bytes:
        """For an undo or redo, which returns to what was allowed, and for a migration, which every command needs."""
        packed = MSGPACK.encode(applied.commit)
        self._table_bytes += len(packed)
        self._note_largest(applied)
        return packed

    def _check_commit(self, size: int) -> None:
        if size > (most := self._limits.commit_bytes):
            raise Refusal("limit", f"A command may add {most:,} bytes to the log. Do this in smaller parts.")

    def _check_table(self, applied: AppliedCommit, total: int) -> int:
        """Measures the table if the upper bound is past the limit. Returns the new bound."""
        builds = any(old is None and kind in _BUILT for kind, _, old, _ in applied.changes)
        most = self._limits.table_bytes * (1 if builds else _MARGIN)
        if total > most and (total := self._measure_table()) > most:
            olds, news = (change[2] for change in applied.changes), (change[3] for change in applied.changes)
            if sum(_sizes(news)) > sum(_sizes(olds)):  # An imported table may be past the limit, and must shrink.
                advice = "Remove creatures, effects, walls or packs that it no longer needs."
                raise Refusal("limit", f"A table may hold {self._limits.table_bytes:,} bytes. {advice}")
        return total

    def _measure_table(self) -> int:
        kinds = self._committer.table.state.kinds.values()
        sizes = list(_sizes(record for of_kind in kinds for record in of_kind.values()))
        self.largest = max(self.largest, *sizes)
        return sum(sizes)

    def _note_largest(self, applied: AppliedCommit) -> None:
        self.largest = max([self.largest, *_sizes(new for _, _, _, new in applied.changes)])


def changes_more_than(applied: AppliedCommit, size: int) -> bool:
    """Whether the records that it changed, however slightly, have more bytes than this."""
    return sum(_sizes((new or old for _, _, old, new in applied.changes), size)) > size


def _sizes(parts: Iterable[object], enough: float = math.inf) -> Iterator[int]:
    """Part by part, since no other thread runs during a call to the encoder."""
    total = 0
    for part in parts:
        yield (size := len(MSGPACK.encode(part)))
        if (total := total + size) > enough:
            return
        expect(total / _BYTES_PER_MICROSECOND)


def _parts(commit: Commit) -> Iterator[object]:
    yield commit.command
    yield commit.result
    yield from commit.events
    for of_kind in (*commit.patch.values(), *commit.inverse.values()):
        yield from (of_kind or {}).items()
