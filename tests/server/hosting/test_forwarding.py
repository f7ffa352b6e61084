"""The marker `served_on("forwarded")` runs other files' tests through a second process. These are the rest."""

import gzip
import json
import ssl

import pytest
from aiohttp import ClientError, ClientSession

from spellclock_protocol.frames import CLOSE_REFUSED
from spellclock_server.cluster.trust import context, new_key
from tests.server.hosting.support import through
from tests.server.importers.support import PNG, cellar
from tests.server.importers.test_import_routes import picture, post
from tests.server.support import HOST, hit
from tests.server.test_socket import online, stalled
from tests.simulation.heavy import SAGE


async def test_clients_of_different_processes_share_one_game(other, table):
    near, far = await table.join(), await through(other, table).join(subprotocol="spellclock.json")
    await far.do(**hit("orc", 3))
    await near.do(**hit("orc", 4))
    await far.news()
    assert near.view == far.view
    assert far.view["creatures"]["orc"]["hp"] == 23
    assert other.tables.opened() == []


async def test_a_revoked_seat_is_shut_out_of_every_process(other, table):
    seat, places = await table.seat("ana"), (table, through(other, table))
    sockets = [await place.join(seat["token"]) for place in places]
    await places[1].api("DELETE", f"seats/{seat['id']}")
    for place, socket in zip(places, sockets, strict=True):
        assert await socket.close_code() == CLOSE_REFUSED
        assert (await place.refused("GET", "state", token=seat["token"]))["code"] == "unauthorized"


async def test_archiving_anywhere_closes_the_table_where_it_is(other, table):
    gm = await table.join()
    await other.api("POST", f"/{table.id}/archive", HOST)
    await gm.close_code()
    assert (await table.refused("GET", "state"))["code"] == "forbidden"


async def test_a_map_is_imported_and_shown_through_another_process(other, table):
    far = through(other, table)
    map = (await post(far, cellar(), name="Cellar.dd2vtt"))["map"]
    response, body = await picture(far, map["id"], table.token)
    assert (body, response.content_type) == (PNG, "image/png")
    assert (await picture(far, map["id"], table.token, **{"If-None-Match": response.headers["ETag"]}))[0].status == 304
    assert other.tables.opened() == []


async def test_a_packed_body_is_passed_on(other, table):
    headers = {"Authorization": f"Bearer {table.token}", "Content-Encoding": "gzip"}
    packed = gzip.compress(json.dumps({"id": "1", "command": hit("orc")}).encode())
    await other.http.post(f"/api/tables/{table.id}/commands", data=packed, headers=headers, raise_for_status=True)
    assert await table.hp("orc") == 29


async def test_a_reader_that_falls_behind_at_another_process_is_dropped(server, other, table):
    await server.restart(backlog_bytes=100_000)
    gm = await table.join()
    seat, _, transport = await stalled(other, through(other, table))
    while seat not in await online(gm):
        pass
    for _ in range(1000):  # The kernel's buffers between the two processes must fill first.
        await gm.do(**SAGE)
        if seat not in await online(gm):
            break
    assert seat not in await online(gm)
    transport.abort()


async def test_a_process_learns_its_address_from_the_database(server):
    assert await server.store.own_address() == "127.0.0.1"


async def test_an_id_that_no_database_could_hold_is_just_unknown(server):
    assert (await server.call("POST", "/api/tables/%00/pair", "code"))[0] == 401


async def test_processes_talk_only_to_those_with_the_databases_key(server):
    url = "https://{}:{}/livez".format(*server.side.socket.getsockname())
    key = await server.store.peer_key("not the first")
    keyless, stranger, wary = (
        ssl.create_default_context(cadata=key),
        context(new_key(), False),
        context(new_key(), False),
    )
    keyless.check_hostname = False
    stranger.load_verify_locations(cadata=key)
    async with ClientSession() as session:
        assert (await session.get(url, ssl=context(key, serving=False))).status == 200
        for tls in (keyless, stranger):
            with pytest.raises(ClientError):
                await session.get(url, ssl=tls)
        with pytest.raises(ClientError, match="CERTIFICATE_VERIFY_FAILED"):
            await session.get(url, ssl=wary)
