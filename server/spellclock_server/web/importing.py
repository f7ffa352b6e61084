"""The routes of imports and of maps' pictures. `docs/importing.md` describes them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from aiohttp import web

from spellclock_protocol.api import Order
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal, unknown

from ..committer import Submission
from ..importers.job import ImportOptions, command_for, report
from ..importers.loose import tidy
from ..importers.size import check_size
from ..importers.upload import PICTURE, UPLOAD, read_upload
from ..seats import new_id
from ..store import PICTURE_PIECE, UPLOAD_DRAFT, Store
from . import deleting
from .access import seated
from .pictures import PICTURE_ROUTE, send_picture
from .reads import map_as_seen
from .routes import json_response
from .scratch import save_upload, scratch_folder

_READERS = web.AppKey("readers", asyncio.Semaphore)
_READERS_AT_ONCE = 2
_SWITCHES = ("party", "anew", "force")
_PARAMETERS = ("name", "id", "only", *_SWITCHES)


def add_import_routes(app: web.Application) -> None:
    app[_READERS] = asyncio.Semaphore(_READERS_AT_ONCE)
    app.router.add_post("/api/tables/{table}/import", _import)
    app.router.add_post("/api/tables/{table}/import/{preview:preview}", _import)
    app.router.add_get(PICTURE_ROUTE, _picture, allow_head=False)
    app.add_routes(deleting.routes)


async def _import(request: web.Request) -> web.Response:
    table, seat_id = await seated(request)
    async with table.locked(seat_id) as seat:
        if seat.role != "gm":
            raise Refusal("forbidden", "Only the GM may import.")
    options, preview = _options(request), "preview" in request.match_info
    id = read({"id": request.query.get("id", new_id()), "command": {}}, Order, "The query").id
    async with scratch_folder() as folder, AsyncExitStack() as stack:
        try:
            await save_upload(request, folder / UPLOAD, check_size)
        except Refusal as refusal:
            return json_response({"code": refusal.code, "message": refusal.message}, 413)
        async with request.app[_READERS]:
            parsed = await read_upload(folder, tidy(request.query.get("name", "")))
        if parsed.map and parsed.map.picture and not preview:
            if await table.store.picture_piece(parsed.map.picture.digest, 0) is None:
                # An import that would be refused need not write its picture first.
                await table.ask(Submission(seat_id, new_id(), command_for(parsed, options, preview=True)))
            await stack.enter_async_context(_uploaded(table.store, parsed.map.picture.digest, folder / PICTURE))
        submission = Submission(seat_id, new_id() if preview else id, command_for(parsed, options, preview))
        result = await table.ask(submission) or {}
        if parsed.map and parsed.map.picture and not preview:
            # No commit names the picture if the map had it already, and only its bytes were missing.
            await table.store.link_pictures(table.id, {parsed.map.picture.digest: result["map"]["name"]})
    return json_response(report(parsed, options, result))


def _options(request: web.Request) -> ImportOptions:
    for name in request.query.keys() - _PARAMETERS:
        raise unknown("parameter", name, _PARAMETERS)
    for name in _SWITCHES:
        if request.query.get(name, "true") not in ("true", "false"):
            raise Refusal("invalid", f"The parameter {name} is true or false.")
    party, anew, force = (request.query.get(name) == "true" for name in _SWITCHES)
    return ImportOptions(request.query.getall("only", ()), party, anew, force)


@asynccontextmanager
async def _uploaded(store: Store, digest: str, path: Path) -> AsyncIterator[None]:
    """The picture is whole in the store meanwhile. It stays only if a commit has named it by the end."""
    draft = UPLOAD_DRAFT + new_id()
    async with store.drafting(draft):
        with await asyncio.to_thread(path.open, "rb") as file:
            await store.add_picture(draft, digest, iter(partial(file.read, PICTURE_PIECE), b""))
        yield


async def _picture(request: web.Request) -> web.StreamResponse:
    table, map = await map_as_seen(request)
    return await send_picture(request, map, partial(table.store.picture_pieces, table.id), table.limits)
