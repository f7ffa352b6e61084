"""Seeded games in every system, with undo, restarts, dropped connections, resent commands and failed writes."""

import itertools
import math
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from tests.simulation.author import SYSTEMS
from tests.simulation.games import LONG_GAME, play, play_long, warm_up

SHORT_GAME = 150


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_game_with_mishaps_stays_whole(tmp_path, system):
    counts = await play(tmp_path / "game.db", system, 0, SHORT_GAME)
    assert all(counts[event] for event in ("lost", "taken", "dropped", "restarted", "hours"))


def test_many_long_games_stay_whole(tmp_path, request, long, report):
    """One game at a time on each core."""
    if not long:
        pytest.skip("it needs --long")
    wanted, seeds = request.config.getoption("--commands"), itertools.count(request.config.getoption("--seed"))
    counts, failures, start = Counter(), [], time.monotonic()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), initializer=warm_up) as cores:
        while (left := wanted - counts["commands"] - len(failures) * LONG_GAME) > 0:
            some_seeds = itertools.islice(seeds, math.ceil(left / LONG_GAME / len(SYSTEMS)))
            games = list(itertools.product(some_seeds, SYSTEMS))
            results = cores.map(partial(play_long, tmp_path), *zip(*games, strict=True))
            for (seed, system), (counted, failure) in zip(games, results, strict=True):
                counts += counted
                if failure:
                    failures.append((seed, system))
                    report(failure)
                if system == SYSTEMS[-1]:
                    report(f"Games to seed {seed}: {dict(counts)}, in {time.monotonic() - start:.0f} s")
    assert not failures
