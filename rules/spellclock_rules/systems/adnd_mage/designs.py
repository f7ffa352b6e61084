"""Reading the `spell` and `options` of a command."""

from spellclock_protocol.reading import read
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Code, Refusal
from spellclock_protocol.values import Name, Plain, Shape

from ...engine.play import Play
from ...engine.spell import Written
from .library import SPELLS, Invention

_RAW = ("steps", "cost", "dc")


class Pick(Shape, frozen=True, kw_only=True):
    """The design that names a spell which exists."""

    spell: Name


class Options(Shape, frozen=True, kw_only=True):
    variant: Name | None = None
    companion: Name | None = None
    """The spell that a Contingency holds."""
    item: Name | None = None
    """The scroll to read it from, by id or name."""


def read_design(play: Play, mage: Creature | None, design: str | Plain) -> tuple[Written, Invention | None]:
    """The spell, and its author's words if it has yet to be researched."""
    if isinstance(design, str):
        return SPELLS.find(play, design, mage), None
    for field in _RAW:
        if field in design:
            code: Code = "invalid" if play.viewer.gm else "forbidden"
            raise Refusal(code, f"A mage's spell takes no {field!r}. Spells with steps of their own come in packs.")
    if "spell" in design:
        return SPELLS.find(play, read(design, Pick, "spell").spell, mage), None
    invention = read(design, Invention, "spell")
    existing = SPELLS.look_up(play, invention.name, mage)
    if existing is None:
        return invention.written(), invention
    if len(design) > 1 and existing != invention.written():
        raise Refusal(
            "invalid", f"spell: there is already a spell called {existing.name}. Give a new one another name."
        )
    return SPELLS.find(play, existing.name, mage), None
