"""The sample items, and filling in an item that names one."""

from functools import cache

from msgspec.structs import replace

from spellclock_protocol.refusal import Refusal, unknown
from spellclock_rules.engine.data import load
from spellclock_rules.engine.spell import spelling
from spellclock_rules.games.d20.terms import SKILLS

from ...plan import Plan
from .makeup import Makeup, Recipe

_INFUSES = {"str": "Earth", "dex": "Air", "con": "Life", "int": "Death", "wis": "Water", "cha": "Fire"}


@cache
def samples() -> dict[str, Recipe]:
    """By the spelling of their names."""
    return {spelling(one.name): one for one in load(__package__, "samples.toml", dict[str, list[Recipe]])["item"]}


def recipe_of(name: str, makeup: Makeup) -> Recipe:
    fields = {field: getattr(makeup, field) for field in Makeup.__struct_fields__}
    return filled_in(Recipe(name=name, **fields))


def filled_in(recipe: Recipe) -> Recipe:
    if not recipe.is_empty:
        if recipe.like or recipe.choice or recipe.choose:
            raise Refusal("invalid", f"{recipe.name} has parts of its own, so it takes no 'like' or 'choice'.")
        return replace(recipe, permanent=recipe.permanent or not recipe.is_borne)
    wanted = recipe.like or recipe.name
    sample = samples().get(spelling(wanted))
    if sample is None:
        raise unknown("sample item", wanted, [one.name for one in samples().values()], "not_found")
    sample = replace(sample, name=recipe.name, permanent=recipe.permanent or sample.permanent)
    if not (sample.choose and recipe.choice):
        return sample
    wondrous = tuple(_chosen(one, sample.choose, recipe.choice) for one in sample.wondrous)
    powers = tuple(
        replace(power, spells=tuple(_chosen(one, sample.choose, recipe.choice) for one in power.spells))
        for power in sample.powers
    )
    return replace(sample, wondrous=wondrous, powers=powers, choose=None)


def _chosen(plan: str | Plan, kind: str, choice: str) -> Plan:
    assert isinstance(plan, Plan)
    ((name, buys),) = plan.lists.items()
    if kind == "weapon":
        return replace(plan, lists={name: buys | {"weapon": choice}})
    key, known = spelling(choice).replace(" ", "_"), SKILLS if kind == "skill" else _INFUSES
    if key not in known:
        raise unknown(kind, choice, known)
    if kind == "skill":
        key, buys = SKILLS[key], buys | {"skill": key}
    return replace(plan, lists={f"Infuse {_INFUSES[key]}": buys})
