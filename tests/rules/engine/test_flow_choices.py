"""Steps that choose whom the steps inside them act on, and when."""

from tests.rules.mechanics.steps_on import HURT, cast, lost, row

CLUB = {"name": "club", "bonus": 30, "damage": 5}


def test_bystanders_are_all_but_the_one_who_set_it_off():
    trigger = f'{{ on = "enters", then = [{{ do = "each", who = "bystanders", then = [{HURT}] }}] }}'
    trap = f'{{ do = "effect", on = "area", trigger = {trigger} }}'
    game = row("eom", trap, 'area = { shape = "burst", radius = 5 }', orc={}, elf={"at": [12, 1]})
    cast(game, origin=[8, 1])
    game.do("creature.move", creature="elf", to=[8, 0])
    assert lost(game, "orc", "elf") == [1, 0]


def test_the_bearer_is_the_one_that_the_area_moves_with():
    own = f'{{ do = "each", who = "bearer", then = [{HURT}] }}'
    game = row(
        "eom", f'{{ do = "effect", around = {{ shape = "emanation", radius = 10 }}, then = [{own}] }}', orc={}, elf={}
    )
    cast(game, "orc")
    assert lost(game, "orc", "elf") == [1, 0]


def test_steps_for_a_fight_sleep_outside_one():
    game = row("eom", f'{{ do = "effect", each_round = [{{ do = "if", in_fight = true, then = [{HURT}] }}] }}', orc={})
    cast(game, "orc")
    game.wait(600)
    assert (lost(game, "orc"), [effect.tick for effect in game.table.state.effects.values()]) == ([0], [None])
    game.fight(ana=20, orc=10)
    game.next(2)
    assert lost(game, "orc") == [1]


def test_afterwards_waits_for_the_attack_to_land():
    revenge = f'{{ do = "each", who = "other", then = [{{ do = "afterwards", then = [{HURT}] }}] }}'
    game = row("eom", f'{{ do = "effect", reactions = [{{ on = "attacked", then = [{revenge}] }}] }}', orc={})
    game.add("elf", at=[9, 1], attacks=[CLUB])
    cast(game, "orc")
    game.do("creature.attack", creature="elf", target="orc")
    assert [event["amount"] for event in game.happened("damaged")] == [5, 1]


def test_what_is_mundane_outlasts_a_dispel_and_knows_the_casters_level():
    lasting = '{ do = "mundane", then = [{ do = "effect", name = "Ache", duration.rounds = "level" }] }'
    game = row("eom", f'{{ do = "effect" }}, {lasting}, {{ do = "dispel" }}', orc={})
    cast(game, "orc")
    assert [(effect["name"], effect["ends"] - game.seconds) for effect in game.effects.values()] == [("Ache", 54)]


def test_once_per_round_counts_entering_and_staying_as_one():
    once = f'{{ do = "once", per_round = true, then = [{HURT}] }}'
    cloud = f'{{ do = "effect", on = "area", each_round = [{once}], on_enter = [{once}] }}'
    game = row("eom", cloud, 'area = { shape = "burst", radius = 5 }', orc={})
    cast(game, origin=[8, 1])
    for square in ([12, 1], [8, 1]):
        game.do("creature.move", creature="orc", to=square)
    assert lost(game, "orc") == [1]
    game.wait(6)
    assert lost(game, "orc") == [2]
