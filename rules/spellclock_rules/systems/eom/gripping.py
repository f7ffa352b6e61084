"""Spells that leave each victim an effect of its own, as it fares differently with each."""

from spellclock_protocol.definitions import Trigger

from ...mechanics.subject_effects import OnceInside, SubjectEffect
from .draft import Draft
from .unleashing import lasting

Hold = SubjectEffect


def grip(draft: Draft, *steps: object, reactions: tuple[Trigger, ...] = ()) -> OnceInside:
    """The steps run on the victims together, and then on each newcomer to the area."""
    return OnceInside(effect=lasting(draft, on="area", reactions=reactions), then=steps)
