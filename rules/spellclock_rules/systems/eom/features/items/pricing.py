"""Chapter Four's formulas."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from spellclock_protocol.values import Shape
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Item

from ...draft import Draft
from ...plan import Plan, feat_name
from ...stored import as_written, plan_of
from ...terms import MAGICAL_SKILLS
from .makeup import Battery, Power, Recipe

GP_A_DAY = 1000
_BY_USES: dict[int | str, Fraction | int] = {
    1: Fraction(1, 5),
    2: Fraction(1, 3),
    3: Fraction(1, 2),
    4: 1,
    5: 1,
    "unlimited": 10,
}
_GP_PER_XP, _CREATURE_GP_PER_XP = 10, 25
_HALF = Fraction(1, 2)


class Quote(Shape, frozen=True, kw_only=True, omit_defaults=False):
    value: int
    """On the market, in gp."""
    xp: int
    gp: int
    """Of materials."""
    days: int
    lines: tuple[Item, ...] = ()
    """The value, part by part."""


def worn_draft(play: Play, spell: str | Plan) -> Draft:
    """A wondrous spell is priced as lasting ten minutes."""
    return as_written(play, replace(plan_of(play, spell), duration="short", rounds=0))


def creature_mp(play: Play, plan: Plan) -> int:
    """Its ten minutes cost 1 MP, where a cast Summon would pay 2."""
    return as_written(play, replace(plan, duration="minute")).cost + 1


def quote(play: Play, recipe: Recipe) -> Quote:
    lines = tuple(Item(label=label, cost=int(gp)) for label, gp in _lines(play, recipe))
    value = sum(line.cost for line in lines)
    if not recipe.permanent:
        return replace(quote_for(value), lines=lines)
    if recipe.creature is None:
        return Quote(value=value, xp=max(1, value // _GP_PER_XP), gp=0, days=0, lines=lines)
    xp = value // _CREATURE_GP_PER_XP
    saved = min(recipe.body_gp // _CREATURE_GP_PER_XP, 3 * xp // 10)
    return Quote(value=value, xp=xp - saved, gp=recipe.body_gp, days=0, lines=lines)


def quote_for(value: int) -> Quote:
    return Quote(value=value, xp=max(1, value // 25), gp=value // 2, days=max(1, ceil(value / GP_A_DAY)))


def gp_per_mp(play: Play, power: Power) -> Fraction:
    """Of a pool, and of recharging it."""
    spells = sum(as_written(play, one).cost or _HALF for one in power.spells)
    lists = 5 * len(power.lists) * (power.limit or _HALF)
    knowledge = spells + lists + len(set(power.metamagic)) + 5 * sum(power.ranks.values())
    return Fraction(20 * knowledge, 1 + power.completion)


def _lines(play: Play, recipe: Recipe) -> Iterator[tuple[str, Fraction | int]]:
    for power in recipe.powers:
        known = Fraction(25 * len(power.knows), 1 + power.completion)
        if power.pool:
            yield f"Pool of {power.pool} MP", power.pool * gp_per_mp(play, power) + known
        else:
            yield f"Uses a day: {power.per_day}", _daily(play, power) + known
    if recipe.battery:
        yield "Mana battery", _battery(recipe.battery, recipe.permanent)
    for spell in recipe.wondrous:
        draft = worn_draft(play, spell)
        yield draft.notation, 1000 * draft.cost**2
    if recipe.creature:
        yield "Creature", _CREATURE_GP_PER_XP * 20 * creature_mp(play, recipe.creature) ** 2
    for feat in dict.fromkeys(recipe.feats):
        yield feat_name(feat), _GP_PER_XP * 200
    for skill, ranks in recipe.ranks.items():
        yield f"Ranks in {skill}", _GP_PER_XP * ranks * (500 if skill in MAGICAL_SKILLS else 250)


def _daily(play: Play, power: Power) -> Fraction:
    spells = sum(2000 * as_written(play, one).cost ** 2 or 1000 for one in power.spells)
    lists = 10_000 * len(power.lists) * (power.limit**2 or _HALF)
    base = spells + lists + 1000 * len(set(power.metamagic)) + 10_000 * sum(power.ranks.values())
    return Fraction(base * _BY_USES[power.per_day or 5], 1 + power.completion)


def _battery(battery: Battery, permanent: bool) -> int:
    return battery.mp * battery.limit * (_GP_PER_XP * 200 if permanent else 500 if battery.renewable else 25)
