"""Opens a websocket and reads a client's frames, for a live table and for a replay alike."""

import asyncio
from reprlib import repr as _shown  # Unlike `repr`, it stops short of any depth or length.

from aiohttp import WSMessage, WSMsgType, web

from spellclock_protocol.codec import JSON_SUBPROTOCOL, MSGPACK
from spellclock_protocol.frames import PROTOCOL, Hello, Request
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal, hint
from spellclock_protocol.values import Plain

from ..limits import Limits
from ..live.connection import Connection, Outbox

DATA_MESSAGES = WSMsgType.BINARY, WSMsgType.TEXT
_CLOSE_SECONDS = 0.5


async def accept(request: web.Request, outbox: Outbox, limits: Limits) -> tuple[web.WebSocketResponse, Connection]:
    socket = web.WebSocketResponse(
        protocols=[JSON_SUBPROTOCOL],
        compress=False,  # It would cost a pass for each reader, where now a whole audience shares its bytes.
        max_msg_size=limits.message_bytes + 1,
        timeout=_CLOSE_SECONDS,
    )
    if not socket.can_prepare(request) or (transport := request.transport) is None:
        raise Refusal("invalid", "/ws is a websocket. Connect with a websocket client.")
    await socket.prepare(request)
    return socket, Connection(socket, transport, outbox, limits)


async def hello_of(socket: web.WebSocketResponse, connection: Connection, limits: Limits) -> Hello | None:
    too_long = Refusal("invalid", f"The first frame must be a hello, of {limits.hello_bytes:,} bytes at most.")
    try:
        async with asyncio.timeout(limits.hello_seconds) as deadline:
            connection.gate.deadline = deadline
            message = await socket.receive()
    except TimeoutError:
        if connection.gate.overrun:
            raise too_long from None
        raise Refusal("limit", f"Send hello within {limits.hello_seconds:g} seconds of connecting.") from None
    finally:
        connection.gate.deadline = None
    if message.type not in DATA_MESSAGES:
        return None
    if len(message.data) > limits.hello_bytes:
        raise too_long
    frame = decode(message, connection)
    if frame.get("type") != "hello":
        raise Refusal("invalid", "The first frame must have the type 'hello'.")
    if frame.get("protocol", PROTOCOL) != PROTOCOL:
        raise Refusal("invalid", f"hello: this server speaks protocol {PROTOCOL}, not {_shown(frame['protocol'])}.")
    return read(frame, Hello, "hello")


def decode(message: WSMessage, connection: Connection, most_values: int | None = None) -> Plain:
    if isinstance(message.data, str) and connection.codec is MSGPACK:
        raise Refusal("invalid", f"Send msgpack in binary messages, or ask for the subprotocol {JSON_SUBPROTOCOL}.")
    return connection.codec.decode(message.data, most_values)


def request_of(frame: Plain) -> Request:
    kind = frame.get("type")
    if kind != "command":
        suggestion = hint(kind, ["command"]) if isinstance(kind, str) else ""
        raise Refusal("invalid", f"After hello, a frame's type cannot be {_shown(kind)}.{suggestion}")
    return read(frame, Request, "The frame")
