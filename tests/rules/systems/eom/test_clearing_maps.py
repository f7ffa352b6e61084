"""Clearing and removing a map while spells have moved souls, creatures and whole maps about."""

import pytest

from .mages import add_mage, cast, design


def names(game):
    return sorted(game.table.state.creatures)


def leave_and_remove_the_map(game):
    game.do("map.add", id="road", name="Road")
    game.do("map.switch", map="road")
    return game.do("map.remove", map="main", clear=True)


def open_pocket(game):
    cast(game, "Dimensional Sanctum", origin=[5, 5], force=True)
    return next(id for id in game.table.state.maps if id != "main")


@pytest.mark.parametrize("seated", [True, False])
@pytest.mark.parametrize("possessor", ["mage", "lich"])
def test_a_character_is_kept_while_souls_are_swapped(game, possessor, seated):
    add_mage(game, "lich", side="foes", at=[1, 1])
    if seated:
        game.do("creature.update", creature="mage", set={"side": "loners"})
        game.player("mage")
    cast(game, "Soulswitch", "lich" if possessor == "mage" else "mage", caster=possessor)
    assert game["mage"].side == "foes"
    game.do("map.clear", map="main")
    assert names(game) == ["friend", "lich", "mage"]


def test_a_time_hopper_whose_map_has_gone_returns_without_a_position(game):
    cast(game, design("Move Time"), "friend")
    game.do("move.hop", effect=next(iter(game.effects)))
    leave_and_remove_the_map(game)
    game.wait(6)
    assert (game["friend"].map, game["friend"].at, game["friend"].conditions) == ("road", None, ())


@pytest.mark.parametrize("remove", [True, False])
def test_foes_in_a_pocket_dimension_go_with_the_map_that_it_opens_on(game, remove):
    pocket = open_pocket(game)
    for id, to in (("foe", [1, 0]), ("friend", [0, 0])):
        game.do("creature.move", creature=id, map=pocket, to=to)
    result = leave_and_remove_the_map(game) if remove else game.do("map.clear", map="main")
    assert (names(game), result["removed"]) == (["friend", "mage"], 1)
    assert game["friend"].map == ("road" if remove else "main")


def test_what_filled_a_pocket_ends_with_it_though_it_is_the_last_map(game):
    game.do("map.switch", map=open_pocket(game))
    assert len(game.effects) > 1
    game.do("map.remove", map="main", clear=True)
    assert game.effect_names == []


def test_removing_an_unshared_map_does_not_reveal_an_ally_that_the_players_have_not_met(game):
    game.do("map.add", id="cell", name="Cell")
    for id in ("captive", "scout"):
        game.add(id, side="party", map="cell", at=[1, 1])
    game.player("scout")
    game.do("map.remove", map="cell", clear=True)
    assert game.view(game.player("mage"))["creatures"].keys() == {"mage", "friend", "foe", "scout"}
    assert game["captive"].map == "main"
