"""The example in docs/writing-a-system.md, found through the entry point that its pyproject.toml names."""

import re
import tomllib
from importlib import import_module
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path

import pytest

from spellclock_rules import catalog
from spellclock_rules.engine.vocabulary import check_steps
from tests.game import Game

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "examples" / "lanterns"
MAGE = "lamplighter"


@pytest.fixture
def game(monkeypatch):
    groups = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    installed = EntryPoints(EntryPoint(name, value, group) for group in groups for name, value in groups[group].items())
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setattr(catalog, "entry_points", installed.select)
    game = Game("lanterns")
    game.always_roll(2)
    for command in catalog.system("lanterns").demo():
        game.do(**command)
    return game


def cast(game, spell, target="wolf", **options):
    game.do("spell.cast", caster=MAGE, spell=spell, targets=[target], options=options)


def oil(game):
    return game[MAGE].pools["oil"].value


def test_its_spells_are_listed_and_well_formed(game):
    system = catalog.system("lanterns")
    costs = {spell["name"]: spell["cost"] for spell in system.library()}
    assert costs == {"Spark": 1, "Clinging Ember": 2, "Lamp Glass": 1, "Fireflies": 2}
    for spell in system.spells.shipped.values():
        for steps in (spell.written.steps, *spell.written.variants.values()):
            check_steps(game.table.rules, steps, spell.name)


def test_a_flare_doubles_the_oil_and_adds_two_levels_and_a_night_refills_it(game):
    game.do("spell.cast", game.player(MAGE), caster=MAGE, spell={"name": "spark", "flare": True}, targets=["wolf"])
    assert (oil(game), game["wolf"].hp) == (9 - 2, 30 - 5 * 2)
    game.do("combat.end")
    game.do("rest", duration={"hours": 1})
    game.wait(3600)
    assert oil(game) == 7
    game.do("rest")
    game.wait(8 * 3600)
    assert oil(game) == 9


def test_its_own_step_keeps_its_state_over_a_restart(game):
    cast(game, "Clinging Ember")
    game.reload()
    game.next(2)
    assert game["wolf"].hp == 30 - 1 - 2
    game.do("creature.move", creature="wolf", to=[7, 2])
    game.next(2)
    assert game["wolf"].hp == 30 - 1 - 2 - 1


def test_it_has_the_shared_mechanics(game):
    cast(game, "Lamp Glass", MAGE, variant="Fire")
    game.do("creature.damage", creature=MAGE, amount=20, type="fire")
    cast(game, "Fireflies", MAGE)
    game.do("effect.use", effect=next(iter(game.effects)), target=MAGE)
    assert game[MAGE].hp == 16 - 5 + 2


def test_a_design_gives_every_problem(game):
    game.do("creature.update", creature=MAGE, set={"spells": [], "pools": {"oil": 1}, "sheet": {"doused": True}})
    design = game.do("spell.design", caster=MAGE, spell="Fireflies")
    assert (design["cost"], design["dc"], len(design["problems"])) == (2, 14, 3)
    assert game.refused("spell.cast", caster=MAGE, spell="Fireflies").message == design["problems"][0]
    assert "'Spark'" in game.refused("creature.update", creature=MAGE, set={"spells": ["Sprak"]}).message


def test_a_packs_spell_joins_the_list_and_the_forms(game):
    game.do(
        "pack.add", file="own.toml", text='[[spells]]\nname = "Glow"\nlevel = 3\nsteps = [{ do = "heal", amount = 1 }]'
    )
    (sheet,) = game.do("creature.choices", creature=MAGE)["sections"]
    assert {"value": "Glow", "label": "Glow", "cost": 3} in sheet["fields"][1]["choices"]
    (builder,) = game.do("spell.choices", caster=MAGE, spell={"name": "Lamp Glass"})["sections"]
    assert [field["label"] for field in builder["fields"]] == ["Spell", "Variant", "Flare"]
    game.do("creature.update", creature=MAGE, set={"spells": ["Glow"]})
    cast(game, "Glow", MAGE)
    assert oil(game) == 9 - 3


def test_the_page_quotes_the_example():
    source = (EXAMPLE / "lantern_magic" / "__init__.py").read_text()
    quoted = re.findall(r"```python\n(.*?)```", (DOCS / "writing-a-system.md").read_text(), re.DOTALL)
    assert quoted and all(code in source for code in quoted)


@pytest.mark.parametrize(
    ("module", "names"),
    {
        "engine.system": "System",
        "engine.game": "Game",
        "games.d20": "GAME",
        "engine.spellbook": "Written compile_spell",
        "engine.casting": "read_trigger",
        "engine.pack_spells": "homebrew pack_spell",
        "engine.vocabulary": "read_sent",
        "engine.chapter": "Chapter Upkeep",
        "engine.step": "Routine Scope Step",
        "engine.effects": "end_effect start_effect",
        "engine.steps.bodily": "Damage",
        "engine.steps.lasting": "Fizzle GiveModifier",
    }.items(),
)
def test_the_names_that_the_first_release_documented_have_not_moved(module, names):
    assert set(names.split()) <= set(dir(import_module(f"spellclock_rules.{module}")))
