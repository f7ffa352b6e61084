import asyncio
import json

import pytest

from spellclock_protocol.frames import CLOSE_REFUSED
from tests.server.logs.support import fetch
from tests.server.support import hit

pytestmark = pytest.mark.served_on("sqlite", "forwarded")


async def own_seat(table):
    return (await table.api("GET", "seats"))["seats"][0]["id"]


async def test_a_new_link_keeps_the_seat_and_its_history(server, table):
    seat = await table.seat("ana", real_dice=True)
    await table.do(**hit("ana", 16))
    seats, log = await table.api("GET", "seats"), await table.log(seat["token"])
    renewed = await table.api("POST", f"seats/{seat['id']}/link")
    assert renewed["id"] == seat["id"]
    for _ in range(2):
        assert await table.api("GET", "seats") == seats
        assert await table.log(renewed["token"]) == log
        assert b"| Ana | 16 | 0 | 14 | 14 |" in await fetch(table, "recap?format=markdown", renewed["token"])
        assert (await table.join(renewed["token"])).view["creatures"]["ana"]["hp"] == 14
        assert (await table.refused("GET", "state", token=seat["token"]))["code"] == "unauthorized"
        await server.restart()


async def test_the_old_links_sockets_close_and_no_others(server, table):
    old, other = await table.player("ana"), await table.player()
    await table.api("POST", f"seats/{old.seat}/link")
    await table.do(**hit("ana"))
    assert await old.close_code() == CLOSE_REFUSED
    assert old.frames[-1]["code"] == "unauthorized"
    assert [frame["type"] for frame in old.frames if frame["type"] in ("welcome", "commit")] == ["welcome"]
    assert (await other.next("commit"))["events"]
    again = await server.connect()
    await again.put({"type": "hello", "protocol": 1, "token": old.token})
    assert await again.close_code() == CLOSE_REFUSED


async def test_only_the_gm_renews_a_link_and_may_renew_their_own(table):
    seat = await table.seat("ana")
    assert (await table.refused("POST", f"seats/{seat['id']}/link", token=seat["token"]))["code"] == "forbidden"
    assert (await table.refused("POST", "seats/nobody/link"))["code"] == "not_found"
    code = (await table.api("POST", "pairings", {"name": "Tabletop"}))["code"]
    renewed = await table.api("POST", f"seats/{await own_seat(table)}/link")
    assert (await table.refused("GET", "seats"))["code"] == "unauthorized"
    assert (await table.refused("POST", "pair", token=code))["code"] == "unauthorized"
    assert len((await table.api("GET", "seats", token=renewed["token"]))["seats"]) == 2


@pytest.mark.parametrize(
    ("route", "body"), [("seats", {"name": "Second", "role": "gm"}), ("commands", {"id": "a", "command": hit("orc")})]
)
async def test_a_request_still_arriving_under_the_old_link_is_refused(server, table, monkeypatch, route, body):
    seat, known, renewal = await own_seat(table), asyncio.Event(), asyncio.Event()
    seated = server.tables.seated

    async def noting(*args):
        found = await seated(*args)
        known.set()
        return found

    async def slowly():
        yield b" "
        await renewal.wait()
        yield json.dumps(body).encode()

    monkeypatch.setattr(server.tables, "seated", noting)
    headers = {"Authorization": f"Bearer {table.token}"}
    late = asyncio.ensure_future(server.http.post(f"/api/tables/{table.id}/{route}", data=slowly(), headers=headers))
    await known.wait()
    await table.api("POST", f"seats/{seat}/link")
    renewal.set()
    async with await late as response:
        assert response.status == 401
