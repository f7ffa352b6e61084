"""Notices when nobody has wanted a table for a while."""

import asyncio
from collections.abc import Callable
from typing import Any


class IdleTimer:
    """A task uses the table from `begin` until it ends: for a socket's whole life, or a whole request."""

    def __init__(self, idle_seconds: float, on_idle: Callable[[], None]) -> None:
        self._idle_seconds = idle_seconds
        self._on_idle: Callable[[], None] | None = on_idle
        self._tasks: set[asyncio.Task[Any]] = set()
        self._countdown: asyncio.TimerHandle | None = None

    @property
    def in_use(self) -> bool:
        return bool(self._tasks)

    def begin(self) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._cancel_countdown()
        if task not in self._tasks:
            self._tasks.add(task)
            task.add_done_callback(self._ended)

    def stop(self) -> None:
        """Let go of the table, so that its memory is freed at once and not by a rare full collection."""
        self._on_idle = None
        self._cancel_countdown()

    def _cancel_countdown(self) -> None:
        if self._countdown is not None:
            self._countdown.cancel()
            self._countdown = None

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if self._on_idle and not self._tasks:
            self._countdown = task.get_loop().call_later(self._idle_seconds, self._on_idle)
