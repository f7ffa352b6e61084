"""How long one table's heaviest work delays a neighbour that strikes again and again. Run it on an idle machine."""

import asyncio
import sqlite3
import time
from contextlib import closing
from io import BytesIO

import msgpack
import psutil
import pytest
from aiohttp import ClientSession, TCPConnector

from tests.served import Served
from tests.server.support import hit
from tests.simulation.heavy import BLAST, HEAVY, HERO, SAGE, crowd, near_every_limit
from tests.simulation.patrons import join

PROMISED_SECONDS, AT_THE_LIMITS_SECONDS = 0.1, 0.25


class Stage:
    def __init__(self, served, http, report):
        self.served, self.http, self._report = served, http, report
        self.busy, self._quiet = served.new_table(), served.new_table()
        self._quiet.send(**HERO | {"hp": 10**6})
        self.busy.send(**HERO)
        self.delays = {}

    async def join(self, token, **hello):
        """The welcome is not decoded, since that would hold up the neighbour in this process."""
        ws = await self.http.ws_connect(f"{self.served.url}/ws", max_msg_size=0)
        await ws.send_bytes(msgpack.packb({"type": "hello", "protocol": 1, "token": token, **hello}))
        assert b"welcome" in (await ws.receive()).data[:20]
        return ws

    async def fetch(self, method, path, token, data=None):
        path = path if path.startswith("/") else f"/api/tables/{self.busy.id}/{path}"
        headers = {"Authorization": f"Bearer {token}"}
        async with self.http.request(method, self.served.url + path, headers=headers, data=data) as response:
            assert response.status == 200, await response.read()
            return await response.read()

    async def during(self, name, *jobs):
        neighbour = await join(self.http, self.served, self._quiet.token)
        process = psutil.Process(self.served.process.pid)
        start, delays = _cpu_seconds(process), []
        work = asyncio.gather(*jobs, asyncio.sleep(0.05))
        while not work.done():
            wall, cpu = time.perf_counter(), _cpu_seconds(process)
            await neighbour.do(**hit("hero"))
            delays.append((time.perf_counter() - wall, _cpu_seconds(process) - cpu))
            await asyncio.sleep(0.005)
        await work
        spent, (wall, cpu) = _cpu_seconds(process) - start, map(max, zip(*delays, strict=True))
        longest = f"the longest delay was {wall * 1e3:.0f} ms, {cpu * 1e3:.0f} ms in server CPU"
        self._report(f"{name}: {spent:.2f} s of CPU; {longest}")
        self.delays[name] = wall

    def broken_promises(self, seconds=PROMISED_SECONDS):
        return {name: delay for name, delay in self.delays.items() if delay >= seconds}


@pytest.fixture
async def stage(tmp_path, long, report):
    if not long:
        pytest.skip("it needs --long")
    with Served(tmp_path) as served:
        async with ClientSession(connector=TCPConnector(limit=0)) as http:
            yield Stage(served, http, report)


@pytest.mark.parametrize("name", HEAVY)
async def test_a_heavy_command(stage, name):
    busy, (setup, commands) = stage.busy, HEAVY[name]
    for command in setup:
        busy.send(**command)
    tokens = [busy.token, *(busy.seat("hero")["token"] for _ in range(4))]
    sockets = [await stage.join(token) for token in tokens]
    await stage.during(name, _answered(sockets[0], map(_frame, commands, range(len(commands)))))
    assert not stage.broken_promises()


async def test_floods_of_frames(stage):
    for role, lists in (("gm", 10**6), ("gm", 99_000), ("spectator", 65_000), ("spectator", 950)):
        token, frame = stage.busy.seat(role=role)["token"], _frame({"op": "ping", "x": [[]] * lists}, 0)
        sockets = [await stage.join(token) for _ in range(20)]
        floods = (_answered(ws, [frame] * 5, refused=True) for ws in sockets)
        await stage.during(f"100 frames of {lists:,} lists from a {role}'s 20 sockets", *floods)
    assert not stage.broken_promises()


