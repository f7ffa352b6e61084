"""The steps `poison` and `disease`."""

import pytest

from tests.rules.mechanics.pack_mage import cast, table

D20 = ["eom", "realms", "sagaborn", "waystone"]
DAY = 86_400
SPELLS = {
    "Venom": '{ do = "poison", amount = 2, ability = "dex" }',
    "Fever": '{ do = "disease", name = "Fever", dc = 12, harm = { str = 1 } }',
    "Hold": '{ do = "modifier", stat = "immunity", value = 1, against = ["poison"], duration.hours = 1 }',
}


@pytest.mark.parametrize("system", D20)
def test_a_second_dose_comes_a_minute_later_unless_it_is_delayed(system):
    game = table(system, **SPELLS)
    cast(game, "Venom")
    assert game["orc"].ability_damage == {"dex": 2} and "poisoned" in game["orc"].conditions
    cast(game, "Hold")
    game.wait(3000)
    assert game["orc"].ability_damage == {"dex": 2}
    game.wait(700)
    assert game["orc"].ability_damage == {"dex": 4} and "poisoned" not in game["orc"].conditions


@pytest.mark.parametrize("system", D20)
def test_a_disease_ends_after_two_saves_in_a_row(system):
    game = table(system, **SPELLS)
    cast(game, "Fever")
    for face in (15, 3, 15):
        game.always_roll(face)
        game.wait(DAY)
    assert game["orc"].ability_damage == {"str": 2} and "diseased" in game["orc"].conditions
    game.wait(DAY)
    assert "diseased" not in game["orc"].conditions


@pytest.mark.parametrize("spell", ["Venom", "Fever"])
def test_the_unliving_are_immune(spell):
    game = table("eom", **SPELLS)
    game.do("creature.update", creature="orc", set={"type": "undead"})
    cast(game, spell)
    assert game.happened("immune") and not game.effects
