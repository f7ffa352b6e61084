"""The command queue in front of a table, and the limit on how fast a seat may fill it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVarTuple

Arguments = TypeVarTuple("Arguments")

log = logging.getLogger(__name__)


class CommandQueue:
    """Runs jobs one at a time, in order. `async with queue` takes a place among them, and so works as a lock."""

    def __init__(self) -> None:
        self.waiting: deque[tuple[Callable[..., Awaitable[None]], tuple[Any, ...]]] = deque()
        self._loop = asyncio.get_running_loop()
        self._task: asyncio.Task[None] | None = None
        self._wakeup: asyncio.Future[None] | None = None
        self._closed = False
        self._released = asyncio.Event()

    def put(self, job: Callable[[*Arguments], Awaitable[None]], *arguments: *Arguments) -> None:
        """The job runs to its end, whatever becomes of the caller."""
        self.waiting.append((job, arguments))
        if self._task is None:
            self._task = self._loop.create_task(self._run_all())
        elif self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)

    def close(self) -> None:
        """Let the task end once no job waits. Later jobs still run."""
        self._closed = True
        self.put(asyncio.sleep, 0)

    async def __aenter__(self) -> None:
        granted: asyncio.Future[None] = self._loop.create_future()
        self.put(self._grant, granted)
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self._released.set()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._released.set()

    async def _grant(self, granted: asyncio.Future[None]) -> None:
        if not granted.cancelled():
            self._released.clear()
            granted.set_result(None)
            await self._released.wait()

    async def _run_all(self) -> None:
        while self.waiting or not self._closed:
            if not self.waiting:  # Waiting here costs less than a new task for each command.
                self._wakeup = self._loop.create_future()
                await self._wakeup
            job, arguments = self.waiting.popleft()
            try:
                await job(*arguments)
            except Exception:
                log.exception("A bug showed in a table's queue.", extra={"event": "bug"})
            del job, arguments  # Or the table would keep its last command, however large.
        self._task = None


class RateLimit:
    """A token bucket for each seat, which holds two seconds' worth."""

    def __init__(self, per_second: int) -> None:
        self._rate = per_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, seat: str) -> bool:
        if not self._rate:
            return True
        now, full = time.monotonic(), 2.0 * self._rate
        left, then = self._buckets.get(seat, (full, now))
        left = min(full, left + (now - then) * self._rate)
        allowed = left >= 1
        self._buckets[seat] = (left - 1 if allowed else left, now)
        return allowed
