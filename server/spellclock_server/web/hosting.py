"""What a host does before a game: get in, choose a system, and put old tables away."""

import time
from functools import cache

from aiohttp import web

from spellclock_protocol.api import SystemInfo, SystemList, Tokens
from spellclock_protocol.refusal import Refusal
from spellclock_rules import catalog
from spellclock_rules.engine.system import System

from ..seats import hashed, new_token
from ..threads import SYSTEMS, in_thread
from .access import TABLES, require_host
from .bearer import bearer
from .routes import json_response

TICKET_SECONDS = 120

TICKETS = web.AppKey("tickets", dict[bytes, tuple[float, Tokens]])

routes = web.RouteTableDef()


def issue_ticket(app: web.Application, tokens: Tokens) -> str:
    """A stand-in for tokens, to start a browser with. Other users of a machine can read a command line."""
    ticket = new_token()
    app[TICKETS][hashed(ticket)] = time.monotonic() + TICKET_SECONDS, tokens
    return ticket


@routes.post("/api/ticket")
async def redeem_ticket(request: web.Request) -> web.Response:
    lapses, tokens = request.app[TICKETS].pop(hashed(bearer(request)), (0, None))
    if tokens is None or time.monotonic() > lapses:
        raise Refusal("unauthorized", "This link works only once. Use one that `spellclock serve` printed.")
    return json_response(tokens)


@routes.get("/api/systems")
async def list_systems(request: web.Request) -> web.Response:
    systems = await in_thread(SYSTEMS, _systems)
    return json_response(
        SystemList(systems=[SystemInfo(name=s.name, title=s.title, game=s.game.name) for s in systems])
    )


@cache
def _systems() -> list[System]:
    return [catalog.system(name) for name in catalog.system_names()]


@routes.post("/api/tables/{table}/archive")
@routes.delete("/api/tables/{table}/archive")
async def archive_or_restore(request: web.Request) -> web.Response:
    await require_host(request)
    tables, id = request.app[TABLES], request.match_info["table"]
    await tables.store.table(id)
    await tables.archive(id, request.method == "POST")
    return json_response({})
