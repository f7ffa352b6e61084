"""Tells of a commit once it is stored."""

import logging
from typing import Protocol

from aiohttp import WSCloseCode

from spellclock_protocol.frames import Ack, Error

from ..game import Step
from .labels import Labels
from .ledger import Ledger
from .line import Line
from .pacing import MANY
from .room import Room
from .walls_in_play import switches_map
from .weighing import outweighs

log = logging.getLogger(__name__)


class Sender(Protocol):
    """Whoever waits for a command's answer: a socket, or an HTTP request."""

    def send(self, frame: Ack | Error, /) -> None: ...


class Herald:
    def __init__(self, ledger: Ledger, line: Line, room: Room) -> None:
        self.labels = Labels(ledger, line, room)
        self._ledger = ledger
        self._line = line
        self._room = room

    def announce(self, step: Step, size: int, sender: Sender) -> None:
        """Call it while the line is held. `size` is the commit's, in bytes."""
        spare = self._room.quick_bytes - size
        large = len(step.changes) * self._ledger.scales.largest > spare and (spare < 0 or outweighs(step, spare))
        if large or (len(self._ledger.game.table.state.walls) > MANY and switches_map(step)):
            self._line.hold_for(self.announce_slowly(step, sender))
            return
        try:
            acked = self._room.publish(step, self._ledger.game.table.state, sender)
        except Exception:
            acked = self._give_up(step)
        self._conclude(step, sender, acked)

    async def announce_slowly(self, step: Step, sender: Sender) -> None:
        try:
            acked = await self._room.publish_slowly(step, self._ledger.game.table.state, sender)
        except Exception:
            acked = self._give_up(step)
        self._conclude(step, sender, acked)

    def _give_up(self, step: Step) -> bool:
        """Some views may now lack this commit. Their clients connect again and get fresh ones."""
        log.exception("Commit %d of table %s could not be shown.", step.commit.seq, self._room.table)
        self._room.close(WSCloseCode.INTERNAL_ERROR, "connect again")
        return False

    def _conclude(self, step: Step, sender: Sender, acked: bool) -> None:
        if not acked:
            sender.send(Ack(id=step.commit.id, result=step.commit.result))
        self.labels.refresh()
