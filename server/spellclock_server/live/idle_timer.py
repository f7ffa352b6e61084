"""Notices when nobody has wanted a table for a while."""

import asyncio
from collections.abc import Callable
from typing import Any


class IdleTimer:
    """A visit lasts as long as its task: a socket's whole life, or a request with all its upload and download."""

    def __init__(self, idle_seconds: float, on_idle: Callable[[], None]) -> None:
        self._idle_seconds = idle_seconds
        self._on_idle: Callable[[], None] | None = on_idle
        self._tasks: set[asyncio.Task[Any]] = set()
        self._countdown: asyncio.TimerHandle | None = None

    def __bool__(self) -> bool:
        return bool(self._tasks)

    def begin(self) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._call_off()
        if task not in self._tasks:
            self._tasks.add(task)
            task.add_done_callback(self._ended)

    def stop(self) -> None:
        """Let go of the table, so that its memory is freed at once and not by a rare full collection."""
        self._on_idle = None
        self._call_off()

    def _call_off(self) -> None:
        if self._countdown is not None:
            self._countdown.cancel()
            self._countdown = None

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if self._on_idle and not self._tasks:
            self._countdown = task.get_loop().call_later(self._idle_seconds, self._on_idle)
