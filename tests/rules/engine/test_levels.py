"""Conditions that have a level."""

import random

import pytest

from spellclock_protocol.events import SPECTATOR
from tests.game import Game
from tests.server.importers.moving import bring, export

PACK = """
[conditions.chilled]
max_level = 4
modifiers = [{ stat = "ac", value = -1 }]
implies_at = { staggered = 3, dead = 4 }

[conditions.marked]
max_level = 9
subtle = true
"""


@pytest.fixture
def game(game):
    game.do("pack.add", file="cold.toml", text=PACK)
    game.add("ana", side="party")
    return game


def add(game, level, condition="chilled", **fields):
    game.do("condition.add", creature="ana", condition=condition, level=level, **fields)


def run(game, *steps):
    game.do("spell.cast", caster="ana", spell={"name": "Trial", "range": "personal", "steps": steps})


def levels(game, viewer):
    return game.view(viewer)["creatures"]["ana"].get("levels", {})


def test_levels_add_up_and_each_lasts_its_own_time(game):
    add(game, 1)
    add(game, 2, duration={"rounds": 1})
    assert (game["ana"].stats["ac"], game["ana"].conditions) == (7, ("chilled", "staggered"))
    assert levels(game, SPECTATOR) == {"chilled": 3}
    game.reload()
    game.wait(6)
    assert (game["ana"].stats["ac"], game["ana"].conditions) == (9, ("chilled",))
    told = [line for line in game.told(SPECTATOR) if "at level" in line]
    assert told == [f"Ana is chilled, at level {level}." for level in (1, 3, 1)]


def test_death_outlasts_the_levels_that_brought_it(game):
    add(game, 4, duration={"rounds": 1})
    game.wait(12)
    assert game["ana"].health == "dead"


def test_levels_are_removed_some_at_a_time_or_all_at_once(game):
    add(game, 2, "marked")
    game.do("effect.add", name="Brand", target="ana", conditions=["marked"], levels={"marked": 4})
    game.do("condition.remove", creature="ana", condition="marked", level=1)
    run(game, {"do": "cure", "condition": "marked", "level": 2})
    assert (game["ana"].levels, game["ana"].states) == ({"marked": 3}, ())
    game.do("condition.remove", creature="ana", condition="marked")
    assert (game["ana"].levels, game.effect_names) == ({}, [])
    add(game, 1, "marked")
    assert game["ana"].levels == {"marked": 1}


def test_any_series_of_changes_keeps_the_count(game):
    chance, level = random.Random(1), 0
    for _ in range(60):
        change = chance.choice([-3, -2, -1, 1, 2, 3])
        if change > 0:
            add(game, change, "marked")
        else:
            game.do("condition.remove", creature="ana", condition="marked", level=-change)
        level = max(0, min(9, level + change))
        assert game["ana"].levels.get("marked", 0) == level and bool(level) == ("marked" in game["ana"].conditions)


def test_steps_and_triggers_ask_for_a_level(game):
    hurt = [{"do": "damage", "amount": 1}]
    trigger = {"on": "condition", "condition": "chilled", "value": 2, "then": [{"do": "damage", "amount": 10}]}
    game.do("effect.add", name="Frostbite", target="ana", trigger=trigger)
    for hp in (30, 19):
        run(
            game,
            {"do": "condition", "condition": "chilled"},
            {"do": "if", "condition": "chilled", "level": 2, "then": hurt},
        )
        assert game["ana"].hp == hp


def test_others_do_not_learn_of_the_levels_of_a_secret_effect(game):
    owner = game.player("ana")
    add(game, 1)
    add(game, 1, "marked")
    game.do("effect.add", name="Hex", target="ana", conditions=["chilled", "marked"], secret=True)
    assert game["ana"].levels == {"chilled": 2, "marked": 2}
    assert levels(game, owner) == {"chilled": 2, "marked": 1}
    assert levels(game, SPECTATOR) == {"chilled": 1}
    assert (game.told(owner, last=True), game.told(SPECTATOR, last=True)) == (["Ana is chilled, at level 2."], [])


def test_a_level_is_refused_for_a_condition_that_has_none(game):
    refusals = [
        game.refused("condition.add", creature="ana", condition="shaken", level=2),
        game.refused("effect.add", name="Fear", target="ana", conditions=["shaken"], levels={"shaken": 2}),
    ]
    assert all("shaken has no levels" in refusal.message for refusal in refusals)
    assert "'conditions'" in game.refused("effect.add", name="Cold", target="ana", levels={"chilled": 2}).message
    text = "[conditions.odd]\nmax_level = 2\nimplies_at = { dead = 3 }"
    assert "above its 'max_level'" in game.refused("pack.add", file="odd.toml", text=text).message


def test_levels_go_with_a_creature_to_another_table(game):
    add(game, 2, "marked")
    add(game, 3, "marked", duration={"rounds": 2})
    other = Game("trial", seed=1)
    other.do("pack.add", file="cold.toml", text=PACK)
    bring(other, export(game, "party"))
    assert other["ana"].levels == {"marked": 5}
    other.wait(12)
    assert other["ana"].levels == {"marked": 2}
