"""From starting the process to its answer. The median of seven runs."""

import statistics
import subprocess

from tests.served import SPELLCLOCK

from ..cores import fresh_server
from ..measures import seconds_of

RUNS = 7


def run(seconds):
    helps = [seconds_of(subprocess.run, [SPELLCLOCK, "--help"], capture_output=True, check=True) for _ in range(RUNS)]
    yield "spellclock --help", statistics.median(helps) * 1e3, "ms"
    starts = []
    with fresh_server() as server:
        for _ in range(RUNS):
            server.kill()
            starts.append(seconds_of(server.start))
    yield "spellclock serve, until /healthz answers", statistics.median(starts) * 1e3, "ms"
