"""The limits on the bytes of a commit and of a table. A short command can copy one large record many times."""

from collections.abc import Iterable, Iterator

from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.effort import FEW, expect
from spellclock_protocol.log import Commit
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import Records

from ..game import Game, Head, Step
from ..limits import Limits
from .pacing import MANY

_BYTES_PER_MICROSECOND = 200


class Scales:
    def __init__(self, game: Game, limits: Limits) -> None:
        self._game = game
        self._limits = limits
        self._weight = _weight_of(_records(game.table.state))
        """The table's bytes when it was last weighed, and those of each commit since. So it is never too low."""

    def pack(self, step: Step, before: Head) -> bytes:
        """The commit as it is stored. If this raises, the step has been taken back."""
        limits, commit = self._limits, step.commit
        try:
            if len(step.changes) > FEW or len(commit.events) > MANY:
                self._check_commit(_weight_of(_parts(commit), limits.commit_bytes))
            packed = MSGPACK.encode(commit)
            weight = self._weight + (size := len(packed))
            if size > limits.commit_bytes or weight > limits.table_bytes:
                self._check_commit(size)
                weight = self._weigh_table(step)
        except BaseException:
            for kind, id, old, _ in reversed(step.changes):
                self._game.table.state.put(kind, id, old)
            self._game.head = before
            raise
        self._weight = weight
        return packed

    def pack_reversal(self, step: Step) -> bytes:
        """An undo or redo goes back to what was allowed, so it is never refused."""
        packed = MSGPACK.encode(step.commit)
        self._weight += len(packed)
        return packed

    def _check_commit(self, size: int) -> None:
        if size > (most := self._limits.commit_bytes):
            raise Refusal("limit", f"A command may add {most:,} bytes to the log. Do this in smaller parts.")

    def _weigh_table(self, step: Step) -> int:
        weight, most = _weight_of(_records(self._game.table.state)), self._limits.table_bytes
        _, _, olds, news = zip(*step.changes, strict=True) if step.changes else ((),) * 4
        # An imported table may be past the limit already, and must be able to shrink.
        if weight > most and _weight_of(news) > _weight_of(olds):
            advice = "Remove creatures, effects, walls or packs that it no longer needs."
            raise Refusal("limit", f"A table may hold {most:,} bytes. {advice}")
        return weight


def _weight_of(parts: Iterable[object], enough: float = float("inf")) -> int:
    """Part by part, since no other thread runs during a call to the encoder."""
    size = 0
    for part in parts:
        size += len(MSGPACK.encode(part))
        if size > enough:
            break
        expect(size / _BYTES_PER_MICROSECOND)
    return size


def _records(state: Records) -> Iterator[object]:
    return (record for of_kind in state.kinds.values() for record in of_kind.values())


def _parts(commit: Commit) -> Iterator[object]:
    yield commit.command
    yield commit.result
    yield from commit.events
    for of_kind in (*commit.patch.values(), *commit.inverse.values()):
        yield from (of_kind or {}).items()
