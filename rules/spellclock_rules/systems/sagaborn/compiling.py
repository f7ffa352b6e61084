"""Turns a priced order into the spell that the engine casts."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.records import Creature, Magic
from spellclock_protocol.values import Plain, Steps

from ...engine.access.rights import find, name_of, unknowable
from ...engine.play import Play
from ...engine.spell import Spell
from ...engine.spellbook import compile_spell
from ...engine.steps.flow import Ask
from . import library
from .overdrawing import Focus, Ravage
from .pricing import Order, iron_on, problems, save_dc
from .sheet import MANA, NAME, caster_level, casting_modifier, mana_left
from .steps.ground import Here

FORMULA_NAMES = frozenset({"ability", "given"})
"""What the shipped spells' formulas may name besides the engine's: the casting modifier, and the `amount`."""

_SHARED_BY_ALL = ("roll", "saga_weakest_first")


def prepare(play: Play, caster: Creature, cast: SpellCast, order: Order) -> Spell:
    for problem in problems(play, caster, order):
        play.rule(False, problem)
    listed, parts = order.spell, order.parts
    if listed.details.takes in ("mana", "hp"):
        _check_receivers(play, caster, cast)
    variant = _variant(order, cast)
    written = listed.written
    if variant in listed.details.areas:
        written = replace(written, area=listed.details.areas[variant])
    magic = Magic(
        system=NAME,
        level=listed.level,
        caster_level=max(1, caster_level(caster)),
        dc=save_dc(caster, listed),
        details=_details(play, order),
    )
    chosen = replace(cast, options={"variant": variant} if written.variants else {})
    spell = compile_spell(play, written, magic, chosen, {"ability": casting_modifier(caster), "given": parts.amount})
    spell = _with_choices(spell, order)
    if parts.item:
        return spell
    cost = {MANA: min(order.cost, mana_left(caster))}
    return replace(spell, cost=cost, on_begin=tuple(_risks(caster, order)))


def _check_receivers(play: Play, caster: Creature, cast: SpellCast) -> None:
    for target in (find(play, id) for id in cast.targets):
        other_mage = target is not caster and (MANA in target.pools or unknowable(play, target))
        play.rule(other_mage, f"Mana can only be given to another mage, and {name_of(play, target)} is not one.")


def _variant(order: Order, cast: SpellCast) -> str | None:
    """Aiming at a point picks the variant that has an area."""
    areas = order.spell.details.areas
    return next(iter(areas)) if areas and cast.origin and order.parts.variant is None else order.variant


def _details(play: Play, order: Order) -> Plain:
    details: Plain = {"from_memory": not order.parts.item}
    if order.parts.spells:
        details["named"] = [library.find(play, name).name for name in order.parts.spells]
    return details


def _risks(caster: Creature, order: Order) -> Iterator[object]:
    if iron_on(caster):
        yield Ask(text="The spell is cast through iron, which can harm its caster. Does it?")
    draw = order.parts.draw
    if draw and order.cost > mana_left(caster):
        yield Focus(cost=order.cost) if draw == "focus" else Ravage(cost=order.cost, near=draw == "ravage_near")


def _with_choices(spell: Spell, order: Order) -> Spell:
    listed, steps, magic = order.spell, spell.steps, spell.magic
    if order.parts.extra_dice:
        dice, more = re.compile(rf"\b{listed.details.dice}\b"), str(listed.pool(order.parts.extra_dice))
        steps = _reworded(steps, lambda text: dice.sub(more, text))
    if listed.details.choice and order.variant:
        swap = {listed.variants[0]: order.variant}
        steps, tags = _reworded((steps, magic.tags), lambda text: swap.get(text, text))
        magic = replace(magic, tags=tags)
    if listed.details.sr:
        steps = _resistible(steps)
    if spell.fixed and spell.area is None:
        steps = (Here(then=steps),)
    return replace(spell, steps=steps, magic=magic, may_go_unaimed=listed.details.unaimed)


def _reworded(value: Any, reword: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return reword(value)
    if isinstance(value, dict):
        return {key: _reworded(item, reword) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return tuple(_reworded(item, reword) for item in value)
    return value


def _resistible(steps: Steps) -> Steps:
    """Resistance is checked creature by creature, so it goes inside a roll that all of them share."""
    if len(steps) == 1 and isinstance(first := steps[0], dict) and first["do"] in _SHARED_BY_ALL:
        return (first | {"then": _resistible(first["then"])},)
    return ({"do": "spell_resistance", "then": steps},)