async def test_a_full_house(stage):
    """198 players with 15 sockets each, and 2,000 spectators. They read nothing, or this process would lag."""
    busy = stage.busy
    for command in crowd(49):
        busy.send(**command)
    ids = [id for id in busy.api("GET", "state")["creatures"] if id != "hero"]
    tokens = [busy.seat(id)["token"] for id in ids[:198]]
    gm, sockets, gallery = await stage.join(busy.token), [], busy.seat(role="spectator")
    for number, token in enumerate(tokens * 15 + [gallery["token"]] * 2000):
        sockets.append(ws := await stage.join(token, **({"tabletop": f"t{number}"} if number % 10 == 0 else {})))
        ws._conn.transport.pause_reading()
    some = {"shape": "squares", "squares": [[x, 0] for x in range(100)]}
    for name, commands in {
        "20 blows": [hit(ids[0])] * 20,
        "a player's creature removed and restored": [{"op": "creature.remove", "creature": ids[0]}, {"op": "undo"}],
        "damage to 100": [{"op": "effect.add", **BLAST, "area": some, "duration": {"rounds": 1}}],
        "damage to 4,900": [{"op": "effect.add", **BLAST}],
    }.items():
        frames = (_frame(command, f"{name}{n}") for n, command in enumerate(commands))
        await stage.during(f"{name}, in a full house", _answered(gm, frames), asyncio.sleep(2))
    revoking = stage.fetch("DELETE", f"seats/{gallery['id']}", busy.token)
    await stage.during("revoking the spectators' seat", revoking, asyncio.sleep(2))
    await stage.during("archiving the table", stage.fetch("POST", "archive", stage.served.host_token), asyncio.sleep(2))
    assert not stage.broken_promises(AT_THE_LIMITS_SECONDS)


async def test_reads_of_a_table_near_every_limit(stage):
    busy, served = stage.busy, stage.served
    for command in (commands := list(near_every_limit())):
        busy.send(**command)
    player = busy.seat("hero")["token"]
    served.kill()
    served.start()
    await stage.during("opening it", stage.fetch("GET", "marks", player))
    await stage.during("the GM's welcome", stage.join(busy.token, since=0))
    await stage.during("50 players' welcomes", *(stage.join(player, since=0) for _ in range(50)))
    for path in ("state", "moment", "log"):
        await stage.during(f"the GM's {path}", stage.fetch("GET", path, busy.token))
    for path in ("story", "recap"):
        await stage.during(f"five of a player's {path}", *(stage.fetch("GET", path, player) for _ in range(5)))
    await stage.during("a fork", stage.fetch("POST", "fork", busy.token, "{}"))
    for name, query in (("its log", ""), ("a log that opens with it", f"?after={len(commands)}")):
        log = BytesIO(busy.fetch("GET", f"log{query}"))
        await stage.during(f"importing {name}", stage.fetch("POST", "/api/logs", served.host_token, log))
    gm = await stage.join(busy.token)
    await stage.during("weighing it", _answered(gm, [_frame(SAGE | {"copies": 90}, "more")], refused=True))
    await stage.during("75,000 commands, and its snapshot", _answered(gm, _ticks(75_000)), _snapshot_of(busy))
    assert not stage.broken_promises(AT_THE_LIMITS_SECONDS)


async def _snapshot_of(table):
    with closing(sqlite3.connect(table.server.folder / "data" / "spellclock.db")) as db:
        sql = "SELECT 1 FROM shortcuts WHERE table_id = ? AND kind = 'answers'"
        async with asyncio.timeout(60):
            while not db.execute(sql, [table.id]).fetchall():  # noqa: ASYNC110
                await asyncio.sleep(0.1)


def _ticks(count):
    return (_frame(hit("hero", 0), n) for n in range(count))


def _cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def _frame(command, id):
    return msgpack.packb({"type": "command", "id": str(id), "command": command})


async def _answered(ws, frames, refused=False):
    """Until the last answer. Large frames are not decoded."""
    for frame in (*frames, _frame({"op": "ping"}, "last")):
        await ws.send_bytes(frame)
        await asyncio.sleep(0)
    async for message in ws:
        answer = msgpack.unpackb(message.data) if len(message.data) < 1000 else {}
        assert refused or "code" not in answer, answer
        if answer.get("id") == "last":
            return
    pytest.fail("The socket was closed.")
