"""Deadlines for bodies on their way in or out, so that a client that stalls holds nothing for ever."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager

from aiohttp import web

from ..failures import as_refusal
from ..limits import Limits

_PIECE = 256 * 2**10
_POLL_SECONDS = 0.1
_SENT_AT_ONCE = 64 * 2**10  # A smaller answer goes into the socket's buffer with no wait.


async def whole_body(request: web.Request, limits: Limits) -> bytes:
    async with _arriving_by(asyncio.get_running_loop().time() + limits.stall_seconds):
        return await request.read()


async def upload(request: web.Request, limits: Limits) -> AsyncIterator[bytes]:
    """A body of any size, in pieces. Each buys time for the next, but time cannot be saved up."""
    now = asyncio.get_running_loop().time
    deadline = now() + limits.stall_seconds
    while True:
        async with _arriving_by(deadline):
            piece = await request.content.read(_PIECE)
        if not piece:
            return
        deadline = min(deadline + len(piece) / limits.slowest_bytes_per_second, now() + limits.stall_seconds)
        yield piece


async def send(response: web.StreamResponse, piece: bytes, limits: Limits) -> None:
    await _taken_in_time(response.write(piece), len(piece), limits)


async def send_whole(request: web.Request, response: web.StreamResponse, limits: Limits) -> None:
    """aiohttp would send it too, but would keep it in memory for as long as the client cared to wait."""
    if isinstance(response, web.Response) and (size := response.content_length or 0) > _SENT_AT_ONCE:
        with _cut_on_failure(request):
            await response.prepare(request)
            await _taken_in_time(response.write_eof(), size, limits)


async def stream(
    request: web.Request, pieces: AsyncGenerator[bytes], headers: dict[str, str], limits: Limits
) -> web.StreamResponse:
    async with aclosing(pieces):
        first = await anext(pieces, b"")  # Until this is made, a failure can still have its own status.
        response = web.StreamResponse(headers=headers)
        with _cut_on_failure(request):
            await response.prepare(request)
            await send(response, first, limits)
            async for piece in pieces:
                await send(response, piece, limits)
    return response


@asynccontextmanager
async def while_wanted(request: web.Request) -> AsyncIterator[None]:
    """Stop the work within if the client leaves. aiohttp tells a handler only when it writes."""

    async def watch(deadline: asyncio.Timeout) -> None:
        while request.transport is not None:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        deadline.reschedule(0)

    try:
        async with asyncio.timeout(None) as deadline:
            watcher = asyncio.create_task(watch(deadline))
            try:
                yield
            finally:
                watcher.cancel()
    except TimeoutError:
        raise ConnectionResetError("the client has left") from None


@contextmanager
def _cut_on_failure(request: web.Request) -> Iterator[None]:
    """Once the status has gone out, only a broken connection can tell the client that its file is incomplete."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, ConnectionError):
            as_refusal(error, f"{request.method} {request.path!r:.200}")
        if request.transport is not None:
            request.transport.abort()


async def _taken_in_time(writing: Awaitable[None], size: int, limits: Limits) -> None:
    try:
        async with asyncio.timeout(limits.stall_seconds + size / limits.slowest_bytes_per_second):
            await writing
    except TimeoutError:
        raise ConnectionAbortedError("the client has stopped reading") from None


@asynccontextmanager
async def _arriving_by(deadline: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
