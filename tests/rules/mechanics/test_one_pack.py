"""One pack's spells work alike at every table of the d20 family."""

import pytest

from spellclock_rules import catalog
from spellclock_rules.games.d20.game import D20
from tests.rules.mechanics.pack_mage import SYSTEMS, cast, table

SPELLS = {
    "Hop": '{ do = "teleport", to = [9, 9] }',
    "Hurry": '{ do = "modifier", stat = "standard_actions", value = 1, duration.minutes = 1 }',
    "Unmake": '{ do = "dispel" }',
    "Fade": '{ do = "effect", duration.minutes = 1, conditions = ["invisible"], ends_on_attack = true }',
}


@pytest.fixture(params=[name for name in SYSTEMS if isinstance(catalog.system(name).game, D20)])
def game(request):
    return table(request.param, **SPELLS)


def test_a_teleport_moves_its_target(game):
    cast(game, "Hop")
    assert game["orc"].at == (9, 9)


def test_a_teleport_does_not_leave_a_binding(game):
    area = {"shape": "emanation", "radius": 10, "origin": [6, 1]}
    game.do("effect.add", name="Binding", area=area, reactions=[{"on": "leaving", "then": [{"do": "foil"}]}])
    cast(game, "Hop")
    assert game["orc"].at == (6, 1)


def test_a_haste_gives_one_more_action_each_turn(game):
    cast(game, "Hurry", "ana")
    player = game.player("ana")
    game.do("creature.move", creature="orc", to=[2, 1])
    game.fight(ana=20, orc=10)
    for _ in range(2):
        game.do("effect.add", id="glow", name="Glow", target="ana", caster="ana", dismissible=True)
        game.do("creature.attack", player, creature="ana", target="orc")
        game.do("effect.dismiss", player, effect="glow")
        assert "used its action" in game.refused("creature.attack", player, creature="ana", target="orc").message
        game.next(2)


@pytest.mark.parametrize(("face", "left"), [(11, False), (10, True)])
def test_a_dispel_needs_11_and_the_caster_level(game, face, left):
    game.do("effect.add", name="Glow", target="orc", caster_level=9)
    game.always_roll(face)
    cast(game, "Unmake")
    assert ("Glow" in game.effect_names) == left


def test_a_dispel_passes_over_what_cannot_be_dispelled(game):
    game.do("effect.add", name="Curse", target="orc", caster_level=1, undispellable=True)
    game.always_roll(20)
    cast(game, "Unmake")
    assert "Curse" in game.effect_names


def test_invisibility_ends_with_an_attack(game):
    cast(game, "Fade")
    game.do("creature.move", creature="orc", to=[2, 1])
    assert game["orc"].conditions == ("invisible",)
    game.do("creature.attack", creature="orc", target="ana")
    assert game["orc"].conditions == ()
