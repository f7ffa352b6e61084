"""What the first release stored as tags, or kept of a hasted turn, goes on working."""

import pytest
from msgspec.structs import replace

from spellclock_protocol.refusal import Refusal
from tests.game import Game, as_stored

BITE = {"name": "Bite", "bonus": 20, "damage": 8}


def released(system="sagaborn", **stored):
    """A fight in which Ana bears an effect with these fields, as the first release stored them."""
    game = Game(system)
    game.always_roll(10)
    game.add("ana", attacks=[BITE])
    game.add("orc", dr=[{"value": 5, "bypass": ["silver"]}])
    game.ana = game.player("ana")
    game.fight(ana=20, orc=10)
    game.do("effect.add", id="old", name="Old", target="ana")
    if stored.get("memory"):
        stored["memory"]["turn"] = game.table.state.combat.turn_id
    store(game, "effects", "old", **stored)
    return game


def store(game, kind, id, **fields):
    state = game.table.state
    state.put(kind, id, replace(state.kinds[kind][id], **fields))
    for only in state.kinds["table"]:
        state.put("table", only, replace(state.table, rules_version=0))
    game._stored = as_stored(state.plain())
    game.reload()
    game._views = {viewer: game.view(viewer) for viewer in game._views}


def attack(game):
    game.do("creature.attack", game.ana, creature="ana", target="orc")


def actions_left(game):
    for left in range(9):
        game.do("effect.add", id=f"glow{left}", name="Glow", target="ana", caster="ana", dismissible=True)
        try:
            game.do("effect.dismiss", game.ana, effect=f"glow{left}")
        except Refusal as refusal:
            assert "used its action" in str(refusal)
            return left
    raise AssertionError("its actions never ran out")


@pytest.mark.parametrize("tag", ["ends_on_attack", "until_attack", "peaceful", "realms:fragile"])
def test_each_tag_for_ending_on_an_attack_works_also_after_an_undo(tag):
    game = released(tags=(tag,))
    attack(game)
    game.undo()
    assert game.effects["old"]["tags"] == [tag]
    attack(game)
    assert game.effect_names == []


def test_tags_become_fields_and_others_stay():
    game = released(tags=("weapon:silver", "instantaneous", "summoned", "downtime", "fleeting", "poison"))
    attack(game)
    old = game.table.state.effects["old"]
    assert (game["orc"].hp, old.tags) == (22, ("poison",))
    assert old.undispellable and old.summoned and old.downtime and old.ends_with_fight


def test_stored_steps_start_and_find_effects_by_the_new_fields():
    steps = ({"do": "effect", "name": "Veil", "tags": ["peaceful"]}, {"do": "end", "tags": ["until_attack"]})
    game = released(on_end=steps)
    game.do("effect.remove", effect="old")
    assert game.told(last=True)[-2:] == ["Veil takes hold of Ana.", "Veil ends on Ana."]


def test_sagaborns_haste_remembers_the_action_that_it_paid_for():
    game = released(tags=("extra_action",))
    store(game, "creatures", "ana", turn=replace(game["ana"].turn, spent=("hasted standard",)))
    assert actions_left(game) == 1


@pytest.mark.parametrize(("used", "left"), [([], 3), (["standard"], 2)])
def test_realms_haste_remembers_the_actions_that_it_handed_back(used, left):
    game = released("realms", tags=("realms:haste", "standard", "standard"), memory={"used": used})
    assert actions_left(game) == left
