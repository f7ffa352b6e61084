import pytest


def hit(game, amount, **fields):
    game.do("creature.damage", creature="ana", amount=amount, **fields)


@pytest.mark.parametrize(
    ("type", "injury"), [("crushing", 5), ("cutting", 7), ("impaling", 10), ("fire", 3), ("poison", 7), (None, 7)]
)
def test_dr_comes_off_before_the_type_multiplies(game, type, injury):
    game.add("ana", dr=[{"value": 2}], resistances={"fire": 2})
    hit(game, 7, type=type)
    assert game["ana"].hp == 30 - injury


def test_immunity_and_vulnerability(game):
    game.add("ana", immunities=["fire"], vulnerabilities=["cold"])
    hit(game, 5, type="fire")
    hit(game, 5, type="cold")
    assert game["ana"].hp == 20


@pytest.mark.parametrize(("feats", "dx"), [([], 7), (["High Pain Threshold"], 10), (["Low Pain Threshold"], 4)])
def test_shock_lasts_through_the_next_turn(game, feats, dx):
    game.add("ana", feats=feats)
    game.add("orc")
    game.fight(orc=6, ana=5)
    hit(game, 1)
    hit(game, 2)
    game.next()
    assert [game["ana"].stats[stat] for stat in ("dx", "iq", "will", "dodge")] == [dx, dx, 10, 5]
    game.next()
    assert (game["ana"].stats["dx"], game.effects) == (10, {})


def test_shock_ends_with_the_fight(game):
    game.add("ana")
    game.fight(ana=5)
    hit(game, 2)
    game.do("combat.end")
    assert game.effects == {}


def test_more_than_half_in_one_blow_stuns_and_may_knock_down(game):
    game.add("ana", hp=12)
    game.add("orc")
    game.fight(orc=6, ana=5)
    game.throw(11)
    hit(game, 7)
    assert (game["ana"].conditions, game["ana"].stats["dodge"]) == (("prone", "stunned"), 5 - 3 - 4)
    game.throw(11, 10)
    game.next()
    assert "stunned" in game.refused("creature.attack", creature="ana", target="orc").message
    game.next(2)
    assert game["ana"].conditions == ("prone",)


def test_three_hit_points_halve_move_and_dodge(game):
    game.add("ana", hp=3, max_hp=10)
    assert (game["ana"].conditions, game["ana"].stats["speed"], game["ana"].stats["dodge"]) == (("reeling",), 7, 2)


def test_at_zero_a_fighter_rolls_each_turn_and_wakes_in_an_hour_a_point(game):
    game.add("ana", hp=-2, max_hp=10, sheet={"strong_will": 1})
    game.add("orc")
    game.fight(orc=6, ana=5)
    game.throw(11, 12)
    game.next()
    assert "unconscious" not in game["ana"].conditions
    game.next(2)
    assert game["ana"].health == "down"
    game.do("combat.end")
    game.wait(2 * 3600 - 1)
    assert game["ana"].health == "down"
    game.wait(1)
    assert (game["ana"].conditions, game.table.state.effects) == (("reeling",), {})


def test_healing_above_zero_wakes(game):
    game.add("ana", hp=2, max_hp=10)
    game.throw(11)
    hit(game, 2)
    assert game["ana"].health == "down"
    game.do("creature.heal", creature="ana", amount=5)
    assert (game["ana"].conditions, game.effects) == ((), {})


def test_death_checks_come_at_minus_hit_points_and_every_five_more(game):
    game.add("ana", hp=-8, max_hp=10, conditions=["unconscious"])
    hit(game, 1)
    game.throw(10, 10)
    hit(game, 6)
    hit(game, 4)
    assert game["ana"].health == "down"
    game.throw(11)
    hit(game, 1)
    assert (game["ana"].hp, game["ana"].health) == (-20, "dead")


def test_five_times_its_hit_points_below_zero_is_certain_death_until_a_resurrection(game):
    game.add("ana", hp=10)
    hit(game, 60)
    assert game["ana"].health == "dead"
    game.do("effect.add", name="Miracle", target="ana", each_round=[{"do": "revive", "hp": 4}])
    assert (game["ana"].hp, game["ana"].conditions) == (4, ())


def test_a_day_of_rest_heals_a_point_on_a_roll_against_ht(game):
    game.add("ana", hp=5, max_hp=10)
    game.throw(10, 11, 9)
    game.do("rest", duration={"days": 3})
    assert game["ana"].hp == 7
