"""Waystone's and the mage's tags of the first release go on working as conditions and state."""

import pytest

from tests.rules.migration.test_workings import store
from tests.rules.systems.adnd_mage.support import Tower
from tests.rules.systems.waystone.mages import DAY, cast, design, effect, table

HERE = {"shape": "emanation", "radius": 40, "origin": [5, 5]}


def land(game, id, **stored):
    game.do("effect.add", id=id, name=id, area=HERE, duration={"days": 7})
    store(game, "effects", id, **stored)
    game.wait(1)


def has_life(game):
    for id in {"bo", "foe"} & game.table.state.creatures.keys():
        game.do("creature.remove", creature=id)
    return not design(game, "Magic Missile", ravage=True)["problems"]


def test_stored_withering_ground_still_dies():
    game = table("Magic Missile")
    dies = {"do": "effect", "name": "Dead ground", "on": "area", "tags": ["dead_ground"]}
    land(game, "old", tags=("withering_ground",), on_expire=(dies,))
    assert has_life(game)
    game.wait(7 * DAY)
    assert not has_life(game)


def test_stored_ravaged_ground_withers_when_ravaged_again():
    game = table("Magic Missile")
    land(game, "old", tags=("ravaged_ground",))
    cast(game, "Magic Missile", "foe", options={"ravage": True})
    assert "Withering ground" in game.effect_names
    assert "Ravaged ground" not in game.effect_names


def test_stored_dead_ground_is_restored_in_a_stored_hallow():
    game = table("Magic Missile", "Plant Growth")
    land(game, "dead", tags=("dead_ground",))
    cast(game, "Plant Growth", origin=[5, 5])
    assert not has_life(game)
    land(game, "holy", tags=("hallowed", "old"))
    assert (effect(game, "holy").conditions, effect(game, "holy").tags) == (("on_hallowed_ground",), ("old",))
    cast(game, "Plant Growth", origin=[5, 5])
    assert has_life(game)


def test_a_stored_disruption_is_a_condition():
    game = table()
    game.do("effect.add", id="old", name="Disruptive Spell", target="foe")
    store(game, "effects", "old", tags=("disrupted",))
    game.wait(1)
    assert "disrupted" in game["foe"].conditions


def test_a_stored_read_magic_opens_a_foreign_book_until_a_stored_step_ends_it():
    tower = Tower()
    tower.do("effect.add", id="old", name="Read Magic", target="ana")
    tower.do("effect.add", id="blind", name="Blur", target="ana", duration={"hours": 1})
    store(tower, "effects", "old", tags=("read_magic",))
    store(tower, "effects", "blind", on_expire=({"do": "end", "tags": ["read_magic"]},))
    tower.work("memorise", 1, spells=["Shield"], foreign="mage")
    assert list(tower.sheet["memorised"]) == ["Shield"]
    tower.wait(3600)
    assert "takes Read Magic" in tower.why_not("memorise", spells=["Light"], foreign="mage")
    assert tower.effect_names == []


def pack(tag):
    return f'[[spells]]\nname = "Old"\nsteps = [{{ do = "effect", tags = ["{tag}"] }}]'


@pytest.mark.parametrize(
    ("own", "other", "tag", "hint"),
    [
        (table, Tower, "hallowed", 'conditions = ["on_hallowed_ground"]'),
        (table, Tower, "disrupted", 'conditions = ["disrupted"]'),
        (table, Tower, "ravaged_ground", "only ravaging"),
        (table, Tower, "withering_ground", "only ravaging"),
        (table, Tower, "dead_ground", "only ravaging"),
        (Tower, table, "read_magic", 'conditions = ["reading_magic"]'),
    ],
)
def test_an_old_tag_is_refused_with_a_hint_only_where_it_meant_something(own, other, tag, hint):
    assert hint in own().refused("pack.add", file="old.toml", text=pack(tag)).message
    other().do("pack.add", file="old.toml", text=pack(tag))
