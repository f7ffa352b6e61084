import pytest

from tests.rules.mechanics.steps_on import SYSTEMS, cast, lost, row


def measured(amount, fields="stats = {}"):
    return f'{{ do = "measure", {fields}, then = [{{ do = "damage", amount = "{amount}" }}] }}'


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_stat_as_it_is_and_as_it_normally_is(system):
    quicken = '{ do = "modifier", stat = "speed", value = 3 }'
    for normal, speed in (("false", 9), ("true", 6)):
        step = measured("pace", f'stats = {{ pace = "speed" }}, normal = {normal}')
        game = row(system, f"{quicken}, {step}", orc={"speed": 6})
        cast(game, "orc")
        assert lost(game, "orc") == [speed]


@pytest.mark.parametrize(("name", "value"), [("gap", 30), ("targets", 2), ("base_attack", 4)])
def test_what_it_always_knows(name, value):
    game = row("eom", measured(name), orc={"base_attack": 4, "hp": 99}, elf={})
    cast(game, "orc", "elf")
    assert lost(game, "orc") == [value]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_stat_of_the_game_can_be_measured(system):
    stats = sorted(row(system, '{ do = "foil" }').table.rules.words["stat"])
    steps = (measured("1 + 0 * it", f'stats = {{ it = "{stat}" }}') for stat in stats)
    game = row(system, ", ".join(f'{{ do = "each", then = [{step}] }}' for step in list(steps)[:100]), orc={"hp": 900})
    cast(game, "orc")
    assert lost(game, "orc") == [min(100, len(stats))]
