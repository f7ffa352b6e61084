"""A map's picture as an answer, for a table and for a replay alike."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable

from aiohttp import web

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..limits import Limits
from .transfers import stream

PICTURE_ROUTE = "/api/tables/{table}/maps/{map}/picture"


async def send_picture(
    request: web.Request, map: Plain | None, pieces_of: Callable[[str], AsyncIterator[bytes]], limits: Limits
) -> web.StreamResponse:
    """`map` is as the caller sees it, so one that they cannot see gets the answer of one that does not exist."""
    if not map or "picture" not in map:
        raise Refusal("not_found", f"There is no picture of the map {request.match_info['map'][:100]!r}.")
    digest = map["picture"]["digest"]
    headers = {"ETag": f'"{digest}"', "Cache-Control": "private, no-cache", "Content-Security-Policy": "sandbox"}
    if any(tag.value == digest for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    kind = {"Content-Type": map["picture"]["type"], "X-Content-Type-Options": "nosniff"}
    return await stream(request, _at_least_one(pieces_of(digest)), headers | kind, limits)


async def _at_least_one(pieces: AsyncIterator[bytes]) -> AsyncGenerator[bytes]:
    if (first := await anext(pieces, None)) is None:
        raise Refusal("not_found", "This map's picture was deleted, or never came here. Import the map's file again.")
    yield first
    async for piece in pieces:
        yield piece
