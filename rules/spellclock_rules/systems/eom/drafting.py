"""From what a command says to a draft: the spell's name or design, its source, and the cast's options."""

from functools import cache

import msgspec
from msgspec.structs import replace

from spellclock_protocol.definitions import When
from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Plain, Shape

from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.vocabulary import read_sent
from .caster import Caster
from .delivery import Manner
from .draft import Draft
from .library import library
from .plan import Metamagic, Plan, metamagic_in
from .registry import features, joined, list_types
from .source import Source

_NOT_PARTS = ("steps", "cost", "dc")


@cache
def options_shape() -> type[Shape]:
    added = [*(type.options for type in list_types()), *(feature.options for feature in features())]
    return joined("Options", [Manner, Metamagic, *added])


def draft_of(play: Play, creature: Creature | None, spell: str | Plain, options: Plain) -> Draft:
    if options:
        read_sent(play, options, options_shape(), "options")
    caster = Caster(creature) if creature else None
    for feature in features():
        if caster and (source := feature.source(play, caster, spell, options)):
            return Draft(source, play, caster, options)
    return Draft(_from_the_mind(play, caster, spell, options), play, caster, options)


def find_plan(play: Play, caster: Caster | None, spell: str | Plain) -> Plan:
    """A design as given, one of the caster's own, or one from the library."""
    if not isinstance(spell, str):
        for field in _NOT_PARTS:
            if field in spell and not play.viewer.gm:
                raise Refusal("forbidden", f"A spell is built from its lists, and cannot bring its own {field!r}.")
        plan = read(spell, Plan, "spell")
        if plan.trigger is not None:
            if "then" in plan.trigger:
                raise Refusal("forbidden", "A spell's trigger says when; the spell itself says what. Leave out 'then'.")
            read(plan.trigger, When, "spell: trigger")
        return plan
    for name, design in caster.designs.items() if caster else ():
        if spelling(name) == spelling(spell):
            return msgspec.convert(design | {"name": name}, Plan)
    if spelling(spell) not in library():
        raise unknown("spell", spell, spell_names(caster), "not_found")
    return library()[spelling(spell)]


def spell_names(caster: Caster | None) -> list[str]:
    """Its own designs, and then the library."""
    return [*(caster.designs if caster else ()), *(plan.name or "" for plan in library().values())]


def _from_the_mind(play: Play, caster: Caster | None, spell: str | Plain, options: Plain) -> Source:
    plan, added = find_plan(play, caster, spell), metamagic_in(options)
    if any(getattr(plan, feat) != value for feat, value in added.items()):
        return Source(replace(plan, **added))  # Changed, it is a signature spell no longer.
    signature = isinstance(spell, str) and (caster is None or caster.is_signature(spell))
    return Source(plan, signature, learned=signature and plan is library().get(spelling(str(spell))))
