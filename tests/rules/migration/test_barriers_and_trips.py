"""Tables that the first release stored, in the middle of a teleport, a possession and the like, play on."""

import gzip
import json
from pathlib import Path

import pytest

from spellclock_rules.table import Table
from tests.game import Game, as_stored
from tests.rules.systems.eom.mages import cast, design

STORED = json.loads(gzip.decompress(Path(__file__).with_name("barriers-and-trips-f92e289.json.gz").read_bytes()))


def opened(name):
    game = Game()
    game.table, game._stored = Table(as_stored(STORED[name])), as_stored(STORED[name])
    game._views = {viewer: game.view(viewer) for viewer in game._views}
    game.always_roll(3)
    return game


@pytest.mark.parametrize(("face", "at"), [(1, (0, 1)), (20, (0, 3))])
def test_a_teleport_that_waits_for_the_save_against_a_binding(face, at):
    game = opened("bound teleport")
    game.answer(dice=[face])
    assert game["foe"].at == at


@pytest.mark.parametrize(("face", "enters"), [(1, False), (20, True)])
def test_a_ward_remembers_whom_it_has_barred(face, enters):
    game = opened("ward")
    game.answer(dice=[face])
    game.always_roll(20)
    for id in ("orc", "ghost"):
        game.do("creature.move", creature=id, to=[0, -1])
    assert (game["orc"].at == (0, -1), game["ghost"].at == (0, -1)) == (False, enters)


def test_an_anchor_holds():
    game = opened("anchor")
    game.do("creature.move", creature="foe", to=[9, 9], teleport=True)
    assert game["foe"].at == (0, 1)


def test_a_possessor_is_not_cleared_away():
    game = opened("possession")
    assert game.do("map.clear", map="main")["kept"] == ["foe", "friend", "mage"]
    game.do("creature.damage", creature="mage", amount=500)
    assert game.effect_names == ["Soulswitch"]


def test_a_time_hopper_knows_its_map():
    game = opened("hop")
    game.do("map.add", id="road", name="Road")
    game.do("map.switch", map="road")
    game.do("map.remove", map="main", clear=True)
    game.wait(6)
    assert (game["friend"].at, game["friend"].conditions) == (None, ())


def test_a_pocket_dimension_stays_closed_and_is_cleared_with_its_entrance():
    game = opened("pocket")
    door = next(id for id, effect in game.table.state.effects.items() if "pocket_dimension" in effect.memory)
    assert "closed" in game.refused("pocket.pass", effect=door, creature="mage").message
    game.do("map.clear", map="main")
    assert sorted(game.table.state.creatures) == ["friend", "mage"]


def test_a_moderate_wind_still_disperses_fog_in_four_rounds():
    game = opened("wind")
    cast(game, design("Create Mist", {"fog": True}, radius=10), origin=[1, 1])
    assert [one["ends"] - game.seconds for one in game.effects.values() if "fog" in one["tags"]] == [24]
