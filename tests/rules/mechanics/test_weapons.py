"""The steps `give_weapon` and `change_weapon`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

BLADE = 'do = "give_weapon", weapon = { name = "blade", bonus = 5, damage = 7 }'
KEEN = '{ do = "change_weapon", tag = "keen", unless = ["natural"], threat_times = 2, duration.hours = 1 }'
OWN = [
    {"name": "bite", "bonus": 1, "damage": 2, "tags": ["natural"]},
    {"name": "sword", "bonus": 1, "damage": 4, "threat": 19},
]


def armed(system, **spells):
    game = table(system, **spells)
    game.do("creature.update", creature="orc", set={"attacks": OWN})
    return game, game["orc"].attacks


@pytest.mark.parametrize("system", SYSTEMS)
def test_weapons_are_given_and_changed_for_a_time(system):
    game, own = armed(system, Blade=f"{{ {BLADE}, duration.hours = 1 }}", Keen=KEEN)
    cast(game, "Keen")
    cast(game, "Blade")
    assert [(one.name, one.threat) for one in game["orc"].attacks] == [("blade", 20), ("bite", 20), ("sword", 17)]
    game.reload()
    game.wait(3600)
    assert game["orc"].attacks == own


def test_a_weapon_is_not_changed_twice():
    game, _ = armed("sagaborn", Keen=KEEN)
    cast(game, "Keen")
    cast(game, "Keen")
    assert (game["orc"].attacks[1].threat, game.effect_names, len(game.happened("unaffected"))) == (17, ["Keen"], 1)


def test_with_no_duration_it_lasts_as_long_as_its_effect():
    game, own = armed("waystone", Blade=f'{{ do = "effect", duration.minutes = 1, then = [{{ {BLADE} }}] }}')
    cast(game, "Blade")
    assert (game["orc"].attacks[0].name, game.effect_names) == ("blade", ["Blade"])
    game.wait(60)
    assert game["orc"].attacks == own


def test_a_change_that_ends_in_another_form_does_not_come_back_with_the_true_one():
    shift = '{ do = "change_form", form = { name = "Toad", hp = 1 }, duration.hours = 2 }'
    game, own = armed("waystone", Keen=KEEN, Blade=f"{{ {BLADE}, duration.hours = 1 }}", Shift=shift)
    for spell in ("Keen", "Blade", "Shift"):
        cast(game, spell)
    assert game["orc"].attacks == ()
    game.wait(7200)
    assert game["orc"].attacks == own


def test_a_given_weapons_damage_keeps_the_spells_numbers():
    game = table(
        "waystone", Blade='{ do = "give_weapon", weapon = { name = "blade", bonus = 20, damage = "1d8 + level / 2" } }'
    )
    cast(game, "Blade", "ana")
    game.do("creature.attack", creature="ana", target="orc", weapon="blade", force=True)
    assert game["orc"].hp == 30 - (3 + 9 // 2)
