"""Keeps the spells of worn items and permanent spells in force, twelve at most."""

from collections.abc import Iterator
from typing import Any, ClassVar
from zlib import crc32

import msgspec
from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.values import Shape
from spellclock_rules.engine.chapter import Chapter, Upkeep
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.aiming import anchored, victims
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Aim, CreatureRoutine, Routine, Scope, Signal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import effects_by
from spellclock_rules.games.d20.numbers import ability_modifier

from ...compiling import effect_of
from ...delivery import LASTS, Discharge
from ...draft import Draft
from ...lists.skills.antimagic import smother_new
from ...plan import Plan
from ...stored import as_written, plan_of
from ...unleashing import DURATION
from .charges import fixed_spells
from .holding import Owned, all_owned, owned, today
from .makeup import BATTERY, Held
from .pricing import worn_draft

chapter = Chapter()

MOST_AT_ONCE = 12


class Permanent(EffectState, frozen=True, kw_only=True):
    """A cast spell that has been made to last."""

    key: ClassVar[str] = "permanent"


class ItemPart(EffectState, frozen=True, kw_only=True):
    """An effect that an item keeps in force."""

    key: ClassVar[str] = "item_part"

    item: str
    part: str


class Suppressing(EffectState, frozen=True, kw_only=True):
    """A dispel whose item has been taken off. It suppresses this part again if the item is put back on."""

    key: ClassVar[str] = "suppressing"

    part: str


def item_parts(play: Play, id: str) -> dict[str, ItemPart]:
    """By effect, for the items that this creature has."""
    return {other: part for other, effect in effects_by(play, id).items() if (part := ItemPart.of(effect))}


def spell_of(draft: Draft, charisma: int = 0) -> Spell:
    """An item's caster level is its spell's MP."""
    draft.caster_level, draft.dc = max(1, draft.cost), draft.dc + charisma
    return effect_of(draft)


def made_since(play: Play, scope: Scope, order: int) -> dict[str, Effect]:
    """What the scope's spell has started."""
    effects = effects_by(play, scope.caster or "").items()
    return {id: effect for id, effect in effects if effect.order > order and effect.magic == scope.magic}


def made_permanent(play: Play, id: str) -> list[Effect]:
    """One effect for each cast spell that lasts on this creature."""
    effects = [play.effects[one] for one in play.state.oldest_first(play.state.held_by[id])]
    borne = [one for one in effects if Permanent.of(one) and id == (one.area.anchor if one.area else one.target)]
    return list({(one.began, one.name): one for one in borne}.values())


def _parts(play: Play, item: Owned) -> Iterator[tuple[str, Plan | int | None]]:
    """All that counts toward the twelve, each with a key that changes when it does: spells, and powers' numbers."""
    recipe, form = item.recipe, item.held.form
    if item.held.stowed and not recipe.permanent:
        return
    for number, spell in enumerate(recipe.wondrous):
        plan = replace(plan_of(play, spell), name=item.name)
        if form:
            lists = {name: buys | {"form": form} if "form" in buys else buys for name, buys in plan.lists.items()}
            plan = replace(plan, lists=lists)
        yield f"{item.name}:{number}:{crc32(msgspec.json.encode(plan, order='sorted')):x}", plan
    for number, power in enumerate(recipe.powers):
        if recipe.permanent or power.trigger:
            yield f"{item.name}:{number}", number if power.trigger else None
    if recipe.permanent and recipe.battery:
        yield f"{item.name}:{BATTERY}", None


@chapter.step
class Array(CreatureRoutine, frozen=True, kw_only=True, tag="eom_array"):
    """Makes the subject's effects match its sheet. What already works keeps its place among the twelve."""

    for_the_dead: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        wanted = {key: (item, part) for item in all_owned(creature) for key, part in _parts(play, item)}
        before = creature.memory.get("in_force", [])
        keys = list(dict.fromkeys([*(key for key in before if key in wanted), *wanted]))
        room = max(0, MOST_AT_ONCE - len(made_permanent(play, id)))
        in_force, inert = keys[:room], list(dict.fromkeys(wanted[key][0].name for key in keys[room:]))
        if inert and inert != creature.memory.get("inert"):
            say = "Twelve effects at most work on {creature}, which leaves inert: {items}."
            play.tell("items_inert", say, id, audience="owner", items=", ".join(inert))
        if "in_force" not in creature.memory or (in_force, inert) != (before, creature.memory.get("inert", [])):
            play.remember(id, in_force=in_force, inert=inert or None)
        for other, its in item_parts(play, id).items():
            if other in play.effects and its.part not in in_force:
                _keep_dispelled(play, play.effects[other], its.part)
                end_effect(play, other)
        for key in in_force:
            item, part = wanted[key]
            if key not in before and isinstance(part, Plan):
                play.then([Don(key=key, plan=part)], Scope(subject=id))
            elif key not in before and isinstance(part, int):
                _set_trap(play, id, item, part, key)


def _keep_dispelled(play: Play, effect: Effect, part: str) -> None:
    """Taking an item off and putting it on again does not shake off a dispel."""
    for dispel in effect.suppressed_by:
        if (its := play.effects.get(dispel)) and its.magic and "antimagic" not in its.memory and not its.area:
            Suppressing(part=part).store(play, dispel)


