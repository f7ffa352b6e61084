"""The steps `neutralize_poison` and `delay_poison`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

SPELLS = {
    "Cleanse": '{ do = "neutralize_poison" }',
    "Hold": '{ do = "effect", name = "Held", then = [{ do = "delay_poison" }] }',
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_poison_is_held_back_and_then_ended(system):
    game = table(system, **SPELLS)
    game.do("effect.add", id="venom", name="Venom", target="orc", tags=["poison"], conditions=["prone"])
    cast(game, "Hold")
    assert "prone" not in game["orc"].conditions
    game.do("effect.remove", effect=next(id for id, effect in game.effects.items() if effect["name"] == "Held"))
    assert "prone" in game["orc"].conditions
    cast(game, "Cleanse")
    assert "venom" not in game.effects
