import random

import pytest

from tests.rules.systems.eom import mages as eom
from tests.rules.systems.five_elements import mages as five_elements
from tests.rules.systems.realms import support as realms
from tests.rules.systems.waystone import mages as waystone

from .areas_pack import cast, table
from .pack_mage import SYSTEMS

DOOR = '{ do = "teleport" }', "any_square = true\nthrough_walls = true"
TO_THE_FIELD = '{ do = "teleport", to = [20, 1] }'
FOIL = [{"do": "foil"}]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_spell_aimed_at_a_square_takes_its_caster_there(system):
    game = table(system, *DOOR)
    cast(game, origin=[9, 4])
    assert (game["ana"].at, game["orc"].at) == ((9, 4), (6, 1))


def test_a_player_aims_past_a_wall_but_not_past_the_range():
    game = table("eom", *DOOR)
    game.do("wall.add", points=[[3, -9], [3, 9]], shared=True)
    player = game.player("ana")
    assert "reaches 60 ft" in game.refused("spell.cast", player, caster="ana", spell="Trick", origin=[14, 1]).message
    cast(game, force=False, by=player, origin=[9, 1])
    assert game["ana"].at == (9, 1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_caster_is_asked_where_to_send_another(system):
    game = table(system, '{ do = "teleport", feet = 30, then = [{ do = "condition", condition = "prone" }] }')
    player = game.player("ana")
    cast(game, targets=["orc"])
    game.reload()
    (prompt,) = game.view(player)["prompts"]
    too_far = game.refused("prompt.answer", player, prompt=prompt, numbers={"column": 26, "row": 1})
    assert "goes 30 ft" in too_far.message
    game.answer(player, numbers={"column": 9, "row": 1})
    assert (game["orc"].at, "prone" in game["orc"].conditions) == ((9, 1), True)


def test_the_gm_is_asked_about_a_creature_that_the_caster_cannot_see():
    game = table("eom", '{ do = "teleport", feet = "5 * level" }')
    game.do("creature.update", creature="orc", set={"hidden": True})
    cast(game, targets=["orc"])
    assert (game.view(game.player("ana"))["prompts"], "within 45 ft" in game.prompts[0].text) == ({}, True)


def test_a_square_beyond_the_edge_of_the_map_is_refused():
    game = table("eom", '{ do = "teleport" }')
    cast(game, targets=["orc"])
    (prompt,) = game.view()["prompts"]
    assert game.refused("prompt.answer", prompt=prompt, numbers={"column": 900_000, "row": 1}).code == "invalid"


def test_companions_arrive_beside_the_caster():
    game = table("eom", '{ do = "teleport", to = [20, 1], with_caster = true }')
    cast(game, targets=["orc"])
    column, row = game["orc"].at
    assert (game["ana"].at, abs(column - 20) + abs(row - 1)) == ((20, 1), 1)


def test_players_do_not_hear_of_a_square_on_a_map_that_they_do_not_know():
    game = table("eom", '{ do = "teleport", to = [20, 1], map = "lair" }')
    game.do("map.add", id="lair", name="Lair")
    cast(game, targets=["orc"])
    assert (game["orc"].map, game.happened("teleported", game.player("ana"))) == ("lair", [])


def test_a_teleport_to_a_map_that_has_gone_does_nothing():
    game = table("eom", '{ do = "teleport", to = [20, 1], map = "nowhere" }')
    cast(game, targets=["orc"])
    assert (game["orc"].map, game["orc"].at) == ("main", (6, 1))


@pytest.mark.parametrize(("gone", "left"), [("ana", ("orc", (9, 1))), ("orc", ("ana", (1, 1)))])
def test_a_creature_may_go_while_the_question_is_open(gone, left):
    game = table("eom", '{ do = "teleport", feet = 30 }')
    cast(game, targets=["orc"])
    game.do("creature.remove", creature=gone)
    game.answer(numbers={"column": 9, "row": 1})
    assert game[left[0]].at == left[1]


def test_no_order_of_teleports_and_steps_takes_a_prisoner_out_or_onto_another():
    chance, game = random.Random(7), table("eom", '{ do = "teleport" }')
    area = {"shape": "emanation", "radius": 20, "origin": [4, 1]}
    game.do("effect.add", name="Cell", area=area, each_round=[{"do": "barrier", "keeps": "in"}, {"do": "end"}])
    (cell,), squares = game.effects, set()
    for _ in range(30):
        id, column, row = chance.choice(["ana", "orc"]), chance.randint(-2, 10), chance.randint(-5, 7)
        if chance.random() < 0.3:
            game.do("creature.move", creature=id, to=[column, row])
        else:
            jump = [{"do": "teleport", "to": [column, row]}, {"do": "end"}]
            before = game[id].at
            game.do("effect.add", name="Jump", target=id, each_round=jump)
            assert game["ana"].at != game["orc"].at or game[id].at == before
            squares.add(game[id].at)
        assert game.table.state.effects[cell].inside == ("ana", "orc")
    assert len(squares) > 5
    assert game.happened("teleport_barred")


def by_elements_of_magic():
    game = table("eom", TO_THE_FIELD)
    eom.add_mage(game, "porter", at=[1, 2])
    eom.cast(game, eom.design("Move Space", {"teleport": "150_ft"}), "ana", caster="porter")
    (effect,) = game.effects
    return game, lambda: game.do("move.teleport", effect=effect, to=[20, 1])


def by_realms():
    game = realms.table()
    return game, lambda: realms.cast(game, realms.spell("ray", "transport"), "ana", options={"column": 20, "row": 1})


def by_waystone():
    game = waystone.table("Greater Teleport", level=13)
    return game, lambda: waystone.cast(game, "Greater Teleport", options={"column": 20, "row": 1})


def by_a_pack(system):
    game = table(system, TO_THE_FIELD)
    return game, lambda: cast(game, targets=["ana"])


def by_five_elements():
    game = five_elements.Circle()
    game.always_roll(3)
    game.mage("ana", 30, at=[1, 1])
    return game, lambda: game.cast(spell="Far Step", origin=[20, 1])


BESIDE_ELEMENTS_OF_MAGIC = {
    "eom": by_elements_of_magic,
    "realms": by_realms,
    **{f"a pack at {system}": lambda system=system: by_a_pack(system) for system in ("eom", "realms", "sagaborn")},
}
TELEPORTS = BESIDE_ELEMENTS_OF_MAGIC | {
    "waystone": by_waystone,
    "five_elements": by_five_elements,
    "a pack at adnd_mage": lambda: by_a_pack("adnd_mage"),
}


@pytest.mark.parametrize("way", BESIDE_ELEMENTS_OF_MAGIC)
@pytest.mark.parametrize("area", [{}, {"radius": 10}], ids=["alone", "in an area"])
@pytest.mark.parametrize("will", [-30, 30])
def test_only_a_will_save_takes_a_teleport_out_of_an_elements_of_magic_binding(way, area, will):
    game, teleport = BESIDE_ELEMENTS_OF_MAGIC[way]()
    if game.table.state.table.system != "eom":
        game.do("table.update", guests=["eom"])
    game.do("creature.update", creature="ana", set={"saves": {"will": will}})
    start = game["ana"].at
    eom.add_mage(game, "binder", at=[0, 4], side="foes", system="eom")
    binding = eom.design("Hex Nature", {"barrier": True}, range="short", duration="medium", **area)
    eom.cast(game, binding, "ana", caster="binder")
    teleport()
    assert (game["ana"].at, len(game.happened("teleport_barred"))) == ((start, 1) if will < 0 else ((20, 1), 0))


@pytest.mark.parametrize("way", TELEPORTS)
@pytest.mark.parametrize("keeps", ["in", "out", None])
def test_every_teleport_meets_a_packs_barrier(way, keeps):
    game, teleport = TELEPORTS[way]()
    start = game["ana"].at
    area = {"shape": "emanation", "radius": 10, "origin": {"in": start, "out": (20, 1), None: (12, 1)}[keeps]}
    barrier = {"do": "barrier", "keeps": keeps or "out"}
    game.do("effect.add", name="Circle", area=area, each_round=[barrier, {"do": "end"}])
    teleport()
    assert game["ana"].at == (start if keeps else (20, 1))


def test_a_teleport_that_goes_astray_is_still_bound():
    game = table("eom", '{ do = "barrier", keeps = "in" }, { do = "teleport", to = [20, 1], on_target = 0 }')
    cast(game, targets=["orc"])
    assert (game.prompts, len(game.happened("teleport_barred"))) == ([], 1)


def test_two_barriers_stop_one_traveller_and_not_the_next():
    game = table("eom", '{ do = "teleport", to = [20, 1], with_caster = true }')
    for name in ("Inner", "Outer"):
        area = {"shape": "emanation", "radius": 10, "origin": [1, 1]}
        game.do("effect.add", name=name, area=area, reactions=[{"on": "leaving", "then": FOIL}])
    cast(game, targets=["orc"])
    assert (game["ana"].at, game["orc"].at) == ((1, 1), (20, 1))


@pytest.mark.parametrize(
    ("system", "condition", "traveller", "goes"),
    [
        ("sagaborn", "anchored", "orc", False),
        ("eom", "anchored", "orc", False),
        ("eom", "stilled", "orc", True),
        ("eom", "stilled", "ana", False),
    ],
)
def test_a_condition_may_forbid_it(system, condition, traveller, goes):
    game = table(system, TO_THE_FIELD)
    game.do("effect.add", name="Hold", target=traveller, conditions=[condition])
    cast(game, targets=[traveller])
    assert (game[traveller].at == (20, 1)) == goes
