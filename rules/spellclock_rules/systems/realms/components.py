"""What a casting needs of the caster and of the surroundings."""

from collections.abc import Iterator
from typing import Literal

from ...engine.chapter import Chapter, Option
from ...engine.play import Play, hit_dice
from ...engine.step import Routine, Scope
from ...engine.words import DAY, spoken
from .recipe import Recipe
from .sheet import Caster
from .tables import TERRAINS, tables

chapter = Chapter()
chapter.options["moon"] = Option(
    "quarter", Literal["new", "quarter", "full"], "The moon's phase, for Lunar spells: new, quarter or full."
)
chapter.options["open_sky"] = Option(True, bool, "The sun or moon can be seen, as Solar and Lunar spells need.")
chapter.options["terrain"] = Option(
    "none", Literal[("none", *TERRAINS)], f"Where the party is, for Terrain spells: none, {', '.join(TERRAINS)}."
)

DAWN, DUSK = 6 * 3600, 18 * 3600


def used_components(recipe: Recipe) -> tuple[str, ...]:
    """A Hand spell needs no gestures, even if it counts them."""
    return tuple(one for one in recipe.components if one != "S" or "hand" not in recipe.shapes)


def hindrances(play: Play, caster: Caster, recipe: Recipe) -> Iterator[str]:
    """What keeps this caster from casting it here and now."""
    name, sheet, components = caster.name, caster.sheet, used_components(recipe)
    for component in (tables().components[letter] for letter in components):
        for condition in component.blocked_by:
            if condition in caster.creature.conditions:
                yield f"{name} is {spoken(condition)}, and cannot use the {component.name} component."
    if caster.magic == "song" and "V" not in components:
        yield f"{name} works song magic, whose every spell has a Verbal component."
    if not sheet.focus and (caster.prepared or "F" in components):
        yield f"{name} has no focus, which {'a prepared caster' if caster.prepared else 'this spell'} needs."
    if "M" in components and not (sheet.materials.get(recipe.material) if recipe.material else sheet.pouch):
        yield f"{name} has no {recipe.material or 'pouch of materials'} for the Material component."
    if recipe.xp:
        level = hit_dice(caster.creature)
        spare = max(0, sheet.xp - 500 * level * (level - 1))
        if recipe.xp > spare:
            yield f"The spell takes {recipe.xp} XP, and {name} can spend {spare} without losing a level."
    if "grasp" in recipe.shapes and "blinded" in caster.creature.conditions:
        yield f"A Grasp needs line of sight, and {name} is blinded."
    yield from _surroundings(play, recipe)


def _surroundings(play: Play, recipe: Recipe) -> Iterator[str]:
    clock = play.state.clock
    day = DAWN <= (clock.seconds + clock.offset) % DAY < DUSK
    for modifier, right_time, needs in (
        ("solar", day, "sunlight, from 06:00"),
        ("lunar", not day, "the moon, from 18:00"),
    ):
        if modifier in recipe.modifiers and not (right_time and play.option("open_sky")):
            why = "the sky is hidden" if right_time else "it is day" if day else "it is night"
            yield f"A {modifier.title()} spell needs {needs}, and {why}."
    if recipe.terrain and recipe.terrain != (here := play.option("terrain")):
        yield f"The spell draws on {recipe.terrain} terrain, and the table's option 'terrain' is {here}."


@chapter.step
class Consume(Routine, frozen=True, kw_only=True, tag="realms_consume"):
    """Use up a casting's material and experience."""

    material: str | None = None
    xp: int = 0

    def run(self, play: Play, scope: Scope) -> None:
        caster = play.caster(scope)
        if caster is None or scope.caster is None:
            return
        sheet = dict(caster.sheet)
        if self.xp:
            sheet["xp"] = max(0, sheet.get("xp", 0) - self.xp)
        if self.material and (stock := sheet.get("materials", {}).get(self.material)):
            sheet["materials"] = sheet["materials"] | {self.material: stock - 1}
        play.change(scope.caster, sheet=sheet)
        say = "{source} uses up [{material} and {xp} XP|{material}|{xp} XP]."
        play.tell("consumed", say, scope.caster, scope, audience="owner", material=self.material, xp=self.xp or None)
