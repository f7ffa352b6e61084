"""Masked Soul: a mask of one's own making turns aside magic that reaches for the soul."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier, Shape
from spellclock_rules.engine.play import Play
from spellclock_rules.games.d20.numbers import has_feat

from ..feature import Feature

MASK_BONUS = 2
_SAVES = Modifier(stat="saves", value=MASK_BONUS, against=("charm", "compel", "of:life", "of:death"))


class Mask(Shape, frozen=True, kw_only=True):
    soul_mask: Annotated[bool, Meta(description="It wears the mask that Masked Soul needs.")] = False


def is_masked(creature: Creature) -> bool:
    return bool(creature.sheet.get("soul_mask")) and has_feat(creature, "masked soul")


class MaskedSoul(Feature):
    title = "Masked Soul"
    sheet = Mask

    def modifiers(self, play: Play, creature: Creature) -> Iterator[tuple[str, Modifier]]:
        if is_masked(creature):
            yield "Masked Soul", _SAVES


FEATURE = MaskedSoul()
