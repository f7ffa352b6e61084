"""Bytes on their way to sockets."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Protocol

log = logging.getLogger(__name__)


class Reader(Protocol):
    transport: asyncio.Transport
    allowance: int
    """With more bytes than this unsent, it is disconnected."""
    closing: asyncio.Task[bool] | None


class Outbox:
    """Gathers what one pass of the event loop has to send, and then writes it all, in order.

    System calls in a row cost much less than the same calls spread among Python's work, which they push out of the
    processor's caches.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._parcels: list[tuple[Sequence[Reader], bytes]] = []

    def post(self, readers: Sequence[Reader], data: bytes) -> None:
        if not self._parcels:
            self._loop.call_soon(self.flush)
        self._parcels.append((readers, data))

    def flush(self) -> None:
        parcels, self._parcels = self._parcels, []
        for readers, data in parcels:
            for reader in readers:
                transport = reader.transport
                if reader.closing or transport.is_closing():
                    continue
                if transport.get_write_buffer_size() > reader.allowance:
                    log.warning("Disconnected a client that had stopped reading.")
                    transport.abort()
                else:
                    transport.write(data)
