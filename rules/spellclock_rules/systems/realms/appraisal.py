"""Working a design out for a caster, and the rules that it must keep."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Plain

from ...engine.play import Play
from ...engine.spell import Item, spelling
from ...engine.words import span
from ...games.d20.numbers import ability_modifier
from .parts import Part, effect_rules, usual_rule
from .plan import ARMAMENTS, Plan
from .recipe import Printed, Recipe, examples, price, read_recipe
from .sheet import Caster, example_names
from .tables import HIGHEST_LEVEL, ROUND, grade_of, level_row, modifier_rules, tables, title

USUAL_COMPONENTS = 2


class Appraisal(NamedTuple):
    plan: Plan
    items: list[Item]
    strain: int
    overreach: int
    """The levels by which it would be beyond the caster, but for its extra components."""

    @property
    def name(self) -> str:
        recipe = self.plan.recipe
        return recipe.name or " ".join(map(title, [*list(recipe.effects)[:3], *list(recipe.shapes)[:2]])) or "Spell"

    @property
    def points(self) -> int:
        return sum(item.cost for item in self.items)


def look_up(play: Play, caster: Caster | None, spell: str | Plain) -> tuple[Recipe, Printed | None]:
    if not isinstance(spell, str):
        return read_recipe(play, spell), None
    if caster and (recipe := caster.design_named(spell)):
        return recipe, None
    if example := examples().get(spelling(spell)):
        return example.design, example.printed
    raise unknown("spell", spell, [*(caster.sheet.designs if caster else ()), *example_names()], "not_found")


def appraise(recipe: Recipe, printed: Printed | None, caster: Caster | None, moon: str) -> Appraisal:
    """Without a caster, at the lowest caster level that can cast it."""
    items = price(recipe, moon)
    points = sum(item.cost for item in items)
    plan = Plan(recipe=recipe, level=0, caster_level=1, dc=10, printed=printed)
    lowest = int(plan.several and any(_counts_dice(part) for part in plan.parts))
    level = max(lowest, points - len(recipe.components)) if recipe.level is None else recipe.level
    caster_level = caster.level if caster else max(1, 2 * min(level, HIGHEST_LEVEL) - 1)
    diluted = caster_level - (0 if printed else _dilution(recipe))
    plan = replace(plan, level=level, dc=save_dc(caster, level), caster_level=diluted if caster else max(1, diluted))
    arcane_healing = caster and caster.magic == "arcane" and "healing" in recipe.effects
    natural = points - USUAL_COMPONENTS if len(recipe.components) > USUAL_COMPONENTS else 0
    overreach = max(0, natural - caster.max_level) if caster else 0
    return Appraisal(plan, items, level + (plan.grade if arcane_healing else 0), overreach)


def save_dc(caster: Caster | None, level: int) -> int:
    return 10 + grade_of(level) + (ability_modifier(caster.creature, caster.ability) if caster else 0)


def _counts_dice(part: Part) -> bool:
    return part.uses_dice or part.name in ("healing", "repair")


def _dilution(recipe: Recipe) -> int:
    """The caster levels lost to repeating a shape."""
    return sum((use.count - 1) * (2 if tables().shapes[name].area else 1) for name, use in recipe.shapes.items())


def flaws(appraisal: Appraisal) -> list[str]:
    """What is wrong with the design, whoever casts it."""
    plan = appraisal.plan
    if plan.printed:
        return []
    found = list(_budget_flaws(appraisal))
    if plan.caster_level < 1:
        return [*found, f"Repeating shapes leaves a caster level of {plan.caster_level}, and it must be 1 or more."]
    return [*found, *_shape_flaws(plan), *_modifier_flaws(plan), *_duration_flaws(plan)]


def _budget_flaws(appraisal: Appraisal) -> Iterator[str]:
    plan, recipe = appraisal.plan, appraisal.plan.recipe
    if not recipe.shapes:
        yield "A spell needs at least one shape."
    if not recipe.effects:
        yield "A spell needs at least one effect."
    budget = min(plan.level, HIGHEST_LEVEL) + len(recipe.components)
    if appraisal.points > budget:
        yield (
            f"The design costs {appraisal.points} points, and level {min(plan.level, HIGHEST_LEVEL)} "
            f"with {len(recipe.components)} components pays for {budget}."
        )
    sharing = sum(_counts_dice(part) for part in plan.parts)
    if sharing > plan.dice_cap:
        yield f"A level {plan.level} spell of this shape has at most {plan.dice_cap} dice, and this needs {sharing}."
    if ("XP" in recipe.components) != bool(recipe.xp):
        yield "An Experience component and an 'xp' of 1 or more go together."
    if recipe.material and "M" not in recipe.components:
        yield "Only a spell with a Material component names a 'material'."


def _shape_flaws(plan: Plan) -> Iterator[str]:
    shapes = plan.recipe.shapes
    carriers = [name for name in (*ARMAMENTS, "infusion", "ray", "grasp", "hand") if name in shapes]
    if len(carriers) > 1 and carriers[0] in (*ARMAMENTS, "infusion") and carriers != ["infusion", "hand"]:
        yield f"The {title(carriers[0])} shape delivers the spell itself, and cannot go with {title(carriers[1])}."
    for name in dict.fromkeys(plan.areas):
        size, chosen_squares = plan.usual_size(name), plan.area(name).shape == "squares"
        least = 4 if name == "spread" else 1 if chosen_squares else 5
        if size < least:
            unit = "squares" if chosen_squares else "ft"
            yield f"The {title(name)} comes to {max(0, size)} {unit}, and needs at least {least}."
        if carriers and chosen_squares:
            yield f"A {title(name)} is laid on chosen squares, and cannot go with the {title(carriers[0])} shape."
    if plan.arms_weapons and plan.areas and any(part.rule.die for part in plan.parts):
        yield "An Infusion deals damage in an area only with the Hand shape and a Trigger."
    if "ward" in plan.recipe.effects and not plan.areas:
        yield "A Ward needs a shape with an area."


def _modifier_flaws(plan: Plan) -> Iterator[str]:
    recipe = plan.recipe
    for name, times in recipe.modifiers.items():
        if times > 1 and modifier_rules()[name].once:
            yield f"{title(name)} applies once, not {times} times."
    if recipe.shift("widen") and not plan.areas:
        yield "Widen and Narrow need a shape with an area."
    if "chain" in recipe.modifiers and not recipe.shapes.keys() & {"ray", "line"}:
        yield "Chain needs the Ray or Line shape."
    if recipe.modifiers.keys() >= {"solar", "lunar"}:
        yield "Solar needs the day and Lunar the night, so no spell has both."
    rolled = [part for part in plan.parts if part.rule.die or part.rule.rolls]
    for name in ("empower", "maximize", "intensify"):
        if recipe.shift(name) and (not rolled or plan.arms_weapons):
            yield f"{title(name)} and {title(modifier_rules()[name].opposite or '')} need an effect that rolls dice."
    ladder = tables().die_sizes
    if (down := -recipe.shift("intensify")) > 0 and rolled:
        sides = max(part.rule.die or 4 for part in rolled)
        if down > (room := ladder.index((1, sides))):
            yield f"A d{sides} can be abated {room} steps, not {down}."
    step, shift = plan.usual_range(), recipe.shift("enlarge")
    if shift and not step and not (step is None and "cone" in recipe.shapes):
        yield "Enlarge and Shrink need a spell with a range beyond touch, or a Cone."
    elif step and not 0 <= step + shift < len(tables().ranges):
        yield f"The ranges run from Touch to Vast, and {tables().ranges[step].name} cannot move {abs(shift)} steps."


def _duration_flaws(plan: Plan) -> Iterator[str]:
    ladder, chosen = tables().durations, plan.chosen_duration()
    if not plan.needs_duration():
        if chosen or plan.recipe.shift("extend"):
            yield "Nothing in this spell lasts, so it takes no duration, Extend or Reduce."
        return
    if chosen == len(ladder) - 1 or ladder[chosen].at(plan.caster_level) > plan.longest():
        length = "for ever" if chosen == len(ladder) - 1 else span(ladder[chosen].at(plan.caster_level), ROUND)
        yield (
            f"A level {plan.level} spell lasts at most {level_row(plan.level).longest.name} "
            f"({span(plan.longest(), ROUND)}), not {length}. Extend goes further."
        )
    if plan.duration_step() < 1:
        yield "This spell must last, and cannot be instantaneous."


def shortcomings(appraisal: Appraisal, caster: Caster) -> Iterator[str]:
    """What this caster lacks the training for."""
    plan, recipe = appraisal.plan, appraisal.plan.recipe
    if problem := level_problem(caster, plan.level):
        yield problem
    yield from filter(None, (shape_problem(caster, name) for name in recipe.shapes))
    yield from filter(None, (effect_problem(caster, name) for name in recipe.effects))
    for part in plan.parts:
        if part.name == "resist_energy" and not caster.knows_effect(dealer := _dealer_of(part.picks["type"])):
            yield f"Resist Energy needs the {title(dealer)} effect, which {caster.name} does not know."
    if recipe.shift("recover") and not caster.prepared:
        yield f"Recover and Wane change a cooldown, and {caster.name}, who casts spontaneously, has none."


def _dealer_of(type: str) -> str:
    return next(name for name in effect_rules() if type in (name, usual_rule(name).type))


def level_problem(caster: Caster | None, level: int) -> str | None:
    if caster and level > caster.max_level:
        return f"The spell is level {level}, and {caster.name} casts up to level {caster.max_level}."
    return None


def shape_problem(caster: Caster | None, name: str) -> str | None:
    if caster is None:
        return None
    rule = tables().shapes[name]
    exempt = name == "infusion" and caster.magic == "artifice"
    needed = [name] if exempt or rule.requires is None else [name, rule.requires]
    lacking = next((one for one in needed if not caster.knows_shape(one)), None)
    return _training(caster, "shape", name, lacking, 0 if exempt else rule.ranks)


def effect_problem(caster: Caster | None, name: str) -> str | None:
    if caster is None:
        return None
    rule = usual_rule(name)
    lacking = next((one for one in (name, rule.requires) if one and not caster.knows_effect(one)), None)
    return _training(caster, "effect", name, lacking, rule.ranks)


def _training(caster: Caster, what: str, name: str, lacking: str | None, ranks: int) -> str | None:
    if lacking:
        need = "" if lacking == name else f", which {title(name)} requires"
        return f"{caster.name} does not know the {title(lacking)} {what}{need}."
    if ranks > caster.sheet.ranks:
        return (
            f"The {title(name)} {what} needs {ranks} ranks in Spellcraft, and {caster.name} has {caster.sheet.ranks}."
        )
    return None
