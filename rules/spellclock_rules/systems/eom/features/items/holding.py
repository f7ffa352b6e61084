"""A creature's items as its sheet keeps them: finding, receiving and using them up."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling

from ...plan import DAY
from .catalog import recipe_of
from .makeup import BATTERY, MAX_ITEMS, Held, Recipe


class Owned(NamedTuple):
    held: Held
    recipe: Recipe

    @property
    def name(self) -> str:
        return self.recipe.name

    def gone(self, play: Play, key: str, *, daily: bool) -> float:
        """From a pool, or from today's uses."""
        if daily:
            return self.held.today.get(key, 0) if self.held.day == today(play) else 0
        return self.held.spent.get(key, 0)

    def battery_left(self, play: Play) -> float:
        battery = self.recipe.battery
        return battery.mp - self.gone(play, BATTERY, daily=battery.renewable) if battery else 0

    @property
    def is_used_up(self) -> bool:
        recipe, spent = self.recipe, self.held.spent
        pools = {str(number): power.pool for number, power in enumerate(recipe.powers)}
        if recipe.battery:
            pools[BATTERY] = None if recipe.battery.renewable else recipe.battery.mp
        return not recipe.wondrous and all(mp and spent.get(key, 0) >= mp for key, mp in pools.items())


def today(play: Play) -> int:
    return (play.state.clock.seconds + play.state.clock.offset) // DAY


def owned(creature: Creature, name: str) -> Owned | None:
    for its, plain in creature.sheet.get("magic_items", {}).items():
        if spelling(its) == spelling(name):
            return _read(its, plain)
    return None


def all_owned(creature: Creature) -> list[Owned]:
    return [_read(name, plain) for name, plain in creature.sheet.get("magic_items", {}).items()]


def _read(name: str, plain: object) -> Owned:
    held = msgspec.convert(plain, Held)
    return Owned(held, recipe_of(name, held))


def find_owned(creature: Creature, name: str) -> Owned:
    if item := owned(creature, name):
        return item
    raise unknown(f"item of {creature.name}'s called", name, creature.sheet.get("magic_items", ()), "not_found")


def put(play: Play, id: str, name: str, held: Held | None) -> None:
    sheet = play.creatures[id].sheet
    items = sheet.get("magic_items", {}) | {name: held and msgspec.to_builtins(held)}
    play.change(id, sheet=sheet | {"magic_items": {its: one for its, one in items.items() if one is not None}})


def take_one(play: Play, id: str, item: Owned) -> None:
    """The one in use goes, and leaves any fresh ones."""
    rest = replace(item.held, count=item.held.count - 1, spent={}, today={}, day=0)
    put(play, id, item.name, rest if rest.count else None)


def check_room(creature: Creature) -> None:
    if len(creature.sheet.get("magic_items", ())) >= MAX_ITEMS:
        raise Refusal("limit", f"A sheet holds at most {MAX_ITEMS} kinds of item.")


def receive(play: Play, id: str, name: str, held: Held) -> None:
    """A fresh item joins others of its kind. Any other whose name is taken gets a number."""
    creature, recipe = play.creatures[id], recipe_of(name, held)
    same = owned(creature, name)
    fresh = not (held.spent or held.today or held.taken_off == today(play) or recipe.permanent)
    if same and fresh and replace(same.recipe, name=name) == recipe:
        put(play, id, same.name, replace(same.held, count=min(10_000, same.held.count + held.count)))
        return
    free, number = name, 1
    while owned(creature, free):
        number += 1
        free = f"{name[:90]} ({number})"
    is_sample = not (held.powers or held.battery or held.wondrous)
    put(play, id, free, replace(held, like=held.like or name) if is_sample and free != name else held)


def use_up(play: Play, id: str, item: Owned, key: str, amount: float, *, daily: bool) -> None:
    held, gone = item.held, {key: item.gone(play, key, daily=daily) + amount}
    if daily:
        held = replace(held, day=today(play), today=(held.today if held.day == today(play) else {}) | gone)
    else:
        held = replace(held, spent=held.spent | gone)
    if item._replace(held=held).is_used_up:
        take_one(play, id, item)
        play.tell("item_used_up", "{creature}'s {item} is used up.", id, audience="owner", item=item.name)
    else:
        put(play, id, item.name, held)
