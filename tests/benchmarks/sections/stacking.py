"""Effects added one by one to a single creature, then ended, through the rules alone. CPU time, best of three.

Each gives +1 to Armor Class and has its own name, so that all count. An aura holds four creatures.
"""

import time

from spellclock_protocol.events import GM
from spellclock_rules.table import Chance

from ..measures import table_with

FEW, MANY = 40, 400
PLACES = {"effects": {"target": "c0"}, "auras": {"area": {"shape": "emanation", "radius": 20, "anchor": "c0"}}}


def run(seconds):
    for what, place in PLACES.items():
        few, many = (map(min, zip(*(stack(count, place) for _ in range(3)), strict=True)) for count in (FEW, MANY))
        for verb, less, more in zip(("adding", "ending"), few, many, strict=True):
            yield f"{verb} {FEW} {what}", less * 1e3, "ms"
            yield f"{verb} {MANY} {what}", more * 1e3, "ms"
            yield f"{verb} {MANY} {what}, against {FEW}", more / less, "times"


def stack(count, place):
    creatures = [{"op": "creature.add", "id": f"c{n}", "name": "Guard", "hp": 50, "at": [n, 0]} for n in range(4)]
    table, chance = table_with("eom", creatures), Chance(2)
    blessing = {"op": "effect.add", "modifiers": [{"stat": "ac", "value": 1}], "duration": {"rounds": 10}} | place
    adding = [blessing | {"id": f"e{n}", "name": f"Blessing {n}"} for n in range(count)]
    ending = [{"op": "effect.remove", "effect": f"e{n}"} for n in range(count)]
    times = []
    for commands in (adding, ending):
        start = time.process_time()
        for command in commands:
            table.decide(command, GM, chance)
        times.append(time.process_time() - start)
    return times
