"""The form for a caster's sheet."""

from collections.abc import Iterable, Iterator

from spellclock_protocol.records import Creature

from ...engine.forms import Choice, Field, Form, Section
from ...engine.play import Play
from ...games.d20.numbers import modifier_of
from .library import SCHOOLS, SPELLS, Entry
from .mage import Mage, ways_open
from .metamagic import FEATS, title
from .tables import CLASSES

SKILL_POINTS = 4


def sheet_form(play: Play, creature: Creature | None) -> Form:
    mage = Mage(play, creature) if creature else None
    mage = mage if mage and mage.classes else None
    levels = [
        Field(path=("classes", name), label=name.capitalize(), kind="number", least=1, most=20)
        for name in CLASSES.classes
    ]
    armor = (
        Field(path=("sheet", "armor"), label="Armour", kind="one", choices=_named(["light", "medium", "heavy"])),
        Field(path=("sheet", "armor_failure"), label="Its spell failure, in %", kind="number", least=0, most=100),
        Field(
            path=("sheet", "shield_failure"), label="A shield's spell failure, in %", kind="number", least=0, most=100
        ),
    )
    sections = {"Classes": levels, "Casting": _casting(mage), "Spells": _spells(play, mage), "Armour": armor}
    return Form(sections=tuple(Section(title=name, fields=tuple(fields)) for name, fields in sections.items()))


def _named(values: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(value=value, label=value.capitalize()) for value in values)


def _casting(mage: Mage | None) -> Iterator[Field]:
    ways = ways_open(mage.classes) if mage else list(CLASSES.ways)
    yield Field(
        path=("sheet", "casting"),
        label="Casting",
        kind="one",
        choices=_named(ways),
        help=_features(mage) if mage else None,
    )
    abilities = _named(mage.way.abilities if mage else ("int", "wis", "cha"))
    yield Field(
        path=("sheet", "ability"), label="Ability", kind="one", choices=abilities, help="It cannot be changed later."
    )
    feats = {*map(title, [*FEATS, "heighten"]), "Combat Casting", *(mage.creature.feats if mage else ())}
    feats |= {f"Spell Focus ({school.capitalize()})" for school in SCHOOLS if school != "universal"}
    choices = tuple(Choice(value=feat, label=feat) for feat in sorted(feats))
    yield Field(path=("feats",), label="Feats", kind="many", choices=choices)


def _features(mage: Mage) -> str:
    skills = max(1, SKILL_POINTS + modifier_of(mage.creature.abilities.get("int", 10)))
    return f"A d{mage.way.hit_die} Hit Die and {skills} skill points a level, and the feat {mage.way.bonus_feat}."


def _spells(play: Play, mage: Mage | None) -> Iterator[Field]:
    every = _listed(SPELLS.every(play))
    yield Field(
        path=("spells",), label="Spells known", kind="many", choices=every, help=_allowance(mage) if mage else None
    )
    help = "From a bloodline, mystery, patron, domain or school. Each is gained at twice its level, less one."
    yield Field(path=("sheet", "bonus_spells"), label="Bonus spells", kind="many", choices=every, help=help)
    if mage and "druid" in mage.classes:
        yield Field(
            path=("sheet", "druid_spells"),
            label="Druid's bonus spells",
            kind="one",
            choices=_named(CLASSES.druid_spells),
        )
    if mage and mage.casting == "prepared":
        yield Field(path=("sheet", "specialist"), label="Has a school or a domain", kind="switch")
        known, help = _listed(mage.known.values()), f"By level, from 0: {_by_level(mage.slots)}."
        yield Field(path=("sheet", "prepared"), label="Prepared today", kind="many", choices=known, help=help)


def _listed(entries: Iterable[Entry]) -> tuple[Choice, ...]:
    ordered = sorted(entries, key=lambda entry: (entry.level, entry.name))
    return tuple(Choice(value=one.name, label=one.name + " (ritual)" * one.ritual, cost=one.level) for one in ordered)


def _allowance(mage: Mage) -> str:
    if mage.casting == "spontaneous":
        return f"By level, from 0: {_by_level(mage.row)}. Rituals and bonus spells do not count."
    return f"Each level brings two spells and one ritual ({mage.level} rituals so far). More may be learned."


def _by_level(counts: Iterable[int]) -> str:
    return "/".join(map(str, counts))
