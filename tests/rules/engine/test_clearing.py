"""Clearing away the fallen, or a whole map."""

import pytest

from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.events import GM
from spellclock_protocol.state import patches
from spellclock_rules.table import Chance, Table
from spellclock_server.limits import Limits

DEAD = {"conditions": ["dead"]}
FOG = {"shape": "emanation", "radius": 10, "origin": [5, 5], "map": "crypt"}
SLOW_BLAST = {"name": "Blast", "range": 100, "time": {"rounds": 2}, "area": {"shape": "burst", "radius": 10}}


@pytest.fixture
def crypt(game):
    game.do("map.add", id="crypt", name="Crypt")
    game.do("map.update", map="crypt", shared=True)
    game.add("ana", map="crypt", at=[0, 0], side="party")
    game.add("spy", map="crypt", at=[1, 0], **DEAD)
    game.add("bo", map="crypt", side="party", **DEAD)
    game.add("orc", map="crypt", at=[2, 0], **DEAD)
    game.add("ghoul", map="crypt", at=[3, 0])
    game.add("rat", **DEAD)
    game.player("spy")
    return game


def left(game):
    return sorted(game.view()["creatures"])


def test_the_fallen_go_from_every_map_but_the_players_dead_stay(crypt):
    before = crypt.view()
    assert crypt.do("creature.clear") == {"removed": 2}
    assert (left(crypt), crypt.told(last=True)) == (
        ["ana", "bo", "ghoul", "spy"],
        ["The GM clears away 2 fallen creatures."],
    )
    assert "may yet be raised" in crypt.refused("creature.clear").message
    crypt.undo()
    assert crypt.view() == before


def test_the_fallen_go_from_one_map_and_the_party_only_on_request(crypt):
    crypt.do("creature.clear", map="crypt", party=True)
    assert left(crypt) == ["ana", "ghoul", "rat"]
    assert crypt.refused("creature.clear", map="cript").code == "not_found"


def test_the_dying_have_not_fallen(game):
    game.add("orc", hp=-3, max_hp=10)
    assert game.refused("creature.clear").message == "Nobody has fallen."


@pytest.mark.parametrize("op", ["creature.clear", "map.clear"])
def test_only_the_gm_clears(crypt, op):
    assert crypt.refused(op, crypt.player("ana"), map="crypt").code == "forbidden"


def test_the_turn_passes_on_when_the_acting_creature_is_cleared(game):
    for id in ("orc", "rat", "ana"):
        game.add(id)
    game.fight(orc=20, rat=15, ana=10)
    game.do("creature.damage", creatures=["orc", "rat"], amount=99)
    game.do("creature.clear")
    assert (game.turn, game.view()["combat"]["order"]) == ((1, "ana"), ["ana"])


def test_a_campaign_of_corpses_is_cleared_in_a_fight_as_one_commit():
    table, chance = Table.new("Battlefield", "eom"), Chance(0)

    def do(op, **fields):
        return table.decide({"op": op, **fields}, GM, chance)

    for row in range(21):
        do("creature.add", name="Orc", hp=5, copies=50, at=[0, row], **DEAD)
    do("creature.add", id="ana", name="Ana", hp=9)
    do("effect.add", name="Fog", area=FOG | {"map": "main", "radius": 100})
    do("combat.start", initiative={"ana": 99}, roll=sorted(table.state.creatures.keys() - {"ana"})[:1000])
    outcome = do("creature.clear")
    assert (outcome.result, table.state.combat.order) == ({"removed": 1050}, ("ana",))
    assert len(MSGPACK.encode([patches(outcome.changes), outcome.events])) < Limits.commit_bytes / 4


def test_a_cleared_map_keeps_its_walls_and_the_players_characters(crypt):
    crypt.do("wall.add", map="crypt", points=[[9, 0], [9, 9]])
    crypt.do("effect.add", name="Fog", area=FOG)
    crypt.do("effect.add", name="Bless", target="ana", caster="ghoul")
    crypt.do("effect.add", name="Omen", target="ghoul", each_round=[{"do": "prompt", "text": "What does it see?"}])
    crypt.do("spell.cast", caster="ana", spell=SLOW_BLAST, origin=[5, 5])
    before = crypt.view()
    assert crypt.do("map.clear", map="crypt") == {"removed": 2, "kept": ["ana", "bo", "spy"]}
    assert (left(crypt), crypt.effect_names, crypt.prompts) == (["ana", "bo", "rat", "spy"], ["Bless"], [])
    assert (crypt["ana"].at, len(crypt.view()["walls"])) == ((0, 0), 1)
    crypt.undo()
    assert crypt.view() == before


def test_a_map_is_removed_with_all_on_it_and_the_characters_move_to_the_map_in_play(crypt):
    crypt.do("effect.add", name="Fog", area=FOG)
    crypt.do("effect.add", name="Halo", area={"shape": "emanation", "radius": 10, "anchor": "ana"})
    assert "or clear it" in crypt.refused("map.remove", map="crypt").message
    assert "in play" in crypt.refused("map.remove", map="main", clear=True).message
    before = crypt.view()
    crypt.do("map.remove", map="crypt", clear=True)
    assert (list(crypt.view()["maps"]), crypt.effect_names) == (["main"], ["Halo"])
    assert {(crypt[id].map, crypt[id].at) for id in ("ana", "bo", "spy")} == {("main", None)}
    crypt.undo()
    assert crypt.view() == before
