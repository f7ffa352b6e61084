"""Casting from a charged item, and paying from a mana battery."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Name, Plain, Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.words import count, spoken

from ...caster import Caster
from ...draft import Draft
from ...drafting import find_plan
from ...plan import Plan, feat_name, metamagic_in
from ...source import Source
from ...stored import Wrangle, as_written, knows_all, mastery_bonus, plan_of
from ...terms import learned_as
from .holding import Owned, find_owned, owned, use_up
from .makeup import BATTERY, Power

chapter = Chapter()


class Drawing(Shape, frozen=True, kw_only=True):
    item: Annotated[Name | None, Meta(description="The item that casts it.")] = None
    battery: Annotated[Name | None, Meta(description="The mana battery that pays for it.")] = None


@chapter.step
class UseUp(Routine, frozen=True, kw_only=True, tag="eom_use_up"):
    item: str
    key: str
    amount: float
    daily: bool

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.caster(scope)
        if scope.caster and creature and (item := owned(creature, self.item)):
            use_up(play, scope.caster, item, self.key, self.amount, daily=self.daily)
            if self.key == BATTERY and creature.turn:
                drawn = [play.state.clock.seconds, self.item, _drawn(play, Caster(creature), self.item) + self.amount]
                play.remember(scope.caster, battery_drawn=drawn)


class Charge(NamedTuple):
    """One casting of one of an item's powers."""

    item: Owned
    number: int
    spell: int | None
    """Which of the power's fixed spells; None for one made up from its lists."""
    mp: int

    @property
    def power(self) -> Power:
        return self.item.recipe.powers[self.number]

    @property
    def use(self) -> UseUp:
        """Each fixed spell has its own daily uses, as each is priced by itself."""
        if self.power.pool:
            return UseUp(item=self.item.name, key=str(self.number), amount=self.mp or 0.5, daily=False)
        key = str(self.number) if self.spell is None else f"{self.number}.{self.spell}"
        return UseUp(item=self.item.name, key=key, amount=1, daily=True)

    def left(self, play: Play) -> float | None:
        """MP or uses; None if there is no limit."""
        most, use = self.power.pool or self.power.per_day, self.use
        return most - self.item.gone(play, use.key, daily=use.daily) if isinstance(most, int) else None

    def shortage(self, play: Play) -> Iterator[str]:
        left, power = self.left(play), self.power
        if left is not None and left < self.use.amount:
            if power.pool:
                yield f"The spell costs {self.use.amount:g} MP, and {self.item.name} has {left:g}."
            else:
                yield f"{self.item.name} has had its {count(int(power.per_day or 0), 'use')} today."


@dataclass(kw_only=True)
class FromItem(Source):
    play: Play
    charge: Charge

    def adjust(self, draft: Draft, caster: Caster) -> None:
        """The user's feats count for nothing, and the user's Charisma does."""
        mp = self.charge.mp
        draft.drop_components()
        draft.seconds, draft.paid, draft.caster_level = 0, mp, max(1, mp)
        draft.limit = self.charge.power.limit if self.charge.spell is None else mp
        draft.dc = as_written(self.play, self.plan).dc + caster.modifier("cha")
        if not draft.options(Drawing).battery:
            draft.on_begin.insert(0, self.charge.use)
        if self.charge.power.completion:
            bonus = 10 if knows_all(draft, caster) else mastery_bonus(draft, caster)
            draft.on_begin.append(Wrangle(dc=10 + mp, bonus=bonus))

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        charge = self.charge
        yield from inert_problems(caster, charge.item, str(charge.number))
        if charge.spell is None:
            yield from _list_problems(charge, draft)
        if not draft.options(Drawing).battery:
            yield from charge.shortage(self.play)
        elif not charge.power.pool:
            yield f"A battery powers an item that has a pool of MP, and {charge.item.name} has uses a day."


def inert_problems(caster: Caster, item: Owned, part: str) -> Iterator[str]:
    if item.recipe.permanent and f"{item.name}:{part}" not in caster.creature.memory.get("in_force", ()):
        yield f"{item.name} is inert: twelve permanent spells and wondrous items already work on {caster.name}."


