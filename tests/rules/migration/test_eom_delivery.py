"""Natural Spelltouch, stored as the first release stored it."""

import pytest

from tests.rules.migration.test_eom import waiting
from tests.rules.migration.test_eom_mind import MAGIC


@pytest.mark.parametrize(("face", "lost", "held"), [(19, 6, False), (1, 0, True)])
def test_a_spell_that_was_yet_to_be_swung_lands_on_a_hit_and_is_held_on_a_miss(face, lost, held):
    spell = {"name": "Burn", "magic": MAGIC, "touch": True, "steps": [{"do": "damage", "amount": 5}]}
    weapon = {"name": "Staff", "bonus": 0, "damage": 1}
    swing = {"do": "eom_swing_spell", "delivery": {"do": "eom_deliver", "spell": spell}, "weapon": weapon}
    game = waiting(swing, subject=None, aim={"targets": ["orc"]}, values={"lasts": 60})
    game.always_roll(face)
    game.answer()
    assert (game["orc"].max_hp - game["orc"].hp, "Burn (held)" in game.effect_names) == (lost, held)
