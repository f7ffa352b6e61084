"""Group commit: the commits that arrive during one write go to the database together in the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from .errors import StoreError
from .statements import Statement

LARGEST_BATCH = 300  # Three variables a row, within the 999 that every SQLite allows.
# A write costs as much as a dozen commits in it, so on a busy server it waits while commands keep coming.
_QUIET_PASSES = 3  # Of the event loop: to broadcast the last write, to send that, and to read what has come since.
_LONGEST_GATHERING = 0.01

Append = tuple[tuple[str, int, bytes], int, list[Statement], asyncio.Future[None]]
"""A row of `commits`, its table's fence, what is written along with it, and its outcome."""

FENCED_OFF = "this process no longer holds the table's lease, or the database has been restored to an earlier time"


class GroupCommit:
    def __init__(self, write: Callable[[list[Append]], Awaitable[set[str] | None]]) -> None:
        self.observe: Callable[[float, int, int], None] | None = None
        """Is told of each write: its seconds, and how many commits took and how many failed."""
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Append] = []
        self._flushing = False
        self._busy = False
        """The last write had several commits, or others were waiting when it ended."""

    def add(self, row: tuple[str, int, bytes], fence: int, extras: list[Statement]) -> asyncio.Future[None]:
        stored: asyncio.Future[None] = self._loop.create_future()
        self._waiting.append((row, fence, extras, stored))
        if not self._flushing:
            self._flushing = True
            self._start_gathering()
        return stored

    def _start_gathering(self) -> None:
        deadline = time.perf_counter() + (_LONGEST_GATHERING if self._busy else 0)
        self._loop.call_soon(self._gather, deadline, 0, 0)

    def _gather(self, deadline: float, gathered: int, quiet_passes: int) -> None:
        waiting = len(self._waiting)
        quiet_passes = quiet_passes + 1 if waiting == gathered else 0
        if quiet_passes < _QUIET_PASSES and waiting < LARGEST_BATCH and time.perf_counter() < deadline:
            self._loop.call_soon(self._gather, deadline, waiting, quiet_passes)
        else:
            self._flush()

    def _flush(self) -> None:
        batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
        self._writing = asyncio.ensure_future(self._write(batch))
        self._writing.add_done_callback(partial(self._flushed, batch, time.perf_counter()))

    def _flushed(self, batch: list[Append], began: float, write: asyncio.Future[set[str] | None]) -> None:
        self._busy = len(batch) + len(self._waiting) > 1
        if self._waiting:
            self._start_gathering()
        else:
            self._flushing = False
        failure = write.exception()
        failed = {row[0] for row, _, _, _ in batch} if failure else write.result() or ()
        for row, _, _, stored in batch:
            if stored.cancelled():
                continue
            if row[0] in failed:
                stored.set_exception(StoreError(failure or FENCED_OFF))
            else:
                stored.set_result(None)
        if self.observe:
            self.observe(time.perf_counter() - began, len(batch) - len(failed), len(failed))
