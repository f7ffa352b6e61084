"""Elements of Magic's core, items, Infuse, Drain and Transform, stored as the first release stored them."""

import pytest

from spellclock_rules.systems.eom.lists.infuse.auras import Infused
from tests.rules.migration.test_eom_mind import effect, stored

BLESSED = {"tags": ["aura:good:3", "permanent"]}


def waiting(step, **scope):
    """A table with this step behind a prompt, and a spell on Ana."""
    task = {"step": step, "scope": {"caster": "ana", "effect": "spell", "subject": "ana"} | scope}
    asker = {"step": {"do": "prompt", "text": "Go on?"}, "scope": {}}
    prompt = {"kind": "ruling", "text": "Go on?", "blocking": True, "asker": asker, "agenda": [task]}
    return stored(effects=lambda _: {"spell": effect("Spell", target="ana")}, prompts=lambda _: {"ask": prompt})


def test_the_tags_of_a_permanent_infusion_become_its_state():
    game = stored(effects=lambda _: {"aura": effect("Blessing", target="ana", **BLESSED)})
    game.wait(1)
    assert set(game.table.state.effects["aura"].memory) == {"infused", "permanent"}
    assert Infused.of(game.table.state.effects["aura"]) == Infused(auras=(("good", 3),))


@pytest.mark.parametrize(
    ("change", "side", "face", "merges"),
    [
        ({"buys": {}}, "party", 20, True),
        ({"buys": {}}, "foes", 1, False),
        ({"buys": {}, "unwilling": ["orc"]}, "party", 1, False),
        ({"buys": {"force_change": True}}, "party", 20, True),
        ({"buys": {"force_change": True}}, "foes", 20, False),
        ({"buys": {"force_change": True}}, "foes", 1, True),
    ],
)
def test_a_guest_that_was_yet_to_merge_does_so_if_willing_or_forced(change, side, face, merges):
    game = waiting({"do": "transform_absorb", "guest": "orc", "change": change | {"subjects": ["humanoid"]}})
    game.do("creature.update", creature="orc", set={"side": side})
    game.always_roll(face)
    game.answer()
    assert ("merged" in game["orc"].conditions) == merges


def test_infused_hit_points_that_were_yet_to_come_go_with_their_spell():
    game = waiting({"do": "infuse_toughen", "points": 7})
    game.answer()
    assert game["ana"].temp_hp == 7
    game.do("effect.remove", effect="spell")
    assert game["ana"].temp_hp == 0
