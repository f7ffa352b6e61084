"""One table's heavy work does not hold up another."""

import asyncio
import threading
import time

import msgpack
import psutil
import pytest
from aiohttp import ClientSession

from spellclock_protocol import effort
from spellclock_rules.table import Table
from spellclock_server.live import pacing
from spellclock_server.web import socket
from tests.game import Game
from tests.served import Served
from tests.server.support import hit
from tests.simulation.heavy import HEAVY, HERO
from tests.simulation.patrons import join

PROMISED_SECONDS = 0.1
SPREAD = "a 1,000-ft spread among 2,000 long walls"


async def test_another_table_plays_while_a_heavy_command_runs(server, table, monkeypatch):
    neighbour, gm, decide = await server.new_table(), await table.join(), Table.decide
    begun, neighbour_is_done = threading.Event(), threading.Event()

    def heavy(self, command, *rest):
        if command == hit("orc"):
            effort.expect(1e6)
            begun.set()
            assert neighbour_is_done.wait(60)
        return decide(self, command, *rest)

    monkeypatch.setattr(Table, "decide", heavy)
    await gm.post(hit("orc"))
    after = await gm.post(hit("orc", 2))
    await asyncio.to_thread(begun.wait, 60)
    await neighbour.add("bo")
    neighbour_is_done.set()
    await gm.answer(after)
    assert [frame["patch"]["creatures"]["orc"]["hp"] for frame in gm.frames if "patch" in frame] == [29, 27]


async def test_a_run_of_bad_frames_is_not_read_at_one_go(table, monkeypatch):
    gm, loop, request_of = await table.join(), asyncio.get_running_loop(), socket.request_of
    run, runs = [], []

    def counted(frame):
        run.append(frame)
        runs.append(len(run))
        loop.call_soon(run.clear)
        return request_of(frame)

    monkeypatch.setattr(socket, "request_of", counted)
    for _ in range(500):
        await gm.put({"type": "commando"})
    await gm.do("ping")
    assert len(runs) == 501
    assert max(runs) <= 16


def test_heavy_geometry_is_foreseen_and_never_begun_on_the_event_loop():
    game, (setup, (spread,)) = Game(), HEAVY[SPREAD]
    for command in setup:
        game.do(**command)

    def watch(ahead):
        if ahead > 50 * pacing.BRIEF_SECONDS:
            raise pacing.NotBrief

    with pytest.raises(pacing.NotBrief), effort.watched(watch):
        game.do(**spread)


def test_a_command_that_is_stopped_at_any_point_changes_nothing():
    game = Game()
    game.do(**HERO)
    game.add("orc", at=[3, 0])
    aura = {"shape": "emanation", "radius": 5, "anchor": "hero"}
    game.do("effect.add", name="Flames", area=aura, on_enter=[{"do": "damage", "amount": "1d6"}])
    before = game.view()
    for stop in range(1000):
        points = iter(range(stop))

        def watch(ahead, points=points):
            if next(points, None) is None:
                raise pacing.NotBrief

        try:
            with effort.watched(watch):
                game.do("creature.move", creature="hero", to=[6, 0])
            break
        except pacing.NotBrief:
            assert game.view() == before
    assert 10 < stop < 999
    assert len(game.happened("damaged")) == 1


async def test_a_command_past_the_work_limit_is_refused_whole(server, table, monkeypatch):
    await server.restart(work_seconds=-1)
    gm, before = await table.join(), await table.state()
    monkeypatch.setattr(pacing, "BRIEF_SECONDS", -1)
    assert (await gm.send(hit("orc", "1d6")))["code"] == "limit"
    assert await table.state() == before


@pytest.mark.parametrize("name", HEAVY)
async def test_how_long_a_heavy_command_delays_a_neighbour(tmp_path, name, long, report):
    """A neighbour strikes again and again. Run it on an idle machine."""
    if not long:
        pytest.skip("it needs --long")
    setup, commands = HEAVY[name]
    with Served(tmp_path) as served:
        busy, quiet = served.new_table(), served.new_table()
        quiet.send(**HERO | {"hp": 10**6})
        for command in (HERO, *setup):
            busy.send(**command)
        process = psutil.Process(served.process.pid)
        async with ClientSession() as http:
            neighbour = await join(http, served, quiet.token)
            tokens = [busy.token, *(busy.seat("hero")["token"] for _ in range(4))]
            sockets = [await join(http, served, token) for token in tokens]
            start, delays = _cpu_seconds(process), []
            for command in (*commands, {"op": "ping"}):
                await sockets[0].post(command, "last" if command["op"] == "ping" else None)
            work = asyncio.gather(_answers(sockets[0].ws), asyncio.sleep(0.05))
            while not work.done():
                wall, cpu = time.perf_counter(), _cpu_seconds(process)
                await neighbour.do(**hit("hero"))
                delays.append((time.perf_counter() - wall, _cpu_seconds(process) - cpu))
                await asyncio.sleep(0.005)
            await work
            spent = _cpu_seconds(process) - start
    wall, cpu = map(max, zip(*delays, strict=True))
    report(f"{name}: {spent:.2f} s of CPU; the longest delay was {wall * 1e3:.0f} ms, {cpu * 1e3:.0f} ms in server CPU")
    assert min(wall, cpu) < PROMISED_SECONDS


def _cpu_seconds(process):
    return sum(process.cpu_times()[:2])


async def _answers(ws):
    """Until the last. Large frames are not decoded, since that would hold up the neighbour in this process."""
    async for message in ws:
        frame = msgpack.unpackb(message.data) if len(message.data) < 1000 else {}
        assert "code" not in frame, frame
        if frame.get("id") == "last":
            return
