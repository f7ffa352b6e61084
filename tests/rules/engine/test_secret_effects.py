"""A secret effect counts in the outcome, and stays out of all that its bearer's owner is shown."""

import json

import pytest

from spellclock_protocol.events import SPECTATOR
from spellclock_rules.table import Table
from tests.game import Game, as_stored
from tests.rules.systems.eom.mages import add_mage

SWORD = {"name": "sword", "bonus": 5, "damage": "1d8+2"}


def curse(game, target="ana", **stats):
    changes = [{"stat": stat, "value": value} for stat, value in stats.items()]
    return game.do("effect.add", name="Hex", target=target, secret=True, modifiers=changes)["id"]


def ordeal(game, *steps):
    game.do("effect.add", name="Trial", target="ana", duration={"rounds": 1}, each_round=steps)


def seen(game, viewer, id="ana"):
    return game.view(viewer)["creatures"][id]


def last(game, viewer, word):
    return next(text for text in reversed(game.told(viewer)) if word in text)


@pytest.fixture
def ana(game):
    game.add("ana", side="party", at=[0, 0], ac=15, init=2, saves={"ref": 1}, abilities={"con": 10}, attacks=[SWORD])
    game.add("orc", hp=100, at=[1, 0], ac=14, attacks=[SWORD])
    return game.player("ana")


def test_the_owner_is_shown_and_explained_the_numbers_without_it(game, ana):
    before = game.view(ana)
    hex = curse(game, ref=-3)
    assert game["ana"].stats["ref"] == -2
    assert game.view(ana) == before
    why = game.do("creature.explain", ana, creature="ana", stat="ref")
    assert why == {"total": 1, "lines": [{"source": "base", "value": 1}]}
    assert game.do("creature.explain", creature="ana", stat="ref")["total"] == -2
    game.do("effect.remove", effect=hex)
    assert game["ana"].apparent is None


def test_sharing_it_shows_it(game, ana):
    game.do("effect.update", effect=curse(game, ref=-3), shared=True)
    assert seen(game, ana)["stats"]["ref"] == -2


def test_a_known_bonus_that_it_overlaps_still_seems_to_count(game, ana):
    game.do("effect.add", name="Hex", target="ana", secret=True, modifiers=[{"stat": "ac", "type": "luck", "value": 4}])
    game.do("effect.add", name="Charm", target="ana", modifiers=[{"stat": "ac", "type": "luck", "value": 1}])
    assert (game["ana"].stats["ac"], seen(game, ana)["stats"]["ac"]) == (19, 16)


def test_a_spell_seems_to_work_in_secret_antimagic(game, ana):
    game.do("effect.add", name="Shield", target="ana", caster_level=1, modifiers=[{"stat": "ac", "value": 4}])
    game.do("effect.add", name="Hush", target="ana", secret=True, antimagic=True)
    assert (game["ana"].stats["ac"], seen(game, ana)["stats"]["ac"]) == (15, 19)


def test_the_aura_of_an_unseen_creature_is_secret_until_it_is_seen(game, ana):
    game.do("condition.add", creature="orc", condition="invisible")
    aura = {"shape": "emanation", "radius": 10, "anchor": "orc"}
    game.do("effect.add", name="Dread", area=aura, modifiers=[{"stat": "ref", "value": -2}])
    assert (game["ana"].stats["ref"], seen(game, ana)["stats"]["ref"]) == (-1, 1)
    game.do("condition.remove", creature="orc", condition="invisible")
    assert seen(game, ana)["stats"]["ref"] == -1


def test_hit_points_show_as_they_are(game, ana):
    curse(game, con=-4)
    mine = seen(game, ana)
    assert (mine["hp"], mine["max_hp"], mine["stats"]["con"]) == (28, 28, 10)


def test_a_felt_condition_shows_and_a_subtle_one_does_not(game, ana):
    hex = game.do("effect.add", name="Hex", target="ana", secret=True, conditions=["shaken", "diseased"])["id"]
    assert (seen(game, ana)["conditions"], seen(game, ana)["stats"]["ref"]) == (["shaken"], -1)
    assert seen(game, SPECTATOR)["conditions"] == []
    game.do("effect.remove", effect=hex)
    assert "diseased" not in json.dumps([game.view(ana), game.told(ana)])
    assert {"Ana is shaken.", "Ana is no longer shaken."} <= set(game.told(ana))
    assert "Ana is diseased." in game.told()


def test_a_condition_is_news_when_it_first_has_a_known_cause(game, ana):
    game.do("effect.add", name="Hex", target="ana", secret=True, conditions=["poisoned"])
    game.do("condition.add", creature="ana", condition="poisoned")
    assert "Ana is poisoned." in game.told(ana, last=True)


def test_a_save_is_told_without_it_and_fails_with_it(game, ana):
    curse(game, ref=-3)
    game.roll(10)
    ordeal(game, {"do": "save", "save": "ref", "dc": 10})
    assert last(game, ana, "save") == "Ana fails a Reflex save against Trial (1d20+1 = 11)."
    assert "Ana fails a Reflex save against Trial (1d20-2 = 8, DC 10)." in game.told()


