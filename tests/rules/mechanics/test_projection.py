"""The step `project_spirit`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, newcomers, table


def roaming(system, fields="", target="orc"):
    roam = f'{{ do = "project_spirit", linked = true, body_conditions = ["prone"] {fields} }}'
    game = table(system, Roam=f'{{ do = "effect", duration.hours = 1, then = [{roam}] }}')
    cast(game, "Roam", target)
    (spirit,) = newcomers(game).values()
    return game, spirit


@pytest.mark.parametrize("system", [system for system in SYSTEMS if system != "five_elements"])
def test_a_spirit_is_abroad_while_the_spell_lasts(system):
    game, spirit = roaming(system)
    assert (game[spirit].name, game[spirit].master, game["orc"].conditions) == (
        "Orc's spirit",
        game["orc"].key,
        ("prone",),
    )
    game.reload()
    game.wait(3600)
    assert (newcomers(game), game["orc"].conditions, game["orc"].hp) == ({}, (), 30)


@pytest.mark.parametrize(("deadly", "hp"), [("false", 0), ("true", -10)])
def test_its_death_tells_on_the_body(deadly, hp):
    game, spirit = roaming("waystone", f", deadly = {deadly}")
    game.do("creature.damage", creatures=[spirit], amount=49)
    assert newcomers(game) == {}
    assert game["orc"].hp == hp


def test_what_it_spends_is_spent():
    game, spirit = roaming("sagaborn", target="ana")
    mana = game["ana"].pools["mana"].value
    game.do(
        "effect.add",
        name="Drain",
        target=spirit,
        duration={"rounds": 1},
        each_round=[{"do": "pool", "pool": "mana", "amount": -2}],
    )
    game.wait(3600)
    assert game["ana"].pools["mana"].value == mana - 2


def test_a_leash_keeps_it_near_its_body():
    game, spirit = roaming("waystone", ", leash = 10")
    game.do("creature.move", creature=spirit, to=[12, 1])
    assert game[spirit].at == (8, 1)


def test_neither_a_spirit_nor_its_body_has_another_to_send():
    game, spirit = roaming("waystone")
    cast(game, "Roam")
    cast(game, "Roam", spirit)
    assert list(newcomers(game).values()) == [spirit]
