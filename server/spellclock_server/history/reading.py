"""Where a server reads a table's past. Each reading makes a copy of the table, which must not delay other tables."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from functools import partial
from typing import Any

from ..processes import in_process, with_store
from ..store import Store
from ..threads import root_table, semaphore_for
from .past import Past

Reading = Callable[[Past], AsyncIterator[bytes]]
"""It must be one that can be pickled."""

LIGHT_BYTES = 4 * 2**20
"""Of stored records. A reading of more is worth the start of a process."""
PROCESSES, PROCESSES_PER_GAME = 8, 2
"""For GMs, and as many again for other seats, so that a player who reads slowly keeps no GM waiting."""


@asynccontextmanager
async def process_slot(table: str, role: str) -> AsyncIterator[None]:
    """For a process that lasts as long as its client takes to read."""
    of_game = semaphore_for("processes", root_table(table), role == "gm", at_once=PROCESSES_PER_GAME)
    async with of_game, semaphore_for("processes", role == "gm", at_once=PROCESSES):
        yield


async def run_reading(past: Past, reading: Reading, slot: AbstractAsyncContextManager[None]) -> AsyncGenerator[bytes]:
    """A light one is done here. A heavy one waits for its `slot`, and is done in a process of its own."""
    if await past.store.bytes_between(past.table, past.after, past.last) <= LIGHT_BYTES:
        pieces = reading(past)
        for piece in await _read_ahead(past.table, pieces):
            yield piece
        async for piece in pieces:
            yield piece
        return
    job = partial(_reopened, reading, {name: value for name, value in vars(past).items() if name != "store"})
    async with slot, aclosing(in_process(with_store(past.store, job))) as pieces:
        async for piece in pieces:
            yield piece


async def _read_ahead(table: str, pieces: AsyncIterator[bytes]) -> list[bytes]:
    """A game's readings take turns, so the output is buffered, and a slow client delays no other.

    Only pictures are likely to overflow the buffer.
    """
    ahead, size = [], 0
    async with semaphore_for("readings", root_table(table)):
        async for piece in pieces:
            ahead.append(piece)
            if (size := size + len(piece)) > 2 * LIGHT_BYTES:
                break
    return ahead


def _reopened(reading: Reading, fields: dict[str, Any], store: Store) -> AsyncIterator[bytes]:
    return reading(Past(store, **fields))
