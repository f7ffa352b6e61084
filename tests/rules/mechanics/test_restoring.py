"""The steps `restore_abilities`, `end_penalties` and `restore_levels`."""

import pytest

from tests.rules.mechanics.mental import D20, cast, table


def harmed(system, steps):
    game = table(system, steps)
    game.do(
        "creature.update", creature="orc", set={"ability_damage": {"str": 2, "dex": 3}, "ability_drain": {"wis": 4}}
    )
    return game


def names(game):
    return [name for name in game.effect_names if name in ("Weak", "Clumsy", "Tired", "Field", "Old", "New")]


@pytest.mark.parametrize("system", D20)
def test_with_no_amount_all_damage_and_drain_go(system):
    game = harmed(system, '{ do = "restore_abilities" }')
    cast(game)
    assert (game["orc"].ability_damage, game["orc"].ability_drain) == ({}, {})


@pytest.mark.parametrize(
    ("fields", "damage", "drain"),
    [
        ("amount = 4", {"str": 2}, 4),
        ("amount = 4, spread = true", {"str": 1}, 4),
        ('amount = 4, spread = true, ability = "str"', {"dex": 1}, 4),
        ('amount = "level / 9", ability = "str"', {"str": 1, "dex": 3}, 4),
        ("amount = 1, drain = true", {"str": 2, "dex": 3}, 3),
        ('ability = "dex"', {"str": 2}, 4),
    ],
)
def test_an_amount_goes_to_the_named_score_or_the_worst(fields, damage, drain):
    game = harmed("waystone", f'{{ do = "restore_abilities", {fields} }}')
    cast(game)
    assert (game["orc"].ability_damage, game["orc"].ability_drain) == (damage, {"wis": drain})


@pytest.mark.parametrize("system", D20)
def test_a_spells_penalty_ends_and_only_with_none_do_the_other_steps_run(system):
    game = harmed(system, '{ do = "end_penalties", ability = "str", otherwise = [{ do = "damage", amount = 1 }] }')
    for name, stat, magic in (("Weak", "str", {"dc": 10}), ("Clumsy", "dex", {"dc": 10}), ("Tired", "str", {})):
        game.do("effect.add", name=name, target="orc", modifiers=[{"stat": stat, "value": -2}], **magic)
    cast(game)
    assert (names(game), game["orc"].hp) == (["Clumsy", "Tired"], 30)
    cast(game)
    assert game["orc"].hp == 29


@pytest.mark.parametrize(("areas", "strength"), [("true", 10), ("false", 6)])
def test_an_effect_on_several_lets_go_only_of_the_subject(areas, strength):
    game = table("sagaborn", f'{{ do = "end_penalties", areas = {areas} }}')
    game.do("effect.add", name="Field", targets=["ana", "orc"], dc=10, modifiers=[{"stat": "str", "value": -4}])
    cast(game)
    assert [game[id].stats.get("str", 10) for id in ("orc", "ana")] == [strength, 6]


@pytest.mark.parametrize(("fields", "left", "attack"), [(", amount = 3", ["New"], -2), ("", [], 0)])
def test_negative_levels_go_oldest_first(fields, left, attack):
    game = table("realms", f'{{ do = "restore_levels"{fields} }}')
    game.do("creature.update", creature="orc", set={"hit_dice": 10, "hp": 90, "max_hp": 90})
    for name, levels in (("Old", 2), ("New", 3)):
        game.do("effect.add", name=name, target="orc", modifiers=[{"stat": "negative_levels", "value": levels}])
    cast(game)
    assert (names(game), game.do("creature.explain", creature="orc", stat="attack")["total"]) == (left, attack)
