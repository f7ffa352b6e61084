"""The step `banish`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, newcomers, table

SPELLS = {"Call": '{ do = "summon", creature = { name = "Wolf", hp = 5 } }', "Begone": '{ do = "banish" }'}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_summoned_creature_is_gone_and_another_leaves_the_map(system):
    game = table(system, **SPELLS)
    cast(game, "Call")
    cast(game, "Begone", newcomers(game)["Wolf"])
    cast(game, "Begone")
    assert (newcomers(game), game.effect_names, game["orc"].at, game["orc"].hidden) == ({}, [], None, True)


def test_with_a_condition_it_stays_in_the_fight():
    game = table("waystone", Begone='{ do = "banish", condition = "helpless" }')
    game.fight(ana=20, orc=10)
    cast(game, "Begone")
    assert (game["orc"].at, game["orc"].hidden, game["orc"].states) == (None, False, ("helpless",))
    assert "orc" in game.table.state.combat.order


@pytest.mark.parametrize("system", ["sagaborn", "eom"])
def test_an_anchored_creature_stays(system):
    game = table(system, **SPELLS)
    game.do("condition.add", creature="orc", condition="anchored")
    cast(game, "Begone")
    assert (game["orc"].at, game["orc"].hidden) == ((6, 1), False)


def test_a_projected_spirit_returns_to_its_body():
    game = table("waystone", Roam='{ do = "project_spirit", body_conditions = ["helpless"] }', **SPELLS)
    cast(game, "Roam")
    cast(game, "Begone", newcomers(game)["Orc's spirit"])
    assert (newcomers(game), game["orc"].conditions, game["orc"].at) == ({}, (), (6, 1))
