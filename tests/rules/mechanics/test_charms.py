import pytest

from tests.rules.mechanics.mental import WITH_SAVES, cast, table

DAY = 86_400
CLUB = {"name": "club", "bonus": 0, "damage": 1}


@pytest.mark.parametrize("system", WITH_SAVES)
def test_only_its_casters_attack_breaks_it(system):
    game = table(system, '{ do = "charm" }')
    game.add("bo", at=[7, 1], side="party", attacks=[CLUB])
    game.do("creature.update", creature="ana", set={"at": [7, 2], "attacks": [CLUB]})
    cast(game)
    game.do("creature.attack", creature="bo", target="orc")
    assert "charmed" in game["orc"].conditions
    game.do("creature.attack", creature="ana", target="orc")
    assert "charmed" not in game["orc"].conditions


@pytest.mark.parametrize("system", WITH_SAVES)
@pytest.mark.parametrize(("intelligence", "days"), [(14, 5), (15, 2)])
def test_the_brighter_it_is_the_sooner_it_saves(system, intelligence, days):
    game = table(system, '{ do = "charm", days_between_saves = [[0, 5], [15, 2]] }')
    game.do("creature.update", creature="orc", set={"abilities": {"int": intelligence}})
    cast(game)
    game.always_roll(20)
    game.wait(days * DAY - 120)
    assert "charmed" in game["orc"].conditions
    game.wait(180)
    assert "charmed" not in game["orc"].conditions


def test_it_ends_with_its_duration():
    game = table("eom", '{ do = "charm", duration.hours = "level" }')
    cast(game)
    game.wait(9 * 3600 - 120)
    assert "charmed" in game["orc"].conditions
    game.wait(120)
    assert "charmed" not in game["orc"].conditions
