"""Every step of the release is still a step, or is translated to one.

`steps-f92e289.json.gz` lists each system's steps at that commit, with some as they stood on its agenda.
"""

import gzip
import json
from pathlib import Path

import pytest

from spellclock_rules import catalog
from spellclock_rules.engine.step import Lost
from spellclock_rules.migration import translated, translations_for
from tests.game import Game

RELEASED = json.loads(gzip.decompress(Path(__file__).with_name("steps-f92e289.json.gz").read_bytes()))
CHANGELOG = (Path(__file__).parents[3] / "CHANGELOG.md").read_text("utf-8")


def steps_in(value):
    if isinstance(value, dict) and "do" in value:
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from steps_in(inner)


@pytest.mark.parametrize("system", RELEASED)
def test_no_step_is_forgotten(system):
    known = catalog.ruleset(system).steps.keys() | {name for one in translations_for(system) for name in one.steps}
    assert RELEASED[system].keys() - known == set()


@pytest.mark.parametrize("system", RELEASED)
def test_a_stored_step_loads_once_translated(system):
    rules, examples = catalog.ruleset(system), [one for step in RELEASED[system].values() for one in step["examples"]]
    loaded = [rules.load_step(step) for step in steps_in(translated(examples, translations_for(system)))]
    assert len(loaded) >= 30
    assert {step.why for step in loaded if isinstance(step, Lost)} == set()


@pytest.mark.parametrize("system", RELEASED)
def test_a_pack_with_a_replaced_step_is_told_the_new_one(system):
    game, steps = Game(system), catalog.ruleset(system).steps
    for name, old in RELEASED[system].items():
        if old["public"] and (name not in steps or steps[name].internal):
            text = f'[[spells]]\nname = "Old"\nsteps = [{{ do = "{name}" }}]'
            assert "has been replaced. Write" in game.refused("pack.add", file="old.toml", text=text).message, name
            assert f"| `{name}` |" in CHANGELOG
