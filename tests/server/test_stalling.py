"""A client that goes quiet holds nothing for ever."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from yarl import URL

from spellclock_protocol.frames import CLOSE_REFUSED
from spellclock_server import serving
from spellclock_server.live.seat_changes import revoke_seat
from spellclock_server.threads import semaphore_for
from spellclock_server.web import frames, logs
from tests.server.support import HOST
from tests.simulation.heavy import SAGE


@asynccontextmanager
async def sent(port, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    try:
        async with asyncio.timeout(20):
            yield reader, writer
    finally:
        writer.transport.abort()


def head(request, token, length=0):
    return (
        f"{request} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n".encode()
    )


@pytest.mark.parametrize("data", [b"", b"GET / HTTP/1.1\r\nHost: x\r\n", head("GET /", "none")])
async def test_a_connection_with_no_request_is_closed(monkeypatch, data):
    monkeypatch.setattr(serving, "_IDLE_SECONDS", 0.1)
    for tuning in ("gc.freeze", "gc.set_threshold", "sys.setswitchinterval"):
        monkeypatch.setattr(tuning, lambda *_: None)
    app = web.Application()
    app[serving.LISTENING] = []
    async with serving.listening(app, "127.0.0.1", 0) as url, sent(URL(url).port, data) as (reader, _):
        assert (await reader.read()).startswith(b"HTTP/1.1 404") == data.endswith(b"\r\n\r\n")


@pytest.mark.served_on("sqlite", "forwarded")
@pytest.mark.parametrize("path", ["tables/{}/commands", "tables/{}/seats", "tables/{}/import", "tables", "logs"])
async def test_half_a_body_is_refused_in_the_end(server, table, path):
    await server.restart(stall_seconds=0.1)
    request = head(f"POST /api/{path.format(table.id)}", table.token if "{}" in path else HOST, 99)
    async with sent(server.http.port, request + b"{") as (reader, _):
        assert b" 408 " in await reader.readline()
        assert b'"code":"limit"' in await reader.readuntil(b"}")


@pytest.mark.parametrize(("slowest", "status"), [(1, b" 400 "), (10**6, b" 408 ")])
async def test_an_upload_has_time_for_as_long_as_it_keeps_up(server, slowest, status):
    await server.restart(stall_seconds=1, slowest_bytes_per_second=slowest)
    async with sent(server.http.port, head("POST /api/logs/check", HOST, 15)) as (reader, writer):
        for _ in range(15):
            writer.write(b"x")
            await asyncio.sleep(0.1)
        assert status in await reader.readline()


async def test_a_download_that_stalls_gives_up_its_seats_place(server, table, monkeypatch):
    await server.restart(stall_seconds=0.2, slowest_bytes_per_second=10**9, downloads_per_seat=1)
    ended = asyncio.Event()

    async def endless(*_, **__):
        try:
            while True:
                yield bytes(2**20)
        finally:
            ended.set()

    monkeypatch.setattr(logs.export, "story", endless)
    async with sent(server.http.port, head(f"GET /api/tables/{table.id}/story", table.token)) as (reader, _):
        await reader.readline()
        await table.log()
        assert ended.is_set()


async def test_a_reading_stops_when_its_client_leaves(server, table, monkeypatch):
    begun, ended = asyncio.Event(), asyncio.Event()

    async def endless(*_, **__):
        begun.set()
        try:
            yield await asyncio.Future()
        finally:
            ended.set()

    monkeypatch.setattr(logs.export, "recap", endless)
    async with sent(server.http.port, head(f"GET /api/tables/{table.id}/recap", table.token)):
        await begun.wait()
    await asyncio.wait_for(ended.wait(), 20)
    assert await table.log()


@pytest.mark.served_on("sqlite", "forwarded")
async def test_a_large_answer_that_is_not_read_is_cut_off(server, table):
    for _ in range(3):
        await table.do(**SAGE, copies=100)
    await server.restart(stall_seconds=0.2, slowest_bytes_per_second=10**9)
    async with sent(server.http.port, head(f"GET /api/tables/{table.id}/state", table.token)) as (reader, writer):
        assert b" 200 " in await reader.readline()
        here = writer.get_extra_info("sockname")
        (handler,) = (one for one in server.http.server.runner.server.connections if one.peername == here)
        while handler.transport is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert len((await table.state())["creatures"]) == 302


@pytest.mark.parametrize("path", ["log", "story", "recap", "moment", "seats/{}/glimpses"])
async def test_a_download_that_waits_while_its_seat_is_revoked_is_refused(server, table, path):
    await server.restart(downloads_per_seat=1)
    seat = await table.seat(role="gm")
    (live,) = server.tables.opened()
    request = head(f"GET /api/tables/{table.id}/{path.format(seat['id'])}", seat["token"])
    async with (
        (place := semaphore_for("downloads", table.id, seat["id"])),
        sent(server.http.port, request) as (reader, _),
    ):
        while not place._waiters:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        async with live.queue:
            await revoke_seat(live, seat["id"])
        place.release()
        assert b" 401 " in await reader.readline()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such allowance")
@pytest.mark.parametrize(("before", "after"), [((256, 10**6), 3000), ((256, 1024), 1024), ((5000, 10**6), 5000)])
def test_the_server_asks_for_three_files_a_socket(monkeypatch, before, after):
    asked = []
    monkeypatch.setattr("resource.getrlimit", lambda _: before)
    monkeypatch.setattr("resource.setrlimit", lambda _, limits: asked.append(limits))
    monkeypatch.setattr("uvloop.run", lambda _: None)
    serving.run(None, sockets=1000)
    assert asked == [(after, before[1])]


async def test_a_client_that_is_still_sending_hears_the_goodbye(table, monkeypatch):
    monkeypatch.setattr(frames, "_CLOSE_SECONDS", 60)
    seat = await table.seat()
    player = await table.join(seat["token"])
    (connection,) = table.server.tables.opened()[0].clients._connections
    await table.api("DELETE", f"seats/{seat['id']}")
    for _ in range(5):
        await asyncio.sleep(0.01)
        await player.post({"op": "ping"})
    assert await player.close_code() == CLOSE_REFUSED
    await connection.closing
    await asyncio.sleep(0)
    async with asyncio.timeout(20):
        while not connection.gate._timer.cancelled():  # noqa: ASYNC110 - a timer would keep the socket in memory.
            await asyncio.sleep(0)
    assert connection._socket._heartbeat_cb is None


async def test_a_silent_client_is_pinged_and_dropped_unless_it_answers(table, monkeypatch):
    monkeypatch.setattr("spellclock_server.live.connection.HEARTBEAT_SECONDS", 0.4)
    gm, _silent = await table.join(), await table.player()
    await gm.news()
    presence = await gm.next("presence")  # Only a client that is reading answers pings.
    assert presence["online"] == [gm.welcome["seat"]["id"]]
    await gm.do("ping")
