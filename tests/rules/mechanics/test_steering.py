"""The step `steerable`, and the command `effect.steer`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

WISP = '{ do = "centre_on", then = [{ do = "effect", on = "area", then = [{ do = "steerable", feet = 15 }] }] }'


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_caster_moves_it_at_its_pace_once_a_round(system):
    game = table(system, Wisp=WISP)
    cast(game, "Wisp")
    wisp = next(id for id, effect in game.effects.items() if effect["name"] == "Wisp")
    assert game.refused("effect.steer", game.player("orc"), effect=wisp, to=[7, 1]).code == "forbidden"
    assert "15 ft a round" in game.refused("effect.steer", effect=wisp, to=[16, 1]).message
    game.fight(ana=20, orc=10)
    game.do("effect.steer", effect=wisp, to=[8, 1])
    assert game.effects[wisp]["area"]["squares"] == [[8, 1]]
    assert "already moved" in game.refused("effect.steer", effect=wisp, to=[9, 1]).message
