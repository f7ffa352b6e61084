"""Realms of Beyond's running effects, as the first release stored them."""

import pytest

from spellclock_rules.table import Table
from tests.game import as_stored
from tests.rules.systems.realms.support import lost, table

FIFTH_LEVEL = {"system": "realms", "level": 5, "caster_level": 10}
"""Which is of grade 3."""


def released(game, **effects):
    """Go on from the table as it is, with these effects, stored by the release."""
    stored = as_stored(game.table.state.plain())
    del stored["table"]["rules_version"]
    usual = {"kind": "effect", "order": 1, "began": 0, "target": "orc"}
    stored["effects"] = {id: usual | {"name": id} | effect for id, effect in effects.items()}
    game._stored, game.table = stored, Table(as_stored(stored))
    game._views.clear()
    return game


@pytest.mark.parametrize(
    ("tags", "lethal"),
    [
        (["realms:mitigate", "fire"], 28),
        (["realms:mitigate", "cold"], 40),
        (["realms:resilience", "fire"], 20),
        (["realms:regeneration", "acid", "silver", "law"], 0),
        (["realms:regeneration", "fire", "silver", "law"], 40),
    ],
)
def test_a_defence_still_holds(tags, lethal):
    game = released(table(), Ward={"tags": tags, "magic": FIFTH_LEVEL})
    game.do("creature.damage", creature="orc", amount=40, type="fire")
    assert lost(game) == lethal


def test_healing_still_stops_a_bleedout():
    game = released(table(foe={"hp": 9, "max_hp": 20}), Bleedout={"tags": ["realms:bleedout"], "values": {"bleeds": 2}})
    game.do("creature.heal", creature="orc", amount=1)
    assert game.effect_names == []


def test_a_slain_projection_still_kills_its_body():
    game = table()
    projection = {
        "tags": ["realms:projection"],
        "caster": "orc",
        "on_end": [{"do": "realms_return", "body": game["ana"].key}],
    }
    released(game, Projection=projection).do("creature.damage", creature="orc", amount=500)
    assert (game["ana"].health, list(game.table.state.creatures)) == ("dead", ["ana"])
