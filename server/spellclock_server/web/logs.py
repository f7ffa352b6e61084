"""The HTTP routes of a table's past. `docs/logs.md` lists them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from spellclock_protocol.log_api import (
    ImportQuery,
    LogQuery,
    MarkList,
    MomentQuery,
    NewFork,
    NewMark,
    RecapQuery,
    StoryQuery,
    StretchQuery,
)
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal

from ..chores import chore, queue_for
from ..failures import as_refusal
from ..history import export
from ..history.founding import IMPORT_SIZES, LARGEST_LOG, check_room_for_fork, fork
from ..history.intake import check_apart, import_apart
from ..history.marks import add_mark, remove_mark
from ..history.past import Past, marks_for
from ..jsonl import unreported
from ..live.table import LiveTable
from ..replay.choice import Choice
from ..replay.recap import form_named
from .access import TABLES, body, check_gm, gm_turn, require_host, seated
from .routes import json_response
from .scratch import scratch_folder
from .transfers import send, upload

T = TypeVar("T")
Stretch = TypeVar("Stretch", bound=StretchQuery)

routes = web.RouteTableDef()

FOUNDING = web.AppKey("founding", asyncio.Lock)
"""Imports and forks take turns, so that many at once slow the tables no more than one does."""

_JSON_LINES = "application/jsonl; charset=utf-8"
_CHUNK = 2**20
_FLAGS = {"": True, "1": True, "true": True, "0": False, "false": False}


@routes.get("/api/tables/{table}/log", allow_head=False)
async def log(request: web.Request) -> web.StreamResponse:
    async with _stretch(request, LogQuery) as (past, query):
        gzipped = _FLAGS[query.gzip]
        return await stream(request, export.log_file(past, gzipped), "application/gzip" if gzipped else _JSON_LINES)


@routes.get("/api/tables/{table}/story", allow_head=False)
async def story(request: web.Request) -> web.StreamResponse:
    async with _stretch(request, StoryQuery) as (past, query):
        return await stream(request, export.story(past, query.round, query.creature))


@routes.get("/api/tables/{table}/recap")
async def recap(request: web.Request) -> web.Response:
    async with _stretch(request, RecapQuery) as (past, query):
        form = form_named(query.format)
        return web.Response(text=await export.recap(past, form, query.part), content_type=form.media_type)


@routes.get("/api/tables/{table}/moment")
async def moment(request: web.Request) -> web.Response:
    async with download(request) as (table, seat_id):
        async with table.turn(seat_id) as seat:
            check_gm(seat)
            query = _query(request, MomentQuery)
            past = await Past.chosen(table.store, table.id, seat.logged(), Choice(at=query.at), query.viewer)
        return await chore(table.id, json_response, await past.last_moment())


@routes.get("/api/tables/{table}/marks")
async def list_marks(request: web.Request) -> web.Response:
    table, seat_id = await seated(request)
    async with queue_for("marks", table.id), table.turn(seat_id) as seat:
        marks = await marks_for(table.store, table.id, seat.logged())
    if seat.role == "gm":
        return json_response(MarkList(marks=marks))
    # A commit's number would count the commits that this seat never saw.
    return json_response({"marks": [{"name": mark.name, "kind": mark.kind} for mark in marks]})


@routes.post("/api/tables/{table}/marks")
async def create_mark(request: web.Request) -> web.Response:
    async with gm_turn(request) as table:
        return json_response(await add_mark(table.store, table.id, await body(request, NewMark), table.ledger.fence))


@routes.delete("/api/tables/{table}/marks/{name:.+}")
async def delete_mark(request: web.Request) -> web.Response:
    async with gm_turn(request) as table:
        await remove_mark(table.store, table.id, request.match_info["name"], table.ledger.fence)
    return json_response({})


@routes.post("/api/tables/{table}/fork")
async def fork_table(request: web.Request) -> web.Response:
    _, seat_id = await seated(request)
    async with gm_turn(request) as table:
        gm, wish = table.room.roster.caller(seat_id).logged(), await body(request, NewFork)
        past = await Past.chosen(table.store, table.id, gm, Choice(at=None if wish.at is None else str(wish.at)), None)
    async with request.app[FOUNDING]:
        await check_room_for_fork(table.store, table.id)
        return json_response(await fork(past, wish.name))


@routes.post("/api/logs")
async def import_table(request: web.Request) -> web.Response:
    await require_host(request)
    query = _query(request, ImportQuery)
    async with _uploaded(request) as path, request.app[FOUNDING]:
        return json_response(await import_apart(request.app[TABLES].store, path, IMPORT_SIZES, query.at, query.name))


@routes.post("/api/logs/check")
async def check(request: web.Request) -> web.Response:
    await require_host(request)
    async with _uploaded(request) as path, request.app[FOUNDING]:
        return json_response(await check_apart(path, IMPORT_SIZES))


@routes.get("/api/backup", allow_head=False)
async def backup(request: web.Request) -> web.StreamResponse:
    await require_host(request)
    async with scratch_folder() as scratch:
        copy = scratch / "spellclock.db"
        await request.app[TABLES].store.back_up(copy, unreported)
        return await stream(request, _chunks(copy), "application/vnd.sqlite3")


@asynccontextmanager
async def download(request: web.Request) -> AsyncIterator[tuple[LiveTable, str]]:
    """Wait for one of the seat's places. It may be revoked meanwhile, so choose its `Past` within a turn after this."""
    table, seat_id = await seated(request)
    async with queue_for("downloads", table.id, seat_id, at_once=table.limits.downloads_per_seat):
        yield table, seat_id


@asynccontextmanager
async def _stretch(request: web.Request, shape: type[Stretch]) -> AsyncIterator[tuple[Past, Stretch]]:
    async with download(request) as (table, seat_id):
        async with table.turn(seat_id) as seat:
            query = _query(request, shape)
            choice = Choice(query.part, query.after, query.at)
            past = await Past.chosen(table.store, table.id, seat.logged(), choice, query.viewer)
        yield past, query


def _query(request: web.Request, shape: type[T]) -> T:
    return read(dict(request.query), shape, "The query")


async def stream(
    request: web.Request, pieces: AsyncIterator[bytes], media_type: str = _JSON_LINES
) -> web.StreamResponse:
    first = await anext(pieces, b"")  # Until this is made, a failure can still have its own status.
    response = web.StreamResponse(headers={"Content-Type": media_type})
    await response.prepare(request)
    limits = request.app[TABLES].limits
    try:
        await send(response, first, limits)
        async for piece in pieces:
            await send(response, piece, limits)
    except Exception as error:
        if not isinstance(error, ConnectionError):
            as_refusal(error, f"GET {request.path!r:.200}")
        # The status has gone out. Only a broken connection can now tell the client that its file is incomplete.
        if request.transport is not None:
            request.transport.abort()
    return response


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    with await asyncio.to_thread(path.open, "rb") as file:
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            yield chunk


@asynccontextmanager
async def _uploaded(request: web.Request) -> AsyncIterator[Path]:
    """The body, in a file."""
    too_large = Refusal("limit", f"A log may have {LARGEST_LOG:,} bytes at most.")
    if (request.content_length or 0) > LARGEST_LOG:
        raise too_large
    async with scratch_folder() as scratch:
        path = scratch / "log"
        with await asyncio.to_thread(path.open, "wb") as file:
            async for chunk in upload(request, request.app[TABLES].limits):
                if file.tell() + len(chunk) > LARGEST_LOG:
                    raise too_large
                await asyncio.to_thread(file.write, chunk)
        yield path
