"""A mage's sheet: the five skills, Magery, and the spells that the GM has already ruled on."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Modifier, Name, Plain, Shape

from ...engine.data import load
from ...engine.pack_spells import homebrew
from ...engine.play import Play
from ...engine.spell import spelling
from ...games.gurps.numbers import attribute_of
from ...games.gurps.terms import TRAITS
from .recipe import ELEMENTS, Element, Recipe, read_recipe

PREREQUISITES = ("occultism", "thaumatology")
OPPOSITES = {"fire": "water", "water": "fire", "earth": "air", "air": "earth"}
WITHOUT_OPPOSITE = 4
WITHOUT_ETHER = 1

_Pool = Annotated[int, Meta(ge=1, le=1000)]


class Sheet(Shape, frozen=True, kw_only=True):
    magery: Annotated[int, Meta(ge=0, le=10)] = 0
    points: dict[Element, Annotated[float, Meta(ge=0, le=1000, multiple_of=0.5)]] = {}
    """Character points in each element, for those whose level is not entered in `skills`."""
    fp: _Pool | None = None
    strong_will: Annotated[int, Meta(ge=-20, le=20)] = 0
    """Negative for Weak Will."""
    threshold: _Pool | None = None
    """For Unlimited Mana."""
    magic_dodge: Literal["ask", "never"] | None = None
    rulings: Annotated[dict[Name, Plain], Meta(max_length=100)] = {}


@cache
def library() -> dict[str, Recipe]:
    """The sample spells, by the spelling of their names."""
    spells = load(__package__, "spells.toml", dict[str, Recipe])
    return {spelling(name): replace(recipe, name=name) for name, recipe in spells.items()}


def read_sheet(play: Play, creature: Creature) -> Plain:
    sheet = read(creature.sheet, Sheet, "sheet")
    for element, points in sheet.points.items():
        if points and creature.skills.get(element):
            raise Refusal("invalid", f"Give {element} in 'skills' or in 'sheet.points', not in both.")
    for name, design in sheet.rulings.items():
        where = f"sheet.rulings.{name}"
        recipe = read_recipe(play, design | {"name": name}, where, gm=True)
        if not recipe.is_ruled:
            raise Refusal("invalid", f"{where} needs 'elements' and a 'difficulty'.")
        play.insist(recipe.problems())
    kept = play.unedited.spells if play.unedited else ()  # Its pack may have been removed.
    for name in creature.spells:
        if name not in kept and spelling(name) not in library() and homebrew(play, name) is None:
            raise unknown("spell", name, [recipe.name for recipe in library().values()])
    _check_traits(creature)
    missing = [skill for skill in PREREQUISITES if skill not in creature.skills] if elements_of(creature) else []
    lacks = f"{creature.name}'s 'skills' lack {' and '.join(missing)}"
    play.rule(not missing, f"An elemental skill needs Occultism and Thaumatology first, and {lacks}.")
    stored: Plain = msgspec.to_builtins(sheet)
    return stored


def _check_traits(creature: Creature) -> None:
    """Other advantages are welcome as notes, but one that was meant to count must not go unnoticed."""
    known = {spelling(trait): trait for trait in TRAITS}
    homes = {"magery": "sheet.magery", "magical aptitude": "sheet.magery", "magic resistance": "sr"}
    homes |= dict.fromkeys(("strong will", "weak will"), "sheet.strong_will")
    for feat in creature.feats:
        name = spelling(feat)
        if home := homes.get(name.rstrip("0123456789+- ")):
            raise Refusal("invalid", f"feats: give the level of {feat!r} as a number in {home!r}.")
        if name not in known and (near := get_close_matches(name, known, n=1, cutoff=0.9)):
            raise Refusal("invalid", f"feats: there is no {feat!r}. Did you mean {known[near[0]]!r}?")


def magery_of(creature: Creature) -> int:
    return int(creature.sheet.get("magery", 0))


def elements_of(creature: Creature) -> list[Element]:
    points = creature.sheet.get("points", {})
    return [element for element in ELEMENTS if creature.skills.get(element) or points.get(element)]


def bought_levels(creature: Creature) -> dict[str, int]:
    """Mental/Very Hard: half a point buys IQ-4, each doubling a level up to IQ at 8, and each 4 more another."""
    iq = attribute_of(creature, "iq")
    return {
        element: iq + (int(points - 8) // 4 if points >= 8 else int(points * 2).bit_length() - 5)
        for element, points in creature.sheet.get("points", {}).items()
        if points
    }


def modifiers(play: Play, creature: Creature) -> Iterator[tuple[str, Modifier]]:
    if will := creature.sheet.get("strong_will"):
        yield "Strong Will" if will > 0 else "Weak Will", Modifier(stat="will", value=will)
    known = elements_of(creature)
    for element in known:
        if magery := magery_of(creature):
            yield "Magery", Modifier(stat=element, value=magery)
        if element in OPPOSITES and OPPOSITES[element] not in known:
            yield f"no {OPPOSITES[element].title()}", Modifier(stat=element, value=WITHOUT_OPPOSITE)
        if "ether" not in known:
            yield "no Ether", Modifier(stat=element, value=WITHOUT_ETHER)


def standing_ruling(creature: Creature, name: str) -> Recipe | None:
    for ruled, design in creature.sheet.get("rulings", {}).items():
        if spelling(ruled) == spelling(name):
            return msgspec.convert(design | {"name": ruled}, Recipe)
    return None


def approved_spells(creature: Creature) -> list[str]:
    """Those that it casts without asking the GM."""
    return list(dict.fromkeys((*creature.sheet.get("rulings", {}), *creature.spells)))
