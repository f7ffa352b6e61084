"""Keeps the labels of the GM's undo and redo buttons up to date."""

import asyncio
import logging

from spellclock_protocol.frames import History

from ..store import StoreError
from .ledger import Ledger
from .line import Line
from .room import Room

QUIET_SECONDS = 0.1

log = logging.getLogger(__name__)


class Labels:
    """Waits for a pause in play, so that a run of commands costs one frame."""

    def __init__(self, ledger: Ledger, line: Line, room: Room) -> None:
        self._ledger = ledger
        self._line = line
        self._room = room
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
            log.error("The undo labels could not be read: %s", error)
        finally:
            self._task = None

    async def _send(self) -> None:
        async with self._line:
            head = self._ledger.game.head
        undo, redo = await self._label(head.undo), await self._label(head.redo)
        if not self._stale:
            self._room.tell_gms(History(undo=undo, redo=redo))

    async def _label(self, seq: int | None) -> str | None:
        return await self._ledger.label(await self._ledger.commit(seq)) if seq else None
