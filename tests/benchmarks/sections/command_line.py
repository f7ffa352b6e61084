"""Each command from its start to its end, at a usual size and ten times it. The median of up to three runs.
The game is an evening of 2,000 mixed commands at the standard table, laid out anew for each run, or 20,000 at a table
ten times the size. A roster has 40 creatures or 400, and a map 1,000 stretches of wall or 10,000.
Output goes to a pseudo-terminal of 80 columns, unless a row says otherwise or the system has none."""

import json
import os
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

from tests.served import SPELLCLOCK

from .. import crowd, evening, workload
from ..cores import folder_on_disk, fresh_server
from ..repeating import median_wait
from .importing import battle_map, roster

RUNS = 3
_TERMINAL = {"TERM": "xterm-256color", "COLUMNS": "80"}


def run(seconds):
    for what, work in of_one_size().items():
        yield what, median_wait(work, RUNS, seconds / 6) * 1e3, "ms"
    with fresh_server() as server:
        for size, label in ((1, "usual"), (10, "ten times")):
            with folder_on_disk() as folder:
                for what, work in of_a_size(Path(folder), size, server):
                    yield f"{what}, {label}", median_wait(work, RUNS, seconds / 6) * 1e3, "ms"


def of_one_size():
    return {
        "spells": lambda: shown("spells"),
        "design": lambda: shown("design", json.dumps(crowd.BLAZE)),
        "design --choices, for a caster": lambda: shown("design", "--choices", "--caster", "isaura"),
    }


def of_a_size(folder, size, server):
    """Each may need what those before it have made."""
    script, log, creatures, walls = (folder / name for name in ("game.txt", "game.jsonl", "foes.csv", "keep.uvtt"))
    evening.write_script(script, size)
    creatures.write_bytes(roster(workload.CREATURES * size))
    walls.write_bytes(battle_map(2**20 * size, 1000 * size))
    data, numbers = ("--data", folder / "data"), count()
    yield "play --log", lambda: shown("play", script, "--log", log)
    yield "replay", lambda: shown("replay", log)
    yield "replay, as a player, to a pipe", lambda: piped("replay", log, "--viewer", "c1")
    yield "replay --json", lambda: piped("replay", log, "--json")
    yield "replay --check", lambda: shown("replay", log, "--check")
    yield "recap, as HTML", lambda: shown("recap", log, "--output", folder / "recap.html")
    yield "import of a roster", lambda: shown("import", creatures)
    yield "import of a roster, --to a table", lambda: shown("import", creatures, "--to", server.new_table().link())
    yield "import of a map", lambda: shown("import", walls)
    yield "import-log", lambda: shown("import-log", log, "--name", f"Table {next(numbers)}", *data)
    yield "backup", lambda: shown("backup", folder / f"backup-{next(numbers)}", *data)
    yield "tables", lambda: shown("tables", *data)
    yield "mark", lambda: shown("mark", "Table 0", f"Mark {next(numbers)}", *data)
    yield "export", lambda: shown("export", "Table 0", "--output", folder / "export.jsonl", *data)
    yield "fork", lambda: shown("fork", "Table 0", "--name", "Fork", *data)


def piped(*arguments):
    subprocess.run([SPELLCLOCK, *arguments], stdout=subprocess.PIPE, check=True)


def shown(*arguments):
    if not hasattr(os, "openpty"):
        piped(*arguments)
        return
    screen, terminal = os.openpty()
    process = subprocess.Popen([SPELLCLOCK, *arguments], stdout=terminal, stderr=terminal, env=os.environ | _TERMINAL)
    os.close(terminal)
    last = b""
    with suppress(OSError):  # It is how Linux says that the other end has closed.
        while chunk := os.read(screen, 2**16):
            last = last[-500:] + chunk
    os.close(screen)
    assert process.wait() == 0, last[-500:]
