"""Feeds damaged input to each of the project's own parsers: `python -m tests.simulation.fuzzing CASES [PARSER...]`.

It runs as a process of its own, with a cap on its memory and on each case's processor time. A parser may accept or
refuse. Anything else is printed with its seed, and fails the run.
"""

import gzip
import json
import random
import re
import resource
import signal
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path

from spellclock_protocol.codec import JSON, MSGPACK
from spellclock_protocol.events import GM, SPECTATOR
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import patches
from spellclock_rules.engine.chance.formulas import parse
from spellclock_rules.table import Chance, Table
from spellclock_server.errors import FatalError
from spellclock_server.importers.job import ImportOptions, command_for
from spellclock_server.importers.reading import read_file
from spellclock_server.projection import tell, view_patch
from spellclock_server.replay.audit import checking
from spellclock_server.replay.choice import Choice
from spellclock_server.replay.playback import Playback
from spellclock_server.replay.reader import LogFile
from spellclock_server.web.frames import request_of
from tests.game import as_stored
from tests.server.logs.support import records_of, sealed
from tests.simulation.author import SYSTEMS, Author, demo

MEMORY_BYTES = 2**30
CASE_SECONDS = 15
"""A little over the server's own limit on a command's work."""

ROOT = Path(__file__).parents[2]
ODD_VALUES = [None, True, -1, 0, 0.5, 1000, 10**6, -(10**6), 2**53, 1e308, "", " ", "\0", "{0}", "[|]", "é" * 3000]
ODD_VALUES += ["1d0", "1000d1000", "-5", "level", "__proto__", [], [[]], [None], [0, 0], {}, {"": {}}, {"do": "end"}]
ODD_TEXT = ["(", ")", "d", "%", "-", "/0", "9" * 5000, "²", "٣", "\0", "\n", '"', "[", "{", ",", ";", " per ", "\ufeff"]
FORMULAS = ["2d6+3", "1d6 per level, at most 10", "max(1, (level / 2)d8 - 1)", "d% * 2", "(2d4)d(1d6)"]


def mangled(chance, data):
    """Bytes with a number changed, or a few stretches cut, repeated or replaced."""
    numbers = [number.span() for number in re.finditer(rb"[0-9]+", data)]
    if numbers and chance.random() < 0.4:
        start, end = chance.choice(numbers)
        return data[:start] + chance.choice([b"0", b"-1", b"999", b"1000000", b"1e9", b"0.5", b"9" * 30]) + data[end:]
    for _ in range(chance.choice([1, 1, 3])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 5, 40])
        odd = chance.choice(ODD_TEXT).encode()
        many = chance.choice([2, 50, 2000])
        new = chance.choice([b"", chance.randbytes(1), odd, odd, odd[:5] * many, data[start:end] * many])
        data = data[:start] + new + data[end:]
    return data


def twisted(chance, value):
    """Plain data with one value, at any depth, dropped or swapped for an odd one."""
    if not value or not isinstance(value, dict | list):
        alike = [odd for odd in ODD_VALUES if type(odd) is type(value)]
        return chance.choice(alike if chance.random() < 0.8 else ODD_VALUES)
    copy = value.copy()
    key = chance.choice(
        sorted(copy.keys() - {"op", "do"}) or list(copy) if isinstance(copy, dict) else range(len(copy))
    )
    luck = chance.random()
    if luck < 0.1:
        del copy[key]
    else:
        copy[key] = chance.choice(ODD_VALUES) if luck < 0.15 else twisted(chance, copy[key])
    return copy


@cache
def _opening(system):
    table, chance = Table.new("Fuzz", system), Chance(0)
    for command in demo(system):
        table.decide(command, GM, chance)
    return as_stored(table.state.plain())


def play(command, system="eom"):
    """What a table accepts, it must also be able to show, store, load again and play on from."""
    table, chance = Table(_opening(system)), Chance(1)
    outcome = table.decide(command, GM, chance)
    patch, _ = patches(outcome.changes)
    for viewer in (GM, SPECTATOR):
        MSGPACK.encode([outcome.result, view_patch(outcome.changes, patch, viewer), tell(outcome.events, viewer)])
    table = Table(as_stored(table.state.plain()))
    onward = {"op": "turn.next"} if table.state.combat else {"op": "time.advance", "seconds": 12}
    for fault in (*outcome.faults, *table.decide(onward, GM, chance).faults):
        if not isinstance(fault, Refusal):  # A mangled number may well meet a limit, but never a bug.
            raise fault


def _command(chance):
    system = chance.choice(SYSTEMS)
    return system, as_stored(Author(chance.random(), system).write(Table(_opening(system))))


def frames(chance):
    (system, command), codec = _command(chance), chance.choice([JSON, MSGPACK])
    data = mangled(chance, codec.encode({"type": "command", "id": "1", "command": command}))
    play(request_of(codec.decode(data)).command, system)


def commands(chance):
    system, command = _command(chance)
    play(twisted(chance, command), system)


def formulas(chance):
    text = mangled(chance, chance.choice(FORMULAS).encode()).decode(errors="replace")
    play({"op": "creature.damage", "creature": "ogre", "amount": text})
    assert abs(parse(text).value(lambda sides: sides, {"level": 10**6})) <= 10**6


@cache
def _packs():
    return [block.partition("```")[0] for block in (ROOT / "docs/homebrew.md").read_text().split("```toml")[1:]]


def packs(chance):
    text = mangled(chance, chance.choice(_packs()).encode()).decode(errors="replace")
    play({"op": "pack.add", "file": "fuzz.toml", "text": text})


def stat_blocks(chance):
    path = chance.choice(sorted((ROOT / "tests/server/importers/files").iterdir()))
    parsed = read_file(mangled(chance, path.read_bytes()), path.name)
    play(as_stored(command_for(parsed, ImportOptions((), False, False, False), False)))


def logs(chance):
    """Most have right digests, so that the damage gets past the first check."""
    log = gzip.decompress(chance.choice(sorted(ROOT.glob("tests/server/logs/formats/*/*.jsonl.gz"))).read_bytes())
    data = mangled(chance, log) if chance.random() < 0.2 else _forged(chance, records_of(log))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "log")).write_bytes(data)
        for _ in checking(LogFile(path)):
            pass
        # A log that passes its check may be imported, so it must then be sound for every viewer.
        playback = Playback(path, Choice(), "spectator" if LogFile(path).whole else None)
        json.dumps([playback.view(), as_stored(list(playback.glimpses()))])


def _forged(chance, records):
    at = chance.randrange(len(records))
    return sealed([*records[:at], twisted(chance, records[at]), *records[at + 1 :]])


PARSERS = {parser.__name__: parser for parser in (frames, commands, formulas, packs, stat_blocks, logs)}


class TooSlow(BaseException):
    pass


def _too_slow(*_):
    raise TooSlow


def main(cases, names):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    faults = 0
    for name in names or PARSERS:
        accepted = 0
        for seed in range(cases):
            signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
            try:
                PARSERS[name](random.Random(f"{name} {seed}"))
                accepted += 1
            except (Refusal, FatalError):
                pass
            except (Exception, TooSlow):
                faults += 1
                print(f"Seed {seed} of {name}: {traceback.format_exc(-3)[-1500:]}")
        print(f"{name}: {cases:,} cases, {accepted:,} accepted", flush=True)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return faults > 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
