"""The sending side of a websocket."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import lru_cache

from aiohttp import web
from websockets.frames import Frame as WireFrame
from websockets.frames import Opcode

from spellclock_protocol.codec import JSON, JSON_SUBPROTOCOL, MSGPACK, Codec
from spellclock_protocol.events import SPECTATOR
from spellclock_protocol.frames import Frame, Seats, Welcome

from ..seats import SeatRecord
from .outbox import Outbox

_LARGE_BYTES = 64 * 2**10


class Connection:
    """Writes straight to the transport, so that bytes made once serve a whole audience, and nobody is waited for."""

    seat: SeatRecord
    """Set when it enters a room."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, outbox: Outbox, backlog_bytes: int
    ) -> None:
        self.codec = JSON if socket.ws_protocol == JSON_SUBPROTOCOL else MSGPACK
        self.viewer = SPECTATOR
        self.all_walls = True
        """Or else only those of the map in play."""
        self.seats_told: Seats | None = None
        self.transport = transport
        self.allowance = backlog_bytes
        self.table = ""
        self.held: list[bytes] = []
        self.closing: asyncio.Task[bool] | None = None
        self.listener: asyncio.Task[None] | None = None
        """Reads its commands, once it is at a table."""
        self._socket = socket
        self._outbox = outbox
        self._backlog_bytes = backlog_bytes
        self._excused = 0

    def send(self, frame: Frame) -> None:
        self.share(frame, (self,))

    def share(self, frame: Frame, readers: Sequence["Connection"]) -> None:
        """Send the same bytes to connections that have this one's codec."""
        payload = self.codec.encode(frame)
        if len(payload) > _LARGE_BYTES:
            self._post_large(payload, readers)
        else:
            self._outbox.post(readers, _header(self.codec, len(payload)) + payload)

    def welcome(self, frame: Welcome) -> None:
        """It does not count as falling behind, and nor does what was sent before it."""
        self._excused = 0
        self.allowance = self._backlog_bytes + self.transport.get_write_buffer_size() + sum(map(len, self.held))
        self.send(frame)
        self._excused = 0

    def close(self, code: int, reason: str) -> None:
        """After what was sent before."""
        if self.closing is None:
            self._outbox.hurry(self)
            self.closing = asyncio.create_task(self._say_goodbye(code, reason))

    async def _say_goodbye(self, code: int, reason: str) -> bool:
        # While somebody reads, aiohttp hangs up without the client's goodbye. A client that is still sending is then
        # reset, and loses its last answers.
        if self.listener and self.listener.cancel():
            await asyncio.wait([self.listener])
        closed = await self._socket.close(code=code, message=reason.encode(), drain=False)
        # The goodbye itself restarts aiohttp's heartbeat, which then keeps the socket in memory, and in a cycle.
        self._socket._cancel_heartbeat()
        return closed

    def _post_large(self, payload: bytes, readers: Sequence["Connection"]) -> None:
        """It is not copied. The largest since the welcome does not count as falling behind."""
        length = len(payload)
        for reader in readers:
            if length > reader._excused:
                reader.allowance += length - reader._excused
                reader._excused = length
        # From this size on, a header ends in the length as eight bytes.
        self._outbox.post(readers, _header(self.codec, _LARGE_BYTES)[:-8] + length.to_bytes(8))
        self._outbox.post(readers, payload)


def broadcast(frame: Frame, connections: Iterable[Connection]) -> None:
    by_codec: dict[Codec, list[Connection]] = {}
    for connection in connections:
        by_codec.setdefault(connection.codec, []).append(connection)
    for readers in by_codec.values():
        readers[0].share(frame, readers)


@lru_cache(maxsize=4096)
def _header(codec: Codec, length: int) -> bytes:
    """A server masks nothing, so all its messages of one kind and length begin alike."""
    return WireFrame(Opcode.TEXT if codec is JSON else Opcode.BINARY, bytes(length)).serialize(mask=False)[:-length]
