"""From starting the process to its answer, with the bytecode compiled. The median of seven runs."""

import compileall
import statistics
import subprocess

import spellclock_protocol
import spellclock_rules
import spellclock_server
from tests.served import SPELLCLOCK

from ..cores import fresh_server
from ..measures import seconds_of

RUNS = 7


def compile_bytecode():
    """As an install does. Under PYTHONDONTWRITEBYTECODE, a checkout would be compiled anew at each start."""
    for package in (spellclock_protocol, spellclock_rules, spellclock_server):
        compileall.compile_dir(package.__path__[0], quiet=1)


def run(seconds):
    compile_bytecode()
    helps = [seconds_of(subprocess.run, [SPELLCLOCK, "--help"], capture_output=True, check=True) for _ in range(RUNS)]
    yield "spellclock --help", statistics.median(helps) * 1e3, "ms"
    starts = []
    with fresh_server() as server:
        for _ in range(RUNS):
            server.kill()
            starts.append(seconds_of(server.start))
    yield "spellclock serve, until /healthz answers", statistics.median(starts) * 1e3, "ms"
