"""Keeps one table's heavy work from holding up the others.

A command starts on the event loop, where nearly all finish. One that would not is taken back, and is done again in a
thread while its table's line waits. Nobody has seen its first dice. One that proves long even there is taken back once
more, and queues with the other long ones, so that the short ones never wait for it.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from spellclock_protocol.effort import Stopped, context_watched_by, watched
from spellclock_protocol.refusal import Refusal

from ..threads import THREADS, root_table, semaphore_for

T = TypeVar("T")

BRIEF_SECONDS = 0.01
SHORT_SECONDS = 0.25
NOTICEABLE_SECONDS = 0.002
"""After this much work with no wait for the disk, other tables get a turn."""
MANY = 250
"""Records or events that take a few milliseconds to load or to show."""
QUICK_BYTES = 256 * 2**10
"""Of commits or records, that are shown to one viewer in some 15 ms."""

_short = ThreadPoolExecutor(THREADS, "spellclock-short")
_long = ThreadPoolExecutor(THREADS, "spellclock-long")


class NotBrief(Stopped):
    """The work was stopped, and changed nothing."""


class TooLong(Refusal, Stopped):
    """The work has had all the time that a command may take."""


class Pace:
    """Stops the work that is `run` with `NotBrief`, once `BRIEF_SECONDS` have passed since it `began`."""

    def __init__(self) -> None:
        self.began = 0.0
        self.unpaused = 0.0
        """Seconds of queries and refusals since the table last paused for them."""
        self.run = context_watched_by(self._watch).run

    def _watch(self, ahead: float) -> None:
        if time.perf_counter() + ahead > self.began + BRIEF_SECONDS:
            raise NotBrief


async def apart(table: str, work: Callable[[], T], seconds: float) -> T:
    """The time allowed is the thread's own, so a busy machine refuses nothing that an idle one would do."""

    def timed(brief: float) -> T:
        began = time.thread_time()

        def watch(ahead: float) -> None:
            spent = time.thread_time() - began
            if spent > seconds:
                raise TooLong("limit", f"A command may take {seconds:g} seconds of work. Do this in smaller parts.")
            if spent + ahead > brief:
                raise NotBrief

        with watched(watch):
            return work()

    loop = asyncio.get_running_loop()
    with suppress(NotBrief):
        async with semaphore_for("short commands", root_table(table)):
            return await loop.run_in_executor(_short, timed, SHORT_SECONDS)
    async with semaphore_for("long commands", root_table(table)):
        return await loop.run_in_executor(_long, timed, math.inf)
