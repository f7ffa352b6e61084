import pytest

from tests.rules.systems.waystone.mages import cast, design, effect, lasts, lost, modified, refusal, table


@pytest.mark.parametrize(
    ("feats", "damage", "cost"), [(["empower"], 45, 5), (["maximize"], 60, 6), (["empower", "maximize"], 75, 8)]
)
def test_more_damage_for_a_higher_price(feats, damage, cost):
    game = table("Fireball", level=17)
    cast(game, modified("Fireball", *feats), origin=[10, 5])
    assert (lost(game, "foe"), game["ana"].nonlethal, game.seconds) == (damage, cost, 0)


def test_the_highest_level_is_unchanged():
    message = refusal(table("Fireball"), modified("Fireball", "maximize"), origin=[10, 5]).message
    assert message == "Ana casts spells up to level 5, and this Fireball is level 6."


def test_extend():
    game = table("Haste")
    cast(game, modified("Haste", "extend"), "bo")
    lasts(game, 108)


def test_enlarge_widen_and_reach():
    game = table("Haste", "Web", "Shocking Grasp", foe={"at": [20, 5]})
    assert "reaches 45 ft" in refusal(game, "Haste", "foe").message
    cast(game, modified("Haste", "enlarge"), "foe")
    cast(game, modified("Shocking Grasp", "reach", "reach"), "foe")
    cast(game, modified("Web", "widen"), origin=[40, 5])
    assert (lost(game, "foe"), effect(game, "Web").area.radius, game["ana"].nonlethal) == (15, 40, 4 + 3 + 5)


def test_a_quickened_spell_of_the_highest_level_is_still_swift():
    game = table("Shield", "Haste")
    player = game.player("ana")
    game.fight(ana=20, foe=10)
    cast(game, "Haste", "bo", by=player)
    cast(game, modified("Shield", "quicken"), by=player)
    assert game.effect_names == ["Haste", "Shield"]


def test_silent_and_still_spells_need_only_the_mind():
    game = table("Shield", conditions=["paralyzed"])
    assert "cannot speak" in refusal(game, modified("Shield", "still")).message
    assert "gestures" in refusal(game, modified("Shield", "silent")).message
    cast(game, modified("Shield", "still", "silent"))
    assert game.effect_names == ["Shield"]


@pytest.mark.parametrize(("feats", "damage"), [((), 13), (("ectoplasmic",), 27)])
def test_ectoplasmic(feats, damage):
    game = table("Fireball", foe={"subtypes": ["incorporeal"]})
    cast(game, modified("Fireball", *feats), origin=[10, 5])
    assert lost(game, "foe") == damage


@pytest.mark.parametrize(("reflex", "checks"), [(0, [19 + 1]), (30, [])])
def test_those_who_fail_against_a_disruptive_spell_must_concentrate(reflex, checks):
    game = table("Fireball", foe={"classes": {"sorcerer": 4}, "spells": ["Shield"], "saves": {"ref": reflex}})
    cast(game, modified("Fireball", "disruptive"), origin=[10, 5])
    game.do("spell.cast", caster="foe", spell="Shield")
    assert [event["dc"] for event in game.happened("concentration")] == checks


@pytest.mark.parametrize(("prepared", "level"), [(modified("Web", "extend"), 3), ("Web", 2)])
def test_only_prepared_metamagic_heightens(prepared, level):
    game = table("Web", sheet={"prepared": [prepared]})
    cast(game, modified("Web", "extend"), origin=[20, 20])
    assert (effect(game, "Web").magic.level, game["ana"].nonlethal) == (level, 3)


@pytest.mark.parametrize(("prepared", "damage"), [(modified("Fireball", "empower"), 40), ("Fireball", 0)])
def test_a_prepared_empowered_fireball_passes_a_globe(prepared, damage):
    globe = "Globe of Invulnerability"
    rival = {"classes": {"wizard": 11}, "spells": [globe], "at": [20, 5]}
    game = table("Fireball", sheet={"prepared": [prepared]}, foe=rival)
    game.do("spell.cast", caster="foe", spell=globe)
    cast(game, modified("Fireball", "empower"), origin=[20, 5])
    assert lost(game, "foe") == damage


def test_sorcery_casts_at_a_higher_level_and_asks_the_gm():
    flying = {"name": "Fireball", "sorcery": {"level": 5, "text": "It sends them flying."}}
    game = table("Fireball", kind="sorcerer", level=10)
    cast(game, flying, origin=[10, 5])
    assert (game["ana"].nonlethal, lost(game, "foe")) == (5, 30)
    game.answer(steps=[{"do": "move", "feet": 10, "direction": "n"}])
    assert game["foe"].at == (6, 3)
    assert "Only spontaneous" in refusal(table("Fireball"), flying, origin=[10, 5]).message


def test_a_design_is_itemised_and_gives_every_problem():
    priced = design(table("Fireball", feats=[]), modified("Fireball", "extend", "empower"))
    assert [(item["label"], item["cost"]) for item in priced["items"]] == [
        ("Fireball", 3),
        ("Extend Spell", 1),
        ("Empower Spell", 2),
    ]
    assert (priced["cost"], priced["notation"]) == (6, "Evocation 6 (extend, empower)")
    assert priced["problems"] == [
        "Extend Spell changes nothing in Fireball.",
        "Ana casts spells up to level 5, and this Fireball is level 6.",
        "Ana lacks the feat Extend Spell.",
        "Ana lacks the feat Empower Spell.",
    ]


@pytest.mark.parametrize(
    ("spell", "options", "code", "words"),
    [
        ({"name": "Shield", "steps": []}, {}, "forbidden", "'steps'"),
        (modified("Shield", "extned"), {}, "invalid", "Did you mean 'extend'"),
        (modified("Shield", "extend", "extend"), {}, "invalid", "only once"),
        ("Sheild", {}, "invalid", "Did you mean 'Shield'"),
        ("Shield", {"ravge": True}, "invalid", "Did you mean 'ravage'"),
        ("Shield", {"waystone": "Home"}, "invalid", "takes no 'waystone'"),
    ],
)
def test_bad_input(spell, options, code, words):
    refused = refusal(table("Shield"), spell, options=options)
    assert refused.code == code and words in refused.message


def test_a_symbol_with_no_dice_cannot_be_empowered():
    game = table("Symbol of Pain", level=17)
    problems = design(game, modified("Symbol of Pain", "empower"))["problems"]
    assert problems == ["Empower Spell changes nothing in Symbol of Pain."]
