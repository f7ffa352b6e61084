"""The queue in front of a table."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class CommandQueue:
    """Runs jobs in order. While it is held, for a write that is not yet durable, nothing else may touch the table.

    Commands go through `run_soon`, which costs no task or future. Slower work says `async with line`.
    """

    def __init__(self) -> None:
        self.waiting: deque[tuple[Callable[[Any], None], Any]] = deque()
        self.holds = 0
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, job: Callable[[T], None], argument: T) -> None:
        if self.holds:
            self.waiting.append((job, argument))
        else:
            job(argument)

    def run_soon(self, job: Callable[[T], None], argument: T) -> None:
        """After the other sockets have been read. Like work done in a row finds its code in the processor's caches."""
        self.waiting.append((job, argument))
        if not self.holds:
            self.holds = 1
            self._loop.call_soon(self.release)

    def hold(self) -> None:
        self.holds += 1

    def release(self) -> None:
        self.holds -= 1
        while self.waiting and not self.holds:
            job, argument = self.waiting.popleft()
            job(argument)

    def hold_for(self, work: Coroutine[Any, Any, None]) -> None:
        """Let the running job go on as a task, and keep the others waiting until it ends."""
        self.hold()
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def __aenter__(self) -> None:
        turn: asyncio.Future[None] = self._loop.create_future()
        self.run(self._grant, turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.release()

    def _grant(self, turn: asyncio.Future[None]) -> None:
        if not turn.cancelled():
            self.hold()
            turn.set_result(None)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self.release()
