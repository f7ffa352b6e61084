"""Work on a log in a process of its own.

A thread would not do. It stops every table while it encodes a large state, or while Python collects garbage in one.
"""

import asyncio
import gc
import pickle
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from typing import NamedTuple

from spellclock_protocol.refusal import Code, Refusal

from .errors import FatalError
from .store import Store, StoreError

Job = Callable[[Store], AsyncIterator[bytes]]
"""It must be one that can be pickled."""

_PIECE = 256 * 2**10
_LENGTH_BYTES = 4
_ALLOCATIONS_PER_COLLECTION = 100_000  # A log makes no cycles, and nobody here minds a pause.


class _End(NamedTuple):
    code: Code | None = None
    message: str = ""


async def apart(store: Store, job: Job) -> AsyncGenerator[bytes]:
    """What the job gives, as it gives it. Closing this ends the process."""
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder, and so any stray module in it, off the path.
    start = sys.executable, "-Pc", f"import {__name__} as it; it.main()"
    process = await asyncio.create_subprocess_exec(*start, stdin=pipe, stdout=pipe, limit=_PIECE)
    try:
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(pickle.dumps((store.opener(), job)))
        process.stdin.close()
        while isinstance(message := await _receive(process.stdout), bytes):
            yield message
    except asyncio.IncompleteReadError:
        raise RuntimeError(f"The reader of logs exited with {await process.wait()}.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()  # It is not seen to end until its pipe is empty.
    if message.code == "unavailable":
        raise StoreError(message.message)
    if message.code:
        raise Refusal(message.code, message.message)


async def _receive(pipe: asyncio.StreamReader) -> bytes | _End:
    length = int.from_bytes(await pipe.readexactly(_LENGTH_BYTES))
    message: bytes | _End = pickle.loads(await pipe.readexactly(length))
    return message


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    with suppress(BrokenPipeError, KeyboardInterrupt):  # The server has gone, or is going.
        _send(asyncio.run(_work(*pickle.load(sys.stdin.buffer))))


async def _work(opener: Callable[[], Store], job: Job) -> _End:
    try:
        async with aclosing(opener()) as store:
            async for output in job(store):
                for start in range(0, len(output), _PIECE):
                    _send(output[start : start + _PIECE])
    except Refusal as refusal:
        return _End(refusal.code, refusal.message)
    except (StoreError, FatalError) as error:
        return _End("unavailable", str(error))
    return _End()


def _send(message: bytes | _End) -> None:
    packed = pickle.dumps(message)
    sys.stdout.buffer.write(len(packed).to_bytes(_LENGTH_BYTES) + packed)
    sys.stdout.buffer.flush()
