"""As `live`, with creatures of 60 hit points, whose health bands change and who drop. One that has taken 60 damage is
given its hit points back by `creature.update`, which counts as a command."""

import random
from collections import Counter

from .. import workload
from ..cores import fresh_server
from ..load import LoadedTable, seated
from ..measures import at_saturation

HIT_POINTS = 60


class MortalTable(LoadedTable):
    async def seat_everyone(self, size):
        await super().seat_everyone(size)
        chance, taken = random.Random(self.number), Counter()
        for n in range(workload.CREATURES):
            taken[f"c{n}"] = chance.randrange(HIT_POINTS)
            await self.over_socket(_restore(f"c{n}", HIT_POINTS - taken[f"c{n}"]))
        self.play = _with_recoveries(self.play, taken)


def _restore(id, hp):
    return {"op": "creature.update", "creature": id, "set": {"max_hp": HIT_POINTS, "hp": hp}}


def _with_recoveries(commands, taken):
    for command in commands:
        yield command
        if id := command.get("creature"):
            taken[id] += command["amount"]
            if taken[id] >= HIT_POINTS:
                taken[id] = 0
                yield _restore(id, HIT_POINTS)


async def run(seconds):
    with fresh_server() as server:
        async with seated(server, MortalTable) as tables:
            for figure in await at_saturation(server, tables, seconds):
                yield figure
