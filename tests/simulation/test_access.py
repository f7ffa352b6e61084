"""Tokens, the data folder, and what a web page can do to a server on localhost."""

import hmac
import stat
import sys
from contextlib import suppress
from urllib.error import HTTPError

import pytest
from aiohttp import ClientSession

from tests.served import Served
from tests.server.support import HOST, Socket
from tests.simulation.patrons import join
from tests.simulation.test_rights import EVERYONE, ROUTES, named, routes_of

PAGE = {"Origin": "https://page.example", "Content-Type": "text/plain"}


async def test_tokens_are_long_and_no_bit_of_them_is_fixed(table):
    tokens = [(await table.seat())["token"] for _ in range(40)]
    assert {len(token) for token in tokens} == {48}
    for bit in range(192):
        assert {int(token, 16) >> bit & 1 for token in tokens} == {0, 1}


async def test_the_hosts_token_is_compared_in_constant_time_and_a_seats_only_as_a_hash(server, table, monkeypatch):
    await server.restart()
    compared, sought, find_seat = [], [], server.store.find_seat
    monkeypatch.setattr(hmac, "compare_digest", lambda a, b: compared.append((a, b)) or a == b)
    monkeypatch.setattr(server.store, "find_seat", lambda key: sought.append(key) or find_seat(key))
    await server.api("GET", "", HOST)
    await table.state()
    assert [a == b for a, b in compared] == [True, False]
    assert {len(value) for value in (*compared[1], *sought)} == {32}
    assert server.sql("SELECT token_hash FROM seats") == [(sought[0],)]


@pytest.mark.skipif(sys.platform == "win32", reason="it reads modes")
async def test_no_token_is_written_anywhere_and_the_folder_is_private(tmp_path):
    with Served(tmp_path) as served:
        table = served.new_table()
        seat = table.seat()
        tokens = [served.host_token, table.token, seat["token"]]
        async with ClientSession() as http:
            await join(http, served, seat["token"])
            for token in tokens:
                socket = Socket(await http.ws_connect(f"{served.url}/ws?token={token}", protocols=["bearer", token]))
                await socket.put({"type": "hello", "protocol": 2, "token": token})
                await socket.close_code()
                with suppress(HTTPError):
                    served.fetch("GET", f"/api/tables/{token}/log?token={token}", token)
        files = list((tmp_path / "data").iterdir())
        written = b"".join(path.read_bytes() for path in [*files, tmp_path / "output.txt"])
        written += table.fetch("GET", "log") + served.fetch("GET", "/api/backup", served.host_token)
        assert table.id.encode() in written
        assert not [token for token in tokens if token.encode() in written]
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
        assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700


@pytest.mark.parametrize("host", [{}, {"Host": "page.example"}], ids=["by address", "by a name pointed at localhost"])
async def test_a_page_without_a_token_changes_and_learns_nothing(server, table, host):
    """The GM's browser has used its tokens, and sends whatever it would add by itself."""
    await server.api("GET", "", HOST)
    before = await table.log()
    for method, pattern in sorted(routes_of(server)):
        path = pattern.format(table=table.id, seat="none", name="none.js", map="main", preview="preview", digest="none")
        async with server.http.request(method, path, headers=PAGE | host, data="{}") as response:
            assert response.status == 401 or ROUTES[named(method, pattern)] == EVERYONE, pattern
            assert not {"Set-Cookie", "Access-Control-Allow-Credentials"} & set(response.headers)
            body = await response.read()
            assert not [secret for secret in (HOST, table.token, table.id) if secret.encode() in body], pattern
    socket = Socket(await server.http.ws_connect("/ws", headers=PAGE | host))
    await socket.post({"op": "creature.remove", "creature": "orc"})
    assert await socket.close_code() == 1008
    assert [frame["type"] for frame in socket.frames] == ["error"]
    assert await table.log() == before
