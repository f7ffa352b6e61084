"""A table of 1,000 creatures, 5,000 effects, 200 areas and 2,000 walls; and a year's skip past 1,000 waiting effects.
First the CPU time of the rules and of the GM's and a spectator's patches, in this process. Then the GM's wait for each
answer from a real server, through the Python client."""

import random
import statistics
import time
from contextlib import asynccontextmanager

from spellclock_protocol.client import Client
from spellclock_protocol.events import GM, SPECTATOR
from spellclock_protocol.state import patches
from spellclock_rules.table import Chance, Table
from spellclock_server.projection import tell, view_patch

from .. import crowd, workload
from ..cores import fresh_server

CHANCE = Chance(1)
YEAR = {"op": "time.advance", "seconds": 365 * 86_400}
BATCH = 100


def laid_out(commands):
    table = Table.new("Bench", "eom")
    for command in commands:
        table.decide(command, GM, CHANCE)
    return table


def milliseconds(table, command):
    start = time.process_time()
    outcome = table.decide(command, GM, CHANCE)
    patch, _ = patches(outcome.changes)
    for viewer in (GM, SPECTATOR):
        view_patch(outcome.changes, patch, viewer)
        tell(outcome.events, viewer)
    return (time.process_time() - start) * 1000, outcome


async def run(seconds):
    chance = random.Random()  # A new layout each run, so that nothing is tuned to one.
    setup = list(crowd.setup(chance.random()))
    for figures in (in_the_rules(setup, chance, seconds), through_a_server(setup, chance, seconds)):
        async for figure in figures:
            yield figure


async def in_the_rules(setup, chance, seconds):
    table = laid_out(setup)
    caught = table.decide(crowd.CAST | {"op": "spell.preview"}, GM, CHANCE).result["creatures"]
    assert len(caught) == crowd.MOB

    async def cpu(command):
        return milliseconds(table, command)[0]

    async for figure in timed("CPU", cpu, chance, lambda id: table.state.creatures[id].at, seconds):
        yield figure
    small = laid_out(workload.setup())
    hits = (crowd.damage(chance, workload.CREATURES) for _ in range(5000))
    yield "CPU: damage at the standard table, mean", statistics.mean(milliseconds(small, hit)[0] for hit in hits), "ms"
    took, outcome = milliseconds(laid_out(crowd.sleepers()), YEAR)
    assert outcome.result == {"seconds_left": 0}
    yield "CPU: skipping a year", took, "ms"


async def through_a_server(setup, chance, seconds):
    with fresh_server() as server:
        async with seated(server, setup) as gm:

            async def wait(command):
                return (await answered(gm, command))[0]

            async for figure in timed("wait", wait, chance, lambda id: gm.view["creatures"][id]["at"], seconds):
                yield figure
        async with seated(server, list(crowd.sleepers())) as gm:
            took, result = await answered(gm, YEAR)
            assert result == {"seconds_left": 0}
            yield "wait: skipping a year", took, "ms"


@asynccontextmanager
async def seated(server, setup):
    """The GM of a new table."""
    table = server.new_table()
    for start in range(0, len(setup), BATCH):
        table.send("batch", commands=setup[start : start + BATCH])
    async with Client(table.link()) as gm:
        yield gm


async def answered(client, command):
    fields, start = dict(command), time.perf_counter()
    result = await client.send(fields.pop("op"), **fields)
    return (time.perf_counter() - start) * 1000, result


async def timed(what, milliseconds_of, chance, square_of, seconds):
    commands = {
        "damage": lambda: crowd.damage(chance),
        "a turn": lambda: {"op": "turn.next"},
        "a move": lambda: crowd.move(chance, square_of),
        f"a cast at {crowd.MOB} targets": lambda: crowd.CAST,
    }
    for label, command in commands.items():
        times, end = [], time.perf_counter() + seconds / len(commands)
        while time.perf_counter() < end or len(times) < 2:
            times.append(await milliseconds_of(command()))
        yield f"{what}: {label}, mean", statistics.mean(times), "ms"
        yield f"{what}: {label}, p99", statistics.quantiles(times, n=100, method="inclusive")[-1], "ms"
