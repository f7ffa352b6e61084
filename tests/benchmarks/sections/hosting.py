"""The load of `live`, on SQLite, on PostgreSQL, and through a second process that holds no table.
The three take turns in short stretches, so that a change in the machine's speed meets them alike.
Then a table's owner is stopped, and a client of the other process sends a command."""

import asyncio
import signal
import statistics
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from spellclock_protocol.client import Client
from tests.cluster import cluster
from tests.postgres import running_postgres
from tests.served import ServedTable

from .. import workload
from ..cores import LOAD_CORE, SERVER_CORE, fresh_server, pin
from ..load import loaded_tables, pace, saturate

_TURNS = 10
_CALM_RATE = 200
_ON_DISK = "/var/tmp"  # /tmp may be in memory, and PostgreSQL's user may not reach ours.
_STOPS = {"SIGKILL": signal.SIGKILL, "SIGSTOP": signal.SIGSTOP, "SIGTERM": signal.SIGTERM}


class Front:
    """Gives the load one process's address, and tables that another holds."""

    def __init__(self, front, owner):
        self.url, self._front, self._owner = front.url, front, owner

    def new_table(self):
        table = self._owner.new_table()
        table.api("GET", "state")
        return ServedTable(self._front, table.id, table.token)


def cpu(server):
    """With its children, of which PostgreSQL has many."""
    process, total = psutil.Process(server.process.pid), 0.0
    for one in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(one.cpu_times()[:4])
    return total


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


async def in_turns(loads, seconds, drive):
    """The CPU per command of each server named, in microseconds."""
    spent, done = Counter(), Counter()
    for _ in range(_TURNS):
        for tables, servers in loads:
            before = {name: cpu(server) for name, server in servers.items()}
            commands = await drive(tables, seconds / _TURNS)
            for name, server in servers.items():
                spent[name] += cpu(server) - before[name]
                done[name] += commands
    return {name: spent[name] / done[name] * 1e6 for name in spent}


async def calmly(tables, seconds):
    return len(await pace(tables, seconds, _CALM_RATE))


async def handover(front, owner, stop):
    table = Front(front, owner).new_table()
    async with Client(front.url, table.token) as client:
        began = time.perf_counter()
        owner.process.send_signal(stop)
        while client.connected:  # noqa: ASYNC110 - a client has no event for this.
            await asyncio.sleep(0.002)
        await client.send("table.update", name="Moved")
        seconds = time.perf_counter() - began
    owner.kill()
    owner.start()
    return seconds


async def run(seconds):
    async with AsyncExitStack() as stack:
        sqlite = stack.enter_context(fresh_server())
        postgres = stack.enter_context(running_postgres(_ON_DISK))
        pin(SERVER_CORE)
        owner, front = stack.enter_context(cluster(postgres, Path(stack.enter_context(TemporaryDirectory())), 2))
        pin(LOAD_CORE)
        async with AsyncExitStack() as load:
            idle = {"owner": memory(owner), "forwarder": memory(front)}
            plain, direct, forwarded = [
                await load.enter_async_context(loaded_tables(server)) for server in (sqlite, owner, Front(front, owner))
            ]
            loads = [
                (plain, {"process on SQLite": sqlite}),
                (direct, {"process on PostgreSQL": owner, "PostgreSQL itself": postgres}),
                (forwarded, {"forwarded: the owner": owner, "forwarded: the forwarder": front}),
            ]
            await in_turns(loads, seconds / 5, saturate)
            for label, drive in (("saturated", saturate), (f"{_CALM_RATE} a second", calmly)):
                costs = await in_turns(loads, seconds, drive)
                for name, cost in costs.items():
                    yield f"{label}, CPU: {name}", cost, "µs a command"
                yield f"{label}, PostgreSQL / SQLite", costs["process on PostgreSQL"] / costs["process on SQLite"], ""
            for name, tables in (("SQLite", plain), ("PostgreSQL", direct), ("forwarded", forwarded)):
                yield (
                    f"p50 to the last client, {name}",
                    statistics.median(await pace(tables, 2, _CALM_RATE)) * 1e3,
                    "ms",
                )
            yield "owner's memory per table", (memory(owner) - idle["owner"]) / workload.TABLES / 2e3, "kB"
            yield "forwarder's memory per table", (memory(front) - idle["forwarder"]) / workload.TABLES / 1e3, "kB"
        sizes = "SELECT pg_total_relation_size('commits') + pg_total_relation_size('shortcuts'), count(*) FROM commits"
        size, commits = map(int, postgres.sql(sizes)[0].split("|"))
        yield "stored per commit, with index and checkpoints", size / commits, "bytes"
        for name, stop in _STOPS.items():
            yield (
                f"from {name} to the next ack, worst of 3",
                max([await handover(front, owner, stop) for _ in range(3)]),
                "s",
            )
