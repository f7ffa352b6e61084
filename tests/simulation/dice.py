"""Chance that depends on the step of the game, and not on what was rolled before it."""

import itertools

from spellclock_rules.table import Chance
from spellclock_server.committer import Committer
from spellclock_server.live import table_log

_play = Committer.play


def roll_with(chance, monkeypatch):
    """Live tables take this chance. A heavy command is begun twice, and rolls the same both times."""

    def play(*args):
        chance.begin(chance.step)
        return _play(*args)

    monkeypatch.setattr(table_log, "Chance", lambda: chance)
    monkeypatch.setattr(Committer, "play", play)


class SteppedChance(Chance):
    """The same step rolls the same dice and makes the same ids, on any copy of a table and after any restart."""

    def __init__(self, seed):
        super().__init__(seed)
        self._seed = seed
        self.begin(0)

    def begin(self, step):
        self.step = step
        self._dice.seed(self._seed << 32 | step)
        self._numbers = itertools.count(step << 16)

    def new_id(self):
        return f"{next(self._numbers):012x}"


class LevelChance(SteppedChance):
    """Within a step all dice of a kind fall alike, so a hidden roll does not shift the visible ones."""

    def begin(self, step):
        super().begin(step)
        self._height, self._rolled = self._dice.random(), 0

    def die(self, sides):
        self._rolled += 1
        # A roll-off goes on until the dice differ.
        return int(self._height * sides) + 1 if self._rolled < 200 else super().die(sides)
