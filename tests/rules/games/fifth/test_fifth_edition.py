"""A game whose actions, concentration and conditions are not d20's needs nothing more of the engine."""

import pytest

from spellclock_rules import catalog
from tests.game import Game
from tests.rules.games.fifth.fifth_edition import Fifth

PACK = """
[[spells]]
name = "Fire Bolt"
range = 120
steps = [{ do = "damage", amount = "1d10", type = "fire" }]

[[spells]]
name = "Healing Word"
action = "bonus"
range = 60
steps = [{ do = "heal", amount = "2d4" }]

[[spells]]
name = "Shield"
action = "reaction"
range = "personal"
steps = [{ do = "modifier", stat = "ac", value = 5, duration.rounds = 1 }]

[[spells]]
name = "Shield of Faith"
action = "bonus"
range = 60
steps = [{ do = "effect", concentration = true, duration.minutes = 10, modifiers = [{ stat = "ac", value = 2 }] }]

[[spells]]
name = "Haste"
range = 30
steps = [{ do = "effect", concentration = true, duration.minutes = 1, modifiers = [{ stat = "actions", value = 1 }] }]

[[spells]]
name = "Action Surge"
action = "free"
range = "personal"
steps = [{ do = "act_again" }]
"""
SPELLS = ["Fire Bolt", "Healing Word", "Shield", "Shield of Faith", "Haste", "Action Surge"]
FIFTH = Fifth()


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(catalog, "system", lambda name: FIFTH)
    game = Game("fifth")
    game.always_roll(4)
    game.do("pack.add", file="fifth.toml", text=PACK)
    game.add("ana", 200, at=[1, 1], side="party", abilities={"con": 14}, spells=SPELLS)
    game.add("ogre", 200, at=[2, 1], size="large")
    game.ana = game.player("ana")
    game.fight(ana=20, ogre=10)
    return game


def cast(game, spell, target="ana", send=Game.do):
    return send(game, "spell.cast", game.ana, caster="ana", spell=spell, targets=[target])


def refusal(game, spell, target="ana"):
    return cast(game, spell, target, Game.refused).message


def test_a_turn_has_one_action_and_one_bonus_action(game):
    cast(game, "Fire Bolt", "ogre")
    cast(game, "Healing Word")
    assert refusal(game, "Fire Bolt", "ogre") == "Ana has no action left."
    assert refusal(game, "Shield of Faith") == "Ana has no bonus action left."
    game.next(2)
    cast(game, "Shield of Faith")


def test_movement_is_counted_in_feet_around_the_action(game):
    game.do("creature.move", game.ana, creature="ana", to=[1, 5])
    cast(game, "Fire Bolt", "ogre")
    assert (
        game.refused("creature.move", game.ana, creature="ana", to=[1, 8]).message == "Ana has 10 ft of movement left."
    )
    game.do("creature.move", game.ana, creature="ana", to=[1, 7])
    game.next(2)
    game.do("creature.move", game.ana, creature="ana", to=[1, 1])


def test_one_reaction_lasts_until_the_start_of_the_next_turn(game):
    game.next()
    assert refusal(game, "Healing Word") == "It is not Ana's turn."
    cast(game, "Shield")
    assert game["ana"].stats["ac"] == 15
    assert refusal(game, "Shield") == "Ana has no reaction left."
    game.next()
    cast(game, "Fire Bolt", "ogre")
    cast(game, "Shield")
    game.next()
    assert refusal(game, "Shield") == "Ana has no reaction left."


def test_a_reaction_is_offered_before_the_attack_and_only_while_it_is_left(game):
    for _ in range(2):
        game.do("turn.ready", game.ana, trigger={"on": "attacked"})
        game.roll(14)
        game.do("creature.attack", creature="ogre", target="ana")
        game.reload()
        game.answer(game.ana, command={"op": "spell.cast", "caster": "ana", "spell": "Shield"})
        assert (game["ana"].hp, game["ana"].turn.initiative) == (200, 20)
        assert refusal(game, "Shield") == "Ana has no reaction left."
        game.next()
    game.do("turn.ready", game.ana, trigger={"on": "attacked"})
    cast(game, "Shield")
    game.do("creature.attack", creature="ogre", target="ana")
    assert not game.prompts


def test_effects_add_actions(game):
    cast(game, "Haste")
    cast(game, "Fire Bolt", "ogre")
    assert refusal(game, "Fire Bolt", "ogre") == "Ana has no action left."
    cast(game, "Action Surge")
    cast(game, "Fire Bolt", "ogre")
    assert game["ogre"].hp == 192


def test_only_another_spell_of_concentration_ends_the_first(game):
    cast(game, "Shield of Faith")
    cast(game, "Fire Bolt", "ogre")
    game.next(2)
    game.do("creature.attack", game.ana, creature="ana", target="ogre")
    assert game.effect_names == ["Shield of Faith"]
    game.next(2)
    cast(game, "Haste")
    assert game.effect_names == ["Haste"]


@pytest.mark.parametrize(("damage", "dc"), [(3, 10), (21, 10), (25, 12), (90, 30)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_damage_calls_for_a_constitution_save(game, damage, dc, short_by):
    game.do("creature.update", creature="ana", set={"abilities": {"con": 30 if dc == 30 else 14}})
    cast(game, "Shield of Faith")
    game.roll(dc - game["ana"].stats["con_save"] - short_by)
    game.do("creature.damage", creature="ana", amount=damage)
    assert game.effect_names == ([] if short_by else ["Shield of Faith"])


@pytest.mark.parametrize("condition", ["incapacitated", "dead"])
def test_the_incapacitated_and_the_dead_stop_concentrating(game, condition):
    cast(game, "Shield of Faith", "ogre")
    game.do("condition.add", creature="ana", condition=condition)
    assert game["ogre"].stats["ac"] == 10


def test_exhaustion_adds_up_and_kills_at_six(game):
    for level in range(1, 6):
        game.do("condition.add", creature="ana", condition="exhaustion")
        ana = game.view(game.ana)["creatures"]["ana"]
        assert ana["levels"] == {"exhaustion": level}
        assert (ana["stats"]["speed"], ana["stats"]["con_save"]) == (30 - 5 * level, 2 - 2 * level)
    assert "5 ft of movement" in game.refused("creature.move", game.ana, creature="ana", to=[1, 3]).message
    game.do("condition.add", creature="ana", condition="exhaustion")
    assert game["ana"].health == "dead"


def test_a_long_rest_removes_one_level_of_exhaustion(game):
    game.do("combat.end")
    game.do("condition.add", creature="ana", condition="exhaustion", level=2)
    for left in ({"exhaustion": 1}, {}):
        game.do("rest")
        assert (game["ana"].levels, game["ana"].conditions) == (left, tuple(left))


def test_nothing_of_d20_holds_here(game):
    game.do("creature.move", creature="ogre", to=[3, 1])
    assert "reaches 5 ft" in game.refused("creature.attack", creature="ogre", target="ana").message
    for field, word in (("action", "swift"), ("range", "close")):
        text = f'[[spells]]\nname = "Old"\n{field} = "{word}"\nsteps = [{{ do = "heal", amount = 1 }}]'
        assert repr(word) in game.refused("pack.add", file="old.toml", text=text).message
