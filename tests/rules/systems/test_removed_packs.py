"""What a removed pack leaves behind, in every system."""

import pytest

from spellclock_rules import catalog
from tests.game import Game
from tests.simulation.author import Author, demo
from tests.simulation.stages import PACK, PACK_SPELL

STICKY = PACK.replace("[conditions.tarred]", '[conditions.sticky]\n[conditions.tarred]\nimplies = ["sticky"]')


def with_pack(system, text=PACK, **fields):
    game = Game(system)
    game.always_roll(3)
    game.do("pack.add", file="tar.toml", text=text)
    mage = next(one for one in demo(system) if one.get("id") in Author(0, system).known)
    game.do(**mage | {"id": "mage", "spells": [PACK_SPELL], "force": True} | fields)
    game.add("orc", speed=30)
    return game


@pytest.mark.parametrize("system", catalog.system_names())
def test_a_caster_who_knows_its_spell_can_still_be_changed(system):
    game = with_pack(system)
    game.do("pack.remove", file="tar.toml")
    classes = {name: level + 1 for name, level in game["mage"].classes.items()}
    game.do("creature.update", creature="mage", set={"classes": classes, "feats": ["Luck"]})
    assert (game["mage"].classes, game["mage"].spells) == (classes, (PACK_SPELL,))
    game.refused("creature.update", creature="mage", set={"spells": [PACK_SPELL, "Clinging Tor"]})


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("eom", {"signature": [PACK_SPELL]}),
        ("adnd_mage", {"items": {"a": {"name": "Scroll", "kind": "scroll", "spell": PACK_SPELL, "level": 3}}}),
    ],
)
def test_so_can_one_whose_sheet_alone_names_it(system, sheet):
    game = with_pack(system, spells=[], sheet=sheet)
    game.do("pack.remove", file="tar.toml")
    game.do("creature.update", creature="mage", set={"classes": {"mage": 14}})
    assert game["mage"].classes == {"mage": 14}


@pytest.mark.parametrize("change", [{"op": "pack.remove"}, {"op": "pack.add", "text": ""}])
def test_a_pending_cast_still_gives_its_condition(change):
    game = with_pack("eom", STICKY)
    game.do("spell.cast", caster="mage", spell=PACK_SPELL, targets=["orc"])
    game.do(**change, file="tar.toml")
    game.reload()
    game.wait(12)
    assert (game["orc"].conditions, game["orc"].stats["speed"]) == (("sticky", "tarred"), 29)
    game.do("pack.add", file="tar.toml", text=STICKY.replace("-1", "-5"))
    assert (game["orc"].stats["speed"], game.table.state.table.kept_conditions) == (25, {})


def test_a_condition_that_nothing_needs_goes_with_its_pack():
    game = with_pack("eom")
    game.do("pack.remove", file="tar.toml")
    assert game.refused("condition.add", creature="orc", condition="tarred").code == "invalid"


def test_the_gm_is_told_of_a_condition_that_was_not_kept():
    game = with_pack("eom")
    game.do("spell.cast", caster="mage", spell=PACK_SPELL, targets=["orc"])
    del game._stored["packs"]["tar.toml"]  # As a table was stored before conditions were kept.
    game.reload()
    game._views.clear()
    game.wait(12)
    assert "no pack has the condition tarred" in game.happened("step_lost")[0]["text"]
