"""Runs the manual's nginx configuration, with only its ports and its certificate changed."""

import asyncio
import subprocess
from pathlib import Path

import pytest
from aiohttp import ClientConnectionError, ClientSession, TCPConnector

from spellclock_server.cluster.trust import context, new_key
from tests.programs import daemon
from tests.served import free_port
from tests.server.hosting.support import through
from tests.server.support import Server, hit

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "hosting" / "nginx.conf"


def configure(folder, port, servers, key):
    (folder / "key.pem").write_text(key)
    site = EXAMPLE.read_text()
    changes = {"listen 443": f"listen 127.0.0.1:{port}"}
    changes |= {f":{8001 + n} ": f":{server.http.port} " for n, server in enumerate(servers)}
    changes |= {f"/etc/spellclock/{name}.pem": "key.pem" for name in ("fullchain", "privkey")}
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    frame = "daemon off; master_process off; pid pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(f"{frame} http {{ access_log off; {scratch}\n{site} }}")


@pytest.fixture
async def proxy(server, other, tmp_path):
    nginx = daemon("nginx", "nginx-light")
    port, key, proxy = free_port(), new_key(), Server(None, None)
    configure(tmp_path, port, (server, other), key)
    process = await asyncio.create_subprocess_exec(nginx, "-p", tmp_path, "-c", "nginx.conf", stdin=subprocess.DEVNULL)
    try:
        connector = TCPConnector(ssl=context(key, serving=False))
        async with ClientSession(f"https://127.0.0.1:{port}", connector=connector) as proxy.http:
            while not await answers(proxy):
                assert process.returncode is None
            yield proxy
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def answers(proxy):
    try:
        return (await proxy.call("GET", "/readyz", None))[0] == 200
    except ClientConnectionError:
        await asyncio.sleep(0.02)


async def test_a_game_goes_on_through_nginx_when_its_process_stops(server, table, proxy):
    table = through(proxy, table)
    sockets = [await table.join() for _ in range(4)]
    for socket in sockets:
        await socket.do(**hit("orc"))
    await server.restart()  # On a new port, which nginx does not know.
    assert [await socket.close_code() for socket in sockets] == [1001] * 4
    for _ in range(4):
        await (await table.join()).do(**hit("orc"))
    assert await table.hp("orc") == 22
    assert len(await table.records()) == 1 + 2 + 8
