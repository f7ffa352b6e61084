import pytest

from tests.rules.mechanics.steps_on import HURT, SYSTEMS, cast, lost, row


def budget(fields):
    return f'{{ do = "budget", {fields}, then = [{HURT}] }}'


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_weakest_come_first_and_what_is_over_is_lost(system):
    game = row(system, budget("total = 5"), ogre={"hit_dice": 3}, orc={"hit_dice": 2}, rat={"hit_dice": 1})
    cast(game, "ogre", "orc", "rat")
    assert lost(game, "ogre", "orc", "rat") == [0, 1, 1]


@pytest.mark.parametrize(
    ("fields", "struck"),
    [
        ("total = 1", [0, 0, 1, 0]),
        ("total = 1, nearest = true", [0, 1, 0, 0]),
        ('total = 4, of = "creatures"', [1, 1, 1, 1]),
        ("total = 20, most_hit_dice = 2", [0, 1, 1, 1]),
        ('total = 1, tags = ["undead"]', [0, 1, 0, 0]),
        ('total = 2, passes_over = ["unliving"]', [0, 0, 1, 0]),
        ('total = 2, passes_over = ["allies", "unliving"]', [0, 0, 0, 1]),
        ('total = 35, of = "hit_points", nearest = true', [1, 0, 0, 1]),
    ],
)
def test_whom_it_takes(fields, struck):
    creatures = {
        "ogre": {"hit_dice": 3},
        "ghoul": {"type": "undead"},
        "elf": {"side": "party"},
        "orc": {"hit_dice": 2, "hp": 5},
    }
    game = row("eom", budget(fields), **creatures)
    cast(game, "orc", "elf", "ghoul", "ogre")
    assert lost(game, *creatures) == struck


def test_a_lasting_budget_ends_its_effect_when_it_is_spent():
    strike = budget("total = 3, lasting = true")
    field = f'{{ do = "effect", on = "area", then = [{strike}], on_enter = [{strike}] }}'
    game = row("eom", field, 'area = { shape = "burst", radius = 5 }', orc={"hit_dice": 2}, elf={"at": [12, 1]})
    cast(game, origin=[8, 1])
    game.reload()
    assert (lost(game, "orc", "elf"), game.effect_names) == ([1, 0], ["Trial"])
    game.do("creature.move", creature="elf", to=[8, 0])
    assert (lost(game, "orc", "elf"), game.effect_names) == ([1, 1], [])
