"""What a builder asks: a design's price, the choices open to it, and the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Plain

from ...engine import words
from ...engine.access.rights import check_able
from ...engine.forms import Choice, Field, Form, Section
from ...engine.play import Play, is_rolled
from ...engine.spell import Design
from ...engine.step import Scope
from . import travel
from .library import SPELLS, Entry
from .mage import Mage, find_for
from .metamagic import FEATS, title
from .orders import Order, take_order
from .pricing import caster_level, price, save_dc
from .properties import on_offer, with_properties
from .ravaging import FREE_FEAT_LEVEL
from .recipes import FreeFeat, Options, Recipe, read_recipe


@contextmanager
def _collecting(play: Play) -> Iterator[list[str]]:
    before, problems = play.problems, list[str]()
    play.problems = problems
    try:
        yield problems
    finally:
        play.problems = before


def design(play: Play, caster: Creature | None, spell: str | Plain, given: Plain) -> Design:
    mage = Mage(play, caster) if caster else None
    recipe, options = read_recipe(spell), read(given, Options, "options")
    entry = find_for(play, mage, recipe.name)
    if options.variant and options.variant not in entry.written.variants:
        raise unknown(f"variant of {entry.name} called", options.variant, entry.written.variants)
    with _collecting(play) as problems:
        order = take_order(play, mage, entry, recipe, options)
        if mage:
            check_able(play, mage.creature, "cast")
        if mage and entry.details.enhances:
            with_properties(play, entry.written, entry.details, options.properties, caster_level(mage, order.gains))
    return Design(
        name=entry.name,
        cost=sum(item.cost for item in order.items),
        items=order.items,
        notation=_notation(entry, order.spell.recipe, order.spell.slot),
        description=" ".join((entry.written.text, *_notes(play, mage, order))),
        dc=save_dc(mage, entry, order.gains) if mage else None,
        limit=_most_damage(mage, order) if mage and mage.classes and not order.gains.painless else None,
        problems=tuple(problems),
    )


def _most_damage(mage: Mage, order: Order) -> int:
    """That of a spell of the mage's highest level, with any spell that this one holds."""
    return mage.limit_for(order.spell.entry) + order.levels - order.spell.slot


def _notation(entry: Entry, recipe: Recipe, level: int) -> str:
    marks = [*["ritual"] * entry.ritual, *recipe.metamagic, *["heighten"] * bool(recipe.heighten)]
    marks += ["sorcery"] * bool(recipe.sorcery)
    return f"{entry.school.capitalize()} {level}" + (f" ({', '.join(marks)})" if marks else "")


def _notes(play: Play, mage: Mage | None, order: Order) -> Iterator[str]:
    written = order.spell.written
    if written.time and is_rolled(written.time):
        yield "Its casting time is rolled."
    elif written.time:
        seconds = play.seconds(written.time, Scope(values={"level": mage.level if mage else 1}))
        yield f"Casting takes {words.span(seconds, play.rules.game.round_seconds)}."
    elif written.action != "standard":
        yield f"Casting is a {written.action} action."
    elif mage and order.spell.slot >= mage.highest:
        yield "Casting is a full-round action."
    if mage and order.gains.painless and order.levels:
        yield f"Ravaging deals {order.levels} damage to all within 30 ft (DC {order.ravaging_dc(mage)})."
    elif mage and order.levels >= mage.creature.hp + mage.creature.temp_hp - mage.creature.nonlethal + 1:
        yield f"It will leave {mage.name} unconscious."


def listing() -> list[Plain]:
    return [
        {
            "name": entry.name,
            "cost": entry.level,
            "notation": _notation(entry, Recipe(name=entry.name), entry.level),
            "description": entry.written.text,
        }
        for entry in SPELLS.shipped.values()
    ]


def castable(play: Play, caster: Creature) -> list[str]:
    mage = Mage(play, caster)
    return [entry.name for entry in mage.known.values() if not _problems(play, mage, entry, Recipe(name=entry.name))]


def _problems(play: Play, mage: Mage | None, entry: Entry, recipe: Recipe) -> list[str]:
    with _collecting(play) as problems:
        price(play, mage, entry, recipe)
    return problems


