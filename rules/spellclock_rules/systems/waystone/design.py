"""A design's price and notes, as a builder shows them."""

from collections.abc import Iterator

from spellclock_protocol.reading import read
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Plain

from ...engine import words
from ...engine.access.rights import check_able
from ...engine.play import Play, is_rolled
from ...engine.spell import Design, Item
from ...engine.step import Scope
from .mage import Mage, find_for
from .pricing import Order, collecting
from .properties import with_properties
from .recipes import Options, read_recipe


def design(play: Play, mage: Mage | None, spell: str | Plain, given: Plain) -> Design:
    recipe, options = read_recipe(spell), read(given, Options, "options")
    entry = find_for(play, mage, recipe.name)
    if options.variant and options.variant not in entry.variants:
        raise unknown(f"variant of {entry.name} called", options.variant, entry.variants)
    with collecting(play) as problems:
        order = Order(play, mage, entry, recipe, options)
        if mage:
            check_able(play, mage.creature, "cast")
        if mage and entry.details.enhances:
            with_properties(play, entry, entry.written, options.properties, mage.caster_level(order.gains.caster_level))
    recipe, slot, painless = order.spell.recipe, order.spell.slot, order.gains.painless
    marks = [*recipe.metamagic, *["heighten"] * bool(recipe.heighten), *["sorcery"] * bool(recipe.sorcery)]
    return Design(
        name=entry.name,
        cost=0 if painless else order.levels,
        items=(*order.items, Item(label="Ravaging", cost=-order.levels)) if painless else order.items,
        notation=entry.notation(slot, marks),
        description=" ".join((entry.written.text, *_notes(play, mage, order))),
        dc=order.save_dc(mage, entry) if mage else None,
        # The damage of a spell of the mage's highest level, with any spell that this one holds.
        limit=mage.limit_for(entry) + order.levels - slot if mage and mage.classes and not painless else None,
        problems=tuple(problems),
    )


def _notes(play: Play, mage: Mage | None, order: Order) -> Iterator[str]:
    written = order.spell.written
    if is_rolled(written.time):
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
