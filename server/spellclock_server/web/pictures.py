"""A map's picture as an answer, for a table and for a replay alike."""

from collections.abc import AsyncIterator, Callable

from aiohttp import web

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..limits import Limits
from ..store import StoreError
from .transfers import send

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
    pieces = pieces_of(digest)
    if (first := await anext(pieces, None)) is None:
        raise Refusal("not_found", "This server lacks the map's picture. Import the map's file again.")
    kind = {"Content-Type": map["picture"]["type"], "X-Content-Type-Options": "nosniff"}
    response = web.StreamResponse(headers=headers | kind)
    await response.prepare(request)
    try:
        await send(response, first, limits)
        async for piece in pieces:
            await send(response, piece, limits)
    except (ConnectionError, StoreError):
        # The status has gone out, so only a broken connection keeps half a picture out of the cache.
        if request.transport is not None:
            request.transport.abort()
    return response
