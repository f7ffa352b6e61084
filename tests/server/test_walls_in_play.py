"""A client may ask for the walls of the map in play alone."""

import random

import pytest

from spellclock_server.live import broadcaster, view_cache

pytestmark = pytest.mark.served_on("sqlite", "forwarded")

MAPS = ("main", "cave", "tower")


def on(map, view):
    return {id: wall for id, wall in view["walls"].items() if wall["map"] == map}


def any_command(chance, walls):
    id, shared = chance.choice(["north", "south", "east", "west"]), chance.random() < 0.6
    add = {"op": "wall.add", "id": id, "map": chance.choice(MAPS), "points": [[0, 0], [0, 5]], "shared": shared}
    remove, switch = {"op": "wall.remove", "wall": id}, {"op": "map.switch", "map": chance.choice(MAPS)}
    changes = [add]
    if id in walls:
        changes = [
            remove,
            {"op": "wall.update", "wall": id, "shared": shared},
            {"op": "batch", "commands": [remove, add]},
        ]
    change = chance.choice(changes)
    both = {"op": "batch", "commands": [changes[0], switch]}
    return chance.choice([change, change, change, switch, both, {"op": "undo"}])


@pytest.mark.parametrize("large", [False, True])
async def test_its_view_is_always_the_whole_one_without_other_maps_walls(table, monkeypatch, large):
    if large:
        for module in (broadcaster, view_cache):
            monkeypatch.setattr(module, "QUICK_RECORDS", 0)
    for map in MAPS[1:]:
        await table.do("map.add", id=map, name=map)
    await table.do("wall.add", id="north", map="cave", points=[[1, 0], [1, 5]], shared=True)
    chance, seat = random.Random(large), await table.seat("ana")
    tokens = table.token, seat["token"]
    pairs = [(await table.join(token), await table.join(token, walls="in_play")) for token in tokens]
    gm, withheld = pairs[0][1], 0
    for _ in range(40):
        await gm.do(**any_command(chance, pairs[0][0].view["walls"]))
        for whole, narrow in pairs:
            await whole.news()
            await narrow.news()
            assert narrow.view == whole.view | {"walls": on(whole.view["table"]["map"], whole.view)}
            withheld += len(whole.view["walls"]) - len(narrow.view["walls"])
    assert withheld > 40
    await table.api("PATCH", f"seats/{seat['id']}", {"name": "Renamed"})
    for token, (whole, narrow) in zip(tokens, pairs, strict=True):
        await narrow.news()
        assert narrow.view["walls"] == on(whole.view["table"]["map"], whole.view)
        for map in (*MAPS, "nowhere"):
            assert await table.api("GET", f"maps/{map}/walls", token=token) == {"walls": on(map, whole.view)}
