"""Realms of Beyond beside another system's spells."""

import pytest

from .support import cast, spell, table


@pytest.mark.parametrize(("to", "arrives"), [((30, 2), (0, 0)), ((1, 1), (1, 1))])
def test_a_teleport_does_not_leave_an_elements_of_magic_binding(to, arrives):
    game = table(alignment="CE")
    game.do("table.update", guests=["eom"])
    game.add("mage", at=[3, 3], system="eom", classes={"mage": 20})
    game.do("spell.cast", caster="mage", spell="Demonbind", origin=[1, 1], force=True)
    game.wait(12)
    assert "Demonbind" in " ".join(game.effect_names)
    cast(game, spell("ray", "transport"), "ana", options={"column": to[0], "row": to[1]})
    assert game["ana"].at == arrives
