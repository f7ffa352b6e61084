"""One client alone at the table of `live`, and at one ten times its size. The median wait for each answer, through the
Python client's websocket and over HTTP with a new connection each time."""

import statistics
import time
from functools import partial
from itertools import cycle

from spellclock_protocol.client import Client

from .. import crowd, workload
from ..cores import fresh_server
from ..measures import seconds_of

RUNS = 40
BURST = {"shape": "burst", "radius": 20, "origin": [5, 5]}


async def run(seconds):
    for size in (1, 10):
        with fresh_server() as server:
            async for what, took in at_a_table(server, size):
                yield f"{what}, {workload.CREATURES * size} creatures", statistics.median(took) * 1e3, "ms"


async def at_a_table(server, size):
    table = server.new_table()

    async def join():
        async with Client(table.link()):
            pass

    async with Client(table.link()) as gm:
        for command in (*workload.setup(size), crowd.mage(at=[16, 0])):
            await gm.send(command.pop("op"), **command)
        squares, targets = cycle([[3, 3], [7, 5]]), [f"c{n}" for n in range(10 * size)]
        sends = {
            "damage": partial(gm.send, "creature.damage", creature="c9", amount=3, type="fire"),
            "damage to a quarter of them": partial(gm.send, "creature.damage", creatures=targets, amount="2d6"),
            "the next turn": partial(gm.send, "turn.next"),
            "a move with an aura": lambda: gm.send("creature.move", creature="c21", to=next(squares), force=True),
            "undo": partial(gm.send, "undo"),
            "an attack": partial(gm.send, "creature.attack", creature="c9", target="c10", force=True),
            "a cast at an area": partial(gm.send, "spell.cast", caster="mage", spell="Blaze", origin=[5, 5]),
            "an area's preview": partial(gm.send, "area.preview", area=BURST),
        }
        for what, send in sends.items():
            yield what, [await seconds_until(send) for _ in range(RUNS)]
    yield "join and leave", [await seconds_until(join) for _ in range(RUNS)]
    yield "HTTP: damage", [seconds_of(table.send, "creature.damage", creature="c9", amount=3) for _ in range(RUNS)]
    yield "HTTP: the view", [seconds_of(table.fetch, "GET", "state") for _ in range(RUNS)]
    openings = []
    for _ in range(3):
        server.kill()
        server.start()
        openings.append(seconds_of(table.fetch, "GET", "state"))
    yield "HTTP: the view, after a restart", openings


async def seconds_until(work):
    start = time.perf_counter()
    await work()
    return time.perf_counter() - start
