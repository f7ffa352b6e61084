import asyncio
import socket as sockets

import msgpack
import pytest
from aiohttp import WSCloseCode

from spellclock_protocol.frames import CLOSE_REFUSED
from tests.server.support import hit
from tests.simulation.heavy import SAGE


def command(**fields):
    return msgpack.packb({"type": "command", "id": "1", "command": hit("orc")} | fields)


def nested(depth):
    return [nested(depth - 1)] if depth else []


BAD_FRAMES = {
    "garbage": (b"\xc1", "not valid msgpack"),
    "empty": (b"", "not valid msgpack"),
    "cut off": (command()[:-2], "not valid msgpack"),
    "two in one": (command() * 2, "not valid msgpack"),
    "bottomless": (b"\x91" * 5000, "not valid msgpack"),
    "bad text": (b"\x81\xa1\xff\x01", "not valid msgpack"),
    "number as key": (msgpack.packb({1: 2}), "not valid msgpack"),
    "list": (msgpack.packb([1]), "must be a map"),
    "text": ("{}", "subprotocol"),
    "no type": (msgpack.packb({"id": "1", "command": hit("orc")}), "type"),
    "typo in type": (command(type="comand"), "Did you mean 'command'"),
    "second hello": (command(type="hello"), "After hello"),
    "unknown field": (command(comand=1), "Did you mean 'command'"),
    "number as id": (command(id=7), "id"),
    "long id": (command(id="x" * 101), "id"),
    "no op": (command(command={}), "op"),
    "list as op": (command(command={"op": []}), "op"),
    "typo in op": (command(command={"op": "creature.damge"}), "Did you mean 'creature.damage'"),
    "huge number": (command(command=hit("orc", 2**60)), "2^53"),
    "bytes": (command(command=hit("orc", b"1")), "bytes"),
    "deep": (command(command=hit("orc", nested(40))), "nest"),
}


@pytest.mark.parametrize("name", BAD_FRAMES)
async def test_a_bad_frame_is_named_and_the_socket_stays_open(table, name):
    data, words = BAD_FRAMES[name]
    gm = await table.join()
    await (gm.ws.send_str(data) if isinstance(data, str) else gm.ws.send_bytes(data))
    error = await gm.next("error")
    assert error["code"] in ("invalid", "limit")
    assert words in error["message"]
    await gm.do(**hit("orc"))
    assert await table.hp("orc") == 29


async def test_an_error_carries_the_frames_id_and_waits_for_earlier_commits(table):
    gm = await table.join()
    await gm.post(hit("orc"))
    await gm.ws.send_bytes(command(id="bad", extra=1))
    assert (await gm.next("error"))["id"] == "bad"
    assert gm.view["creatures"]["orc"]["hp"] == 29


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"token": "guess"}, "unauthorized", "No seat"),
        ({"protocol": 2}, "invalid", "protocol 1"),
        ({"since": "yesterday"}, "invalid", "since"),
        ({"type": "command"}, "invalid", "hello"),
    ],
)
async def test_a_bad_hello_is_refused_for_good(server, table, fields, code, words):
    socket = await server.connect()
    await socket.put({"type": "hello", "protocol": 1, "token": table.token} | fields)
    assert await socket.close_code() == CLOSE_REFUSED
    (error,) = socket.frames
    assert error["code"] == code
    assert words in error["message"]


async def test_silence_in_place_of_hello_ends_the_connection_despite_pings(server):
    await server.restart(hello_seconds=0.05)
    socket = await server.connect()
    await socket.ws.ping()
    assert await socket.close_code() == WSCloseCode.TRY_AGAIN_LATER
    assert socket.frames[0]["code"] == "limit"


@pytest.mark.served_on("sqlite", "forwarded")
async def test_a_frame_past_the_size_limit_ends_the_connection(server, table):
    await server.restart(message_bytes=1000)
    gm = await table.join()
    await gm.ws.send_bytes(b"\xc1" * 1000)
    assert (await gm.next("error"))["code"] == "invalid"
    await gm.ws.send_bytes(b"\xc1" * 1001)
    assert await gm.close_code() == WSCloseCode.MESSAGE_TOO_BIG


async def stalled(server, table):
    """A GM's connection that says hello and then reads nothing, with little room in the kernel's buffers."""
    reader = await server.connect()
    transport = reader.ws._writer.transport
    transport.pause_reading()
    for end in (transport, *(handler.transport for handler in server.http.server.runner.server.connections)):
        for buffer in (sockets.SO_RCVBUF, sockets.SO_SNDBUF):
            end.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, buffer, 32_768)
    seat = await table.seat(role="gm")
    await reader.put({"type": "hello", "protocol": 1, "token": seat["token"]})
    return seat["id"], reader, transport


async def online(gm):
    await gm.news()
    return next(frame["online"] for frame in reversed(gm.frames) if frame["type"] == "presence")


async def test_a_reader_that_falls_behind_is_dropped_and_play_goes_on(server, table):
    await server.restart(backlog_bytes=100_000)
    seat, _, transport = await stalled(server, table)
    gm = await table.join()
    assert seat in await online(gm)
    for _ in range(30):
        await gm.do(**SAGE)
    assert seat not in await online(gm)
    transport.abort()


async def test_a_large_welcome_is_not_falling_behind(server, table):
    await server.restart(backlog_bytes=10_000)
    for _ in range(30):
        await table.do(**SAGE)
    seat, reader, transport = await stalled(server, table)
    gm = await table.join()
    await gm.do(**hit("orc"))
    assert seat in await online(gm)
    transport.resume_reading()
    await reader.next("commit")
    assert reader.view == gm.view


async def test_one_large_commit_is_not_falling_behind_but_a_second_is(server, table):
    await server.restart(backlog_bytes=10_000)
    seat, _, transport = await stalled(server, table)
    gm = await table.join()
    await gm.do(**SAGE, copies=30)
    await gm.do(**hit("orc"))
    assert seat in await online(gm)
    await gm.do(**SAGE, copies=30)
    await gm.do(**hit("orc"))
    await gm.do(**hit("orc"))
    assert seat not in await online(gm)
    transport.abort()


async def test_stopping_finishes_the_commands_taken_and_says_goodbye(server, table):
    gm, stranger = await table.join(), await server.connect()
    first = await gm.post(hit("orc"))
    for _ in range(20):
        await gm.post(hit("orc"))
    await gm.answer(first)
    codes = await asyncio.gather(gm.close_code(), stranger.close_code(), server.http.server.close())
    assert codes[:2] == [WSCloseCode.GOING_AWAY] * 2
    await server.restart()
    assert await table.state() == gm.view
