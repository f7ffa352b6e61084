import pytest

from spellclock_server.live import table_log
from tests.server.support import hit

pytestmark = pytest.mark.served_on("sqlite", "postgres")

ADD = {"op": "creature.add", "name": "Rat", "hp": 2}


async def test_a_resend_gets_the_first_answer_on_a_socket_or_over_http(table):
    gm = await table.join()
    first = await gm.send(ADD, "same")
    assert (await gm.send(ADD, "same"))["result"] == first["result"]
    assert await table.api("POST", "commands", {"id": "same", "command": ADD}) == {"result": first["result"]}
    assert len(gm.view["creatures"]) == len((await table.state())["creatures"]) == 3


async def test_a_resend_that_arrives_while_the_first_is_being_written(table):
    one, two = await table.join(), await table.join()
    await one.post(hit("orc", 5), "blow")
    await two.post(hit("orc", 5), "blow")
    assert "code" not in await one.answer("blow") | await two.answer("blow")
    assert await table.hp("orc") == 25


async def test_an_id_cannot_serve_two_commands(table):
    gm = await table.join()
    await gm.send(hit("orc", 5), "blow")
    assert (await gm.send(hit("orc", 6), "blow"))["code"] == "invalid"
    assert await table.hp("orc") == 25


async def test_a_resend_does_not_bring_back_what_was_undone(table):
    gm = await table.join()
    await gm.send(hit("orc", 5), "blow")
    await gm.send({"op": "undo"}, "oops")
    assert "code" not in await gm.send(hit("orc", 5), "blow")
    assert "code" not in await gm.send({"op": "undo"}, "oops")
    assert await table.hp("orc") == 30


async def test_each_seat_has_its_own_ids(table):
    one, two = await table.join(), await table.player(role="gm")
    await one.send(hit("orc"), "1")
    await two.send(hit("orc"), "1")
    assert await table.hp("orc") == 28


async def test_a_refused_id_may_be_used_again(table):
    gm = await table.join()
    assert (await gm.send(hit("rat"), "blow"))["code"] == "not_found"
    await table.add("rat")
    await gm.send(hit("rat"), "blow")
    assert await table.hp("rat") == 29


@pytest.mark.parametrize("snapshot_every", [1000, 6])
async def test_ids_outlast_a_restart_however_much_other_seats_did(server, table, monkeypatch, snapshot_every):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", snapshot_every)
    await server.restart(remembered_commands=3)
    rare = await table.player(role="gm")
    await rare.send(hit("ana", 5), "blow")
    for _ in range(15):
        await table.do(**hit("orc"))
    await server.restart(remembered_commands=3)
    assert "code" not in await (await table.join(rare.token)).send(hit("ana", 5), "blow")
    assert await table.hp("ana") == 25


async def test_only_the_latest_ids_are_remembered(server, table):
    await server.restart(remembered_commands=3)
    gm = await table.join()
    for id in "abcdb":
        await gm.send(hit("orc"), id)
    assert await table.hp("orc") == 26
    await gm.send(hit("orc"), "a")
    assert await table.hp("orc") == 25