def _list_problems(charge: Charge, draft: Draft) -> Iterator[str]:
    name, power = charge.item.name, charge.power
    if charge.mp > power.limit:
        yield f"{draft.name} costs {charge.mp} MP, and {name} allows {power.limit} MP on one spell."
    for part in draft.parts:
        if not (skill := part.type.skill):
            if learned_as(part.name) not in power.lists:
                yield f"{name} does not know the list {learned_as(part.name)}."
        elif max(1, part.mp) > (ranks := power.ranks.get(skill, 0)):
            yield f"It spends {part.mp} MP on {spoken(skill).title()}, and {name} has {ranks} ranks."
    for feat in draft.plan.metamagic:
        if feat not in power.metamagic:
            yield f"{name} lacks the feat {feat_name(feat)}."


def fixed_spells(play: Play, item: Owned) -> Iterator[tuple[Plan, Charge]]:
    for number, power in enumerate(item.recipe.powers):
        for place, spell in enumerate(power.spells):
            plan = plan_of(play, spell)
            plan = replace(plan, name=plan.name or item.name)
            yield plan, Charge(item, number, place, as_written(play, plan).cost)


def item_source(play: Play, caster: Caster, spell: str | Plain, options: Plain) -> FromItem | None:
    """An item that holds one spell is cast by its own name."""
    item = owned(caster.creature, spell) if isinstance(spell, str) else None
    if wanted := options.get("item"):
        item = find_owned(caster.creature, wanted)
    elif item is None or not item.recipe.powers:
        return None
    fixed = list(fixed_spells(play, item))
    name = spelling(spell) if isinstance(spell, str) else None
    for plan, charge in fixed:
        if name == spelling(plan.name or "") or (name == spelling(item.name) and len(fixed) == 1):
            if metamagic_in(options):
                raise Refusal("invalid", f"options: {item.name} casts {plan.name} as it is, with no more metamagic.")
            return _source(play, plan, charge)
    open_ended = [number for number, power in enumerate(item.recipe.powers) if power.lists or power.ranks]
    if not open_ended or name == spelling(item.name):
        holds = [*(plan.name or "" for plan, _ in fixed), *(one for its in item.recipe.powers for one in its.lists)]
        what = ", ".join(holds) or "no spell"
        raise Refusal("invalid", f"spell: {item.name} casts {what}. Give the spell, and the item as options.item.")
    draft = Draft(Source(replace(find_plan(play, caster, spell), **metamagic_in(options))), play)
    charges = [Charge(item, number, None, draft.cost) for number in open_ended]
    return _source(play, draft.plan, min(charges, key=lambda one: len(list(_list_problems(one, draft)))))


def _source(play: Play, plan: Plan, charge: Charge) -> FromItem:
    knows = (*charge.power.lists, *charge.power.knows)
    return FromItem(plan, charge.spell is not None, knows=knows, from_item=True, funded=True, play=play, charge=charge)


def _drawn(play: Play, caster: Caster, name: str) -> float:
    """From this battery, in this round of a fight."""
    second, its, mp = caster.creature.memory.get("battery_drawn", (None, None, 0))
    return float(mp) if caster.creature.turn and (second, its) == (play.state.clock.seconds, name) else 0


def battery_use(draft: Draft, caster: Caster) -> tuple[Owned, UseUp] | None:
    if (name := draft.options(Drawing).battery) is None:
        return None
    item = find_owned(caster.creature, name)
    if item.recipe.battery is None:
        raise Refusal("invalid", f"options: {item.name} is not a mana battery.")
    return item, UseUp(item=item.name, key=BATTERY, amount=max(1, draft.cost), daily=item.recipe.battery.renewable)


def battery_problems(play: Play, caster: Caster, item: Owned, mp: float) -> Iterator[str]:
    assert item.recipe.battery is not None
    yield from inert_problems(caster, item, BATTERY)
    if (whole := mp + _drawn(play, caster, item.name)) > item.recipe.battery.limit:
        yield f"{item.name} gives {item.recipe.battery.limit} MP in one turn, not {whole:g}."
    if mp > (left := item.battery_left(play)):
        yield f"A battery pays for all of a spell or none: it costs {mp:g} MP, and {item.name} has {left:g}."
