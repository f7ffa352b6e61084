"""A server plays 50 evenings of 280 commits. Each imports a map with a 2 MB picture and 200 walls, and leaves 21 dead.
The old maps are removed, with their dead, just before the last evening and after it. An opening is all that a browser
with an empty cache fetches: the page and its files, the welcome with the latest events, seats, presence, shapes,
options, marks and the map's picture. Only the undo labels, which wait for a pause, are left out. A wait is the median
of 30, and the server's processor time the mean; of 3 after a restart, and at evening 49 with nothing cleared."""

import re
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
            for (what, unit), value in (await uncleared(http, table)).items():
                yield what, value, unit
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
        "uncleared, GM's welcome with all walls": partial(welcome, http, table, table.token, "all"),
        "uncleared, GM's welcome": partial(welcome, http, table, table.token),
        "uncleared, GM's recap": partial(size_of, table, f"recap?part=Evening+{EVENINGS - 1}", table.token),
    }
    return await figures_of(table.server, works, FEW_RUNS)


async def costs(http, table, player, evening):
    server, part, works = table.server, f"part=Evening+{evening}", {}
    for who, token in (("GM", table.token), ("player", player)):
        works[f"{who}'s opening"] = partial(opening, http, table, token)
        works[f"{who}'s welcome alone"] = partial(welcome, http, table, token)
        works[f"{who}'s recap"] = partial(size_of, table, f"recap?{part}", token)
    works["GM's log"] = partial(size_of, table, f"log?{part}", table.token)
    figures, cold = await figures_of(server, works, RUNS), []
    for _ in range(FEW_RUNS):
        server.kill()
        server.start()
        cold.append(await measured(server, works["GM's opening"]))
    return figures | summed("GM's opening after a restart", cold)


async def figures_of(server, works, runs):
    figures = {}
    for what, work in works.items():
        await work()
        figures |= summed(what, [await measured(server, work) for _ in range(runs)])
    return figures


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


async def welcome(http, table, token, walls="in_play"):
    return await received(await joined(http, table, token, since=0, walls=walls))


async def opening(http, table, token):
    page = table.server.fetch("GET", "/")
    files = [table.server.fetch("GET", f"/{path}") for path in re.findall(r'assets/[^"]+', page.decode())]
    assert files, "The dashboard has not been built."
    socket = await joined(http, table, token, since=0, walls="in_play")
    await socket.do("table.options")
    paths = "shapes", "marks", f"maps/{socket.view['table']['map']}/picture"
    fetched = [await size_of(table, path, token) for path in paths]
    return len(page) + sum(map(len, files)) + sum(fetched) + await received(socket)


async def received(socket):
    await socket.ws.close()
    return sum(len(msgpack.packb(frame)) for frame in socket.frames)


async def size_of(table, path, token):
    return len(table.server.fetch("GET", f"/api/tables/{table.id}/{path}", token))