def choices(play: Play, caster: Creature | None, spell: Plain) -> Form:
    mage = Mage(play, caster) if caster else None
    entries = sorted(mage.known.values() if mage else SPELLS.every(play), key=lambda one: (one.level, one.name))
    names = tuple(_spell_choice(play, mage, entry) for entry in entries)
    sections = [Section(title="Spell", fields=(Field(path=("name",), label="Spell", kind="one", choices=names),))]
    if "name" in spell:
        # A design in the making may hold half a sorcery.
        recipe = read_recipe({field: value for field, value in spell.items() if field != "sorcery"})
        entry = find_for(play, mage, recipe.name)
        sections.append(Section(title="Metamagic", fields=tuple(_metamagic(play, mage, entry, recipe))))
        sections.append(Section(title="This casting", fields=tuple(_options(play, mage, entry, names))))
    return Form(sections=tuple(sections))


def _spell_choice(play: Play, mage: Mage | None, entry: Entry) -> Choice:
    problem = next(iter(_problems(play, mage, entry, Recipe(name=entry.name))), None) if mage else None
    return Choice(value=entry.name, label=entry.name, cost=entry.level, problem=problem)


def _metamagic(play: Play, mage: Mage | None, entry: Entry, recipe: Recipe) -> Iterator[Field]:
    feats = []
    for feat, (levels, _) in sorted(FEATS.items()):
        without = replace(recipe, metamagic=tuple(other for other in recipe.metamagic if other != feat))
        anyway = _problems(play, mage, entry, without)
        with_it = _problems(play, mage, entry, replace(without, metamagic=(*without.metamagic, feat)))
        problem = next((problem for problem in with_it if problem not in anyway), None)
        feats.append(Choice(value=feat, label=title(feat), cost=levels, problem=problem))
    yield Field(path=("metamagic",), label="Feats", kind="many", choices=tuple(feats))
    highest = max(entry.level, mage.highest if mage else 9)
    yield Field(path=("heighten",), label="Heighten Spell", kind="number", least=0, most=highest - entry.level, cost=1)
    if mage is None or mage.casting == "spontaneous":
        help = "Cast it at a higher level, and the GM rules on the change."
        yield Field(
            path=("sorcery", "level"), label="Sorcery", kind="number", least=entry.level, most=highest, help=help
        )
        yield Field(path=("sorcery", "text"), label="What the sorcery changes", kind="text")


def _options(play: Play, mage: Mage | None, entry: Entry, spells: tuple[Choice, ...]) -> Iterator[Field]:
    details = entry.details
    if entry.written.variants:
        yield _one("variant", "Version", {name: name.capitalize() for name in entry.written.variants})
    if details.companion is not None:
        most = play.roll(details.companion, "level", Scope(values={"level": caster_level(mage) if mage else 20}))
        held = tuple(choice for choice in spells if (choice.cost or 0) <= most)
        yield Field(path=("options", "companion"), label="The spell it holds", kind="one", choices=held)
    if details.enhances:
        bought = [
            Choice(value=name, label=f"{words.spoken(name).capitalize()} (+{one.cost})")
            for name, one in on_offer(details).items()
        ]
        yield Field(path=("options", "properties"), label="Special properties", kind="many", choices=tuple(bought))
    if details.destination == "waystone":
        yield _one("waystone", "To the waystone", {name: name for name in travel.waystones(play)})
    if details.destination == "anywhere":
        for line in ("column", "row"):
            yield Field(path=("options", line), label=f"To the {line}", kind="number")
    help = "The life within 30 ft pays for the spell. An evil act."
    yield Field(path=("options", "ravage"), label="Ravage", kind="switch", help=help)
    if mage is None or mage.level >= FREE_FEAT_LEVEL:
        yield _one("free_feat", "Free feat, when ravaging", {feat: title(feat) for feat in get_args(FreeFeat)})


def _one(option: str, label: str, labels: dict[str, str]) -> Field:
    choices = tuple(Choice(value=value, label=text) for value, text in labels.items())
    return Field(path=("options", option), label=label, kind="one", choices=choices)
