"""Which effects are kept from the creatures that they hold."""

from spellclock_protocol.records import Effect


def bears_on_numbers(effect: Effect) -> bool:
    spell = effect.magic is not None and effect.kind != "casting"  # A sheet's modifiers may look for these.
    numbers = effect.modifiers or effect.conditions or effect.ward or effect.weapon_tags
    return bool(spell or numbers or effect.antimagic or effect.tags)


def is_public(effect: Effect) -> bool:
    """The rules' own upkeep is in nobody's view, and is no secret either."""
    return effect.sight.everyone if effect.sight else effect.kind == "upkeep"


def kept_from(effect: Effect | None) -> tuple[str, ...]:
    """The creatures whose numbers it may change without their owners' knowing."""
    if effect is None or is_public(effect) or not bears_on_numbers(effect):
        return ()
    ids, sight = (effect.target,) if effect.target else effect.inside, effect.sight
    if sight is None:
        return ids
    return tuple(id for id in ids if sight.concealed.get(id) not in sight.keys and id != effect.caster)
