"""The step `change_form`."""

import pytest

from tests.rules.mechanics.mental import D20, MAGES, cast, table

BITE = '{ name = "bite", bonus = 6, damage = "1d8" }'
SCORES = "abilities = { str = 20, dex = 14, con = 18, int = 2 }"


def bear(fields="", scores="speed = 40"):
    form = f'{{ name = "Bear", hp = 60, size = "large", ac = 15, attacks = [{BITE}], {scores} }}'
    return f'{{ do = "change_form", duration.hours = 1, {fields} form = {form} }}'


def body(creature):
    return creature.size, creature.hp, creature.max_hp, [one.name for one in creature.attacks]


@pytest.mark.parametrize("system", MAGES)
def test_it_has_the_body_for_the_duration_and_keeps_its_hit_points(system):
    game = table(system, bear())
    before = game["orc"]
    cast(game)
    assert body(game["orc"]) == ("large", 30, 30, ["bite"])
    game.reload()
    game.wait(3600)
    assert game["orc"] == before


@pytest.mark.parametrize("system", D20)
def test_saves_and_skills_follow_the_scores_that_it_takes(system):
    game = table(system, bear('abilities = ["str", "con"],', SCORES))
    game.do("creature.update", creature="orc", set={"saves": {"fort": 3, "ref": 1}, "skills": {"climb": 2}})
    cast(game)
    stats = game["orc"].stats
    assert [stats[name] for name in ("fort", "ref", "ac")] == [3 + 4, 1, 15]
    assert game["orc"].abilities == {"str": 20, "con": 18}
    assert game["orc"].skills == {"climb": 2 + 5}


def test_with_the_forms_hit_points_wounds_change_in_ratio():
    game = table("sagaborn", bear('keeps = ["size"],'))
    game.do("creature.damage", creature="orc", amount=10)
    cast(game)
    assert body(game["orc"]) == ("medium", 40, 60, ["bite"])
    game.do("creature.damage", creature="orc", amount=20)
    game.wait(3600)
    assert body(game["orc"]) == ("medium", 10, 30, [])


def test_what_the_gm_enters_meanwhile_is_its_own():
    game = table("waystone", bear(scores=SCORES))
    cast(game)
    game.do("creature.update", creature="orc", set={"max_hp": 38, "abilities": {"str": 12, "wis": 16}})
    assert [game["orc"].max_hp, game["orc"].stats["str"], game["orc"].stats["wis"]] == [38, 20, 16]
    game.wait(3600)
    assert [game["orc"].max_hp, game["orc"].stats["str"], game["orc"].stats["wis"]] == [38, 12, 16]


def test_antimagic_suspends_a_form_and_death_ends_it():
    game = table("realms", bear())
    cast(game)
    game.do("effect.add", id="field", name="Field", target="orc", antimagic=True)
    assert game["orc"].size == "medium"
    game.do("effect.remove", effect="field")
    assert game["orc"].size == "large"
    game.do("creature.damage", creature="orc", amount=45)
    assert (game["orc"].health, game["orc"].size) == ("dead", "medium")


def test_the_newest_form_holds_and_then_the_older_returns():
    game = table("adnd_mage", bear())
    cast(game)
    toad = {"do": "change_form", "form": {"name": "Toad", "hp": 1, "size": "tiny"}, "duration": {"minutes": 5}}
    game.do("effect.add", name="Hex", target="orc", duration={"minutes": 1}, on_expire=[toad])
    game.wait(120)
    assert game["orc"].size == "tiny"
    game.wait(600)
    assert game["orc"].size == "large"
