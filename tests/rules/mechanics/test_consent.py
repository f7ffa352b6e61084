"""The steps `unless_resisted` and `resistible_effect`."""

import pytest

from tests.game import Game
from tests.rules.mechanics.mental import WITH_SAVES, cast, table

BURST = 'area = { shape = "burst", radius = 10 }'
HOLD = '{ do = "resistible_effect", save = "%s", effect = { on = "area", conditions = ["blinded"] } }'


def save_in(system):
    return "spell" if system == "adnd_mage" else "will"


def trial(system, fields=""):
    outcomes = 'then = [{ do = "damage", amount = 5 }], resisted = [{ do = "damage", amount = 1 }]'
    game = table(system, f'{{ do = "unless_resisted", save = "{save_in(system)}", {fields} {outcomes} }}')
    game.add("bo", at=[2, 1], side="party")
    return game


def set_save(game, system, id, makes):
    """AD&D's number is the roll that is needed, and d20's is a bonus."""
    number = (2 if makes else 20) if system == "adnd_mage" else 30 if makes else -30
    game.do("creature.update", creature=id, set={"saves": {save_in(system): number}})


@pytest.mark.parametrize("system", WITH_SAVES)
@pytest.mark.parametrize(("makes", "hp"), [(True, 29), (False, 25)])
def test_a_save_negates(system, makes, hp):
    game = trial(system)
    set_save(game, system, "orc", makes)
    cast(game)
    assert game["orc"].hp == hp


@pytest.mark.parametrize("system", ["sagaborn", "adnd_mage"])
def test_spell_resistance_comes_before_the_save(system):
    game = trial(system)
    game.do("creature.update", creature="orc", set={"sr": 100})
    cast(game)
    assert (game["orc"].hp, game.happened("save")) == (29, [])


@pytest.mark.parametrize(
    ("fields", "target", "saves"),
    [
        ("", "ana", 0),
        ("", "bo", 1),
        ('willing = "allies",', "bo", 0),
        ('willing = "allies",', "orc", 1),
        ('willing = "allies", unwilling = ["bo"],', "bo", 1),
        ('willing = "all",', "orc", 0),
        ('willing = "all", unwilling = ["orc"],', "orc", 1),
    ],
)
def test_the_willing_make_no_save(fields, target, saves):
    game = trial("waystone", fields)
    set_save(game, "waystone", target, True)
    cast(game, targets=[target])
    assert (len(game.happened("save")), game[target].hp) == (saves, 29 if saves else 25)


@pytest.mark.parametrize("system", WITH_SAVES)
def test_in_an_area_each_creature_resists_once(system):
    game = table(system, HOLD % save_in(system), BURST)
    game.add("elf", at=[14, 1])
    set_save(game, system, "orc", False)
    set_save(game, system, "elf", True)
    cast(game, origin=[9, 2])
    for square in ([9, 2], [14, 1], [9, 2]):
        game.do("creature.move", creature="elf", to=square)
        game.wait(60)
    assert ["blinded" in game[id].conditions for id in ("orc", "elf")] == [True, False]
    assert len(game.happened("save")) == 2


def test_with_no_area_it_lies_on_a_target_that_fails():
    game = table("realms", HOLD % "will")
    set_save(game, "realms", "orc", False)
    cast(game)
    assert [effect["target"] for effect in game.effects.values() if effect["name"] == "Trial"] == ["orc"]


def test_a_game_with_no_saves_has_neither_step():
    game = Game("five_elements")
    text = '[[spells]]\nname = "Other"\nsteps = [{ do = "unless_resisted", save = "will" }]'
    assert "there is no step" in game.refused("pack.add", file="other.toml", text=text).message
