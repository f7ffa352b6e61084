"""The steps `wear_down` and `ration`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table


def guard(fields=""):
    worn = f'{{ on = "damaged", then = [{{ do = "wear_down", amount = "amount"{fields} }}] }}'
    return f'{{ do = "roll", name = "left", amount = 5, then = [{{ do = "effect", reactions = [{worn}] }}] }}'


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_effect_ends_when_its_number_is_worn_down(system):
    game = table(system, Guard=guard())
    cast(game, "Guard")
    game.do("creature.damage", creature="orc", amount=4)
    assert [event["left"] for event in game.happened("worn")] == [1]
    game.do("creature.damage", creature="orc", amount=2)
    assert "Guard" not in game.effect_names


def test_one_that_stays_runs_its_steps_only_while_any_is_left():
    game = table("eom", Guard=guard(', stays = true, told = "nobody", then = [{ do = "heal", amount = 1 }]'))
    cast(game, "Guard")
    for _ in range(3):
        game.do("creature.damage", creature="orc", amount=3)
    assert (game["orc"].hp, game.effect_names, game.happened("worn")) == (30 - 9 + 2, ["Guard"], [])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_ration_comes_back_after_a_day(system):
    game = table(system, Nip='{ do = "ration", most = 1, then = [{ do = "damage", amount = 2 }] }')
    cast(game, "Nip")
    cast(game, "Nip")
    assert len(game.happened("damaged")) == 1
    game.wait(86_400)
    cast(game, "Nip")
    assert len(game.happened("damaged")) == 2
