from random import Random
from typing import get_args

import pytest

from spellclock_protocol.values import GridKind

HEXES = {"kind": "hex_rows_odd"}
BRAVE = [{"stat": "will", "value": 1}]


def regrid(game, grid):
    game.do("map.update", map=game.table.state.table.map, grid=grid)


def test_changing_the_grid_lays_areas_again(game):
    game.add("ana", at=[4, 4])
    game.add("bo", at=[3, 3])
    game.add("cy", at=[5, 5])
    game.do("effect.add", name="Aura", area={"shape": "emanation", "radius": 5, "anchor": "ana"}, modifiers=BRAVE)
    assert (game["bo"].stats["will"], game["cy"].stats["will"]) == (1, 1)
    regrid(game, HEXES)
    assert (game["bo"].stats["will"], game["cy"].stats["will"]) == (1, 0)
    regrid(game, {"kind": "hex_rows_even"})
    assert (game["bo"].stats["will"], game["cy"].stats["will"]) == (0, 1)
    regrid(game, {})
    assert (game["bo"].stats["will"], game["cy"].stats["will"]) == (1, 1)


@pytest.mark.parametrize(
    ("grid", "feet"),
    [({}, 25), ({"diagonals": "5"}, 20), ({"diagonals": "10"}, 35), ({"kind": "none"}, 25), (HEXES, 25)],
)
def test_a_move_is_measured_by_its_map(game, grid, feet):
    regrid(game, grid)
    game.add("ana", at=[0, 0])
    assert game.do("creature.move", creature="ana", to=[3, 4]) == {"at": [3, 4], "feet": feet}


def test_an_aura_takes_the_grid_of_the_map_it_is_carried_to(game):
    game.do("map.add", id="moor", name="Moor", grid=HEXES)
    game.add("ana", at=[4, 4])
    game.do("effect.add", name="Aura", area={"shape": "emanation", "radius": 5, "anchor": "ana"}, modifiers=BRAVE)
    game.do("creature.move", creature="ana", map="moor", to=[4, 4])
    [aura] = game.table.state.effects.values()
    assert aura.cover.rows == ((3, 3, 4), (4, 3, 5), (5, 3, 4))


def test_a_huge_creature_is_caught_by_a_hex_behind_its_middle(game):
    regrid(game, HEXES)
    game.add("giant", at=[0, 0], size="huge")
    assert game.do("area.preview", area={"shape": "squares", "squares": [[-1, -1]]})["creatures"] == ["giant"]
    assert game.do("area.preview", area={"shape": "squares", "squares": [[1, 1]]})["creatures"] == []


@pytest.mark.parametrize("kind", get_args(GridKind))
def test_an_area_catches_just_the_bodies_that_have_a_square_in_it(game, kind):
    dice = Random(kind)
    regrid(game, {"kind": kind})
    for number in range(40):
        size = dice.choice(["medium", "large", "huge", "gargantuan", "colossal"])
        game.add(f"c{number}", at=[dice.randint(-12, 12), dice.randint(-12, 12)], size=size)
    bodies = {}
    for id in game.table.state.creatures:
        own_space = game.do("area.preview", area={"shape": "emanation", "radius": 0, "anchor": id})["squares"]
        bodies[id] = set(map(tuple, own_space))
    for _ in range(30):
        area = {"shape": "ring", "radius": 5 * dice.randint(1, 5), "origin": [dice.randint(-9, 9), dice.randint(-9, 9)]}
        shown = game.do("area.preview", area=area)
        squares = set(map(tuple, shown["squares"]))
        assert shown["creatures"] == sorted(id for id, body in bodies.items() if body & squares)
