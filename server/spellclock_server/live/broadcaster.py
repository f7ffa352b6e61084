"""Tells of a commit once it is stored."""

import logging
from typing import Protocol

from aiohttp import WSCloseCode

from spellclock_protocol.frames import Ack, Error

from ..committer import AppliedCommit
from .clients import Clients
from .pacing import MANY
from .queue import CommandQueue
from .size_limits import outweighs
from .table_log import TableLog
from .undo_labels import UndoLabels
from .walls_in_play import switches_map

logger = logging.getLogger(__name__)


class Sender(Protocol):
    """Whoever waits for a command's answer: a socket, or an HTTP request."""

    def send(self, frame: Ack | Error, /) -> None: ...


class Broadcaster:
    def __init__(self, log: TableLog, queue: CommandQueue, clients: Clients) -> None:
        self.labels = UndoLabels(log, queue, clients)
        self._log = log
        self._queue = queue
        self._clients = clients

    def announce(self, applied: AppliedCommit, size: int, sender: Sender) -> None:
        """Call it while the line is held. `size` is the commit's, in bytes."""
        spare = self._clients.quick_bytes - size
        large = len(applied.changes) * self._log.size_limits.largest > spare and (
            spare < 0 or outweighs(applied, spare)
        )
        if large or (len(self._log.committer.table.state.walls) > MANY and switches_map(applied)):
            self._queue.hold_for(self.announce_slowly(applied, sender))
            return
        try:
            acked = self._clients.publish(applied, self._log.committer.table.state, sender)
        except Exception:
            acked = self._give_up(applied)
        self._conclude(applied, sender, acked)

    async def announce_slowly(self, applied: AppliedCommit, sender: Sender) -> None:
        try:
            acked = await self._clients.publish_slowly(applied, self._log.committer.table.state, sender)
        except Exception:
            acked = self._give_up(applied)
        self._conclude(applied, sender, acked)

    def _give_up(self, applied: AppliedCommit) -> bool:
        """Some views may now lack this commit. Their clients connect again and get fresh ones."""
        logger.exception("Commit %d of table %s could not be shown.", applied.commit.seq, self._clients.table)
        self._clients.close(WSCloseCode.INTERNAL_ERROR, "connect again")
        return False

    def _conclude(self, applied: AppliedCommit, sender: Sender, acked: bool) -> None:
        if not acked:
            sender.send(Ack(id=applied.commit.id, result=applied.commit.result))
        self.labels.refresh()
