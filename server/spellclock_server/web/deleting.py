"""The routes that delete for good: an archived table, and a picture that no map has. See `docs/backups.md`."""

from aiohttp import web

from spellclock_protocol.api import PictureInfo, PictureList
from spellclock_protocol.refusal import Refusal

from ..live.table import LiveTable
from .access import TABLES, locked_by_gm, require_host
from .routes import json_response

routes = web.RouteTableDef()


@routes.delete("/api/tables/{table}")
async def delete_table(request: web.Request) -> web.Response:
    await require_host(request)
    await request.app[TABLES].delete(request.match_info["table"])
    return json_response({})


@routes.get("/api/tables/{table}/pictures")
async def list_pictures(request: web.Request) -> web.Response:
    async with locked_by_gm(request) as table:
        stored, shown = await table.store.pictures(table.id), _shown(table)
    pictures = [
        PictureInfo(digest=digest, name=shown.get(digest, name), bytes=size, in_use=digest in shown)
        for digest, name, size in stored
    ]
    return json_response(PictureList(pictures=pictures))


@routes.delete("/api/tables/{table}/pictures/{digest}")
async def delete_picture(request: web.Request) -> web.Response:
    digest = request.match_info["digest"]
    async with locked_by_gm(request) as table:
        if all(picture.digest != digest for picture in await table.store.pictures(table.id)):
            raise Refusal("not_found", "This table has no such picture. It may have been deleted already.")
        if digest in (shown := _shown(table)):
            raise Refusal("invalid", f"The map {shown[digest]} has this picture. Remove the map first.")
        await table.store.unlink_picture(table.id, table.log.fence, digest)
    await table.store.free_picture(digest)
    return json_response({})


def _shown(table: LiveTable) -> dict[str, str]:
    """The maps' names, by their pictures' digests."""
    return {map.picture.digest: map.name for map in table.state.maps.values() if map.picture}
