"""A websocket's life: hello, welcome, commands."""

import asyncio
from functools import partial

from aiohttp import WSCloseCode, web

from spellclock_protocol.frames import CLOSE_REFUSED, Error
from spellclock_protocol.refusal import Refusal

from ..cluster.forwarding import PEERS
from ..committer import Submission
from ..failures import as_refusal
from ..live.connection import Connection, Gate, Outbox
from ..live.table import LiveTable
from ..live.tables import Tables
from ..seats import Caller
from ..store import Elsewhere
from .access import TABLES
from .frames import DATA_MESSAGES, accept, decode, hello_of, request_of
from .large_messages import SMALL_BYTES, decode_large

_LONGEST_QUEUE = 64
_FRAMES_IN_A_ROW = 16

OUTBOX = web.AppKey("outbox", Outbox)
GREETING = web.AppKey("greeting", set[Connection])
"""Connections that are at no table yet, or at one in another process."""
SOCKETS = web.AppKey("sockets", set[Connection])


async def websocket(request: web.Request) -> web.WebSocketResponse:
    tables = request.app[TABLES]
    socket, connection = await accept(request, request.app[OUTBOX], tables.limits)
    request.app[SOCKETS].add(connection)
    try:
        await _serve(request, socket, connection)
    finally:
        request.app[SOCKETS].discard(connection)
    return socket


async def _serve(request: web.Request, socket: web.WebSocketResponse, connection: Connection) -> None:
    request.app[GREETING].add(connection)
    try:
        table = await _greet(request, socket, connection)
    finally:
        request.app[GREETING].discard(connection)
    if table is not None:
        try:
            if not connection.closing:
                connection.listener = asyncio.create_task(_listen(socket, connection, table))
                await connection.listener
        except asyncio.CancelledError:
            if not connection.closing:
                raise
        finally:
            connection.listener = None
            table.clients.leave(connection)
    if connection.closing:
        await connection.closing


async def _greet(request: web.Request, socket: web.WebSocketResponse, connection: Connection) -> LiveTable | None:
    tables, peers = request.app[TABLES], request.app.get(PEERS)
    try:
        if len(request.app[SOCKETS]) > tables.limits.sockets:
            raise Refusal("limit", f"The server has its {tables.limits.sockets:,} connections. Try again shortly.")
        hello = await hello_of(socket, connection, tables.limits)
        if hello is None:
            return None
        connection.all_walls = hello.walls == "all"
        here = partial(_seated, tables, hello.token, connection.gate)
        found = await (peers.seat_or_pass_on(request, socket, connection, hello, here) if peers else here())
        if found is None:
            return None
        table, seat = found
        await table.join(connection, seat, hello.since, hello.tabletop)
    except Exception as error:
        refusal = as_refusal(error, "a hello")
        connection.send(Error(code=refusal.code, message=refusal.message))
        passing = refusal.code in ("unavailable", "limit", "internal")
        connection.close(WSCloseCode.TRY_AGAIN_LATER if passing else CLOSE_REFUSED, refusal.code)
        return None
    return table


async def _seated(tables: Tables, token: str, gate: Gate) -> tuple[LiveTable, str]:
    try:
        found = await tables.seated(token)
    except Elsewhere:  # The token is good.
        gate.admit()
        raise
    gate.admit()
    return found


async def _listen(socket: web.WebSocketResponse, connection: Connection, table: LiveTable) -> None:
    seat, queue, received = Caller(connection.seat.id, connection.seat.token_hash), table.queue, 0
    while (message := await socket.receive()).type in DATA_MESSAGES:
        try:
            if len(message.data) <= SMALL_BYTES:
                request = request_of(decode(message, connection))
            else:
                decoder = partial(decode, message, connection)
                request = request_of(await decode_large(table, seat, len(message.data), decoder))
        except Refusal as refusal:
            table.refuse(
                connection, Error(id=connection.codec.id_in(message.data), code=refusal.code, message=refusal.message)
            )
        else:
            table.submit(
                Submission(seat, request.id, request.command, request.relayed, request.as_player_of), connection
            )
            del request  # Or each socket would keep its last command, however large.
        if len(queue.waiting) > _LONGEST_QUEUE:
            async with queue:  # Stop reading for now, so that a flood waits in its sender's memory.
                pass
        received += 1
        if received % _FRAMES_IN_A_ROW == 0:
            await asyncio.sleep(0)  # Frames that have already arrived are read without a pause.
