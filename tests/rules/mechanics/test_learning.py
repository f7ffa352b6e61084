from msgspec.structs import replace

from spellclock_rules.mechanics.learning import Learn
from tests.game import Game


def student(**sheet):
    game = Game()
    game.add("ana")
    return replace(game["ana"], sheet=sheet)


def test_a_design_replaces_one_whose_name_is_spelled_alike():
    ana = student(designs={"ice dart": {"level": 1}, "Spark": {"level": 0}}, gold=5)
    learned = Learn(spell="Ice Dart", design={"level": 2}).sheet_of(ana)
    assert learned == {"designs": {"Spark": {"level": 0}, "Ice Dart": {"level": 2}}, "gold": 5}


def test_a_name_joins_a_list_once_and_in_the_place_of_the_one_forgotten():
    ana = student(signature=["Spark", "ice dart", "Glow"])
    assert Learn(spell="Ice Dart", into="signature", forget="spark").sheet_of(ana) == {
        "signature": ["Glow", "Ice Dart"]
    }
