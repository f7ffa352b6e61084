"""Listing, wearing and handing over items."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, ItemName, Name, Plain
from spellclock_rules.engine.access.rights import find, name_of, own, unknowable
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between

from ...caster import Caster
from ...consent import take_action
from ...draft import Draft
from ...source import Source
from ...terms import NAME
from .catalog import samples
from .charges import Charge, fixed_spells
from .holding import Owned, all_owned, check_room, find_owned, put, receive, take_one
from .pricing import quote, worn_draft
from .wearing import array, worn_down

chapter = Chapter()


class ItemList(Command, frozen=True, kw_only=True, tag="item.list"):
    """A creature's `items` with what is `left` in each, or else the sample items."""

    creature: Id | None = None


@chapter.command(ItemList, players=True, query=True)
def list_items(play: Play, command: ItemList) -> Plain:
    if command.creature is None:
        recipes = samples().values()
        return {"items": [{"name": one.name, "text": one.text, "value": quote(play, one).value} for one in recipes]}
    creature = own(play, command.creature)
    items = [
        {
            "name": item.name,
            "text": item.recipe.text,
            "value": quote(play, item.recipe).value,
            "count": item.held.count,
            "stowed": item.held.stowed,
            "inert": item.name in creature.memory.get("inert", ()),
            "left": list(_left(play, item)),
        }
        for item in all_owned(creature)
    ]
    return {"items": items}


def _left(play: Play, item: Owned) -> Iterator[Plain]:
    charges = [(plan.name, charge) for plan, charge in fixed_spells(play, item)]
    for number, power in enumerate(item.recipe.powers):
        if power.lists or power.ranks:
            charges.append((", ".join((*power.lists, *power.ranks)), Charge(item, number, None, 0)))
    for casts, charge in charges:
        left = charge.left(play)
        yield {"casts": casts, "mp" if charge.power.pool else "uses": "unlimited" if left is None else left}
    if item.recipe.battery:
        yield {"mp": item.battery_left(play)}


class ItemWear(Command, frozen=True, kw_only=True, tag="item.wear"):
    """Put an item on or take it off, as a move action."""

    creature: Id
    item: ItemName
    worn: bool = True
    form: Name | None = None
    """Change the creature that its Transform spell makes. A full-round action."""


@chapter.command(ItemWear, deed=True)
def wear(play: Play, command: ItemWear) -> None:
    id = command.creature
    item = find_owned(take_action(play, id, "full_round" if command.form else "move"), command.item)
    if item.recipe.permanent and not command.worn:
        raise Refusal("invalid", f"{item.name} is a permanent spell, and cannot be taken off.")
    if command.form:
        plans = [worn_draft(play, one).plan for one in item.recipe.wondrous]
        shifting = [plan for plan in plans if any("form" in buys for buys in plan.lists.values())]
        if not shifting:
            raise Refusal("invalid", f"form: {item.name} does not change its wearer's form.")
        for plan in shifting:
            draft = Draft(Source(plan), play, Caster(play.creatures[id]), {"form": command.form})
            play.insist([*draft.flaws(), *draft.aim_problems((id,))])
    held = worn_down(play, id, item)
    put(play, id, item.name, replace(held, stowed=not command.worn, form=command.form or held.form))
    say = "{creature} puts on {item}." if command.worn else "{creature} takes off {item}."
    play.tell("item_worn", say, id, audience="owner", item=item.name)
    array(play, id)


class ItemGive(Command, frozen=True, kw_only=True, tag="item.give"):
    """Hand one item to a creature within reach, as a move action. It arrives stowed."""

    creature: Id
    item: ItemName
    to: Id


@chapter.command(ItemGive, deed=True)
def give(play: Play, command: ItemGive) -> None:
    giver, taker = own(play, command.creature), find(play, command.to)
    item, name = find_owned(giver, command.item), name_of(play, taker)
    if item.recipe.permanent:
        raise Refusal("invalid", f"{item.name} is a permanent spell, and cannot be given away.")
    if not play.viewer.gm:  # The GM also loots the fallen.
        take_action(play, command.creature, "move")
        feet, reach = feet_between(giver, taker) or 0, max(5, play.rules.game.reach[giver.size])
        play.rule(giver.map == taker.map and feet <= reach, f"{giver.name} reaches {reach} ft, and {name} is further.")
    if unknowable(play, taker):
        return
    if giver is taker or play.rules.system_of(taker).name != NAME:
        raise Refusal("invalid", f"to: give it to another creature that plays this magic system, not {name}.")
    check_room(taker)
    held = worn_down(play, command.creature, item)
    take_one(play, command.creature, item)
    receive(play, command.to, item.name, replace(held, count=1, stowed=bool(item.recipe.wondrous)))
    play.tell("item_given", "{creature} hands over {item}.", command.creature, audience="owner", item=item.name)
    play.tell("item_received", "{creature} is given {item}.", command.to, audience="owner", item=item.name)
    array(play, command.creature)