@chapter.step
class Don(CreatureRoutine, frozen=True, kw_only=True, tag="eom_don"):
    for_the_dead: ClassVar[bool] = True
    key: str
    plan: Plan

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        spell = spell_of(worn_draft(play, self.plan), ability_modifier(creature, "cha"))
        aim = Aim(targets=(id,))
        if spell.area and creature.at:
            aim = Aim(area=anchored(play, replace(spell.area, anchor=id)))
            aim = replace(aim, targets=victims(play, aim))
        bind = Bind(key=self.key, since=play.state.table.effects_made)
        scope = Scope(caster=id, name=spell.name, magic=spell.magic, values=spell.values, aim=aim)
        play.then([*_endless(spell.steps, discreet=aim.area is None), bind], scope)


def _endless(value: Any, discreet: bool) -> Any:
    """The same steps, with no end to what would last the spell's duration. Others need not know what is worn."""
    if isinstance(value, tuple):
        return tuple(_endless(one, discreet) for one in value)
    if not isinstance(value, Shape):
        return value
    if isinstance(value, StartEffect) and value.duration == DURATION:
        value = replace(value, duration=None, dismissible=False, discreet=discreet)
    return replace(value, **{name: _endless(getattr(value, name), discreet) for name in value.__struct_fields__})


@chapter.step
class Bind(Routine, frozen=True, kw_only=True, tag="eom_bind_to_item"):
    key: str
    since: int

    def run(self, play: Play, scope: Scope) -> None:
        dispels = [id for id, its in Suppressing.everywhere(play, scope.caster).items() if its.part == self.key]
        for id, effect in made_since(play, scope, self.since).items():
            if effect.ends is None or effect.ends - effect.began == scope.values[LASTS]:
                play.change_effect(id, ends=None, dismissible=False, suppressed_by=(*effect.suppressed_by, *dispels))
                ItemPart(item=scope.name or "", part=self.key).store(play, id)
                smother_new(play, scope.caster or "", id)
                _resume(play, id, scope.caster or "", scope.name or "")


def _reserve(play: Play, id: str, effect: Effect) -> tuple[str, int] | None:
    """What a worn effect has that wears out, a buffer or temporary hit points: its name, and the points left."""
    if effect.ward:
        return f"buffer {' '.join(effect.ward.against[:1])}", int(effect.ward.points)
    bearer = play.creatures.get(effect.target or "")
    return ("temp_hp", bearer.temp_hp) if bearer and bearer.memory.get("temp_hp_from") == id else None


def worn_down(play: Play, id: str, item: Owned) -> Held:
    """The item as it comes off. Put on again today, it has only the points that it has now."""
    if item.held.stowed or not item.recipe.wondrous:
        return item.held
    own = [other for other, part in item_parts(play, id).items() if part.item == item.name]
    left = dict(filter(None, (_reserve(play, other, play.effects[other]) for other in own)))
    return replace(item.held, left=left, taken_off=today(play))


def _resume(play: Play, id: str, wearer: str, name: str) -> None:
    effect = play.effects[id]
    item, reserve = owned(play.creatures[wearer], name), _reserve(play, id, effect)
    if item is None or reserve is None or item.held.taken_off != today(play):
        return
    left = min(reserve[1], item.held.left.get(reserve[0], 0))
    if effect.ward is None:
        play.change(effect.target or "", temp_hp=left)
    elif left:
        play.change_effect(id, ward=replace(effect.ward, points=left))
    else:
        end_effect(play, id, None)


def _set_trap(play: Play, id: str, item: Owned, number: int, key: str) -> None:
    power = item.recipe.powers[number]
    assert power.trigger is not None
    trigger = Trigger(**msgspec.structs.asdict(power.trigger), then=(Spring(item=item.name, number=number),))
    scope = Scope(caster=id, magic=spell_of(as_written(play, power.spells[0])).magic)
    workings = Workings(reactions=(trigger,), discreet=True)
    ItemPart(item=item.name, part=key).store(play, start_effect(play, scope, item.name, workings, id, None))


@chapter.step
class Spring(Routine, frozen=True, kw_only=True, tag="eom_spring"):
    """An object casts its spell at whoever set it off."""

    item: str
    number: int

    def run(self, play: Play, scope: Scope) -> None:
        bearer = play.caster(scope)
        item = owned(bearer, self.item) if bearer and scope.other else None
        for plan, charge in fixed_spells(play, item) if item else ():
            if charge.number == self.number and not any(charge.shortage(play)):
                spell = spell_of(as_written(play, plan))
                go_off = Discharge(spell=spell, until=play.state.clock.seconds + plan.seconds)
                aimed = Scope(caster=scope.caster, other=scope.other, name=spell.name, magic=spell.magic)
                play.then([charge.use, go_off], aimed.but(values=spell.values, depth=scope.depth))


def array(play: Play, id: str) -> None:
    play.then([Array()], Scope(subject=id))


@chapter.on("updated")
def follow_sheet(play: Play, signal: Signal) -> None:
    if "in_force" in play.creatures[signal.creature].memory:
        array(play, signal.creature)


def _has_just_come(creature: Creature) -> bool:
    return "magic_items" in creature.sheet and "in_force" not in creature.memory


chapter.upkeep.append(Upkeep("Magic items", _has_just_come, Workings(each_round=(Array(),))))
