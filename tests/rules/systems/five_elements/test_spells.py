"""Each sample spell, cast by a mage of skill 30 with every die showing 3."""

import pytest

from spellclock_protocol.events import GM
from spellclock_rules.engine.data import load
from spellclock_rules.engine.play import Play
from spellclock_rules.systems.five_elements.recipe import read_recipe
from spellclock_rules.systems.five_elements.sheet import library
from spellclock_rules.table import Chance, Seating, Table

from .mages import SPARK

ORC = {"targets": ["orc"]}
# Name: aim, what to look at, its value while the spell lasts, and for how many seconds.
EFFECTS = {
    "Sure Grip": (ORC, lambda game: game.do("creature.explain", creature="orc", stat="climbing")["total"], 9, 600),
    "Dazzling Flash": ({"origin": [3, 0]}, lambda game: game["orc"].stats["dx"], 7, 10),
    "Stone Skin": (ORC, lambda game: game["orc"].stats["dr"], 2, 60),
    "Slumber": (ORC, lambda game: "asleep" in game["orc"].conditions, True, 60),
    "Make a Bear": ({"origin": [4, 0]}, lambda game: [one.hp for one in beasts(game)], [18], 60),
    "Summer Rain": ({}, lambda game: game.effect_names, ["Summer Rain"], 600),
    "Fireball": (ORC, lambda game: game["orc"].hp, 50 - 6 - 21 // 2, 0),
    "Gust": ({"toward": "e"}, lambda game: (game["orc"].at, game["orc"].conditions), ((3, 0), ("prone",)), 0),
    "Knit Flesh": (ORC, lambda game: game["orc"].hp, 50 + 3 + 21 // 2, 0),
    "Stop the Heart": (ORC, lambda game: game["orc"].health, "dead", 0),
    "Far Step": ({"origin": [90, 40]}, lambda game: game["ana"].at, (90, 40), 0),
}
RULINGS = {
    "Warm a Drink": 31,
    "Fill the Ice Chest": 31,
    "Unlock": 21,
    "Read Aura": 21,
    "Omen": 21,
    "Call a Bear": 21,
    "Hidden Truth": 6,
    "Solve the Mystery": 0,
}


@pytest.fixture(autouse=True)
def master(game):
    game.change("ana", sheet={"magery": 10}, skills=dict.fromkeys(("earth", "water", "air", "fire", "ether"), 20))
    game.change("orc", hp=50, max_hp=100)
    game.always_roll(3)


def cast(game, spell, **aim):
    casting = game.begin(spell, **aim)["casting"]
    game.wait(game.effects[casting]["ends"] - game.seconds)


def beasts(game):
    return [creature for creature in game.table.state.creatures.values() if creature.name == "Bear"]


def test_every_spell_is_sound_and_tested():
    table = Table.new("Test", "five_elements")
    play = Play(table.state, table.rules, GM, Chance(0), Seating())
    for name, data in load("spellclock_rules.systems.five_elements", "spells.toml", dict).items():
        recipe = read_recipe(play, data, name, gm=False)
        assert recipe.is_ruled and not recipe.problems()
    tested = {*EFFECTS, *RULINGS, "Burning Ground", "Unravel", "Bind Servant"}
    assert tested == {recipe.name for recipe in library().values()}


@pytest.mark.parametrize("name", EFFECTS)
def test_what_a_spell_does_and_its_end(game, name):
    aim, look, value, seconds = EFFECTS[name]
    before = look(game)
    cast(game, name, **aim)
    assert look(game) == value != before
    if seconds:
        game.wait(seconds - 1)
        assert look(game) == value
        game.wait(1)
        assert look(game) == before
    assert game.table.state.effects == {}


@pytest.mark.parametrize("name", RULINGS)
def test_a_spell_of_pure_judgement_is_paid_for_and_put_to_the_gm(game, name):
    if name == "Solve the Mystery":
        game.change("ana", skills={"ether": 26})
    cast(game, name)
    (prompt,) = game.prompts
    assert f"margin of {RULINGS[name]}." in prompt.text and not prompt.blocking
    assert game.fatigue("ana") == 20 - max(0, 10 - RULINGS[name])
    game.answer(text="So be it.")
    assert (game.prompts, game.table.state.effects) == ([], {})


def test_a_teleport_passes_walls(game):
    game.do("wall.add", points=[[3, -9], [3, 9]])
    cast(game, "Far Step", origin=[5, 0])
    assert game["ana"].at == (5, 0)


def test_burning_ground_burns_five_times(game):
    cast(game, "Burning Ground", origin=[3, 0])
    game.wait(10)
    assert (game["orc"].hp, game["ana"].hp, game.effects) == (50 - 5 * 2, 30, {})


def test_only_a_new_spell_cancels_a_spell(game):
    player = game.player("ana")
    cast(game, SPARK | {"modifiers": {"st": 2}}, **ORC)
    cast(game, "Burning Ground", origin=[8, 0])
    for id in game.effects:
        assert "cannot be dismissed" in game.refused("effect.dismiss", player, effect=id).message
    cast(game, "Unravel", origin=[8, 0])
    assert game.last("effect_ended")["text"] == "Burning Ground is dispelled."
    game.wait(10**6)
    assert game["orc"].stats["st"] == 12
    cast(game, "Unravel", **ORC)
    assert (game["orc"].stats["st"], game.effects) == (10, {})


def test_a_summoned_being_must_be_bound_and_sent_home_by_further_spells(game):
    player = game.player("ana")
    cast(game, "Make a Bear", origin=[4, 0])
    ((id, summoning),) = game.effects.items()
    bear = summoning["target"]
    assert game.refused("effect.dismiss", player, effect=id).code == "rule"
    assert game.refused("creature.move", player, creature=bear, to=[5, 0]).code == "forbidden"
    cast(game, "Bind Servant", targets=[bear])
    game.do("creature.move", player, creature=bear, to=[5, 0])
    cast(game, "Unravel", targets=[bear])
    assert (beasts(game), game.effects) == ([], {})


def test_a_circle_can_be_cast_ahead_of_time(game):
    circle = SPARK | {"area": {"feet": 5}, "resisted_by": "will", "damage": "margin"}
    cast(game, circle, origin=[9, 0], trigger={"on": "enters"})
    game.wait(86_400)
    game.reload()
    game.do("creature.move", creature="orc", to=[9, 0])
    assert (game["orc"].hp, game.effects) == (50 - 21, {})


def test_a_spell_from_a_pack_is_rolled_resisted_and_paid_for(game):
    pack = """
        [[spells]]
        name = "Frost"
        tags = ["water"]
        range = 30
        steps = [{ do = "damage", amount = 4 }]
        details = { difficulty = "difficult", resisted_by = "ht" }
    """
    game.do("pack.add", file="cold.toml", text=pack)
    game.change("ana", spells=["Frost"])
    cast(game, "frost", by=game.player("ana"), **ORC)
    assert (game["orc"].hp, game.fatigue("ana"), game.last("resistance")["needed"]) == (46, 16, 6)
