"""A server plays 50 evenings of 280 commits. Each imports a map with a 2 MB picture and 200 walls, and leaves 21 dead.
Before the last evening the old maps are removed, with their dead. Opening is what the dashboard asks of the table:
the welcome with the latest events, seats, presence, shapes, options and marks. Its own files, the picture of the
map in play and the undo labels, which wait for a pause, never grow and are left out. A wait is the median of 30
(of 3 after a restart, and at evening 49 with nothing cleared), and the server's processor time is the mean."""

import statistics
import time
from functools import partial

import msgpack
import psutil
from aiohttp import ClientSession

from tests.server.support import Socket

from .. import campaign
from ..cores import fresh_server

EVENINGS = 50
RUNS, FEW_RUNS = 30, 3


async def run(seconds):
    with fresh_server() as server:
        async with ClientSession() as http:
            table = server.new_table()
            await campaign.gather(gm := await joined(http, table, table.token))
            player = table.seat(campaign.HEROES[0])["token"]
            await campaign.play_evening(table, gm, 1)
            await gm.ws.close()
            first = await costs(http, table, player, 1)
            gm = await joined(http, table, table.token)
            for number in range(2, EVENINGS):
                await campaign.play_evening(table, gm, number)
            async for figure in uncleared(http, table):
                yield figure
            await campaign.clear_old_maps(gm)
            await campaign.play_evening(table, gm, EVENINGS)
            await campaign.clear_old_maps(gm)
            yield "commits", table.api("GET", "moment")["last"], ""
            await gm.ws.close()
            last = await costs(http, table, player, EVENINGS)
    for (what, unit), value in first.items():
        yield f"{what}, evening 1", value, unit
        yield f"  evening {EVENINGS}", last[what, unit], f"{unit} ({last[what, unit] / value:.2f} times)"


async def uncleared(http, table):
    works = {
        "GM's opening, with all walls": partial(opening, http, table, table.token, walls="all"),
        "GM's opening": partial(opening, http, table, table.token),
        "GM's recap": partial(size_of, table, f"recap?part=Evening+{EVENINGS - 1}", table.token),
    }
    for what, work in works.items():
        runs = [await measured(table.server, work) for _ in range(FEW_RUNS)]
        for (name, unit), value in summed(f"uncleared, {what}", runs).items():
            yield name, value, unit


async def costs(http, table, player, evening):
    server, part, figures = table.server, f"part=Evening+{evening}", {}
    works = {
        "GM's opening": partial(opening, http, table, table.token),
        "player's opening": partial(opening, http, table, player),
        "GM's recap": partial(size_of, table, f"recap?{part}", table.token),
        "player's recap": partial(size_of, table, f"recap?{part}", player),
        "GM's log": partial(size_of, table, f"log?{part}", table.token),
    }
    for what, work in works.items():
        await measured(server, work)
        figures |= summed(what, [await measured(server, work) for _ in range(RUNS)])
    cold = []
    for _ in range(FEW_RUNS):
        server.kill()
        server.start()
        cold.append(await measured(server, works["GM's opening"]))
    return figures | summed("GM's opening after a restart", cold)


async def measured(server, work):
    process = psutil.Process(server.process.pid)
    start, cpu = time.perf_counter(), sum(process.cpu_times()[:4])
    size = await work()
    return size, time.perf_counter() - start, sum(process.cpu_times()[:4]) - cpu


def summed(what, runs):
    sizes, waits, cpus = zip(*runs, strict=True)
    return {
        (f"{what}: size", "kB"): sizes[0] / 1e3,
        (f"{what}: wait", "ms"): statistics.median(waits) * 1e3,
        (f"{what}: server CPU", "ms"): statistics.mean(cpus) * 1e3,
    }


async def joined(http, table, token, **hello):
    socket = Socket(await http.ws_connect(f"{table.server.url}/ws", max_msg_size=0))
    await socket.put({"type": "hello", "protocol": 1, "token": token, **hello})
    await socket.next("welcome")
    return socket


async def opening(http, table, token, walls="in_play"):
    socket = await joined(http, table, token, since=0, walls=walls)
    await socket.do("table.options")
    fetched = [await size_of(table, path, token) for path in ("shapes", "marks")]
    await socket.ws.close()
    return sum(fetched) + sum(len(msgpack.packb(frame)) for frame in socket.frames)


async def size_of(table, path, token):
    return len(table.server.fetch("GET", f"/api/tables/{table.id}/{path}", token))
