"""The steps `once_inside`, `subject_effect` and `end_linked`, and temporary hit points that are `linked`."""

import pytest

from tests.rules.mechanics.mental import MAGES, cast, table

BURST = 'area = { shape = "burst", radius = 10 }'
INSIDE, OUTSIDE = [8, 1], [14, 1]
OWN = (
    '{ do = "subject_effect", effect = { name = "Own", conditions = ["prone"], duration.hours = 2,'
    ' then = [{ do = "damage", amount = 2 }], on_end = [{ do = "damage", amount = 1 }] } }'
)
FIELD = f'{{ do = "once_inside", effect.duration.hours = 1, then = [{OWN}] }}'


def move(game, id, square):
    game.do("creature.update", creature=id, set={"at": square})
    game.wait(60)


def state(game, id):
    return game[id].hp, "prone" in game[id].conditions


@pytest.mark.parametrize("system", MAGES)
def test_an_own_effect_waits_outside_the_area_and_ends_with_it(system):
    game = table(system, FIELD, BURST)
    game.add("elf", at=[14, 2])
    cast(game, origin=[9, 2])
    assert [state(game, "orc"), state(game, "elf")] == [(28, True), (30, False)]
    move(game, "orc", OUTSIDE)
    move(game, "elf", [9, 2])
    assert [state(game, "orc"), state(game, "elf")] == [(28, False), (28, True)]
    move(game, "orc", INSIDE)
    assert state(game, "orc") == (28, True)
    move(game, "orc", OUTSIDE)
    game.reload()
    game.wait(3600)
    assert [state(game, "orc"), state(game, "elf")] == [(27, False), (27, False)]


def test_with_no_area_the_targets_get_it_even_from_a_trigger_that_is_spent():
    game = table("sagaborn", f'{{ do = "effect", trigger = {{ on = "damaged", then = [{FIELD}] }} }}')
    cast(game)
    game.do("creature.damage", creature="orc", amount=1)
    game.wait(3600)
    assert state(game, "orc") == (27, True)


def test_a_creature_that_takes_a_removed_ones_id_is_a_newcomer():
    game = table("waystone", FIELD, BURST)
    cast(game, origin=[9, 2])
    game.do("creature.remove", creature="orc")
    game.add("orc", at=OUTSIDE)
    move(game, "orc", INSIDE)
    assert state(game, "orc") == (28, True)


def test_an_effect_with_no_room_for_the_borders_reactions_is_refused():
    game = table("realms", FIELD)
    reactions = ", ".join(['{ on = "dies" }'] * 19)
    text = f'[[spells]]\nname = "Full"\nsteps = [{{ do = "once_inside", effect.reactions = [{reactions}], then = [] }}]'
    assert "18 reactions at most" in game.refused("pack.add", file="full.toml", text=text).message


@pytest.mark.parametrize("system", MAGES)
def test_leaving_ends_only_the_leavers_linked_effects(system):
    own = '{ do = "effect", name = "Own", linked = true, conditions = ["prone"] }'
    game = table(
        system, f'{{ do = "effect", on = "area", then = [{own}], on_leave = [{{ do = "end_linked" }}] }}', BURST
    )
    game.add("elf", at=[9, 2])
    game.do("effect.add", name="Other", target="orc")
    cast(game, origin=[9, 2])
    move(game, "orc", OUTSIDE)
    targets = {effect["name"]: effect.get("target") for effect in game.effects.values()}
    assert (targets["Own"], targets["Other"], state(game, "orc")) == ("elf", "orc", (30, False))


def test_linked_temporary_hit_points_go_with_an_area_wherever_their_holder_is():
    grant = '{ do = "temp_hp", amount = 7, linked = true }'
    game = table("sagaborn", f'{{ do = "effect", on = "area", duration.hours = 1, then = [{grant}] }}', BURST)
    game.add("elf", at=[9, 2])
    cast(game, origin=[9, 2])
    move(game, "orc", OUTSIDE)
    game.do("effect.add", name="Aid", target="elf", each_round=[{"do": "temp_hp", "amount": 9}])
    assert [game[id].temp_hp for id in ("orc", "elf")] == [7, 9]
    game.do("effect.remove", effect=next(id for id, one in game.effects.items() if one["name"] == "Trial"))
    assert [game[id].temp_hp for id in ("orc", "elf")] == [0, 9]
