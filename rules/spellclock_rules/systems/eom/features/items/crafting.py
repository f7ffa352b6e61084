"""Pricing, making and recharging items. The work runs on the clock."""

from fractions import Fraction
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, ItemName, Plain
from spellclock_rules.engine.access.rights import own
from spellclock_rules.engine.access.trigger_sight import as_sent
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import CreatureRoutine, Routine, Scope
from spellclock_rules.engine.timing.downtime import check_can_work, start_work

from ...caster import Caster
from ...plan import DAY, Plan
from ...stored import plan_of
from .catalog import filled_in
from .holding import check_room, find_owned, owned, put, receive
from .legality import flaws, maker_problems
from .makeup import BATTERY, Held, Pool, Recipe
from .paying import Making, pay
from .permanence import bestow, held_of
from .pricing import GP_A_DAY, Quote, gp_per_mp, quote, quote_for

chapter = Chapter()

_MOST_DAYS = 36_500


class Work(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "crafting"

    gp: int
    """What the item is worth."""


def _recipe(play: Play, maker: Caster | None, item: str | Recipe) -> Recipe:
    """The maker's own designs are written out, so that the item can change hands."""
    recipe = filled_in(Recipe(name=item) if isinstance(item, str) else item)

    def written(spells: tuple[str | Plan, ...]) -> tuple[str | Plan, ...]:
        return tuple(plan_of(play, one, maker) for one in spells) if maker and maker.designs else spells

    powers = tuple(
        replace(power, spells=written(power.spells), trigger=power.trigger and as_sent(play, power.trigger))
        for power in recipe.powers
    )
    return replace(recipe, powers=powers, wondrous=written(recipe.wondrous))


class ItemPrice(Command, frozen=True, kw_only=True, tag="item.price"):
    """An item's market `value`; the `xp`, `gp` and `days` to make it; its `slots` of the twelve; and any `problems`."""

    item: ItemName | Recipe
    """A sample's name, or its parts."""
    caster: Id | None = None
    """Who would make it."""


@chapter.command(ItemPrice, players=True, query=True)
def price(play: Play, command: ItemPrice) -> Plain:
    maker = Caster(own(play, command.caster)) if command.caster else None
    recipe = _recipe(play, maker, command.item)
    problems = [*flaws(play, recipe), *(maker_problems(play, maker, recipe) if maker else ())]
    priced: Plain = msgspec.to_builtins(quote(play, recipe))
    return priced | {"slots": recipe.slots, "problems": list(dict.fromkeys(problems))}


class ItemCraft(Making, frozen=True, kw_only=True, tag="item.craft"):
    """Pay for an item and start work on it. A permanent spell or creature is made at once."""

    item: ItemName | Recipe
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    on: Id | None = None
    """The bearer of a permanent spell. Left out, its maker."""


@chapter.command(ItemCraft, players=True)
def craft(play: Play, command: ItemCraft) -> None:
    maker = Caster(own(play, command.caster))
    recipe = _recipe(play, maker, command.item)
    if recipe.choose:
        raise Refusal("invalid", f"item: {recipe.name} needs a 'choice': its {recipe.choose}.")
    if command.count > 1 if recipe.permanent else command.on:
        raise Refusal("invalid", "item.craft: 'count' is for items, and 'on' for permanent spells.")
    play.insist((*flaws(play, recipe), *maker_problems(play, maker, recipe)))
    one = quote(play, recipe)
    if recipe.permanent:
        pay(play, command, recipe.name, one)
        bestow(play, command.caster, command.on or command.caster, recipe)
        return
    check_room(maker.creature)
    batch = replace(quote_for(one.value * command.count), xp=one.xp * command.count)
    held = replace(held_of(recipe), count=command.count, stowed=bool(recipe.wondrous))
    _work(play, command, recipe.name, batch, Finish(name=recipe.name, held=held))


def _work(play: Play, command: Making, name: str, price: Quote, then: Routine) -> None:
    id = command.caster
    check_can_work(play, play.creatures[id], "make an item")
    if price.days > _MOST_DAYS:
        raise Refusal("limit", f"Work may take {_MOST_DAYS:,} days at most, not {price.days:,}.")
    in_hand = sum(work.gp for work in Work.everywhere(play, holding=id).values())
    total = in_hand + price.value
    play.rule(not in_hand or total <= GP_A_DAY, f"Items share a day's work up to {GP_A_DAY} gp, not {total} gp.")
    pay(play, command, name, price)
    effect = start_work(play, id, f"Crafting {name[:90]}", price.days * DAY, then, discreet=True)
    Work(gp=price.value).store(play, effect)


@chapter.step
class Finish(CreatureRoutine, frozen=True, kw_only=True, tag="eom_finish_item"):
    name: str
    held: Held

    def run(self, play: Play, scope: Scope) -> None:
        receive(play, scope.subject or "", self.name, self.held)
        play.tell("item_made", "{creature} finishes {item}.", scope.subject, audience="owner", item=self.name)


class ItemRecharge(Making, frozen=True, kw_only=True, tag="item.recharge"):
    """Put MP back into a pool that is not yet empty, at the price of making them."""

    item: ItemName
    mp: Pool


@chapter.command(ItemRecharge, players=True)
def recharge(play: Play, command: ItemRecharge) -> None:
    maker = Caster(own(play, command.caster))
    item = find_owned(maker.creature, command.item)
    pools = {str(number): (its.pool, gp_per_mp(play, its)) for number, its in enumerate(item.recipe.powers) if its.pool}
    if (battery := item.recipe.battery) and not battery.renewable:
        pools[BATTERY] = battery.mp, Fraction(25 * battery.limit)
    if not pools:
        raise Refusal("invalid", f"{item.name} has no pool of MP to recharge.")
    key = max(pools, key=lambda key: item.held.spent.get(key, 0))
    (most, each), spent = pools[key], item.held.spent.get(key, 0)
    play.insist(maker.lacks("Craft Charged Item"))
    play.rule(spent < most, f"{item.name} has no MP left, and cannot be recharged.")
    play.rule(command.mp <= spent, f"{item.name} has room for {spent:g} MP, not {command.mp}.")
    refill = Refill(name=item.name, key=key, mp=command.mp)
    _work(play, command, item.name, quote_for(int(each * command.mp)), refill)


@chapter.step
class Refill(CreatureRoutine, frozen=True, kw_only=True, tag="eom_refill_item"):
    name: str
    key: str
    mp: int

    def run(self, play: Play, scope: Scope) -> None:
        if item := owned(play.subject(scope), self.name):
            spent = item.held.spent | {self.key: max(0, item.held.spent.get(self.key, 0) - self.mp)}
            put(play, scope.subject or "", item.name, replace(item.held, spent=spent))
            play.tell("item_recharged", "{creature} recharges {item}.", scope.subject, audience="owner", item=item.name)
