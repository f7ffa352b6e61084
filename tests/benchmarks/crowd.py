"""A crowded table: 1,000 creatures, 5,000 effects of which 200 are lasting areas, and 2,000 walls, laid out by seed."""

import random

CREATURES = 1000
EFFECTS = 5000
AREAS = 200
WALLS = 2000
SIDE = 200
"""Squares along the map's edge."""
MOB = 50
"""Creatures that stand together, for an area spell. They are clear of the walls, so that it catches all of them."""

BLAZE = {"lists": {"Evoke Fire": {"damage": 4}}, "range": "medium", "radius": 30}
CAST = {"op": "spell.cast", "caster": "mage", "spell": "Blaze", "origin": [SIDE + 15, 3]}

_LASTING = {"days": 3650}
_BURN = [{"do": "damage", "amount": "1d6", "type": "fire"}]
_MIX = [
    {"modifiers": [{"stat": "ac", "type": "armor", "value": 4}]},
    {"modifiers": [{"stat": stat, "type": "morale", "value": 2} for stat in ("attack", "will")]},
    {"conditions": ["shaken"]},
    {"each_round": _BURN},
    {"trigger": {"on": "hp_below", "value": 10, "then": [{"do": "heal", "amount": "4d8"}]}},
]
_AREA_MIX = [{"modifiers": [{"stat": "will", "value": 1}]}, {"on_enter": _BURN}, {"each_round": _BURN}]


def mage(at):
    sheet = {"lists": ["Evoke Fire"], "signature": ["Blaze"], "designs": {"Blaze": BLAZE}}
    caster = {"classes": {"mage": 13}, "sheet": sheet, "pools": {"mp": 10**6}}
    return {"op": "creature.add", "id": "mage", "name": "Mage", "hp": 10**6, "at": at, **caster}


def setup(seed):
    chance = random.Random(seed)

    def square():
        return [chance.randrange(SIDE), chance.randrange(SIDE)]

    yield mage(at=[SIDE + 2, 3])
    for n in range(1, CREATURES):
        at = [SIDE + 11 + n % 8, n // 8] if n <= MOB else square()
        yield {"op": "creature.add", "id": f"c{n}", "name": f"Orc {n}", "hp": 10**6, "at": at, "ac": 15}
    for _ in range(WALLS):
        column, row = start = square()
        length = chance.randint(1, 4)
        yield {"op": "wall.add", "points": [start, chance.choice([[column + length, row], [column, row + length]])]}
    yield {"op": "combat.start", "initiative": {f"c{n}": n for n in range(1, CREATURES)}}
    for n in range(EFFECTS):
        creature = f"c{chance.randrange(1, CREATURES)}"
        if n % (EFFECTS // AREAS) == 0:
            place = chance.choice([{"origin": square()}, {"anchor": f"c{chance.randrange(MOB + 1, CREATURES)}"}])
            area = {"shape": "emanation", "radius": chance.choice([10, 20, 30])} | place
            workings = {"area": area} | chance.choice(_AREA_MIX)
        else:
            workings = {"target": creature} | chance.choice(_MIX)
        yield {"op": "effect.add", "name": f"Effect {n % 50}", "duration": _LASTING, **workings}
        if n % 5 == 0:
            yield {"op": "turn.next"}


def move(chance, view):
    """Up to 30 ft. It is forced, as it may well be through a wall."""
    id = f"c{chance.randrange(MOB + 1, CREATURES)}"
    return {"op": "creature.move", "creature": id, "to": [at + chance.randint(-6, 6) for at in view(id)], "force": True}


def damage(chance, creatures=CREATURES):
    return {"op": "creature.damage", "creature": f"c{chance.randrange(1, creatures)}", "amount": 5, "type": "slashing"}


def sleepers():
    """A table on which 1,000 effects wait: dormant triggers, healing at full health, empty areas, plain durations."""
    for n in range(100):
        yield {"op": "creature.add", "id": f"c{n}", "name": f"Sleeper {n}", "hp": 10, "at": [n, 0]}
    for n in range(1000):
        empty = {"area": {"shape": "emanation", "radius": 10, "origin": [n % 100, 50]}, "each_round": _BURN}
        kinds = [_MIX[0], _MIX[4], {"each_round": [{"do": "heal", "amount": 1}]}]
        workings = empty if n % 4 == 3 else {"target": f"c{n // 10}"} | kinds[n % 4]
        yield {"op": "effect.add", "name": "Waiting", "duration": _LASTING, **workings}
