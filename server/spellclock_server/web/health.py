"""What a load balancer or a supervisor asks."""

from aiohttp import web

from spellclock_protocol.refusal import Refusal

from .access import TABLES
from .routes import json_response

routes = web.RouteTableDef()


@routes.get("/livez")
async def alive(request: web.Request) -> web.Response:
    """It does not depend on the database, since a restart would not bring that back."""
    return json_response({"status": "ok"})


@routes.get("/readyz")
@routes.get("/healthz")
async def ready(request: web.Request) -> web.Response:
    await request.app[TABLES].store.check()
    if not request.app[TABLES].ready:
        raise Refusal("unavailable", "The server is stopping, or cannot write to its database. Its log says why.")
    return json_response({"status": "ok"})
