"""The route that gives a party, an encounter or a map as a file. `docs/importing.md` describes it."""

from aiohttp import web
from msgspec import to_builtins

from spellclock_protocol.commands.importing import TransferExport
from spellclock_protocol.reading import read

from ..committer import Submission
from ..seats import new_id
from ..transfer import transfer_file
from .access import check_gm, seated
from .transfers import stream

routes = web.RouteTableDef()


@routes.get("/api/tables/{table}/transfer", allow_head=False)
async def transfer(request: web.Request) -> web.StreamResponse:
    table, seat_id = await seated(request)
    async with table.locked(seat_id) as seat:
        check_gm(seat)
    command = to_builtins(read(dict(request.query), TransferExport, "The query"))
    exported = await table.ask(Submission(seat_id, new_id(), command))
    pieces = transfer_file(table.store, table.id, exported or {})
    return await stream(request, pieces, {"Content-Type": "application/json"}, table.limits)
