"""Magical traditions: the lists that their members learn, and the feats that only they may take."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Name, Shape, Text, Words
from spellclock_rules.engine.data import load
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling

from ..caster import Caster
from ..drawing import choose
from ..feature import Feature
from ..terms import LISTS


class Tradition(Shape, frozen=True, kw_only=True):
    text: Text = ""
    lists: Words = ()
    """Those that its members usually learn."""
    required: Words = ()
    feats: Words = ()


TRADITIONS = load(__package__, "traditions.toml", dict[str, Tradition])
_FEATS = [feat for tradition in TRADITIONS.values() for feat in tradition.feats]


class Schooling(Shape, frozen=True, kw_only=True):
    tradition: Name | Tradition | None = None
    tree_felled: Annotated[
        bool, Meta(description="A spellweaver's tree died this year: one signature spell fewer.")
    ] = False


def tradition_of(caster: Caster) -> Tradition:
    tradition = caster.sheet(Schooling).tradition
    if not isinstance(tradition, str):
        return tradition or Tradition()
    for name, known in TRADITIONS.items():
        if spelling(name) == spelling(tradition):
            return known
    raise unknown("tradition", tradition, TRADITIONS)


class Traditions(Feature):
    title = "Tradition"
    sheet = Schooling

    def feats(self, caster: Caster | None) -> Words:
        return tradition_of(caster).feats if caster else ()

    def check_sheet(self, play: Play, caster: Caster) -> Iterator[str]:
        tradition = tradition_of(caster)
        for name in (*tradition.lists, *tradition.required):
            if name not in LISTS:
                raise unknown("spell list", name, LISTS)
        for name in tradition.required:
            if not caster.knows(name):
                yield f"{caster.name}'s tradition requires the list {name}."
        for feat in _FEATS:
            if caster.feat(feat) and spelling(feat) not in map(spelling, tradition.feats):
                yield f"{feat} is a tradition feat, and {caster.name} has no tradition that teaches it."

    def fields(self, play: Play, caster: Caster | None) -> Iterator[Field]:
        tradition = tradition_of(caster) if caster else Tradition()
        help = f"{tradition.text} Usual lists: {', '.join(tradition.lists)}." if tradition.lists else None
        yield replace(choose(("sheet", "tradition"), "Tradition", TRADITIONS), help=help)


FEATURE = Traditions()
