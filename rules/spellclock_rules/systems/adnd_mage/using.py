"""Reading, drinking, wielding and handing over what a mage has made."""

from msgspec.structs import asdict

from spellclock_protocol.commands.effects import Aiming, SpellCast
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Id, ItemName, Plain, TriggerMap

from ...engine.access.rights import check_able, check_turn, find, find_all, name_of, own, spend, unknowable
from ...engine.casting import cast_spell
from ...engine.chapter import Chapter, Result
from ...engine.play import Play
from ...engine.space.bodies import feet_between
from ...engine.step import Aim, Scope
from ...engine.steps.flow import Ask
from .casting import on_self
from .downtime import Errand
from .items import Expend, check_pack, discard, find_item, stow
from .library import SPELLS
from .sheet import Item, sheet_of

chapter = Chapter()


class Use(Aiming, frozen=True, kw_only=True, tag="mage.use"):
    """Read a scroll, drink a potion, or call on an enchanted item."""

    creature: Id
    item: ItemName
    """Its id or name."""
    trigger: TriggerMap | None = None
    options: Plain = {}
    """With `trigger`, as for casting a scroll's spell."""


class Give(Errand, frozen=True, kw_only=True, tag="mage.give"):
    """Hand an item to a creature within reach."""

    item: ItemName
    to: Id


@chapter.command(Use, deed=True)
def use(play: Play, use: Use) -> Result:
    id, user = use.creature, own(play, use.creature)
    item_id, item = find_item(user, use.item)
    if item.spell and item.kind in ("scroll", "single_use"):
        aim = {name: value for name, value in asdict(use).items() if name in Aiming.__struct_fields__}
        options = use.options | {"item": item_id}
        return cast_spell(play, SpellCast(caster=id, spell=item.spell, trigger=use.trigger, options=options, **aim))
    check_turn(play, id)
    check_able(play, user, "attack")
    spend(play, id, "standard")
    play.tell("item_used", "{creature} uses [{item}|an item].", id, private={"item": item.name})
    work = _work_of(play, use, user, item)
    play.then(
        [Expend(item=item_id, then=(work,))], Scope(subject=id, caster=id, name=item.name, aim=Aim(targets=(id,)))
    )
    return None


def _work_of(play: Play, use: Use, user: Creature, item: Item) -> object:
    if item.spell and item.kind == "potion":
        return on_self(play, use.creature, SPELLS.find(play, item.spell, user), item.level, use.options)
    names = ", ".join(play.creatures[id].name for id in find_all(play, use.targets))
    return Ask(text=f"It is used{f' on {names}' if names else ''}. What does it do?")


@chapter.command(Give, players=True)
def give(play: Play, give: Give) -> None:
    giver, taker = own(play, give.creature), find(play, give.to)
    item_id, item = find_item(giver, give.item)
    check_turn(play, give.creature)
    feet, reach = feet_between(giver, taker) or 0, play.rules.game.reach[giver.size]
    if not play.viewer.gm:
        check_able(play, giver, "attack")
        play.rule(giver.map == taker.map, f"{name_of(play, taker)} is on another map.")
        play.rule(feet <= reach, f"{giver.name} reaches {reach} ft, and {name_of(play, taker)} is {feet} ft away.")
    if unknowable(play, taker):
        return
    check_pack(taker)
    discard(play, give.creature, item_id)
    taken = item_id in sheet_of(play.creatures[give.to]).items
    stow(play, give.to, play.chance.new_id() if taken else item_id, item)
    say = "[{actor}|Someone] hands {creature} [{item}|something]."
    play.tell("item_given", say, give.to, actor=give.creature, private={"item": item.name})
