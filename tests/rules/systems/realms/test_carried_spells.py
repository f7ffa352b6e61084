"""A Hand spell that goes through a weapon stays a spell of its own."""

import pytest

from .support import cast, lost, spell, table

AXE = [{"name": "axe", "bonus": 30, "damage": "1", "critical": 3}]


def test_it_keeps_its_name_and_a_critical_hit_only_doubles_it():
    game = table(attacks=AXE)
    game.roll(4, 20, 20)
    cast(game, spell("hand", "force"), "orc", options={"weapon": "axe"})
    assert lost(game) == 3 * 1 + 2 * 4
    assert any("8 force damage from Test" in line for line in game.told())


@pytest.mark.parametrize("weapon", ["axe", "unarmed"])
def test_it_waits_for_a_trigger_under_its_own_name(weapon):
    game, design = table(attacks=AXE), spell("hand", "force", modifiers={"trigger": True})
    cast(game, design, "orc", options={"weapon": weapon}, trigger={"on": "moves"})
    assert game.effect_names == ["Test"]
