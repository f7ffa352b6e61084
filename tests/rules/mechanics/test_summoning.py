"""The step `summon`."""

import pytest

from tests.rules.mechanics.pack_mage import SYSTEMS, cast, newcomers, table

WOLF = 'creature = { name = "Wolf", hp = 5, max_hp = 5 }'


@pytest.mark.parametrize("system", SYSTEMS)
def test_summoned_creatures_serve_until_their_time_is_up(system):
    game = table(system, Call=f'{{ do = "summon", {WOLF}, count = 2, hp = "3 * 4", speed = 50, duration.hours = 1 }}')
    cast(game, "Call")
    wolves = [game[id] for id in newcomers(game).values()]
    assert [(one.name, one.hp, one.max_hp, one.speed) for one in wolves] == [(f"Wolf {n}", 12, 12, 50) for n in (1, 2)]
    assert {(one.side, one.master) for one in wolves} == {("party", game["ana"].key)}
    game.reload()
    game.wait(3600)
    assert newcomers(game) == {}


def test_several_kinds_arrive_by_the_target_and_the_rest_falls_on_them_alone():
    others = 'others = [{ creature = { name = "Imp", hp = 7 }, obedient = false }]'
    then = 'then = [{ do = "damage", amount = 2 }]'
    game = table("waystone", Call=f'{{ do = "summon", {WOLF}, {others}, near = "target", {then} }}')
    cast(game, "Call")
    wolf, imp = (game[newcomers(game)[name]] for name in ("Wolf", "Imp"))
    assert (wolf.hp, imp.hp, game["orc"].hp, imp.master) == (3, 5, 30, None)
    assert [abs(one.at[0] - 6) + abs(one.at[1] - 1) for one in (wolf, imp)] == [1, 1]


def test_linked_creatures_leave_with_the_effect():
    game = table(
        "sagaborn",
        Call=f'{{ do = "effect", duration.minutes = 1, then = [{{ do = "summon", {WOLF}, linked = true }}] }}',
    )
    cast(game, "Call")
    assert list(newcomers(game)) == ["Wolf"]
    game.wait(60)
    assert newcomers(game) == {}


def test_they_act_in_turn_after_their_summoner():
    game = table("waystone", Call=f'{{ do = "summon", {WOLF}, count = 2 }}')
    game.fight(ana=20, orc=10)
    cast(game, "Call")
    assert [game[id].name for id in game.table.state.combat.order] == ["Ana", "Wolf 1", "Wolf 2", "Orc"]
