"""Mechanics inside, beside or on top of one another."""

import json

from spellclock_protocol.events import SPECTATOR
from tests.rules.mechanics.steps_on import HURT, cast, lost, row

AXE = {"name": "axe", "bonus": 1, "damage": "1d8"}


def test_a_spirit_keeps_its_bodys_true_name_secret():
    game = row("sagaborn", '{ do = "project_spirit", leash = 30 }', orc={"name": "Quasit", "alias": "Toad"})
    cast(game, "orc")
    seen = json.dumps([game.view(SPECTATOR), game.told(SPECTATOR)])
    assert ("Toad's spirit" in seen, "Quasit" in seen) == (True, False)


def test_a_spirit_has_its_true_form():
    bear = '{ do = "change_form", form = { name = "Bear", hp = 90, size = "large" }, keeps = [], duration.rounds = 3 }'
    game = row("sagaborn", f'{bear}, {{ do = "project_spirit" }}', orc={"hp": 30})
    cast(game, "orc")
    (spirit,) = (one for one in game.table.state.creatures.values() if one.master)
    assert (game["orc"].size, spirit.size, spirit.hp, spirit.max_hp) == ("large", "medium", 30, 30)


def test_a_charge_inside_a_save_goes_only_to_the_one_who_failed():
    steps = f'{{ do = "save", save = "will", dc = 15, fail = [{{ do = "charges", count = 3, then = [{HURT}] }}] }}'
    game = row("sagaborn", steps, orc={"saves": {"will": 0}}, elf={"saves": {"will": 40}})
    game.always_roll(5)
    cast(game, "orc", "elf")
    assert lost(game, "orc", "elf") == [1, 0]


def test_two_changes_to_a_threat_range_may_end_in_the_order_that_they_began():
    change = '{{ do = "change_weapon", tag = "{}", threat_times = 2, duration.rounds = {} }}'.format
    game = row("sagaborn", f"{change('keen', 1)}, {change('vorpal', 3)}", orc={"attacks": [AXE]})
    cast(game, "orc")
    assert game["orc"].attacks[0].threat == 17
    game.wait(60)
    assert (game["orc"].attacks[0].threat, game["orc"].attacks[0].tags) == (20, ())


def test_a_teleport_aimed_at_a_square_takes_the_named_along():
    aim = "any_square = true\npicks = true\ntargets = 2"
    game = row("sagaborn", '{ do = "teleport", with_caster = true }', aim, orc={}, elf={})
    cast(game, "orc", origin=[20, 10])
    column, line = game["orc"].at
    assert (game["ana"].at, max(abs(column - 20), abs(line - 10)), game["elf"].at) == ((20, 10), 1, (9, 1))
