"""The forms from which a client draws the spell designer and the caster's sheet."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain

from ...engine.form_templates import load_form
from ...engine.forms import Choice, Field, Form
from ...engine.play import Play
from ...games.d20.terms import ABILITIES
from .appraisal import effect_problem, level_problem, shape_problem
from .parts import Part, effect_rules, usual_rule
from .recipe import MOST_REPEATS, modifier_cost, read_recipe
from .sheet import Caster, caster_of, example_names
from .tables import HIGHEST_LEVEL, TERRAINS, Casting, Kind, duration_names, modifier_rules, tables, title


def _choices(values: Iterable[str], cost: int | None = None) -> tuple[Choice, ...]:
    return tuple(Choice(value=value, label=title(value), cost=cost) for value in values)


def _as_written(values: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(value=value, label=value) for value in values)


def design_form(play: Play, caster: Creature | None, spell: Plain) -> Form:
    recipe, mage = read_recipe(play, spell), caster_of(play, caster)
    weapons = [weapon.name for weapon in (mage.creature.attacks if mage else ()) if weapon.range is None]
    choices: dict[str, Iterable[Choice]] = {
        "shapes": [
            Choice(value=name, label=title(name), cost=rule.cost, problem=shape_problem(mage, name))
            for name, rule in tables().shapes.items()
        ],
        "effects": [_effect(name, mage) for name in effect_rules()],
        "components": [Choice(value=letter, label=one.name, cost=-1) for letter, one in tables().components.items()],
        "level": [
            Choice(value=level, label=str(level), problem=level_problem(mage, level))
            for level in range(HIGHEST_LEVEL + 1)
        ],
        "duration": _as_written(duration_names()[:-1]),
        "options.weapon": _as_written(["unarmed", *weapons]),
    }
    shown = {
        "material": "M" in recipe.components,
        "xp": "XP" in recipe.components,
        "options.focus_mind": "T" in recipe.components,
        "options.overload": mage is None or mage.prepared,
        "options.weapon": "hand" in recipe.shapes and "infusion" not in recipe.shapes,
        "options.column": "transport" in recipe.effects,
        "options.row": "transport" in recipe.effects,
    }
    added: dict[str, Iterable[Field]] = {
        "Shapes": [field for name in recipe.shapes for field in _shape_fields(name)],
        "Effects": [field for part in recipe.parts for field in _part_fields(part, mage)],
        "Modifiers": _modifier_fields(play),
    }
    return load_form(__package__, "data/designer.toml", choices, shown, added)


def _effect(name: str, caster: Caster | None) -> Choice:
    rule = usual_rule(name)
    return Choice(value=name, label=title(name), cost=rule.cost + rule.each, problem=effect_problem(caster, name))


def _shape_fields(name: str) -> list[Field]:
    rule, label = tables().shapes[name], f"{title(name)}: how many"
    count = Field(path=("count",), label=label, kind="number", least=1, most=MOST_REPEATS)
    fields = (replace(count, cost=rule.cost, help=rule.text), *tables().shape_fields.get(name, ()))
    return [replace(field, path=("shapes", name, *field.path)) for field in fields]


def _part_fields(part: Part, caster: Caster | None) -> Iterator[Field]:
    path, name, modes = ("effects", part.name), title(part.name), effect_rules()[part.name]
    if len(modes) > 1:
        choices = tuple(Choice(value=mode, label=title(mode), cost=rule.cost) for mode, rule in modes.items())
        yield Field(path=(*path, "mode"), label=name, kind="one", choices=choices, help=part.rule.text)
    for pick, values in part.rule.picks.items():
        yield Field(path=(*path, pick), label=f"{name}: {pick}", kind="one", choices=_choices(values))
    if part.rule.senses:
        senses = _choices(part.rule.senses, part.rule.each)
        yield Field(path=(*path, "senses"), label=f"{name}: senses", kind="many", choices=senses)
    if part.name == "summon":
        listed = ", ".join(caster.sheet.summons if caster else ()) or "none"
        help = f"On the sheet: {listed}. For any other, the GM gives the numbers."
        yield Field(path=(*path, "creature"), label="Creature", kind="text", help=help)


def _modifier_fields(play: Play) -> Iterator[Field]:
    for name, rule in modifier_rules().items():
        cost = modifier_cost(name, play.option("moon"))
        switch = Field(path=("modifiers", name), label=title(name), kind="switch", cost=cost, help=rule.text)
        yield switch if rule.once else replace(switch, kind="number", least=0, most=MOST_REPEATS)
    terrains = _choices(TERRAINS, tables().terrain["cost"])
    yield Field(path=("terrain",), label="Terrain", kind="one", choices=terrains, help="Only in that terrain.")


def sheet_form(play: Play, creature: Creature | None) -> Form:
    choices = {
        "sheet.casting": _choices(get_args(Casting)),
        "sheet.magic": _choices(get_args(Kind)),
        "sheet.ability": _choices(ABILITIES),
        "spells": _as_written(example_names()),
        "sheet.shapes": _choices(tables().shapes),
        "sheet.effects": _choices(effect_rules()),
    }
    return load_form(__package__, "data/sheet.toml", choices)
