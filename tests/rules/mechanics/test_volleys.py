import pytest

from tests.rules.mechanics.steps_on import HURT, SYSTEMS, cast, lost, row


@pytest.mark.parametrize("system", SYSTEMS)
def test_those_named_first_get_what_is_over(system):
    game = row(system, f'{{ do = "volley", missiles = 5, then = [{HURT}] }}', orc={}, elf={})
    cast(game, "elf", "orc")
    assert lost(game, "elf", "orc") == [3, 2]
    assert len(game.happened("damaged")) == 5


def test_missiles_that_strike_together_are_one_blow():
    blow = '{ do = "damage", amount = "share + 10 * targets" }'
    game = row("adnd_mage", f'{{ do = "volley", missiles = 3, together = true, then = [{blow}] }}', orc={}, elf={})
    cast(game, "orc", "elf")
    assert lost(game, "orc", "elf") == [22, 21]
    assert len(game.happened("damaged")) == 2


def test_a_death_does_not_change_the_shares_of_the_rest():
    volley = '{ do = "volley", missiles = 4, then = [{ do = "damage", amount = 12 }] }'
    game = row("waystone", f'{{ do = "spell_resistance", then = [{volley}] }}', orc={"hp": 1}, elf={})
    cast(game, "orc", "elf")
    assert (game["orc"].health, lost(game, "elf")) == ("dead", [24])
