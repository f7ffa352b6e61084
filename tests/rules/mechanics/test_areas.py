import pytest

from tests.rules.mechanics.steps_on import HURT, SYSTEMS, cast, lost, row

BURST = 'area = { shape = "burst", radius = 5 }'
WALL = 'area = { shape = "squares" }\nsize = 3'
SQUARES = [[5, 0], [5, 1], [5, 2]]


def lasting(step):
    return f'{{ do = "effect", on = "area", each_round = [{step}] }}'


def origin(game):
    return next(effect["area"]["origin"] for effect in game.effects.values() if "area" in effect)


def heat(fields=""):
    bands = f'{{ within = 10, then = [{{ do = "damage", amount = 2 }}] }}, {{ within = 20, then = [{HURT}] }}'
    return lasting(f'{{ do = "nearby", {fields} bands = [{bands}] }}')


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_cloud_drifts_away_and_strikes_where_it_arrives(system):
    cloud = lasting(f'{{ do = "drift", feet = 10, then = [{HURT}] }}')
    game = row(system, cloud, BURST, near={"at": [6, 1]}, far={"at": [10, 1]})
    cast(game, origin=[6, 1])
    assert (origin(game), lost(game, "near", "far")) == ([6, 1], [1, 0])
    game.do("creature.update", creature="ana", set={"at": [20, 1]})
    game.wait(2 * game.table.state.table.round_seconds)
    assert (origin(game), lost(game, "near", "far")) == ([10, 1], [1, 1])


@pytest.mark.parametrize("keeps_course", ["true", "false"])
def test_a_wall_stops_a_cloud(keeps_course):
    game = row("eom", lasting(f'{{ do = "drift", feet = 10, keeps_course = {keeps_course} }}'), BURST)
    game.do("wall.add", points=[[10, -20], [10, 20]])
    cast(game, origin=[6, 1])
    game.wait(60)
    assert origin(game) == [8, 1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_creature_gets_the_first_band_that_reaches_it(system):
    places = {"inside": [5, 1], "behind": [4, 1], "near": [7, 1], "far": [9, 1], "beyond": [10, 1]}
    game = row(system, heat(), WALL, **{id: {"at": at} for id, at in places.items()})
    cast(game, squares=SQUARES)
    assert lost(game, *places) == [0, 2, 2, 1, 0]


def test_the_far_side_stays_where_it_was_when_the_caster_crosses():
    game = row("eom", heat("far_side = true,"), WALL, behind={"at": [4, 1]}, near={"at": [7, 1]})
    cast(game, squares=SQUARES)
    game.do("creature.update", creature="ana", set={"at": [20, 1]})
    game.reload()
    game.wait(6)
    assert lost(game, "behind", "near") == [0, 4]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_area_is_centred_on_the_target(system):
    burst = f'{{ do = "centre_on", area = {{ shape = "burst", radius = 5 }}, then = [{HURT}] }}'
    game = row(system, burst, elf={}, orc={}, rat={"at": [12, 1]})
    cast(game, "orc")
    assert lost(game, "elf", "orc", "rat") == [1, 1, 0]


def test_a_spell_that_is_pinned_to_the_ground_stays_behind():
    game = row("eom", '{ do = "centre_on", then = [{ do = "effect", on = "area", conditions = ["blinded"] }] }', orc={})
    cast(game, "orc")
    assert "blinded" in game["orc"].conditions
    game.do("creature.move", creature="orc", to=[9, 1])
    assert "blinded" not in game["orc"].conditions


def test_the_heat_of_a_spell_does_not_reach_into_antimagic():
    game = row("waystone", heat(), WALL, safe={"at": [7, 1]}, near={"at": [7, 2]})
    game.do("effect.add", name="Dead magic", target="safe", antimagic=True)
    cast(game, squares=SQUARES)
    assert lost(game, "safe", "near") == [0, 2]
