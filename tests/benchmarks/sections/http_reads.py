"""The GM's reads over HTTP, other than the view, until the last byte. The median of up to 15, with a new connection
each time. The table has the evening of `command_line` behind it: 2,000 mixed commands at the standard table, or 20,000
at one ten times its size."""

import json
import random
from functools import partial

from spellclock_server.script import Script
from tests.served import ServedTable

from .. import evening
from ..cores import fresh_server
from ..measures import seconds_of
from ..repeating import median_wait
from .logs import call

RUNS = 15


def run(seconds):
    for size, label in ((1, "usual"), (10, "ten times")):
        with fresh_server() as server:
            table, commits = after_an_evening(server, size)
            yield f"shapes, the first time, {label}", seconds_of(table.fetch, "GET", "shapes") * 1e3, "ms"
            for what, read in reads(table, commits).items():
                yield f"{what}, {label}", median_wait(read, RUNS, seconds / 8) * 1e3, "ms"


def after_an_evening(server, size):
    evening.write_script(path := server.folder / "game.txt", size)
    script = Script(path, None)
    for _ in script.play():
        pass
    founded = json.loads(call(server, "/api/logs", server.host_token, script.log()))
    return ServedTable(server, founded["id"], founded["token"]), founded["commits"]


def reads(table, commits):
    seat = table.seat("c1")["id"]
    paths = {
        "the log": "log",
        "the log, gzipped": "log?gzip",
        "the log, as a player": "log?viewer=players",
        "the story": "story",
        "the story of one creature": "story?creature=c1",
        "the recap, as HTML": "recap?format=html",
        "a seat's latest events": f"seats/{seat}/events",
        "a seat's glimpses, for the replay": f"seats/{seat}/glimpses",
        "marks": "marks",
        "shapes": "shapes",
    }
    fixed = {what: partial(table.fetch, "GET", path) for what, path in paths.items()}
    return fixed | {"a moment, at random": lambda: table.fetch("GET", f"moment?at={random.randrange(commits)}")}
