"""The step `charges`, and the command `effect.use`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table


def charges(fields):
    return f'{{ do = "charges", {fields}, then = [{{ do = "damage", amount = 2 }}] }}'


def named(game, name):
    return next(id for id, effect in game.effects.items() if effect["name"] == name)


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_goes_at_once_and_the_rest_are_used_within_their_range(system):
    game = table(system, Darts=charges("count = 2, feet = 30"))
    game.add("far", at=[20, 1])
    cast(game, "Darts")
    game.reload()
    assert game.refused("effect.use", effect=named(game, "Darts"), target="far").code == "rule"
    game.do("effect.use", game.player("ana"), effect=named(game, "Darts"), target="orc")
    assert game["orc"].hp == 30 - 4 and "Darts" not in game.effect_names


@pytest.mark.parametrize("system", SYSTEMS)
def test_held_charges_are_lost_when_their_caster_casts_again(system):
    game = table(system, Touch=charges("count = 3, held = true"), Stones=charges("count = 3"))
    cast(game, "Stones", "ana")
    cast(game, "Touch", "ana")
    assert {"Stones", "Touch"} <= set(game.effect_names)
    cast(game, "Stones", "ana")
    assert "Touch" not in game.effect_names


def test_no_charges_give_no_use():
    game = table("eom", Dud=charges("count = 0"))
    cast(game, "Dud")
    assert (game["orc"].hp, game.effect_names) == (30, [])


def test_another_effect_has_nothing_to_use():
    game = table("eom", Glow='{ do = "effect" }')
    cast(game, "Glow")
    assert "nothing to use" in game.refused("effect.use", effect=named(game, "Glow"), target="orc").message
