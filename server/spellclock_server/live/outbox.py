"""Bytes on their way to sockets."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from typing import Protocol

log = logging.getLogger(__name__)

CROWD = 8
"""More readers of one frame than this are served in turns."""
_BYTES_PER_WRITE = 8 * 2**10  # A write takes as long as copying this much, whatever it carries.
_BYTES_PER_PASS = 2**20  # A millisecond or two. A command at another table takes some ten passes.


class Reader(Protocol):
    transport: asyncio.Transport
    allowance: int
    """With more bytes than this unsent, it is disconnected."""
    closing: asyncio.Task[bool] | None
    table: str
    held: list[bytes]
    """What waits for its turn."""


class Outbox:
    """Gathers what one pass of the event loop has to send, and then writes it all, in order.

    System calls in a row cost much less than the same calls spread among Python's work, which they push out of the
    processor's caches. But a crowd is served a hundred or so at a time, and crowded tables take turns.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._parcels: list[tuple[Sequence[Reader], bytes]] = []
        self._crowds: dict[str, deque[Reader]] = {}

    def post(self, readers: Sequence[Reader], data: bytes) -> None:
        if not self._parcels:
            self._loop.call_soon(self._flush)
        self._parcels.append((readers, data))

    def hurry(self, reader: Reader) -> None:
        """Write at once all that has been posted to it."""
        self._flush()
        _write_held(reader)

    def _flush(self) -> None:
        parcels, self._parcels = self._parcels, []
        for readers, data in parcels:
            crowd = self._crowd_at(readers[0].table) if len(readers) > CROWD else None
            for reader in readers:
                if reader.held:
                    reader.held.append(data)
                elif crowd is not None:
                    reader.held.append(data)
                    crowd.append(reader)
                elif _takes_more(reader):
                    reader.transport.write(data)

    def _crowd_at(self, table: str) -> deque[Reader]:
        if not self._crowds:
            self._loop.call_soon(self._serve_crowds)
        return self._crowds.setdefault(table, deque())

    def _serve_crowds(self) -> None:
        room = _BYTES_PER_PASS
        while self._crowds and room > 0:
            crowd = self._crowds.pop(table := next(iter(self._crowds)))
            while crowd and room > 0:
                room -= _BYTES_PER_WRITE + _write_held(crowd.popleft())
            if crowd:
                self._crowds[table] = crowd
        if self._crowds:
            self._loop.call_soon(self._serve_crowds)


def _write_held(reader: Reader) -> int:
    """In one call, so that a crowd that falls behind catches up. Returns the bytes."""
    held, reader.held = reader.held, []
    if not held or not _takes_more(reader):
        return 0
    if len(held) == 1:  # Much the quicker call.
        reader.transport.write(held[0])
        return len(held[0])
    reader.transport.writelines(held)
    return sum(map(len, held))


def _takes_more(reader: Reader) -> bool:
    transport = reader.transport
    if reader.closing or transport.is_closing():
        return False
    if transport.get_write_buffer_size() > reader.allowance:
        log.warning("Disconnected a client that had stopped reading.")
        transport.abort()
        return False
    return True
