"""What Create leaves in an area is data, so no import fails when one of its steps is wrong."""

from spellclock_rules import catalog
from spellclock_rules.engine.data import load
from spellclock_rules.engine.step import Lost
from spellclock_rules.systems.eom.lists.create.purchases import TABLES
from tests.rules.migration.test_steps import steps_in

FILLINGS = load("spellclock_rules.systems.eom.lists.create", "surroundings.toml", dict)


def test_each_purchase_that_fills_an_area_has_its_effect():
    levels = [level for purchase in ("light", "darkness", "sound") for level in TABLES.level_mp[purchase]]
    switches = ["fog", "semi_solid", "fresh_air", "weather", "enduring"]
    assert FILLINGS.keys() == {*levels, *switches, *TABLES.sold_by["hazard"]}


def test_all_their_steps_load():
    loaded = [catalog.ruleset("eom").load_step(step) for step in steps_in(FILLINGS)]
    assert loaded
    assert [step.why for step in loaded if isinstance(step, Lost)] == []
