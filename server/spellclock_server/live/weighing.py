"""The limit on a commit's size. A short command can copy one large record many times."""

from collections.abc import Iterator

from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.effort import expect
from spellclock_protocol.log import Commit
from spellclock_protocol.refusal import Refusal

from ..game import Game, Head, Step

_BYTES_PER_MICROSECOND = 200


def keep_if_light(game: Game, step: Step, before: Head, most: int) -> None:
    """If this raises, the step has been taken back."""
    try:
        size = 0
        for part in map(MSGPACK.encode, _parts(step.commit)):
            size += len(part)
            if size > most:
                raise Refusal("limit", f"A command may add {most:,} bytes to the log. Do this in smaller parts.")
            expect(size / _BYTES_PER_MICROSECOND)
    except BaseException:
        for kind, id, old, _ in reversed(step.changes):
            game.table.state.put(kind, id, old)
        game.head = before
        raise


def _parts(commit: Commit) -> Iterator[object]:
    """To encode it whole would be the very delay that the limit is there to prevent."""
    yield commit.command
    yield commit.result
    yield from commit.events
    for of_kind in (*commit.patch.values(), *commit.inverse.values()):
        yield from (of_kind or {}).items()
