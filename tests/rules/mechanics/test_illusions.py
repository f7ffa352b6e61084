import pytest

from tests.rules.mechanics.mental import WITH_SAVES, cast, table


def illusion(system, mark='{ do = "illusion" }'):
    """Ana's spell makes the orc invisible, and Bo may doubt it."""
    game = table(system, f'{{ do = "effect", conditions = ["invisible"], then = [{mark}] }}')
    game.add("bo", at=[2, 2], side="party")
    cast(game)
    (id,) = game.effects
    return game, game.player("bo"), id


@pytest.mark.parametrize("system", WITH_SAVES)
def test_a_save_sees_through_it_once(system):
    game, player, id = illusion(system)
    game.roll(1)
    game.do("illusion.disbelieve", creature="bo", effect=id)
    assert "orc" not in game.view(player)["creatures"]
    game.roll(20)
    game.do("illusion.disbelieve", creature="bo", effect=id)
    assert "orc" in game.view(player)["creatures"]
    assert "already disbelieves" in game.refused("illusion.disbelieve", creature="bo", effect=id).message


def test_a_lingering_sight_outlasts_proof():
    game, player, id = illusion("realms", '{ do = "illusion", lingering = ["sight"] }')
    game.do("illusion.disbelieve", creature="bo", effect=id, proof=True)
    assert game.told(last=True) == ["Bo disbelieves Trial, but its sight still fools them."]
    assert "orc" not in game.view(player)["creatures"]


def test_other_effects_cannot_be_studied():
    game, _, id = illusion("waystone", "")
    assert game.refused("illusion.disbelieve", creature="bo", effect=id).message == "Trial is not an illusion."


@pytest.mark.parametrize("system", WITH_SAVES)
@pytest.mark.parametrize(("face", "hp"), [(1, 26), (20, 30)])
def test_it_harms_only_those_who_believe(system, face, hp):
    game = table(system, '{ do = "effect", then = [{ do = "disbelieve", fail = [{ do = "damage", amount = 4 }] }] }')
    game.always_roll(face)
    game.roll(*[12] * (system == "realms"))  # Its casting check.
    cast(game)
    assert game["orc"].hp == hp


def test_a_spell_that_leaves_no_effect_can_be_disbelieved_too():
    game = table("sagaborn", '{ do = "disbelieve", fail = [{ do = "damage", amount = 4 }] }')
    game.always_roll(1)
    cast(game)
    game.always_roll(20)
    cast(game)
    assert (game["orc"].hp, len(game.happened("disbelieved"))) == (26, 1)
