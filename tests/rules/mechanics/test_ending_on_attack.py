"""Effects that their subject's attack ends."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

CLUB = {"name": "Club", "bonus": 0, "damage": 1, "reach": 30}
HURT = '{ do = "damage", amount = 1 }'


def veiled(system="sagaborn", ends="true", more=""):
    game = table(system, Veil=f'{{ do = "effect", duration.hours = 1, ends_on_attack = {ends}{more} }}', Hurt=HURT)
    game.add("bo", at=[1, 2], side="party")
    cast(game, "Veil", "ana")
    assert game.effect_names == ["Veil"]
    return game


def attack(game, id="ana"):
    game.do("creature.attack", creature=id, target="orc", weapon=CLUB)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_attack_ends_it_at_every_table(system):
    game = veiled(system)
    attack(game, "bo")
    assert game.effect_names == ["Veil"]
    attack(game)
    assert "Veil" not in game.effect_names


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_spell_ends_it_only_if_aimed_at_a_foe(system):
    game = veiled(system)
    cast(game, "Hurt", "ana")
    cast(game, "Hurt", "bo")
    assert game.effect_names == ["Veil"]
    cast(game, "Hurt")
    assert game.effect_names == []


@pytest.mark.parametrize(("ends", "hit"), [("true", True), ("{}", True), ("{ before_roll = true }", False)])
def test_it_helps_the_attack_unless_it_ends_before_the_roll(ends, hit):
    game = veiled(ends=ends, more=', modifiers = [{ stat = "attack", value = 20 }]')
    attack(game)
    assert ([event["hit"] for event in game.happened("attack")], game.effect_names) == ([hit], [])


@pytest.mark.parametrize(
    ("ends", "target", "left"),
    [
        ("{ allies_too = true }", "bo", []),
        ("{ allies_too = true }", "ana", ["Veil"]),
        ('{ unless = ["fire"] }', "orc", ["Veil"]),
        ('{ unless = ["cold"] }', "orc", []),
    ],
)
def test_which_spells_count(ends, target, left):
    game = veiled(ends=ends)
    cast(game, "Hurt", target)
    assert game.effect_names == left


@pytest.mark.parametrize("ends", [True, {"before_roll": True}])
def test_an_area_goes_on_for_the_others_until_its_anchor_attacks(ends):
    game = table("sagaborn", Hurt=HURT)
    game.add("bo", at=[1, 2], side="party")
    area = {"shape": "emanation", "radius": 10, "anchor": "ana"}
    game.do("effect.add", name="Sphere", area=area, conditions=["invisible"], ends_on_attack=ends)
    attack(game, "bo")
    assert (game["ana"].conditions, game["bo"].conditions) == (("invisible",), ())
    attack(game)
    assert game.effect_names == []
