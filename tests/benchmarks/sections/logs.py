"""The standard table plays 100,000 commits for each of --seconds, a million by default, into a log file.
The command line replays it, start-up included. A server imports, exports, forks and backs it up while another table
sends a command every 10 ms, and opens 200 of its moments, chosen at random, over HTTP."""

import json
import os
import random
import statistics
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

import psutil

from spellclock_protocol.events import GM
from spellclock_protocol.log import LOG_VERSION, Closing, Header
from spellclock_rules.table import Chance, Seating, Table
from spellclock_server.committer import Committer, Head, Submission
from spellclock_server.replay.line_digest import LineDigest
from tests.served import SPELLCLOCK, ServedTable

from .. import workload
from ..cores import fresh_server
from ..measures import seconds_of

COMMITS_PER_SECOND = 100_000
MOMENTS = 200

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(seconds):
    commits = int(seconds * COMMITS_PER_SECOND)
    with fresh_server() as server:
        log = server.folder / "game.jsonl"
        write_log(log, commits)
        os.sync()  # Or the disk would take this file in the midst of a measurement.
        yield "commits", commits, ""
        yield "size of the log", log.stat().st_size / 1e6, "MB"
        took, cpu, memory = replay(log, "--json")
        yield "replay to the final view", commits / took, "commits/s"
        yield "  by its processor time alone", commits / cpu, "commits/s"
        yield "  its peak memory", memory, "MB"
        yield "  its peak memory, for a tenth of the log", replay(log, "--json", "--at", str(commits // 10))[2], "MB"
        yield (
            "replay --check, of a tenth of the log",
            checking(server.folder / "tenth.jsonl", commits // 10),
            "commits/s",
        )
        yield from in_the_store(server, log, commits)


def write_log(path, commits):
    game, seal = Committer(Table.new("Trial", "eom"), Head(), Chance(1)), LineDigest()
    with path.open("wb") as file:
        file.write(seal.lines([Header(spellclock_log=LOG_VERSION, holds="commits", state=game.table.state.plain())]))
        for number, command in enumerate(islice(chain(workload.setup(), workload.play(1)), commits)):
            step, _ = game.play(Submission("0123456789ab", f"{number:016x}", command), GM, Seating())
            file.write(seal.lines([step.commit]))
        file.write(seal.lines([Closing(end=commits)]))


def replay(log, *flags):
    """Its wall time, its processor time and its peak memory."""
    start, cpu, memory = time.perf_counter(), 0, 0
    process = psutil.Popen([SPELLCLOCK, "replay", log, *flags], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        cpu, memory = sum(process.cpu_times()[:2]), max(memory, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - start, cpu, memory / 1e6


def checking(path, commits):
    write_log(path, commits)
    return commits / replay(path, "--check")[0]


def in_the_store(server, log, commits):
    other = server.new_table()
    other.send("creature.add", id="orc", name="Orc", hp=500_000)
    with log.open("rb") as file:
        founded = yield from beside(other, "import", commits, call, server, "/api/logs", server.host_token, file)
    table = ServedTable(server, **{name: json.loads(founded)[name] for name in ("id", "token")})
    path = f"/api/tables/{table.id}"
    yield from beside(other, "export", commits, call, server, f"{path}/log", table.token)
    yield from beside(other, "fork", commits, call, server, f"{path}/fork", table.token, b"{}")
    yield from beside(other, "backup of both", 2 * commits, call, server, "/api/backup", server.host_token)
    server.kill()
    server.start()
    moments = random.Random(1).sample(range(commits), MOMENTS)
    took = [seconds_of(table.fetch, "GET", f"moment?at={seq}") for seq in moments]
    yield "open the table after a restart, and a moment of it", took[0] * 1e3, "ms"
    yield "open a moment, median", statistics.median(took) * 1e3, "ms"
    yield "open a moment, slowest", max(took[1:]) * 1e3, "ms"


def beside(other, what, commits, work, *args):
    waits, start = [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work, *args)
        while not job.done():
            waits.append(seconds_of(other.send, "creature.damage", creature="orc", amount=1))
            time.sleep(0.01)
    yield what, commits / (time.perf_counter() - start), "commits/s"
    yield "  another table's command meanwhile, median", statistics.median(waits) * 1e3, "ms"
    yield "  another table's command meanwhile, slowest", max(waits) * 1e3, "ms"
    return job.result()


def call(server, path, token, body=None):
    """The first megabyte of the answer. The rest is read and dropped."""
    with _direct.open(urllib.request.Request(server.url + path, body, {"Authorization": f"Bearer {token}"})) as answer:
        first = answer.read(2**20)
        while answer.read(2**20):
            pass
    return first
