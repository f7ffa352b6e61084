import pytest

from .areas_pack import CIRCLE, cast, table
from .pack_mage import SYSTEMS

ROW = 'area = { shape = "squares" }\nsize = 4'


def raised(system, wall, area, **aim):
    game = table(system, f'{{ do = "effect", on = "area", duration.minutes = 5, then = [{wall}] }}', area)
    cast(game, **aim)
    return game


def stretches(game):
    return sorted((wall.start, wall.end) for wall in game.table.state.walls.values())


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_wall_shuts_in_the_area_until_its_effect_ends(system):
    game = raised(system, '{ do = "wall" }', ROW, squares=[[6, 1], [7, 1]])
    assert len(stretches(game)) == 6
    assert "wall" in game.refused("creature.move", creature="orc", to=[6, 3]).message
    game.wait(300)
    assert stretches(game) == []


@pytest.mark.parametrize(
    ("squares", "ends"), [([[3, 3], [4, 3], [5, 3]], ((3, 3), (6, 3))), ([[3, 3], [3, 4]], ((3, 3), (3, 5)))]
)
def test_along_a_row_of_squares(squares, ends):
    assert stretches(raised("eom", '{ do = "wall", line = "along" }', ROW, squares=squares)) == [ends]


def test_across_the_middle_it_faces_the_caster():
    game = raised("realms", '{ do = "wall", line = "across" }', CIRCLE, origin=[10, 1])
    assert stretches(game) == [((10, row), (10, row + 1)) for row in range(-1, 3)]


def test_corners_outside_the_area_are_left_out():
    game = raised("realms", '{ do = "wall", corners = [[0, 1], [30, 1]] }', CIRCLE, origin=[10, 1])
    assert stretches(game) == [((column, 1), (column + 1, 1)) for column in range(8, 12)]


def test_two_walls_of_one_effect_both_stand():
    game = raised("eom", '{ do = "wall" }, { do = "wall", line = "along" }', ROW, squares=[[3, 3], [4, 3]])
    assert len(stretches(game)) == 7


def test_players_learn_nothing_of_a_secret_effects_wall():
    game = table("eom", '{ do = "effect", on = "area", secret = true, then = [{ do = "wall" }] }', ROW)
    player = game.player("ana")
    cast(game, squares=[[3, 3]])
    assert (len(stretches(game)), game.view(player)["walls"], game.happened("wall_raised", player)) == (4, {}, [])


def test_with_no_area_there_is_no_wall():
    assert stretches(raised("eom", '{ do = "wall" }', "", targets=["orc"])) == []
