import pytest

from .areas_pack import cast, table

WEB = '{ do = "hold", save = "ref", conditions = ["entangled"], escape_dc = 15 }'


@pytest.mark.parametrize("system", ["eom", "realms", "sagaborn", "waystone"])
def test_it_holds_until_a_strength_check_in_a_fight(system):
    game = table(system, WEB)
    cast(game, targets=["orc"])
    game.always_roll(14)
    game.wait(60)
    assert ("entangled" in game["orc"].conditions, game.happened("check")) == (True, [])
    game.fight(orc=20, ana=10)
    assert ("entangled" in game["orc"].conditions, len(game.happened("check"))) == (True, 1)
    game.always_roll(15)
    game.next(2)
    assert "entangled" not in game["orc"].conditions


@pytest.mark.parametrize(("face", "held"), [(1, True), (20, False)])
def test_a_save_negates_it(face, held):
    game = table("adnd_mage", '{ do = "hold", save = "spell", conditions = ["prone"] }')
    game.always_roll(face)
    cast(game, targets=["orc"])
    assert ("prone" in game["orc"].conditions) == held


@pytest.mark.parametrize("condition", ["entangled", "unhindered"])
def test_one_that_is_held_already_or_moves_freely_makes_no_save(condition):
    game = table("eom", WEB)
    game.do("effect.add", name="Earlier", target="orc", conditions=[condition])
    cast(game, targets=["orc"])
    assert (game.happened("save"), game.effect_names) == ([], ["Earlier"])


def test_it_outlives_the_trap_that_sprang_it():
    game = table("eom", WEB)
    hold = {"do": "hold", "conditions": ["entangled"], "escape_dc": 15}
    trigger = {"on": "enters", "then": [{"do": "each", "who": "other", "then": [hold]}]}
    game.do("effect.add", name="Snare", area={"shape": "squares", "squares": [[7, 1]]}, trigger=trigger)
    game.do("creature.move", creature="orc", to=[7, 1])
    assert "entangled" in game["orc"].conditions
