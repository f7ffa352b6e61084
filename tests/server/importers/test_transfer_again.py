"""A party arriving at a table that has its own creatures, packs or system."""

import json

import pytest

from spellclock_protocol.events import SPECTATOR
from spellclock_protocol.refusal import Refusal
from tests.game import Game
from tests.server.importers.moving import bring, demo, export, moved, party

PACK = """
name = "Fen"
[conditions.mired]
implies = ["sodden"]
[conditions.sodden]
modifiers = [{ stat = "ref", value = -1 }]
[conditions.doomed]

[[spells]]
name = "Mire"
level = 1
range = 30
steps = [{ do = "damage", amount = 4 }, { do = "condition", condition = "mired" }]

[[spells]]
name = "Black Tide"
level = 1
steps = [{ do = "condition", condition = "doomed" }]
"""


@pytest.fixture
def game():
    game = Game()
    game.do("pack.add", file="fen.toml", text=PACK)
    game.add("ana", side="party", classes={"mage": 5}, spells=["Mire"])
    return game


def actions(report):
    return [change["action"] for change in report["changes"]]


def test_only_the_pack_content_that_is_needed_comes_and_the_whole_pack_can_follow(game):
    assert "Black Tide" not in (text := json.dumps(export(game))) and "doomed" not in text
    other, report = moved(game)
    assert report["notes"] == ["From the pack Fen, this table gains: mired, sodden, Mire."]
    other.add("orc")
    other.do("spell.cast", caster="ana", spell="Mire", targets=["orc"])
    other.wait(12)
    assert (other["orc"].hp, other["orc"].conditions) == (26, ("mired", "sodden"))
    other.do("pack.add", file="fen.toml", text=PACK)


def test_a_tables_own_spell_is_never_replaced(game):
    other = Game()
    other.do(
        "pack.add", file="fen.toml", text='[[spells]]\nname = "Mire"\nlevel = 1\nsteps = [{do = "heal", amount = 1}]'
    )
    own = other.view()["packs"]["fen.toml"]
    report = bring(other, export(game))
    assert "This table has another Mire, which is used instead of the file's." in report["notes"]
    assert (other.view()["packs"]["fen.toml"], other["ana"].spells) == (own, ("Mire",))
    assert "notes" not in bring(game, export(game))


def test_a_namesake_keeps_its_id_and_its_numbers(game):
    other = Game(seed=1)
    other.add("ana", hp=7)
    (change,) = bring(other, export(game))["changes"]
    assert (change["action"], other["ana"].hp, other[change["id"]].hp) == ("add", 7, 30)


def test_importing_twice_changes_nothing_unless_it_is_anew():
    game = demo("eom")
    for kind in ("party", "encounter"):
        other, file = Game(seed=1), export(game, kind)
        first = bring(other, file)
        other.do("effect.add", name="Bless", target=first["changes"][0]["id"], duration={"rounds": 3})
        before = other.view()
        assert set(actions(bring(other, file))) == {"same"}
        assert other.view() == before
        assert set(actions(bring(other, file, anew=True))) == {"add"}
        assert len(other.view()["creatures"]) == 2 * len(before["creatures"])


def test_a_party_that_comes_back_replaces_itself_only_when_the_gm_overrules(game):
    player = game.player("ana")
    game.do("creature.update", creature="ana", set={"at": [2, 2], "abilities": {"con": 10}})
    other, _ = moved(game)
    other.do("creature.update", creature="ana", set={"classes": {"mage": 6}, "max_hp": 35, "hp": 20, "name": "Anna"})
    game.do("effect.add", name="Bear", target="ana", duration={"rounds": 9}, modifiers=[{"stat": "con", "value": 4}])
    file = export(other)
    (change,) = bring(game, file, preview=True)["changes"]
    assert {"field": "classes.mage", "old": 5, "new": 6} in change["differences"]
    with pytest.raises(Refusal, match="Ana is here already") as refused:
        bring(game, file)
    assert refused.value.code == "rule"
    assert actions(bring(game, file, force=True)) == ["update"]
    assert party(game.view()) == party(other.view())
    assert (game.view(player)["creatures"]["ana"]["hp"], game["ana"].at, game.effects) == (20, (2, 2), {})


def test_a_foe_added_again_to_a_map_that_is_in_play_by_now_is_hidden(game):
    game.add("orc", at=[1, 1])
    file, other = export(game, "encounter"), Game(seed=1)
    map = bring(other, file)["map"]["id"]
    other.do("map.switch", map=map)
    other.do("creature.remove", creature="orc")
    assert bring(other, file)["map"]["action"] == "same"
    assert (other["orc"].map, other.view(SPECTATOR)["creatures"]) == (map, {})


def test_only_and_party_choose_and_enlist(game):
    game.add("orc", hidden=True)
    game.add("imp")
    other = Game()
    bring(other, export(game, "encounter"), only=["orc"], party=True)
    assert [(one.name, one.side, one.hidden) for one in other.table.state.creatures.values()] == [
        ("Orc", "party", False)
    ]


def test_a_caster_of_another_system_on_the_same_game_brings_it_as_a_guest():
    game = demo("sagaborn")
    other, report = moved(game, system="eom")
    assert other.view()["table"]["guests"] == ["sagaborn"] and "guest" in report["notes"][0]
    for id, creature in party(game.view()).items():
        assert other.view()["creatures"][id].get("pools") == creature.get("pools")
        assert other[id].spells == game[id].spells
    home, _ = moved(other, system="sagaborn")
    assert party(home.view()) == party(game.view())


def test_at_a_table_of_another_game_what_means_nothing_there_is_listed(game):
    game.do("creature.update", creature="ana", set={"ac": 15, "hp": 12, "alias": "Grey"})
    other, report = moved(game, system="adnd_mage")
    ana = other["ana"]
    assert (ana.hp, ana.max_hp, ana.alias, ana.ac, ana.classes, ana.pools) == (12, 30, "Grey", None, {}, {})
    assert any(
        "its classes, spells, pools and bookmarks. Elements of Magic runs on" in line for line in report["skipped"]
    )
    assert any("another game's values" in line and "ac" in line for line in report["skipped"])
