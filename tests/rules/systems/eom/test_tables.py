"""The steps that Evoke and Heal keep as data all load, since no type checker reads them."""

import pytest

from spellclock_rules.engine.data import filled
from spellclock_rules.engine.step import Lost
from spellclock_rules.systems.eom.lists.evoke.tables import TABLES
from spellclock_rules.systems.eom.lists.heal.cures import REMEDIES
from tests.game import Game

BLANKS = {"mp": 2, "dice": 3, "times": 2, "pounds": 8, "years": 5}
BLANKS |= {"spell": "Bolt", "victim": "orc", "direction": "away", "ability": "str", "disease": "a fever"}


def steps_in(written):
    if isinstance(written, dict):
        if "label" in written:
            yield {"do": "effect"} | {name: written[name] for name in written.keys() - {"label", "rounds"}}
        elif "do" in written:
            yield written
        written = list(written.values())
    for inner in written if isinstance(written, list) else ():
        yield from steps_in(inner)


def check(written, blanks=BLANKS):
    rules, steps = Game("eom").table.rules, list(steps_in(filled(written, blanks)))
    assert steps
    assert [step for step in map(rules.load_step, steps) if isinstance(step, Lost)] == []


@pytest.mark.parametrize("element", [name for name, rule in TABLES.side_effects.items() if rule.cases])
def test_a_side_effect_is_made_of_steps(element):
    rule = TABLES.side_effects[element]
    check([case.steps for case in rule.cases], BLANKS | filled(rule.at("extreme"), BLANKS))


def test_afflictions_and_ways_out_are_made_of_steps():
    check([[harm.fail, harm.success] for harm in TABLES.afflictions.values()])
    check(TABLES.ways_out)


def test_cures_are_made_of_steps():
    check([[remedy.steps, remedy.against_poison] for remedy in REMEDIES.values()])
