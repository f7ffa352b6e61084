"""A pack may have a condition of its own with the name of one that a mechanic brings."""

import pytest

from spellclock_rules import catalog
from tests.game import Game


def pack(name):
    return f'[conditions.{name}]\nmodifiers = [{{ stat = "speed", value = -5 }}]'


@pytest.mark.parametrize(
    ("system", "name"), [*((system, "transformed") for system in catalog.system_names()), ("eom", "charmed")]
)
def test_the_packs_meaning_holds_until_it_is_removed(system, name):
    game = Game(system)
    game.add("ana", speed=30)
    game.do("pack.add", file="own.toml", text=pack(name))
    assert "already a condition" in game.refused("pack.add", file="other.toml", text=pack(name)).message
    game.do("condition.add", creature="ana", condition=name, duration={"rounds": 1})
    assert game["ana"].stats["speed"] == 25 and game.told(last=True) == [f"Ana is {name}."]
    game.wait(60)
    game.do("pack.remove", file="own.toml")
    game.do("condition.add", creature="ana", condition=name)
    assert (game["ana"].stats["speed"], game["ana"].conditions) == (30, (name,))


def test_a_games_own_condition_cannot_be_redefined():
    assert "already a condition" in Game("eom").refused("pack.add", file="own.toml", text=pack("prone")).message
