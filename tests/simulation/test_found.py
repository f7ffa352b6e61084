"""What the long games have found, each cut down to the few commands that show it."""

import pytest

from spellclock_protocol.events import GM, SPECTATOR
from spellclock_rules.engine.creatures.settle import settle
from spellclock_rules.engine.play import Play
from tests.game import Game
from tests.simulation.checks import check_derived_numbers, stored


def test_a_creatures_effects_are_shown_to_whoever_commands_it_now():
    game = Game()
    for id in ("ana", "bo"):
        game.add(id)
    ana, bo = game.player("ana"), game.player("bo")
    game.do("effect.add", id="ward", name="Ward", target="ana", text="The password is thistle.")
    play = Play(game.table.state, game.table.rules, GM, game.dice, game.seating)
    play.change("ana", master=game["bo"].key)
    settle(play)
    assert ["text" in game.view(viewer)["effects"]["ward"] for viewer in (ana, bo)] == [False, True]


@pytest.mark.parametrize("caught", [True, False])
def test_a_burst_from_a_hidden_creature_outlasts_it_only_on_its_victims(caught):
    game = Game()
    game.add("lurker", at=[0, 0], hidden=True)
    game.add("ana", at=[1, 1])
    if caught:
        game.fight(lurker=20, ana=10)  # Until it fights, a hidden creature radiates nothing.
    burst = {"shape": "burst", "radius": 10, "anchor": "lurker"}
    game.do("effect.add", id="spores", name="Spores", area=burst, each_round=[{"do": "heal", "amount": 1}])
    game.do("creature.remove", creature="lurker")
    assert ("spores" in game.effects, "spores" in game.view(SPECTATOR)["effects"]) == (caught, caught)
    check_derived_numbers(stored(game.table))


@pytest.mark.parametrize("on", ["area", "all", "each", "caster"])
@pytest.mark.parametrize("lies", [{"target": "pell"}, {"area": {"shape": "emanation", "radius": 5, "anchor": "pell"}}])
def test_what_an_effect_leaves_behind_does_not_fall_on_a_creature_that_is_gone(on, lies):
    game = Game()
    game.add("pell", at=[0, 0])
    aftermath = {"do": "effect", "name": "Echo", "duration": {"rounds": 2}, "on": on}
    game.do("effect.add", name="Curse", caster="pell", on_end=[aftermath], **lies)
    game.do("creature.remove", creature="pell")
    assert not game.effects
