"""Passes a request or a socket on to the process that holds its table. That process checks the token again."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import TypeVar

from aiohttp import (
    ClientError,
    ClientResponse,
    ClientSession,
    ClientWebSocketResponse,
    WSCloseCode,
    WSMsgType,
    web,
)
from aiohttp.typedefs import Handler
from yarl import URL

from spellclock_protocol.frames import Hello
from spellclock_protocol.refusal import Refusal

from ..live.connection import Connection
from ..store import Elsewhere, Owner
from ..web.access import TABLES
from ..web.transfers import send

T = TypeVar("T")

TIMEOUT_SECONDS = 5
"""Longer than a lease. A caller waits here for a dead owner's to lapse, which is quicker than its own retries."""

_PAUSE_SECONDS = 0.1
_FAILURES = (ClientError, OSError)
_REQUEST_HEADERS = ("Authorization", "Content-Type", "If-None-Match")
_HOP_HEADERS = ("connection", "keep-alive", "transfer-encoding")
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)

_Socket = web.WebSocketResponse | ClientWebSocketResponse


class _Unreached(Exception):
    """The owner has been told nothing, so it is safe to try again."""


class Peers:
    def __init__(self, session: ClientSession, while_alive: Callable[[Owner], AbstractAsyncContextManager[None]]):
        self.sockets = 0
        """Being passed on just now."""
        self._session = session
        self._while_alive = while_alive

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A handler must ask for its table before it reads the body or changes anything."""
        return await _route(request, partial(handler, request), partial(self._pass_request, request))

    async def seat_or_pass_on(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        connection: Connection,
        hello: Hello,
        seat: Callable[[], Awaitable[T]],
    ) -> T | None:
        """What `seat` gives if the table is here. Otherwise None, once the socket has been served to its end."""
        return await _route(request, seat, partial(self._pass_socket, socket, connection, hello))

    async def _pass_request(self, request: web.Request, owner: Owner) -> web.StreamResponse:
        response, begun = web.StreamResponse(), False

        async def body() -> AsyncIterator[bytes]:
            nonlocal begun
            begun = True
            yield b""  # This sends the headers, so that the owner can refuse a body that has yet to come.
            async for piece in request.content.iter_any():
                yield piece

        headers = {name: request.headers[name] for name in _REQUEST_HEADERS if name in request.headers}
        if request.content_length is not None and "Content-Encoding" not in request.headers:  # We read it unpacked.
            headers["Content-Length"] = str(request.content_length)
        url = URL(owner.url + request.rel_url.raw_path_qs, encoded=True)
        data = None if request.method in ("GET", "HEAD") else body()
        if data is None:
            headers.pop("Content-Length", None)
        try:
            async with (
                self._while_alive(owner),
                self._session.request(request.method, url, headers=headers, data=data) as answer,
            ):
                await _relay(answer, request, response)
        except _FAILURES:
            if not response.prepared:
                raise Elsewhere(owner) if begun else _Unreached from None
            if request.transport is not None:  # The status has gone out, so only this says that the rest is missing.
                request.transport.abort()
        return response

    async def _pass_socket(
        self, socket: web.WebSocketResponse, connection: Connection, hello: Hello, owner: Owner
    ) -> None:
        protocols = [socket.ws_protocol] if socket.ws_protocol else []
        try:
            async with self._while_alive(owner):
                far = await self._session.ws_connect(f"{owner.url}/ws", protocols=protocols, max_msg_size=0)
                await far.send_frame(connection.codec.encode(hello), WSMsgType.TEXT if protocols else WSMsgType.BINARY)
        except _FAILURES:
            raise _Unreached from None
        self.sockets += 1
        down = asyncio.create_task(_pump(far, socket))
        up = asyncio.create_task(_pump(socket, far))
        try:
            with suppress(TimeoutError):
                async with self._while_alive(owner):
                    await asyncio.wait([down, up], return_when=asyncio.FIRST_COMPLETED)
            code = down.result() if down.done() else None
            connection.close(code or WSCloseCode.TRY_AGAIN_LATER, "the table's server hung up")
        finally:
            self.sockets -= 1
            with suppress(TimeoutError):
                await asyncio.wait_for(far.close(), _PAUSE_SECONDS)
            down.cancel()
            up.cancel()


PEERS = web.AppKey("peers", Peers)


async def _route(request: web.Request, here: Callable[[], Awaitable[T]], there: Callable[[Owner], Awaitable[T]]) -> T:
    loop = asyncio.get_running_loop()
    deadline = loop.time() + TIMEOUT_SECONDS
    while True:
        try:
            return await here()
        except Elsewhere as elsewhere:
            if request.get_extra_info("peercert"):  # It has been passed on once already.
                raise
            owner = elsewhere.owner
        try:
            return await there(owner)
        except _Unreached:
            if loop.time() > deadline:
                raise Refusal("unavailable", "The table's server cannot be reached. Try again shortly.") from None
            await asyncio.sleep(_PAUSE_SECONDS)


async def _relay(answer: ClientResponse, request: web.Request, response: web.StreamResponse) -> None:
    response.set_status(answer.status)
    response.headers.extend((name, value) for name, value in answer.headers.items() if name.lower() not in _HOP_HEADERS)
    await response.prepare(request)
    async for piece in answer.content.iter_any():
        await send(response, piece, request.app[TABLES].limits)


async def _pump(source: _Socket, sink: _Socket) -> int | None:
    """Gives the code with which the source closed, if it did.

    It waits for a slow reader, so that the backlog builds up at the owner, which knows how much to allow.
    """
    with suppress(*_FAILURES):
        while (message := await source.receive()).type in _DATA:
            data = message.data
            await sink.send_frame(data.encode() if isinstance(data, str) else data, message.type)
        if message.type is WSMsgType.CLOSE:
            return int(message.data)
    return None
