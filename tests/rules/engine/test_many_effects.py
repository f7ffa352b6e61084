"""A creature with many effects has its numbers from running totals, which must agree with the explanations."""

import random

import pytest

from spellclock_rules.engine.creatures import modifiers
from tests.game import Game

STATS = {
    "eom": ["ac", "touch_ac", "flat_footed_ac", "will", "saves", "dex", "sr", "attack", "melee"],
    "adnd_mage": ["ac", "armor", "thac0", "attack", "dex", "sr"],
    "five_elements": ["will", "iq", "dodge", "defenses", "dr"],
}


def random_effect(dice, game, system):
    types = sorted(game.table.rules.words["bonus type"] & {"dodge", "luck", "armor", "cumulative", "untyped"})
    changes = [
        {"stat": dice.choice(STATS[system]), "value": dice.randint(-2, 3)}
        | dice.choice([{}, {"type": dice.choice(types)}, {"type": dice.choice(types)}])
        | ({"against": ["fire"]} if dice.random() < 0.03 else {})
        for _ in range(dice.randint(1, 3))
    ]
    rare = dice.choice([{"secret": True}, {"affects": ["undead"]}, {"caster_level": 3}, *[{}] * 12])
    return {"name": f"Spell {dice.randrange(25)}", "target": "ana", "modifiers": changes} | rare


@pytest.mark.parametrize("system", STATS)
def test_running_totals_agree_with_a_pass_over_every_effect(system):
    dice, game = random.Random(system), Game(system)
    game.add("ana", abilities={"dx" if system == "five_elements" else "dex": 30})
    for step in range(70):
        ids = sorted(game.table.state.effects)
        if step < 20 or dice.random() < 0.5:
            game.do("effect.add", **random_effect(dice, game, system))
        elif dice.random() < 0.2:
            game.undo()
        elif dice.random() < 0.3:
            game.do("effect.update", effect=dice.choice(ids), name=f"Spell {dice.randrange(25)}")
        else:
            game.do("effect.remove", effect=dice.choice(ids))
        for stat in set(STATS[system]) & game["ana"].stats.keys():
            assert game["ana"].stats[stat] == game.do("creature.explain", creature="ana", stat=stat)["total"], stat
    assert game.table.state.totals["ana"].names


def test_one_more_effect_does_not_stack_the_others_again(game, monkeypatch):
    game.add("ana", ac=10)
    for number in range(40):
        game.do("effect.add", name=f"Ward {number}", target="ana", modifiers=[{"stat": "ac", "value": 1}])
    lines, line = [], modifiers.Line
    monkeypatch.setattr(modifiers, "Line", lambda *fields: lines.append(fields) or line(*fields))
    game.do("effect.add", name="One more", target="ana", modifiers=[{"stat": "ac", "value": 1}])
    assert game["ana"].stats["ac"] == 51
    assert len(lines) == 3  # One for each kind of Armor Class.


def test_antimagic_stills_many_spells_and_their_totals_come_back(game):
    game.add("ana", ac=10)
    for number in range(20):
        game.do(
            "effect.add", name=f"Ward {number}", target="ana", caster_level=1, modifiers=[{"stat": "ac", "value": 1}]
        )
    game.do("effect.add", id="hush", name="Hush", target="ana", antimagic=True)
    assert game["ana"].stats["ac"] == 10
    game.do("effect.remove", effect="hush")
    assert game["ana"].stats["ac"] == 30
