"""A weekly campaign, played over a socket. Each evening has a new map, and 21 foes who die on it."""

import json
import random

from tests.server.importers.support import cellar, spots

from .sections.logs import call

HEROES = [f"hero{number}" for number in range(5)]
FOES = 21
WALLS = 200
PICTURE_BYTES = 2_000_000
ROUNDS = 4

_AXE = {"name": "Axe", "bonus": 6, "damage": "1d12+4", "type": "slashing"}


async def gather(gm):
    for hero in HEROES:
        await gm.do("creature.add", id=hero, name=hero.title(), side="party", hp=5000, ac=18, attacks=[_AXE])


async def play_evening(table, gm, number):
    chance = random.Random(number)
    table.api("POST", "marks", {"name": f"Evening {number}", "kind": "evening"})
    route = f"/api/tables/{table.id}/import?name=Cave{number}.dd2vtt"
    map = json.loads(call(table.server, route, table.token, _map_file(chance)))["map"]["id"]
    for command in _commands(chance, map, [f"foe{number}.{foe}" for foe in range(FOES)]):
        await gm.do(**command)


async def clear_old_maps(gm):
    """With the fallen on them."""
    for map in [map for map in gm.view["maps"] if map != gm.view["table"]["map"]]:
        await gm.do("map.remove", map=map, clear=True)


def _map_file(chance):
    corners = [(chance.uniform(0, 40), chance.uniform(10, 30)) for _ in range(WALLS + 1)]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 40, "y": 30}, "pixels_per_grid": 70}
    picture = b"\x89PNG\r\n\x1a\n" + chance.randbytes(PICTURE_BYTES)
    walls = {"line_of_sight": [spots(*corners)], "objects_line_of_sight": [], "portals": []}
    return json.dumps(cellar(picture, resolution=resolution, **walls)).encode()


def _commands(chance, map, foes):
    yield {"op": "map.switch", "map": map}
    for place, hero in enumerate(HEROES):
        yield {"op": "creature.move", "creature": hero, "map": map, "to": [place, 0], "teleport": True}
    for place, foe in enumerate(foes):
        yield {"op": "creature.add", "id": foe, "name": "Orc", "hp": 90, "ac": 13, "at": [place, 2], "attacks": [_AXE]}
    fighters = HEROES + foes
    yield {"op": "combat.start", "initiative": {id: len(fighters) - place for place, id in enumerate(fighters)}}
    for id in fighters * ROUNDS:
        target = chance.choice(foes if id in HEROES else HEROES)
        yield {"op": "creature.attack", "creature": id, "target": target, "force": True}
        yield {"op": "turn.next"}
    for foe in foes:
        yield {"op": "creature.damage", "creature": foe, "amount": 200}
    yield {"op": "combat.end"}
    for hero in HEROES * 4:
        yield {"op": "creature.heal", "creature": hero, "amount": "8d8"}
    yield {"op": "time.advance", "seconds": 24 * 3600}
