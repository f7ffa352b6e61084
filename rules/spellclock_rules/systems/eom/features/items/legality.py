"""The rules that an item must keep, and those that its maker must."""

from collections.abc import Iterator

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.words import spoken

from ...caster import Caster
from ...draft import Draft
from ...plan import feat_name
from ...source import level_problems
from ...stored import as_written
from ...terms import LISTS, MAGICAL_SKILLS
from .makeup import Power, Recipe
from .pricing import creature_mp, worn_draft

MOST_ON_AN_OBJECT = 20


def drafts_of(play: Play, recipe: Recipe) -> list[Draft]:
    """Every fixed spell in it."""
    plans = [one for power in recipe.powers for one in power.spells]
    plans += [recipe.creature] if recipe.creature else []
    return [*(as_written(play, plan) for plan in plans), *(worn_draft(play, one) for one in recipe.wondrous)]


def flaws(play: Play, recipe: Recipe) -> Iterator[str]:
    """Refuses what is malformed."""
    name = recipe.name
    for power in recipe.powers:
        _check_power(name, power)
    if recipe.creature:
        actions = {part.type.action for part in as_written(play, recipe.creature).parts}
        if recipe.is_borne or recipe.feats or recipe.ranks or actions != {"Summon"}:
            raise Refusal("invalid", f"{name}: a creature is made by Summon alone, and has no other parts.")
    for draft in drafts_of(play, recipe):
        yield from (f"{name}: {flaw}" for flaw in draft.flaws())
    worn = [worn_draft(play, one) for one in recipe.wondrous]
    for draft in worn:
        if draft.plan.projected or draft.plan.contingency or draft.plan.shape == "path" or _is_over_at_once(draft):
            yield f"{name}: a wondrous spell must last, centred on its bearer, and {draft.name} does not."
    if not recipe.permanent and (count := sum(map(_is_for_combat, worn))) > 1:
        yield f"{name}: one spell of a wondrous item may add to attacks or damage, not {count}. Combine them."
    if (recipe.feats or recipe.ranks) and not recipe.permanent:
        yield f"{name}: only a permanent spell can grant feats or ranks."
    pooled = any(power.pool for power in recipe.powers) or (recipe.battery and not recipe.battery.renewable)
    if recipe.permanent and (pooled or any(power.completion for power in recipe.powers)):
        yield f"{name}: a permanent spell renews each day, and has no pool or spell completion."


def _check_power(name: str, power: Power) -> None:
    if (power.pool is None) == (power.per_day is None):
        raise Refusal("invalid", f"{name}: a power needs either 'pool' or 'per_day'.")
    if not (power.spells or power.lists or power.ranks):
        raise Refusal("invalid", f"{name}: a power needs 'spells', 'lists' or 'ranks'.")
    if power.trigger and (len(power.spells) != 1 or power.lists or power.ranks):
        raise Refusal("invalid", f"{name}: a power with a trigger holds one spell, and no lists or ranks.")
    for list_name in (*power.lists, *power.knows):
        if list_name not in LISTS:
            raise unknown("spell list", list_name, LISTS)
    for skill in power.ranks.keys() - MAGICAL_SKILLS.keys():
        raise unknown("magical skill", skill, MAGICAL_SKILLS)


def _is_over_at_once(draft: Draft) -> bool:
    """Or calls a creature, which has its own formula."""
    return any(
        part.type.action == "Summon" or (part.type.action in ("Evoke", "Heal") and not part.buys.enduring)
        for part in draft.parts
    )


def _is_for_combat(draft: Draft) -> bool:
    return any(
        part.type.action == "Evoke" or getattr(part.buys, "attack", 0) or getattr(part.buys, "elemental_weapon", 0)
        for part in draft.parts
    )


def bearer_problems(play: Play, bearer: Creature, recipes: list[Recipe], more_mp: int = 0) -> Iterator[str]:
    is_object = bearer.type == "object"
    for recipe in recipes:
        if recipe.choose:
            raise Refusal("invalid", f"{recipe.name} needs a 'choice': its {recipe.choose}.")
        for power in recipe.powers:
            if power.trigger and not is_object:
                yield f"{recipe.name} has a trigger, which only an object's spell may have."
            elif is_object and recipe.permanent and not power.trigger:
                yield f"{recipe.name} is on an object, so it needs a spell and a 'trigger'."
    if is_object:
        mp = more_mp + sum(draft.cost for one in recipes if one.permanent for draft in drafts_of(play, one))
        if mp > MOST_ON_AN_OBJECT:
            yield f"An object holds {MOST_ON_AN_OBJECT} MP of permanent spells, not {mp}."


def maker_problems(play: Play, maker: Caster, recipe: Recipe) -> Iterator[str]:
    if recipe.powers or recipe.battery:
        yield from maker.lacks("Craft Charged Item")
    if recipe.wondrous or recipe.creature or recipe.feats or recipe.ranks:
        yield from maker.lacks("Craft Wondrous Item")
    if recipe.permanent:
        yield from maker.lacks("Craft Permanent Spell")
    for written in drafts_of(play, recipe):
        draft = as_written(play, written.plan, maker)
        yield from draft.source.problems(draft, maker)
    if recipe.creature:
        yield from level_problems(maker, recipe.name, creature_mp(play, recipe.creature), maker.level)
    own = maker.creature.pools["mp"].max if "mp" in maker.creature.pools else 0
    stores = [(power.pool or 0, power.limit) for power in recipe.powers]
    for mp, limit in [*stores, *([(recipe.battery.mp, recipe.battery.limit)] if recipe.battery else [])]:
        if mp > 10 * own:
            yield f"{maker.name} can make a pool of ten times {own} MP, not {mp} MP."
        if limit > maker.level:
            yield f"{maker.name} can give an MP limit of {maker.level}, not {limit}."
    metamagic = dict.fromkeys((*recipe.feats, *(feat for power in recipe.powers for feat in power.metamagic)))
    yield from maker.lacks(*map(feat_name, metamagic))
    for power in recipe.powers:
        for name in (*power.lists, *power.knows):
            if not maker.knows(name):
                yield f"{maker.name} does not know the list {name}."
        for skill, ranks in power.ranks.items():
            if ranks > maker.ranks(skill):
                yield f"{maker.name} has {maker.ranks(skill)} ranks in {spoken(skill).title()} to give, not {ranks}."
