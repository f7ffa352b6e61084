"""Checking a caster's sheet."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Plain, Shape

from ...engine.pack_spells import pack_spell
from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.vocabulary import read_checked
from .caster import Caster, Learning, fields_of
from .draft import Draft
from .drafting import find_plan
from .levels import CLASSES
from .registry import features, joined
from .source import Source
from .terms import LISTS, MAGICAL_SKILLS, learned_as

_LISTS = {spelling(name): name for name in LISTS}


@cache
def sheet_shape() -> type[Shape]:
    return joined("Sheet", [Learning, *(feature.sheet for feature in features())])


def read_sheet(play: Play, creature: Creature) -> Plain:
    for name in creature.classes:
        if name.lower() not in CLASSES and (near := get_close_matches(name.lower(), CLASSES, cutoff=0.74)):
            raise unknown("class", name, near)
    if not (creature.sheet or creature.spells):
        return {}
    read_checked(play.rules, creature.sheet, sheet_shape(), "sheet")
    learning = fields_of(creature.sheet, Learning)
    for skill in learning.ranks.keys() - MAGICAL_SKILLS.keys():
        raise unknown("magical skill", skill, MAGICAL_SKILLS)
    sheet = dict(creature.sheet)
    if learning.lists:
        sheet["lists"] = list(dict.fromkeys(map(_learnable, learning.lists)))
    caster = Caster(replace(creature, sheet=sheet))
    for name in creature.spells:
        _title(play, caster, name)
    if learning.signature:
        sheet["signature"] = list(dict.fromkeys(_title(play, caster, name) for name in learning.signature))
    problems = list(_problems(play, caster, learning))
    if problems and not learning.overruled:
        play.insist(problems)
        sheet["overruled"] = True  # Or every later change to the creature would need forcing too.
    return sheet


def _learnable(name: str) -> str:
    if found := _LISTS.get(spelling(learned_as(spelling(name).title()))):
        return found
    raise unknown("spell list", name, LISTS)


def _title(play: Play, caster: Caster, name: str) -> str:
    before = play.unedited
    if before and name in (*before.spells, *before.sheet.get("signature", ())):
        return name  # Its pack may have been removed.
    return (pack_spell(play, caster.creature, name) or find_plan(play, caster, name)).name or name


def _problems(play: Play, caster: Caster, learning: Learning) -> Iterator[str]:
    at = f"at caster level {caster.row.level:g}"
    if len(caster.lists) > caster.most_lists:
        yield f"{caster.name} may know {caster.most_lists} spell lists {at}, not {len(caster.lists)}."
    if (count := len(caster.creature.sheet.get("signature", ()))) > caster.most_signatures:
        yield f"{caster.name} may have {caster.most_signatures} signature spells {at}, not {count}."
    for name, plan in learning.designs.items():
        try:
            yield from (f"{name}: {flaw}" for flaw in Draft(Source(plan), play).flaws())
        except Refusal as refusal:
            raise Refusal(refusal.code, f"sheet: designs.{name}: {refusal.message}") from None
    for feature in features():
        yield from feature.check_sheet(play, caster)
