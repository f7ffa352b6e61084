"""What a tabletop asks over HTTP: to be paired, and how to go back a turn."""

import time
from typing import NamedTuple

from aiohttp import web

from spellclock_protocol.api import NewPairing, NewSeat, Pairing, TurnWanted
from spellclock_protocol.refusal import Refusal

from ..live.rewind import plan_rewind
from ..live.seat_changes import add_seat
from ..seats import hashed, new_token
from .access import TABLES, body, locked_by_gm, seated
from .bearer import bearer
from .routes import json_response

PAIRING_SECONDS = 600


class PairingOffer(NamedTuple):
    lapses: float
    name: str
    giver: str
    """The seat that made it. Revoking that seat withdraws it."""


OFFERS = web.AppKey("offers", dict[tuple[str, bytes], PairingOffer])
"""By table and hashed code."""

routes = web.RouteTableDef()


@routes.post("/api/tables/{table}/pairings")
async def offer_pairing(request: web.Request) -> web.Response:
    _, giver = await seated(request)
    async with locked_by_gm(request) as table:
        wanted = await body(request, NewPairing)
    offers, code, now = request.app[OFFERS], new_token(), time.monotonic()
    for key in [key for key, offer in offers.items() if offer.lapses < now]:
        del offers[key]
    offers[table.id, hashed(code)] = PairingOffer(now + PAIRING_SECONDS, wanted.name, giver)
    return json_response(Pairing(code=code, seconds=PAIRING_SECONDS))


@routes.post("/api/tables/{table}/pair")
async def pair(request: web.Request) -> web.Response:
    id = request.match_info["table"]
    code = hashed(bearer(request))
    await request.app[TABLES].store.claim(id)  # Only the process that holds the table knows its offers.
    offer = request.app[OFFERS].pop((id, code), None)
    if offer is None or offer.lapses < time.monotonic():
        raise Refusal("unauthorized", "This pairing link is used up or has expired. Make another in the dashboard.")
    table = await request.app[TABLES].open(id)
    async with table.locked(offer.giver):
        return json_response(await add_seat(table, NewSeat(name=offer.name, role="gm")))


@routes.post("/api/tables/{table}/rewind")
async def rewind(request: web.Request) -> web.Response:
    async with locked_by_gm(request) as table:
        wanted = await body(request, TurnWanted)
        return json_response(await plan_rewind(table.log, wanted.round, wanted.creature))
