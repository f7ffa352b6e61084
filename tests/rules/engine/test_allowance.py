"""No player can fill the table."""

import pytest

from spellclock_protocol.refusal import Refusal
from spellclock_rules.engine.access import allowance
from tests.game import Game

FIRE = {"lists": {"Evoke Fire": {}}, "contingency": "short"}
NOTE = {"do": "effect", "text": "x" * 2000}


@pytest.mark.parametrize(
    "trigger", [{"on": "word", "text": "x" * 60_000}, {"junk": "x"}, {"on": "dies", "then": [{"do": "foil"}]}]
)
def test_a_bookmarks_trigger_is_checked(trigger):
    game = Game("eom")
    game.add("ana")
    save = {"by": game.player("ana"), "caster": "ana", "name": "Trap"}
    assert "trigger" in game.refused("spell.save", spell=FIRE | {"trigger": trigger}, **save).message
    game.do("spell.save", spell=FIRE | {"trigger": {"on": "word", "text": "A door opens."}}, **save)


def test_a_bookmark_is_bounded_whatever_field_holds_its_bulk():
    game = Game("eom")
    game.add("ana")
    options = {"unwilling": [f"{number:080}" for number in range(700)]}
    refusal = game.refused("spell.save", game.player("ana"), caster="ana", name="Trap", spell=FIRE, options=options)
    assert refusal.message == "A saved spell may take 16,384 bytes at most. Make it shorter."


def test_a_readied_action_is_bounded(game):
    game.add("ana")
    game.fight(ana=10)
    action = {"op": "spell.cast", "caster": "ana", "spell": {"junk": "x" * 60_000}}
    assert game.refused("turn.ready", game.player("ana"), trigger={"on": "moves"}, action=action).code == "limit"


def cast(game, by, caster, step):
    game.do("spell.cast", by, caster=caster, spell={"name": "Cantrip", "range": "personal", "steps": [step]})


def casts_allowed(game, by, step):
    for count in range(100):
        try:
            cast(game, by, "ana", step)
        except Refusal as refusal:
            assert refusal.code == "limit"
            return count
    raise AssertionError("there is no limit")


@pytest.mark.parametrize(
    "step", [NOTE, {"do": "summon", "creature": {"name": "Rat", "hp": 1, "feats": ["x" * 99] * 20}}]
)
def test_a_player_who_has_used_up_their_room_holds_up_nobody_else(game, monkeypatch, step):
    monkeypatch.setattr(allowance, "MAX_BYTES", 20_000)
    game.add("ana")
    game.add("bo")
    ana = game.player("ana")
    assert 5 <= casts_allowed(game, ana, step | {"dismissible": True}) < 10
    cast(game, game.player("bo"), "bo", step)
    game.do("effect.add", name="Bless", caster="ana", target="ana", text="x" * 2000)
    game.do("condition.add", ana, creature="ana", condition="prone")
    for id in sorted(game.effects, key=lambda id: game.effects[id]["order"])[:3]:
        game.do("effect.dismiss", ana, effect=id)
    cast(game, ana, "ana", step)


def test_a_player_cannot_use_up_the_prompts(game):
    game.add("ana")
    assert casts_allowed(game, game.player("ana"), {"do": "prompt", "text": "Will it rain?"}) == 50
