"""A thread that does jobs in order. Every command waits on one, and an executor's futures and locks cost much more."""

import asyncio
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class JobThread:
    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs = SimpleQueue[tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]] | None]()
        self._stopped = False
        Thread(target=self._serve, name=name, daemon=True).start()

    def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
        """The job is done even if its caller stops waiting."""
        if self._stopped:
            raise RuntimeError("The thread has stopped.")
        outcome: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put((outcome, job, arguments))
        return outcome

    async def stop(self, last_job: Callable[[], None]) -> None:
        outcome, self._stopped = self.run(last_job), True
        self._jobs.put(None)
        await outcome

    def _serve(self) -> None:
        for outcome, job, arguments in iter(self._jobs.get, None):
            try:
                result, error = job(*arguments), None
            except Exception as failure:
                result, error = None, failure
            self._loop.call_soon_threadsafe(_resolve, outcome, result, error)


def _resolve(outcome: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if outcome.cancelled():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)
