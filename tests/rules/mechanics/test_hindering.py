import pytest

from .areas_pack import CIRCLE, cast, table, walk
from .pack_mage import SYSTEMS


def slowed(system, fields, **orc):
    game = table(system, f'{{ do = "slow", duration.minutes = 5, {fields} }}')
    game.do("creature.update", creature="orc", set={"speed": 30} | orc)
    return game


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("fields", "speed"), [("feet = 10", 20), ("feet = 60, least = 10", 10)])
def test_it_takes_speed_for_a_time_and_leaves_the_least(system, fields, speed):
    game = slowed(system, fields)
    cast(game, targets=["orc"])
    assert game["orc"].stats["speed"] == speed
    game.wait(300)
    assert game["orc"].stats["speed"] == 30


@pytest.mark.parametrize(("fields", "speed"), [("least = 5", 5), ('type = "enhancement"', 25)])
def test_only_an_untyped_penalty_counts_from_the_present_speed(fields, speed):
    game = slowed("eom", fields)
    game.do("effect.add", name="Run", target="orc", modifiers=[{"stat": "speed", "value": 20}])
    cast(game, targets=["orc"])
    assert game["orc"].stats["speed"] == speed


def test_one_that_is_as_slow_already_gets_no_effect():
    game = slowed("eom", "least = 10", speed=5)
    cast(game, targets=["orc"])
    assert (game["orc"].stats["speed"], game.effect_names) == (5, [])


def test_in_an_area_it_lasts_while_the_creature_is_inside():
    mire = 'on_enter = [{ do = "slow", label = "mired" }], on_leave = [{ do = "end_linked" }]'
    game = table("sagaborn", f'{{ do = "effect", on = "area", {mire} }}', CIRCLE)
    cast(game, origin=[10, 1])
    walk(game, [8, 1])
    assert (game["orc"].stats["speed"], game.effect_names) == (5, ["Trick", "Trick (mired)"])
    walk(game, [7, 1])
    assert (game["orc"].stats["speed"], game.effect_names) == (30, ["Trick"])
