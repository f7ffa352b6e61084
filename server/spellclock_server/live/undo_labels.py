"""Keeps the labels of the GM's undo and redo buttons up to date."""

import asyncio
import logging

from spellclock_protocol.frames import History

from ..store import StoreError
from .clients import Clients
from .queue import CommandQueue
from .table_log import TableLog

QUIET_SECONDS = 0.1

logger = logging.getLogger(__name__)


class UndoLabels:
    """Waits for a pause in play, so that a run of commands costs one frame."""

    def __init__(self, log: TableLog, queue: CommandQueue, clients: Clients) -> None:
        self._log = log
        self._queue = queue
        self._clients = clients
        self._stale = False
        self._task: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        self._stale = True
        if self._task is None:
            self._task = asyncio.create_task(self._send_when_quiet())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _send_when_quiet(self) -> None:
        try:
            while self._stale:
                self._stale = False
                await asyncio.sleep(QUIET_SECONDS)
                if not self._stale:
                    await self._send()
        except StoreError as error:
            logger.error("The undo labels could not be read: %s", error)
        finally:
            self._task = None

    async def _send(self) -> None:
        async with self._queue:
            head = self._log.committer.head
        undo, redo = await self._label(head.undo), await self._label(head.redo)
        if not self._stale:
            self._clients.tell_gms(History(undo=undo, redo=redo))

    async def _label(self, seq: int | None) -> str | None:
        return await self._log.label(await self._log.commit(seq)) if seq else None
