"""Every d20 shows 12, so at caster level 9 a dispel beats caster level 10 and no more, in d20 and in AD&D."""

import pytest

from tests.rules.mechanics.mental import D20, MAGES, WITH_SAVES, cast, table

BURST = 'area = { shape = "burst", radius = 10 }'


def spell(game, name, level, **where):
    game.do("effect.add", id=name.lower(), name=name, caster_level=level, **where or {"target": "orc"})


def fog(game, name, level, **more):
    spell(game, name, level, area={"shape": "emanation", "radius": 5, "origin": [9, 3], **more})


@pytest.mark.parametrize("system", WITH_SAVES)
def test_it_ends_what_the_check_beats(system):
    game = table(system, '{ do = "dispel" }')
    spell(game, "Weak", 10)
    spell(game, "Strong", 11)
    cast(game)
    assert game.effect_names == ["Strong"]


@pytest.mark.parametrize("system", MAGES)
def test_it_passes_over_what_is_no_spell_or_cannot_be_dispelled(system):
    game = table(system, '{ do = "dispel", spells = 9 }')
    spell(game, "Weak", 1)
    spell(game, "Blessing", 1, target="orc", undispellable=True)
    game.do("effect.add", name="Rope", target="orc")
    cast(game)
    assert game.effect_names == ["Blessing", "Rope"]


@pytest.mark.parametrize("system", WITH_SAVES)
def test_ones_own_spell_needs_no_check(system):
    game = table(system, '{ do = "dispel" }')
    spell(game, "Mine", 30, target="orc", caster="ana")
    cast(game)
    assert game.effect_names == []


@pytest.mark.parametrize("system", WITH_SAVES)
@pytest.mark.parametrize(("on", "left"), [("all", []), ("creatures", ["Fog"]), ("ground", ["Weak"])])
def test_an_area_dispel_meets_creatures_and_the_ground(system, on, left):
    game = table(system, f'{{ do = "dispel", on = "{on}" }}', BURST)
    spell(game, "Weak", 1)
    fog(game, "Fog", 1)
    cast(game, origin=[8, 2])
    assert game.effect_names == left


@pytest.mark.parametrize("system", WITH_SAVES)
def test_left_unsaid_it_meets_only_creatures_in_d20_itself(system):
    game = table(system, '{ do = "dispel" }', BURST)
    fog(game, "Fog", 1)
    cast(game, origin=[8, 2])
    assert game.effect_names == ([] if system in ("waystone", "adnd_mage") else ["Fog"])


def test_an_area_far_overhead_is_out_of_reach():
    game = table("sagaborn", '{ do = "dispel", on = "all" }', BURST)
    fog(game, "Cloud", 1, elevation=200)
    cast(game, origin=[8, 2])
    assert game.effect_names == ["Cloud"]


@pytest.mark.parametrize("system", D20)
@pytest.mark.parametrize("limit", ["spells = 1", "first_only = true"])
def test_a_limited_dispel_takes_the_strongest_that_it_beats(system, limit):
    game = table(system, f'{{ do = "dispel", {limit} }}')
    for name, level in {"Least": 1, "Middling": 8, "Strong": 15}.items():
        spell(game, name, level)
    cast(game)
    assert game.effect_names == ["Least", "Strong"]


@pytest.mark.parametrize("system", WITH_SAVES)
def test_the_bonus_can_be_capped(system):
    game = table(system, '{ do = "dispel", most_bonus = 5, spells = 9 }')
    spell(game, "Beaten", 6)
    spell(game, "Held", 7)
    cast(game)
    assert game.effect_names == ["Held"]


@pytest.mark.parametrize("system", MAGES)
def test_it_can_name_one_spell(system):
    game = table(system, '{ do = "dispel", effect = "least" }')
    spell(game, "Least", 1)
    spell(game, "Other", 2)
    cast(game)
    assert game.effect_names == ["Other"]


@pytest.mark.parametrize("system", WITH_SAVES)
def test_it_counters_a_spell_that_is_being_cast(system):
    game = table(system, '{ do = "dispel", on = "all" }')
    ritual = '[[spells]]\nname = "Ritual"\nlevel = 1\nrange = "personal"\ntime.hours = 1\n'
    game.do("pack.add", file="ritual.toml", text=ritual + 'steps = [{ do = "heal", amount = 1 }]')
    game.add("rival", at=[5, 1], spells=["Ritual"], **MAGES[system])
    game.do("spell.cast", caster="rival", spell="Ritual")
    cast(game, targets=["rival"])
    assert game.effect_names == [] and any("is countered" in line for line in game.told())


def test_no_player_rolls_against_a_spell_that_only_another_knows_of():
    game = table("sagaborn", '{ do = "dispel" }')
    spell(game, "Hushed", 1, target="orc", caster="orc", discreet=True)
    game.do("spell.cast", game.player("ana", real_dice=True), caster="ana", spell="Trial", targets=["orc"])
    assert (game.prompts, game.effect_names) == ([], [])
