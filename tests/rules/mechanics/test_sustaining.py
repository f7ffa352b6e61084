import pytest

from tests.rules.mechanics.steps_on import SYSTEMS, cast, row


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_fades_after_concentration_ends(system):
    game = row(system, '{ do = "effect", then = [{ do = "sustain", duration.minutes = 2 }] }', orc={})
    cast(game, "orc")
    game.wait(600)
    (held,) = (id for id, effect in game.effects.items() if effect["name"] == "Concentration on Trial")
    game.do("effect.remove", effect=held)
    game.wait(119)
    assert "Trial" in game.effect_names
    game.wait(1)
    assert "Trial" not in game.effect_names


def test_the_concentration_ends_with_the_spell():
    game = row(
        "eom", '{ do = "effect", duration.rounds = 1, then = [{ do = "sustain", duration.rounds = 9 }] }', orc={}
    )
    cast(game, "orc")
    game.wait(6)
    assert game.effect_names == []
