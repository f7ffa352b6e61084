"""Who is asking, and what they sent."""

import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from aiohttp import web

from spellclock_protocol.api import Order
from spellclock_protocol.codec import JSON
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal

from ..live.table import LiveTable
from ..live.tables import Tables
from ..seats import SeatRecord, hashed
from .bearer import bearer
from .large_messages import SMALL_BYTES, decode_large
from .transfers import whole_body

T = TypeVar("T")

TABLES = web.AppKey("tables", Tables)
HOST_TOKEN_HASH = web.AppKey("host_token_hash", bytes)


async def require_host(request: web.Request) -> None:
    if _is_host(request):
        return
    if await request.app[TABLES].store.find_seat(hashed(bearer(request))):
        raise Refusal("forbidden", "This takes the host's token, not a seat's.")
    raise Refusal("unauthorized", "This is not the host's token.")


async def seated(request: web.Request) -> tuple[LiveTable, str]:
    """The table in the path, and the id of the caller's seat at it."""
    if _is_host(request):
        raise Refusal("forbidden", "This takes a seat's token, not the host's.")
    table, seat = await request.app[TABLES].seated(bearer(request), request.match_info["table"])
    if table.id != request.match_info["table"]:
        raise Refusal("forbidden", "This token is for another table.")
    return table, seat


@asynccontextmanager
async def locked_by_gm(request: web.Request) -> AsyncIterator[LiveTable]:
    """Lock the table in the path. The caller must be its GM."""
    table, seat_id = await seated(request)
    await whole_body(request, table.limits)  # A slow upload must not hold up the table.
    async with table.locked(seat_id) as seat:
        check_gm(seat)
        yield table


def check_gm(seat: SeatRecord) -> None:
    if seat.role != "gm":
        raise Refusal("forbidden", "Only the GM may do this.")


async def body(request: web.Request, shape: type[T]) -> T:
    limits = request.app[TABLES].limits
    return read(JSON.decode(await whole_body(request, limits), limits.message_values), shape, "The body")


async def order_from(request: web.Request, table: LiveTable, seat: str) -> Order:
    data = await whole_body(request, table.limits)
    if len(data) <= SMALL_BYTES:
        return read(JSON.decode(data), Order, "The body")
    return read(await decode_large(table, seat, len(data), partial(JSON.decode, data)), Order, "The body")


def _is_host(request: web.Request) -> bool:
    return hmac.compare_digest(hashed(bearer(request)), request.app[HOST_TOKEN_HASH])
