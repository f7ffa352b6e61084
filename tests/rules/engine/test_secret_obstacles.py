"""What a player cannot know of refuses nothing. It wastes the attempt, where the GM can see."""

import pytest

from tests.game import Game
from tests.rules.systems.eom.mages import add_mage, design, teach

WALL = {"op": "wall.add", "points": [[2, -5], [2, 5]]}
ANTIMAGIC = {"op": "effect.add", "name": "Hush", "target": "mage", "secret": True, "antimagic": True}
BOW = {"name": "bow", "bonus": 20, "damage": 5, "range": 100}


@pytest.fixture
def game():
    game = Game()
    add_mage(game, attacks=[BOW])
    game.add("orc", at=[4, 0])
    game.spell = teach(game, design("Evoke Fire", {"damage": 2}, range="short"))
    game.fight(mage=20, orc=10)
    return game


def blast(game, player, **aim):
    return {"op": "spell.cast", "by": player, "caster": "mage", "spell": game.spell} | (aim or {"targets": ["orc"]})


@pytest.mark.parametrize("obstacle", [WALL, ANTIMAGIC])
def test_with_the_action_spent_every_aim_gets_the_same_refusal(game, obstacle):
    player = game.player("mage")
    game.do("creature.attack", player, creature="mage", target="orc")
    game.do(**obstacle)
    refusals = {game.refused(**blast(game, player, origin=square)).message for square in ([1, 0], [4, 0])}
    assert refusals == {"Mage has used its action this turn."}


@pytest.mark.parametrize("obstacle", [WALL, ANTIMAGIC])
def test_a_spell_that_meets_one_is_paid_for_and_wasted(game, obstacle):
    player, mp = game.player("mage"), game["mage"].pools["mp"].value
    game.do(**obstacle)
    cost = game.do(**blast(game, player) | {"op": "spell.preview"})["cost"]["mp"]
    game.do(**blast(game, player))
    assert (game["orc"].hp, game["mage"].pools["mp"].value, game["mage"].turn.spent) == (30, mp - cost, ("standard",))
    assert game.happened("spell_wasted")


def test_a_shared_wall_refuses_a_player_and_any_wall_the_gm(game):
    game.do(**WALL)
    assert "line of effect" in game.refused("spell.cast", caster="mage", spell=game.spell, targets=["orc"]).message
    game.do(**WALL, shared=True)
    assert "line of effect" in game.refused(**blast(game, game.player("mage"))).message


def test_an_attack_through_an_unshared_wall_uses_the_action_and_tells_the_gm_why(game):
    player = game.player("mage")
    game.do(**WALL)
    game.do("creature.attack", player, creature="mage", target="orc")
    assert (game["orc"].hp, game["mage"].turn.spent) == (30, ("attack",))
    assert game.told(player, last=True) == ["Mage tries, but nothing comes of it."]
    assert game.told(last=True) == ["Mage tries, but nothing comes of it. There is no line of effect to Orc."]


def test_a_readied_attack_through_an_unshared_wall_is_used_up(game):
    player, shot = game.player("mage"), {"op": "creature.attack", "creature": "mage", "target": "orc"}
    game.do("turn.ready", player, trigger={"on": "moves", "watch": "orc"}, action=shot)
    game.do(**WALL)
    game.do("creature.move", creature="orc", to=[5, 0])
    game.answer(player, choice="act")
    assert (game["orc"].hp, game["orc"].at, game.prompts, game.effects) == (30, (5, 0), [], {})
    assert game.happened("thwarted", player)


def test_giving_mana_does_not_tell_for_nothing_who_is_a_mage():
    game = Game("sagaborn")
    game.add("ana", classes={"luminar": 9}, abilities={"int": 18}, spells=["Nigel's Energy Transfer"])
    game.add("orc")
    player, mana = game.player("ana"), game["ana"].pools["mana"].value
    game.do("spell.cast", player, caster="ana", spell="Nigel's Energy Transfer", targets=["orc"], options={"amount": 2})
    assert game.happened("thwarted", player)
    assert game["ana"].pools["mana"].value < mana
