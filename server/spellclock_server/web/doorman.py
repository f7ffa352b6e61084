"""Keeps a socket that has shown no token from filling the server's memory."""

import asyncio
from typing import Self, cast


class Doorman(asyncio.Protocol):
    """Stands before aiohttp, which would gather a whole frame of any legal size, and lets only so many bytes by."""

    def __init__(self, transport: asyncio.Transport, room: int) -> None:
        self.deadline: asyncio.Timeout | None = None
        """The wait for a hello. An overrun ends it, unless a whole hello has just done so."""
        self._transport = transport
        self._inner = cast(asyncio.Protocol, transport.get_protocol())
        self._room = room
        self._held = b""

    def __enter__(self) -> Self:
        self._transport.set_protocol(self)
        return self

    def __exit__(self, *_: object) -> None:
        """Unless it was admitted, nothing past the room is ever read."""
        self._held = b""

    @property
    def overrun(self) -> bool:
        return self._room < 0

    def admit(self) -> None:
        if self._transport.is_closing() or self._transport.get_protocol() is not self:
            return
        self._transport.set_protocol(self._inner)
        if self.overrun:  # Commands came close behind the hello.
            self._transport.resume_reading()
            self._inner.data_received(self._held)

    def data_received(self, data: bytes) -> None:
        room = max(self._room, 0)
        self._room -= len(data)
        self._inner.data_received(data[:room])
        if self.overrun:
            self._transport.pause_reading()
            if self.deadline and not self.deadline.expired():
                self.deadline.reschedule(0)
            self._held += data[room:]

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