@pytest.mark.parametrize("real_dice", [False, True])
def test_an_attack_that_hits_only_by_it_is_told_without_it(game, ana, real_dice):
    curse(game, attack=3, damage=4)
    ana, faces = game.player("ana", real_dice=real_dice), [7, 5]
    game.roll(*[] if real_dice else faces)
    game.do("creature.attack", ana, creature="ana", target="orc")
    for formula, face in zip(("1d20+5", "1d8+2"), faces, strict=True) if real_dice else ():
        game.reload()
        assert f"Roll {formula} for" in game.prompts[0].text
        game.answer(ana, dice=[face])
    rolls = [roll for type in ("attack", "damaged") for event in game.happened(type, ana) for roll in event["rolls"]]
    assert [(roll["formula"], roll["total"]) for roll in rolls] == [("1d20+5", 12), ("1d8+2", 7)]
    assert game["orc"].hp == 100 - 11


def test_being_attacked_tells_the_apparent_armor_class_and_no_secret_defence(game, ana):
    curse(game, ac=-4, dr=3)
    game.roll(7, 5)
    game.do("creature.attack", creature="orc", target="ana")
    assert [event["ac"] for event in game.happened("attack", ana)] == [15]
    assert last(game, ana, "damage") == "Ana takes 4 physical damage from Orc's sword, and has 26 hp."


def test_a_secret_ward_is_not_named_by_the_blow_that_uses_it_up(game, ana):
    game.do("effect.add", name="Hex", target="ana", secret=True, ward={"points": 2})
    game.do("creature.damage", creature="ana", amount=5, type="fire")
    assert game.told(ana, last=True) == ["Ana takes 3 fire damage, and has 27 hp."]


def test_initiative_is_told_and_shown_without_it(game, ana):
    curse(game, init=-5)
    game.roll(10)
    game.do("combat.start", initiative={"orc": 9}, roll=["ana"])
    assert game.view(ana)["combat"]["order"] == ["orc", "ana"]
    assert [(event["count"], event["rolls"][0]["total"]) for event in game.happened("initiative", ana)] == [(12, 12)]
    assert (game["ana"].turn.initiative, seen(game, ana)["turn"]["initiative"]) == (7, 12)


def test_a_later_count_is_reckoned_from_the_apparent_initiative():
    game = Game("adnd_mage")
    game.add("ana", classes={"mage": 5}, abilities={"int": 16}, spells=["Fireball"], at=[0, 0])
    ana = game.player("ana")
    curse(game, init=-2)
    game.roll(4)
    game.do("combat.start")
    game.do("spell.cast", caster="ana", spell="Fireball", origin=[9, 9], force=True)
    assert [event["count"] for event in game.happened("casting", ana)] == [4 + 3]
    assert [event["count"] for event in game.happened("casting")] == [4 + 2 + 3]


@pytest.mark.parametrize(
    ("system", "fields", "stat", "step", "faces", "line"),
    [
        ("adnd_mage", {"saves": {"spell": 12}}, "saves", {"do": "save"}, [13], "(1d20 = 13, needing 12)."),
        ("five_elements", {}, "ht", {"do": "success_roll", "stat": "ht"}, [3, 3, 3], "fails (3d6 = 9, needing 10)."),
    ],
)
def test_a_number_to_reach_is_told_without_it(system, fields, stat, step, faces, line):
    game = Game(system)
    game.add("ana", **fields)
    ana = game.player("ana")
    curse(game, **{stat: -3})
    game.roll(*faces)
    ordeal(game, step)
    assert last(game, ana, "fails").endswith(line)


def test_pools_and_prices_go_by_the_apparent_numbers():
    game = Game("waystone")
    game.add("ana", classes={"wizard": 5}, abilities={"int": 16}, spells=["Fireball"], at=[0, 0])
    ana, cast = game.player("ana"), {"caster": "ana", "spell": "Fireball", "origin": [9, 9]}
    asked = [("spell.preview", cast), ("spell.design", {"caster": "ana", "spell": "Fireball"})]
    before = game.view(ana), [game.do(op, ana, **fields) for op, fields in asked]
    curse(game, int=-6)
    assert (game.view(ana), [game.do(op, ana, **fields) for op, fields in asked]) == before
    game.do("spell.cast", ana, **cast)
    assert game.told(ana, last=True) == ["Ana tries, but nothing comes of it."]
    assert "needs Int 13, and Ana has 10" in game.told(last=True)[0]


def test_a_table_stored_without_apparent_numbers_gains_them_with_its_next_command():
    game = Game()
    add_mage(game, "ana", saves={"ref": 1})
    ana = game.player("ana")
    curse(game, ref=-3)
    stored = as_stored(game.table.state.plain())
    del stored["creatures"]["ana"]["apparent"]
    game.table, game._stored, game._views = Table(stored), as_stored(stored), {}
    assert game.do("creature.explain", ana, creature="ana", stat="ref")["total"] == 1
    for _ in range(2):
        game.do("time.advance", seconds=6)
        assert seen(game, ana)["stats"]["ref"] == 1
        game.undo()
