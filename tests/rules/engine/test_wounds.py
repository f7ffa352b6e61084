from spellclock_protocol.definitions import Workings
from spellclock_rules.engine.chapter import Upkeep
from tests.game import Game


def test_upkeep_is_asked_again_after_a_wound_that_brings_no_condition(monkeypatch):
    game = Game()
    bleeding = Upkeep("Bleeding", lambda creature: creature.hp < creature.max_hp, Workings())
    monkeypatch.setattr(game.table.rules, "upkeep", [bleeding])
    game.add("orc", hp=30)
    game.do("creature.damage", creature="orc", amount=1)
    assert [effect.name for effect in game.table.state.effects.values()] == ["Bleeding"]
