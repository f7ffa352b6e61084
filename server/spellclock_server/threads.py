"""Runs heavy work in threads, so that the event loop stays free for the other tables.

Work takes a slot while it runs. There are two slots for short work and two for long commands, and a table with its
forks takes at most one of each. So however much is asked of one table, the others still find a slot.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from spellclock_protocol.effort import Stopped, context_watched_by, watched
from spellclock_protocol.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

QUICK_SECONDS = 0.01
"""How long a command may run on the event loop."""
SHORT_SECONDS = 0.25
"""How long a command may run in a slot for short work."""
QUICK_RECORDS = 250
"""So many records or events take a few milliseconds to load or to show."""
QUICK_BYTES = 256 * 2**10
"""So many bytes of commits or records take some 15 ms to show to one viewer."""
SLOTS = 2
"""Each further running thread would compete with the event loop for the interpreter."""

SYSTEMS = "the magic systems"
"""Used in place of a table's id for work that may import a system, since two such imports must not run at once."""

_pool = ThreadPoolExecutor(1000, "spellclock")  # Threads are made on demand. The slots limit how many of them run.
_semaphores = WeakValueDictionary[Hashable, asyncio.Semaphore]()


class NotQuick(Stopped):
    """A command would hold up the event loop. It has been stopped, and has changed nothing."""


class TooLong(Refusal, Stopped):
    """A command has used all the processor time that it may."""


class QuickRunner:
    """Runs commands on the event loop, where nearly all finish, and stops with `NotQuick` one that would not."""

    def __init__(self) -> None:
        self._deadline = 0.0
        self._context = context_watched_by(self._watch)

    def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self._deadline = time.perf_counter() + QUICK_SECONDS
        return self._context.run(work, *arguments)

    def _watch(self, ahead: float) -> None:
        if time.perf_counter() + ahead > self._deadline:
            raise NotQuick


async def in_thread(table: str, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    async with _slot("short", table):
        job = asyncio.get_running_loop().run_in_executor(_pool, work, *arguments)
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            await asyncio.wait([job])  # A thread cannot be cancelled, so it keeps its slot until it ends.
            raise


async def command_in_thread(table: str, work: Callable[[], T], most_seconds: float) -> T:
    """Like `in_thread`, but work that proves long pauses until it has a slot for long commands, and then goes on.

    Only the thread's own processor time counts, so a busy machine refuses nothing that an idle one would do.
    """
    loop = asyncio.get_running_loop()
    paused: asyncio.Future[Any] = loop.create_future()
    resumed = threading.Event()

    def timed() -> T:
        began = time.thread_time()

        def watch(ahead: float) -> None:
            spent = time.thread_time() - began
            if spent > most_seconds:
                advice = "Do this in smaller parts."
                raise TooLong("limit", f"A command may take {most_seconds:g} seconds of work. {advice}")
            if spent + ahead > SHORT_SECONDS and not resumed.is_set():
                loop.call_soon_threadsafe(paused.set_result, None)
                resumed.wait()

        with watched(watch):
            return work()

    try:
        async with _slot("short", table):
            job = loop.run_in_executor(_pool, timed)
            await asyncio.wait([job, paused], return_when=asyncio.FIRST_COMPLETED)
        if job.done():
            return job.result()
        async with _slot("long", table):
            resumed.set()
            return await job
    finally:
        resumed.set()  # If this is cancelled, the thread must still end.


def semaphore_for(*key: Hashable, at_once: int = 1) -> asyncio.Semaphore:
    """The same one for all who give the same key. It lasts only while somebody holds it or waits for it."""
    return _semaphores.setdefault(key, asyncio.Semaphore(at_once))


def root_table(id: str) -> str:
    """A fork's id begins with the id of the table from which it descends."""
    return id.partition(".")[0]


@asynccontextmanager
async def _slot(kind: str, table: str) -> AsyncIterator[None]:
    async with semaphore_for(kind, root_table(table)), semaphore_for(kind, at_once=SLOTS):
        yield
