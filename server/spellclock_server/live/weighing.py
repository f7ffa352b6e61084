"""The limits on the bytes of a commit and of a table. A short command can copy one large record many times."""

import math
from collections.abc import Iterable, Iterator

from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.effort import FEW, expect
from spellclock_protocol.log import Commit
from spellclock_protocol.refusal import Refusal

from ..game import Game, Head, Step
from ..limits import Limits
from .pacing import MANY

_BYTES_PER_MICROSECOND = 200
_NOTABLE_BYTES = 4096
_BUILT = ("creatures", "maps", "walls", "packs")
_ROOM_TO_PLAY = 17 / 16  # A table that takes no more of those can still fight, and cast.


class Scales:
    def __init__(self, game: Game, limits: Limits) -> None:
        self.largest = 0
        """The bytes of the largest record that it has had, give or take what small commits have lately done."""
        self._game = game
        self._limits = limits
        self._weight = self._weigh_table()
        """The table's bytes when it was last weighed, and those of each commit since. So it is never too low."""

    def pack(self, step: Step, before: Head) -> bytes:
        """The commit as it is stored. If this raises, the step has been taken back."""
        commit = step.commit
        try:
            if "table" in commit.patch and "rules_version" in commit.patch["table"]:
                return self.pack_unlimited(step)
            if len(step.changes) > FEW or len(commit.events) > MANY:
                self._check_commit(sum(_sizes(_parts(commit), self._limits.commit_bytes)))
            packed = MSGPACK.encode(commit)
            weight = self._weight + (size := len(packed))
            if size > _NOTABLE_BYTES:
                self._check_commit(size)
                self._note_largest(step)
            if weight > self._limits.table_bytes:
                weight = self._check_table(step, weight)
        except BaseException:
            self._game.take_back(step.changes, before)
            raise
        self._weight = weight
        return packed

    def pack_unlimited(self, step: Step) -> bytes:
        """An undo or redo goes back to what was allowed. A table whose migration was refused would be stuck."""
        packed = MSGPACK.encode(step.commit)
        self._weight += len(packed)
        self._note_largest(step)
        return packed

    def _check_commit(self, size: int) -> None:
        if size > (most := self._limits.commit_bytes):
            raise Refusal("limit", f"A command may add {most:,} bytes to the log. Do this in smaller parts.")

    def _check_table(self, step: Step, weight: int) -> int:
        """Returns a closer weight, if it needed one."""
        builds = any(old is None and kind in _BUILT for kind, _, old, _ in step.changes)
        most = self._limits.table_bytes * (1 if builds else _ROOM_TO_PLAY)
        if weight > most and (weight := self._weigh_table()) > most:
            olds, news = (change[2] for change in step.changes), (change[3] for change in step.changes)
            if sum(_sizes(news)) > sum(_sizes(olds)):  # An imported table may be past the limit, and must shrink.
                advice = "Remove creatures, effects, walls or packs that it no longer needs."
                raise Refusal("limit", f"A table may hold {self._limits.table_bytes:,} bytes. {advice}")
        return weight

    def _weigh_table(self) -> int:
        kinds = self._game.table.state.kinds.values()
        sizes = list(_sizes(record for of_kind in kinds for record in of_kind.values()))
        self.largest = max(self.largest, *sizes)
        return sum(sizes)

    def _note_largest(self, step: Step) -> None:
        self.largest = max([self.largest, *_sizes(new for _, _, _, new in step.changes)])


def outweighs(step: Step, size: int) -> bool:
    """Whether the records that it changed, however slightly, have more bytes than this."""
    return sum(_sizes((new or old for _, _, old, new in step.changes), size)) > size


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
