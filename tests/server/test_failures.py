import asyncio
import threading

import pytest
from aiohttp import ClientPayloadError, WSCloseCode

from spellclock_rules.table import Table
from spellclock_server.live import broadcaster
from spellclock_server.store import StoreError, sqlite
from tests.server.support import hit, of_type


def refuse_writes(server, to):
    server.sql(f"CREATE TRIGGER full BEFORE INSERT ON {to} BEGIN SELECT RAISE(FAIL, 'disk is full'); END")


async def test_nothing_is_visible_until_it_is_on_disk(table, monkeypatch):
    gm, player = await table.join(), await table.player("ana")
    await player.news()
    disk, transact = threading.Event(), sqlite._transact
    monkeypatch.setattr(sqlite, "_transact", lambda *args: disk.wait(10) and transact(*args))
    await gm.post(hit("ana", 5))
    heard, state = asyncio.create_task(player.next()), asyncio.create_task(table.state())
    done, _ = await asyncio.wait([heard, state], timeout=0.1)
    disk.set()
    assert not done
    assert (await heard)["patch"]["creatures"]["ana"]["hp"] == (await state)["creatures"]["ana"]["hp"] == 25


async def test_a_failed_write_changes_nothing_and_may_be_sent_again(server, table):
    gm, player = await table.join(), await table.player("ana")
    refuse_writes(server, "commits")
    assert (await gm.send(hit("ana", 5), "blow"))["code"] == "unavailable"
    assert (await gm.send({"op": "undo"}))["code"] == "unavailable"
    assert await table.state() == gm.view
    assert of_type("commit", await player.news()) == []
    server.sql("DROP TRIGGER full")
    await gm.send(hit("ana", 5), "blow")
    assert await table.hp("ana") == gm.view["creatures"]["ana"]["hp"] == 25


async def test_a_write_that_took_though_it_reported_failure_counts_once(table, monkeypatch):
    gm, transact = await table.join(), sqlite._transact

    def uncertain(*args):
        transact(*args)
        raise StoreError("the answer was lost")

    monkeypatch.setattr(sqlite, "_transact", uncertain)
    for _ in range(2):
        assert "code" not in await gm.send(hit("orc", 5), "blow")
    assert await table.hp("orc") == gm.view["creatures"]["orc"]["hp"] == 25


async def test_a_failed_seat_write_makes_no_seat(server, table):
    refuse_writes(server, "seats")
    assert (await table.refused("POST", "seats", {"name": "Mira", "role": "player"}))["status"] == 503
    assert len((await table.api("GET", "seats"))["seats"]) == 1


async def test_a_table_that_cannot_reload_closes_and_opens_again_later(server, table):
    gm = await table.join()
    server.sql("ALTER TABLE commits RENAME TO away")
    await gm.post(hit("orc"))
    assert await gm.close_code() == WSCloseCode.INTERNAL_ERROR
    assert (await table.refused("GET", "state"))["code"] == "unavailable"
    server.sql("ALTER TABLE away RENAME TO commits")
    assert await table.hp("orc") == 30


async def test_a_bug_in_a_rule_is_logged_and_changes_nothing(table, monkeypatch, caplog):
    gm, decide = await table.join(), Table.decide

    def buggy(*args):
        decide(*args)
        raise KeyError("the lurker")

    with monkeypatch.context() as patched:
        patched.setattr(Table, "decide", buggy)
        error = await gm.send(hit("orc", 5))
    assert error["code"] == "internal"
    assert "lurker" in caplog.text
    assert "lurker" not in error["message"]
    await gm.do(**hit("orc"))
    assert await table.hp("orc") == 29


async def test_a_commit_that_cannot_be_shown_makes_clients_fetch_fresh_views(table, monkeypatch):
    gm = await table.join()
    with monkeypatch.context() as patched:
        patched.setattr(broadcaster, "tell", None)
        await table.do(**hit("orc"))
    assert await gm.close_code() == WSCloseCode.INTERNAL_ERROR
    assert (await table.join()).view["creatures"]["orc"]["hp"] == 29


@pytest.mark.parametrize(
    "damage", ["UPDATE commits SET record = x'c1' WHERE seq = 1", "DELETE FROM commits WHERE seq = 1"]
)
async def test_a_damaged_table_keeps_no_other_from_opening(server, table, damage):
    server.sql(damage)
    other = await server.new_table()
    await server.restart()
    assert (await table.refused("GET", "state"))["code"] == "unavailable"
    assert (await other.state())["creatures"] == {}


async def test_an_export_that_fails_midway_does_not_look_complete(server, table, monkeypatch):
    monkeypatch.setattr("spellclock_server.history.reading.LIGHT_BYTES", 0)  # A light one is refused before it begins.
    server.sql("UPDATE commits SET record = x'c1' WHERE seq = 2")
    with pytest.raises(ClientPayloadError):
        await table.log()
