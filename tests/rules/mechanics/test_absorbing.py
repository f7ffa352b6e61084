"""The steps `absorb` and `share_damage`."""

import random

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table


def ward(fields):
    return f'{{ do = "absorb", against = ["fire"], duration.hours = 1, {fields} }}'


def taken(game, amount, type="fire"):
    before = game["orc"].hp
    game.do("creature.damage", creature="orc", amount=amount, type=type)
    return before - game["orc"].hp


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_stops_its_share_until_its_total_is_spent(system):
    game = table(system, Ward=ward("per_blow = 3, total = 5"))
    cast(game, "Ward")
    assert [taken(game, 2, "cold"), taken(game, 4), taken(game, 4), taken(game, 2)] == [2, 1, 2, 2]
    assert "Ward" not in game.effect_names


def test_a_limit_per_round_comes_back_and_two_castings_do_not_add_up():
    game = table("eom", Ward=ward("per_round = 5"))
    cast(game, "Ward")
    cast(game, "Ward")
    assert [taken(game, 4), taken(game, 4)] == [0, 3]
    game.wait(6)
    assert taken(game, 7) == 2


@pytest.mark.parametrize("seed", range(3))
def test_all_that_it_stops_adds_up_to_its_total(seed):
    chance = random.Random(seed)
    total = chance.randint(1, 20)
    game = table("sagaborn", Ward=ward(f"percent = {chance.randint(1, 100)}, per_blow = 4, total = {total}"))
    game.do("creature.update", creature="orc", set={"hp": 500, "max_hp": 500})
    cast(game, "Ward")
    blows = [chance.randint(1, 9) for _ in range(20)]
    assert sum(blow - taken(game, blow) for blow in blows) == total


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_caster_takes_half_of_shared_damage_rounded_down(system):
    game = table(system, Bond='{ do = "effect", then = [{ do = "share_damage" }] }')
    cast(game, "Bond")
    before = game["ana"].hp
    assert (taken(game, 5), before - game["ana"].hp) == (3, 2)
