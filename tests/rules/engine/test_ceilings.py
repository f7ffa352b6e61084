"""Limits that are too high to reach in a test, each lowered until it is."""

from spellclock_rules.engine.commands import designs, packs
from spellclock_rules.engine.running import agenda, prompts
from tests.game import Game

STING = {"do": "damage", "amount": 1}


def stung(times):
    """A command of at least so many steps."""
    return {"op": "effect.add", "name": "Swarm", "target": "orc", "each_round": [STING] * times}


def table():
    game = Game()
    game.add("orc", hp=1000)
    return game


def test_a_command_of_too_many_steps_waits_for_the_gm_and_loses_none(monkeypatch):
    monkeypatch.setattr(agenda, "MAX_WORK", 50)
    game = table()
    game.do(**stung(60))
    assert [prompt.kind for prompt in game.prompts] == ["limit"]
    assert game["orc"].hp >= 950
    game.answer(choice="go on")
    assert (game["orc"].hp, game.prompts) == (940, [])


def test_a_batch_of_too_many_steps_in_all_is_refused_whole(monkeypatch):
    monkeypatch.setattr(agenda, "MAX_WORK", 50)
    game = table()
    refusal = game.refused("batch", commands=[stung(20)] * 3)
    assert (refusal.code, refusal.message) == ("limit", "A batch may take 50 steps in all. Send it in parts.")
    game.do("batch", commands=[stung(20)] * 2)
    assert game["orc"].hp == 960


def test_open_prompts_stop_at_their_limit_until_one_is_closed(monkeypatch):
    monkeypatch.setattr(prompts, "MAX_PROMPTS", 3)
    game = table()
    asking = stung(0) | {"each_round": [{"do": "prompt", "text": "Well?", "blocking": False}]}
    for _ in range(3):
        game.do(**asking)
    refusal = game.refused(**asking)
    assert refusal.code == "limit" and "3 open prompts" in refusal.message
    game.do("prompt.discard", prompt=min(game.view()["prompts"]))
    game.do(**asking)


def test_a_table_with_all_its_packs_can_only_replace_one(monkeypatch):
    monkeypatch.setattr(packs, "MAX_PACKS", 2)
    game = table()
    for file in ("a.toml", "b.toml"):
        game.do("pack.add", file=file, text="")
    refusal = game.refused("pack.add", file="c.toml", text="")
    assert refusal.code == "limit" and "2 packs" in refusal.message
    game.do("pack.add", file="a.toml", text='name = "Second edition"')


def test_a_creature_with_all_its_bookmarks_can_only_replace_one(monkeypatch):
    monkeypatch.setattr(designs, "MAX_SAVED", 2)
    game = table()
    save = {"op": "spell.save", "caster": "orc", "spell": {"lists": {"Evoke Fire": {}}}}
    for name in ("One", "Two"):
        game.do(**save, name=name)
    refusal = game.refused(**save, name="Three")
    assert refusal.code == "limit" and "2 saved spells" in refusal.message
    game.do(**save, name="One")
