"""Deadlines for bodies on their way in or out, so that a client that stalls holds nothing for ever."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from ..limits import Limits

_PIECE = 256 * 2**10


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
    try:
        async with asyncio.timeout(limits.stall_seconds + len(piece) / limits.slowest_bytes_per_second):
            await response.write(piece)
    except TimeoutError:
        raise ConnectionAbortedError("the client has stopped reading") from None


@asynccontextmanager
async def _arriving_by(deadline: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
