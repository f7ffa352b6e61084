"""Where a design may be aimed."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from spellclock_protocol.commands.effects import Aiming, SpellCast
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Direction, Point, Shape, Square

from ... import grid
from ...engine.play import Play
from ...engine.space.aiming import take_aim
from ...engine.space.bodies import space_of
from ...engine.spell import Spell, spelling
from ...engine.step import Aim
from ...games.d20.attacks import unarmed, weapon_of
from .plan import Plan


class Placing(Shape, frozen=True, kw_only=True):
    """Where a spell's second or later area goes."""

    origin: Square | None = None
    toward: Point | Direction | None = None
    squares: Annotated[tuple[Square, ...], Meta(max_length=2000)] = ()


def with_reach(spell: Spell, plan: Plan) -> Spell:
    """The spell with its range, and its number of targets or its first area."""
    if plan.armament or not (plan.carried or plan.areas):
        return replace(spell, range=0)
    if not plan.carried:
        return _filling(spell, plan, plan.areas[0])
    any_distance = all(part.rule.any_distance for part in plan.parts)
    return replace(
        spell,
        range=None if any_distance else plan.range_feet() or None,
        touch=plan.range_step() == 0 and not any_distance,
        max_targets=len(plan.strikes) or plan.recipe.count("infusion"),
        any_square=not plan.areas and all(part.rule.on_spot for part in plan.parts),
    )


def _filling(spell: Spell, plan: Plan, name: str) -> Spell:
    area, step = plan.area(name), plan.range_step()
    feet: int | None = plan.range_feet()
    if area.shape in ("cone", "line"):
        feet = 0
    elif area.shape == "squares" and not step:
        feet = 5 * max(1, plan.usual_size(name))  # With no range of its own, it only has to lie about the caster.
    elif step == 0:
        feet = None
    squares, fixed = max(1, plan.usual_size(name)), "self" not in plan.recipe.shapes
    return replace(spell, area=area, range=feet, touch=feet is None, max_squares=squares, fixed=fixed)


def further_aims(
    play: Play, cast: SpellCast, spell: Spell, plan: Plan, placings: tuple[Placing, ...]
) -> tuple[Aim, ...]:
    """One for each area after the first. Those left out go where the first does."""
    names = [] if plan.carried or plan.armament else plan.areas[1:]
    if len(placings) > len(names):
        raise Refusal("invalid", f"options.aims: {spell.name} has {len(names)} further areas, not {len(placings)}.")
    aims = []
    for number, name in enumerate(names):
        aiming = Aiming(**asdict(placings[number])) if number < len(placings) else cast
        check_squares(play, plan, name, aiming.squares)
        aims.append(take_aim(play, cast.caster, _filling(spell, plan, name), aiming))
    return tuple(aims)


def check_squares(play: Play, plan: Plan, name: str | None, squares: tuple[Square, ...]) -> None:
    if not squares or name is None or plan.area(name).shape != "squares":
        return
    chosen = set(squares)
    if name == "spread":
        wide = all(_in_a_block(square, chosen) for square in chosen)
        play.rule(wide, "A Spread is nowhere narrower than 10 ft: each square must be in a block of 2 by 2.")
    else:
        (left, top), (right, bottom) = min(chosen), max(chosen)
        straight = len({column for column, _ in chosen}) == 1 or len({row for _, row in chosen}) == 1
        unbroken = right - left + bottom - top + 1 == len(chosen)
        play.rule(straight and unbroken, "A Wall is flat and unbroken: its squares must be one run of a row or column.")


def _in_a_block(square: Square, chosen: set[Square]) -> bool:
    column, row = square
    corners = ((column + across, row + down) for across in (-1, 1) for down in (-1, 1))
    return any({(x, y), (x, row), (column, y)} <= chosen for x, y in corners)


def check_destination(play: Play, caster: Creature, plan: Plan) -> None:
    here = space_of(caster)
    if here is None:
        return
    if plan.to is None:
        raise Refusal("invalid", "Transport needs options.column and options.row, the square to arrive at.")
    sizes = [area.radius or area.length or 0 for area in map(plan.area, plan.areas)]
    most = max(5, plan.range_feet(), *sizes)
    feet = grid.distance(here, here.layout.cell(plan.to, caster.elevation))
    play.rule(feet <= most, f"Transport reaches {most} ft with this shape, and that square is {feet} ft away.")


def channelled(play: Play, id: str, name: str | None) -> Weapon | None:
    """The weapon that carries a Hand spell. `unarmed` adds a blow's damage to the touch."""
    if name is None:
        return None
    if spelling(name) == "unarmed":
        return replace(unarmed(play, id), touch=True)
    weapon = weapon_of(play, id, name)
    play.rule(weapon.range is None, f"A Hand spell goes through a melee weapon, and {weapon.name} is a ranged one.")
    return weapon
