"""A heavy reading of a table's past is done in a process of its own, and gives what a light one would."""

import asyncio

import psutil
import pytest

from spellclock_protocol.state import Records
from spellclock_server.history import moments, reading
from tests.server.logs.support import fetch, table_of
from tests.server.test_stalling import head, sent
from tests.simulation.heavy import SAGE

PATHS = ["log", "log?gzip", "log?viewer=Mira&part=Second night", "story?round=2", "recap", "moment?at=9"]


@pytest.fixture
def all_heavy(monkeypatch):
    """From when it is called. The server itself then folds nothing."""

    def begin():
        monkeypatch.setattr(reading, "LIGHT_BYTES", 0)
        monkeypatch.delattr(Records, "apply")
        monkeypatch.delattr(moments, "merge")

    return begin


def readers():
    return [
        child for child in psutil.Process().children() if "spellclock_server.processes" in " ".join(child.cmdline())
    ]


@pytest.mark.served_on("sqlite", "postgres")
async def test_it_gives_the_same_bytes(fight, all_heavy):
    paths = [*PATHS, f"seats/{fight.mira['id']}/glimpses"]
    light = [await fetch(fight, path) for path in paths]
    all_heavy()
    assert await asyncio.gather(*(fetch(fight, path) for path in paths)) == light
    assert not readers()


async def test_it_refuses_in_the_same_words(fight, all_heavy):
    light = await fight.refused("GET", "story?creature=lurker", token=fight.mira["token"])
    all_heavy()
    assert await fight.refused("GET", "story?creature=lurker", token=fight.mira["token"]) == light
    assert light["status"] == 404
    fight.server.sql("UPDATE commits SET record = x'c1' WHERE seq = 2")
    assert (await fight.refused("GET", "recap"))["code"] == "unavailable"


@pytest.mark.served_on("sqlite", "postgres")
async def test_a_fork_made_there_plays_on_here(fight, all_heavy, monkeypatch):
    all_heavy()
    founded = await fight.api("POST", "fork", {"name": "Elsewhere"})
    monkeypatch.undo()
    fork = table_of(fight.server, founded)
    await fork.do("undo")
    assert (await fork.hp("ana"), await fork.hp("orc"), await fight.hp("ana")) == (21, 13, 25)


async def test_slow_players_keep_no_gm_waiting_and_leave_no_process(server, table):
    await table.do("creature.update", creature="ana", set={"feats": SAGE["feats"]})
    seat = await table.seat("ana")
    for feats in [SAGE["feats"][::-1], SAGE["feats"]] * 150:  # More than a socket's buffers hold.
        await table.do("creature.update", creature="ana", set={"feats": feats})
    request = head(f"GET /api/tables/{table.id}/log", seat["token"])
    async with (
        sent(server.http.port, request) as (first, _),
        sent(server.http.port, request) as (second, _),
    ):
        assert [await reader.readline() for reader in (first, second)] == [b"HTTP/1.1 200 OK\r\n"] * 2
        async with sent(server.http.port, request):
            assert b"# " in await fetch(table, "recap?format=markdown")
            assert len(readers()) == reading.PROCESSES_PER_GAME
    assert b"# " in await fetch(table, "recap?format=markdown", seat["token"])
    async with asyncio.timeout(20):
        while readers():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
