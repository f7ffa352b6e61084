import pytest

from .areas_pack import CIRCLE, cast, table, walk
from .pack_mage import SYSTEMS

# A circle of 10 ft about [10, 1] covers columns 8 to 11 of the orc's row.


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_keeps_creatures_out_until_it_ends(system):
    game = table(system, '{ do = "barrier", duration.minutes = 5 }', CIRCLE)
    cast(game, origin=[10, 1])
    assert walk(game, [10, 1]) == (7, 1)
    game.wait(300)
    assert walk(game, [10, 1]) == (10, 1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_keeps_in_those_who_were_inside_and_does_not_move_with_them(system):
    game = table(system, '{ do = "barrier", keeps = "in" }', CIRCLE)
    cast(game, targets=["orc"])
    assert walk(game, [20, 1]) == (7, 1)
    assert (walk(game, [5, 1], "ana"), walk(game, [1, 1], "ana")) == ((5, 1), (1, 1))


def test_with_no_area_its_target_stays_put():
    game = table("eom", '{ do = "barrier", keeps = "in" }')
    cast(game, targets=["orc"])
    assert walk(game, [7, 1]) == (6, 1)


def test_it_stops_only_those_it_names_and_may_spare_its_caster():
    game = table("eom", '{ do = "barrier", bars = ["evil"], spares_caster = true }', CIRCLE)
    game.add("imp", at=[6, 0], alignment="LE")
    game.do("creature.update", creature="ana", set={"alignment": "NE"})
    cast(game, origin=[10, 1])
    assert [walk(game, [10, 1], id) for id in ("orc", "ana")] == [(10, 1), (10, 1)]
    assert walk(game, [10, 0], "imp") == (7, 0)


@pytest.mark.parametrize(("system", "save"), [("eom", "will"), ("waystone", "will"), ("adnd_mage", "spell")])
def test_a_success_is_for_one_crossing_and_a_failure_for_good(system, save):
    game = table(system, f'{{ do = "barrier", save = "{save}" }}', CIRCLE)
    cast(game, origin=[10, 1])
    game.roll(20, 1)
    assert [walk(game, to) for to in ([8, 1], [7, 1], [8, 1])] == [(8, 1), (7, 1), (7, 1)]
    game.wait(86_400)
    game.reload()
    game.always_roll(20)
    assert walk(game, [8, 1]) == (7, 1)


def test_a_try_stands_for_the_time_given():
    game = table("realms", '{ do = "barrier", save = "will", retry.minutes = 1 }', CIRCLE)
    cast(game, origin=[10, 1])
    game.roll(1)
    game.always_roll(20)
    assert walk(game, [8, 1]) == (7, 1)
    game.wait(59)
    assert walk(game, [8, 1]) == (7, 1)
    game.wait(1)
    assert walk(game, [8, 1]) == (8, 1)


def test_spell_resistance_passes_it():
    game = table("sagaborn", '{ do = "barrier", spell_resistance = true }', CIRCLE)
    game.do("creature.update", creature="orc", set={"sr": 40})
    cast(game, origin=[10, 1])
    assert walk(game, [10, 1]) == (10, 1)
