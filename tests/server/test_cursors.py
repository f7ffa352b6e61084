"""A system clock that has been wrong must give away nothing, and lose nothing."""

import random
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from spellclock_server import cursors
from spellclock_server.cursors import LEAD_STEP, Cursors
from tests.server.logs.support import upload
from tests.server.support import hit

SECOND = 10**6
HOUR = 3600 * SECOND
YEAR = 365 * 24 * HOUR


class Clocks:
    """In microseconds. Time passes only when a test says so."""

    def __init__(self):
        self.steady, self.error = 0, 0
        self._start = time.time_ns() // 1000

    @property
    def wall(self):
        return self._start + self.steady + self.error


@pytest.fixture(autouse=True)
def clocks(monkeypatch):
    clocks = Clocks()
    readings = SimpleNamespace(time_ns=lambda: clocks.wall * 1000, perf_counter_ns=lambda: clocks.steady * 1000)
    monkeypatch.setattr(cursors, "time", readings)
    return clocks


async def nothing(server):
    pass


async def restart(server):
    await server.restart()


async def reload(server):
    for table in server.tables.opened():
        async with table.queue:
            assert await table.reload()


MEANWHILE = pytest.mark.parametrize("meanwhile", [nothing, restart, reload])


@MEANWHILE
@pytest.mark.parametrize("error", [YEAR, HOUR])
async def test_cursors_tell_the_time_and_not_the_hidden_commits(server, table, clocks, meanwhile, error):
    await table.add("lurker", hidden=True)
    clocks.error = error
    await table.do(**hit("orc"))
    clocks.error = 0
    await meanwhile(server)
    player, seen = await table.player("ana"), []
    for hidden in (0, 0, 3, 1):
        for _ in range(hidden):
            await table.do(**hit("lurker"))
        clocks.steady += SECOND
        await table.do(**hit("orc"))
        seen.append((await player.next("commit"))["cursor"])
    assert [later - earlier for earlier, later in pairwise(seen)] == [SECOND] * 3
    assert (await upload(server, await table.log(), "/check"))["status"] == 200


@MEANWHILE
async def test_a_seat_made_while_the_clock_was_ahead_misses_nothing(server, table, clocks, meanwhile):
    clocks.error = YEAR
    player = await table.player("ana")
    clocks.error = 0
    await meanwhile(server)
    await table.do(**hit("ana", 16))
    (told,) = (await table.join(player.token, since=player.welcome["cursor"])).welcome["events"]
    assert told["amount"] == 16
    assert (await table.records(player.token))[-1]["events"] == [told]


@MEANWHILE
async def test_a_client_that_left_while_the_clock_was_ahead_misses_nothing(server, table, clocks, meanwhile):
    seat = await table.seat("ana")
    clocks.error = YEAR
    left = (await table.join(seat["token"])).welcome["cursor"]
    clocks.error, clocks.steady = 0, SECOND
    await meanwhile(server)
    await table.do(**hit("ana", 16))
    assert [told["amount"] for told in (await table.join(seat["token"], since=left)).welcome["events"]] == [16]


def test_an_opening_table_does_not_date_its_last_commit(clocks):
    first = set()
    for hours in range(5):
        opened = Cursors()
        opened.resume_after(clocks.wall + YEAR + hours * HOUR)
        first.add(opened.next())
    assert len(first) == 1


def test_a_right_clock_gives_the_wall_time(clocks):
    opened = Cursors()
    opened.resume_after(clocks.wall - 1)
    clocks.steady += SECOND
    assert opened.next() == clocks.wall


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_clock_does_cursors_rise_with_the_time_and_do_not_run_away(clocks, seed):
    chance, table = random.Random(seed), Cursors()
    last = table.next()
    for _ in range(100):
        clocks.error = chance.choice([0, 0, -SECOND, HOUR, YEAR, -50 * YEAR])
        if chance.random() < 0.3:
            table = Cursors()
            table.resume_after(last)
        before = table.next()
        clocks.steady += (passed := chance.randrange(10, HOUR))
        now = table.next()
        assert last < before < now
        assert now - before >= passed - 2
        assert now <= max(clocks.wall, last + LEAD_STEP + passed + 2)
        last = now
