"""The step `revive`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

RAISE = '{ do = "revive", hp = "max_hp / 3", within.days = "1 + 1", then = [{ do = "temp_hp", amount = 4 }] }'


def slain(system, steps):
    game = table(system, Rise=steps)
    game.do("creature.update", creature="orc", set={"hp": -500})
    assert game["orc"].health == "dead"
    return game


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_dead_rise_and_the_living_gain_nothing(system):
    game = slain(system, RAISE)
    cast(game, "Rise")
    cast(game, "Rise", "ana")
    assert [(game[id].hp, game[id].temp_hp) for id in ("orc", "ana")] == [(10, 4), (30, 0)]
    assert "dead" not in game["orc"].conditions


def test_one_who_has_been_dead_too_long_stays_so():
    game = slain("waystone", RAISE)
    game.wait(2 * 86_400 + 6)
    cast(game, "Rise")
    assert (game["orc"].health, game["orc"].temp_hp, len(game.happened("revival_failed"))) == ("dead", 0, 1)


@pytest.mark.parametrize(("system", "hp"), [("waystone", 0), ("adnd_mage", 1)])
def test_it_has_a_hit_point_where_it_would_be_dead_with_none(system, hp):
    game = slain(system, '{ do = "revive" }')
    cast(game, "Rise")
    assert (game["orc"].hp, "dead" in game["orc"].conditions) == (hp, False)
