"""Plays one seeded game to its end, in this process or as one of many in another."""

import asyncio
import gc
import logging
import time
import traceback
from collections import Counter

import pytest

from spellclock_server.live import broadcaster, table_log
from tests.simulation.author import SYSTEMS, Author
from tests.simulation.dice import SteppedChance, roll_with
from tests.simulation.simulation import Simulation
from tests.simulation.world import FailingStore, HastyStore, World

LONG_GAME, AUDIT_EVERY, HOUR_EVERY = 1500, 50, 500


async def play(database, system, seed, commands, audit_every=1, store=FailingStore):
    """Returns the counts of what happened."""
    chance, world = SteppedChance(seed), World(database, store)
    game = Simulation(world, system, seed, chance)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 50)
        monkeypatch.setattr(
            broadcaster, "QUICK_BYTES", 20_000
        )  # So that many commits are shown one audience at a time.
        monkeypatch.setattr(logging.getLogger("spellclock_server.failures"), "disabled", True)
        roll_with(chance, monkeypatch)
        await world.start()
        try:
            await game.begin()
            while game.step < commands:
                for _ in range(audit_every):
                    await game.take_a_step()
                await game.audit()
                if game.step >= (game.counts["hours"] + 1) * min(commands, HOUR_EVERY):
                    game.skip_an_hour()
            await game.end()
        except Exception as error:
            error.add_note(f"Seed {seed} of {system}, by step {game.step}: {game.command}")
            raise
        finally:
            await world.stop()
    return game.counts


def warm_up():
    """For a process that plays long games. It collects garbage rarely, as a server does."""
    for system in SYSTEMS:
        Author(0, system)
    gc.freeze()
    gc.set_threshold(50_000)


def play_long(folder, seed, system):
    """The counts, and the report of a failure if there was one."""
    start, database = time.process_time(), folder / f"{system}-{seed}.db"
    try:
        counts = asyncio.run(play(database, system, seed, LONG_GAME, AUDIT_EVERY, HastyStore))
    except Exception as error:
        return Counter(), "".join(traceback.format_exception(error, limit=-4))
    finally:
        database.unlink(missing_ok=True)
    return counts + Counter(games=1, cpu_ms=round(1000 * (time.process_time() - start))), None
