"""The heaviest legal commands that are known: for each, what sets the table up, and then the commands to time."""

import random


def _add(id, **fields):
    return {"op": "creature.add", "id": id, "name": "Someone", "hp": 1000, "at": [0, 0], **fields}


def _long_walls():
    chance = random.Random(1)
    for _ in range(4):
        yield {"op": "wall.add", "points": [[chance.randint(-200, 200) for _ in "xy"] for _ in range(500)]}


def crowd(hundreds):
    return [_add(f"band{row}", at=[0, 2 * row], copies=100) for row in range(hundreds)]


def _aura(radius, **fields):
    area = {"shape": "emanation", "radius": radius, "anchor": "hero"}
    return {"op": "effect.add", "name": "Aura", "area": area, "modifiers": [{"stat": "ac", "value": 1}], **fields}


_SPREAD = {"shape": "spread", "radius": 1000, "origin": [0, 0]}
BLAST = {"name": "Blast", "area": _SPREAD, "each_round": [{"do": "damage", "amount": "3d6"}]}
_PACK = "".join(f'[[spells]]\nname = "S{n}"\nlevel = 1\nsteps = [{{do = "heal", amount = 1}}]\n' for n in range(2500))
_TICKING = {"op": "effect.add", "name": "Itch", "target": "hero", "each_round": [{"do": "damage", "amount": 0}]}
_ORDEAL = [{"do": "save", "save": "will", "dc": 10, "fail": [{"do": "heal", "amount": 1}] * 50}] * 50
_UNDO = {"op": "undo"}
SAGE = {"op": "creature.add", "name": "Sage", "hp": 1, "feats": [f"{'Lore ' * 18}{n}" for n in range(400)]}
"""Some 38 kB."""
_FENCER = {"attacks": [{"name": f"F{n}", "damage": "1d6", "bonus": n} for n in range(46)]}

HEAVY = {
    "a 1,000-ft spread among 2,000 long walls": (list(_long_walls()), [{"op": "area.preview", "area": _SPREAD}]),
    "the preview of 100,000 squares": ([], [{"op": "area.preview", "area": _SPREAD}]),
    "a walk of 2,000 squares with 20 auras": (
        [_aura(30)] * 20,
        [{"op": "creature.move", "creature": "hero", "to": [2000, 0]}],
    ),
    "a batch of 500 commands, and its undo": (
        [],
        [{"op": "batch", "commands": [_add(f"c{n}", at=[n, 1]) for n in range(500)]}, _UNDO],
    ),
    "damage to 4,900 creatures, and its undo": (crowd(49), [{"op": "effect.add", **BLAST}, _UNDO]),
    "8 MB in long texts, and its undo": ([], [{"op": "batch", "commands": [SAGE | {"copies": 100}] * 2}, _UNDO]),
    "8 MB in small values, and its undo": (
        [],
        [{"op": "batch", "commands": [_add(f"band{row}", copies=100, **_FENCER) for row in range(49)]}, _UNDO],
    ),
    "a step with 13 MB of auras, its undo, and their end": (
        [
            {"op": "batch", "commands": [_aura(10, id=f"a{row}{n}", on_enter=_ORDEAL) for n in range(10)]}
            for row in range(20)
        ],
        [
            {"op": "creature.move", "creature": "hero", "to": [1, 0]},
            _UNDO,
            {
                "op": "batch",
                "commands": [{"op": "effect.remove", "effect": f"a{row}{n}"} for row in range(10) for n in range(10)],
            },
        ],
    ),
    "a fight of 1,000": (crowd(10), [{"op": "combat.start"}, {"op": "combat.end"}]),
    "a pack of 2,500 spells": ([], [{"op": "pack.add", "file": "big.toml", "text": _PACK}, {"op": "spell.list"}]),
    "a year's skip, to the work limit": ([_TICKING], [{"op": "time.advance", "seconds": 365 * 86_400}]),
    "100 previews in a row": ([], [{"op": "area.preview", "area": _SPREAD | {"radius": 150}}] * 100),
}
HERO = _add("hero")


def near_every_limit():
    """4,900 creatures, 19,000 effects and 49,000 walls in 16 MB, and 20 commits that each touch 1,000 creatures."""
    yield from (command | _FENCER | {"feats": SAGE["feats"][:10]} for command in crowd(49))
    for _ in range(38):
        yield {"op": "batch", "commands": [{"op": "effect.add", "name": "Omen", "duration": {"rounds": 100}}] * 500}
    for row in range(98):
        yield {"op": "wall.add", "points": [[x, 200 + row] for x in range(500)]}
    first_thousand = {"shape": "squares", "squares": [[x, 2 * row] for x in range(100) for row in range(10)]}
    for _ in range(20):
        yield {"op": "effect.add", **BLAST, "area": first_thousand, "duration": {"rounds": 1}}
