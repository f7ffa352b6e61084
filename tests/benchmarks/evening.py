"""A long evening at the standard table: the mixed play that `workload.play` leaves out, laid out anew for each run."""

import json
import random

from . import crowd, workload

COMMANDS = 2000
MAGE = {
    "op": "creature.add",
    "id": "mage",
    "name": "Mage",
    "side": "party",
    "hp": 500_000,
    "at": [-2, 0],
    "classes": {"mage": 13},
    "sheet": {"lists": ["Evoke Fire"], "signature": ["Blaze"], "designs": {"Blaze": crowd.BLAZE | {"radius": 10}}},
    "pools": {"mp": 10**6},
}


def write_script(path, size=1):
    """`size` multiplies the table and the commands."""
    seed = random.randrange(10**6)
    lines = [{"table": {"name": "Evening", "seed": seed}}, MAGE, *workload.setup(size), *play(seed, size)]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def play(seed, size=1):
    """What needs a range or a turn is forced, as the creatures are drawn at random."""
    chance, creatures = random.Random(seed), workload.CREATURES * size
    for n in range(COMMANDS * size):
        one, other = (f"c{number}" for number in chance.sample(range(creatures), 2))
        square = [chance.randrange(16), chance.randrange(creatures // 4)]
        rounds = {"rounds": chance.randint(1, 3)}
        commands = [
            (6, {"op": "turn.next"}),
            (4, {"op": "creature.attack", "creature": one, "target": other, "force": True}),
            (3, {"op": "creature.move", "creature": one, "to": square, "teleport": True, "force": True}),
            (3, {"op": "creature.damage", "creature": one, "amount": "2d6+3", "type": "fire"}),
            (1, {"op": "creature.heal", "creature": one, "amount": "1d8"}),
            (1, {"op": "condition.add", "creature": one, "condition": "sickened", "duration": rounds}),
            (1, {"op": "spell.cast", "caster": "mage", "spell": "Blaze", "origin": [square[0], 3], "force": True}),
        ]
        weights, choices = zip(*commands, strict=True)
        yield {"op": "undo"} if n % 50 == 49 else chance.choices(choices, weights)[0]
