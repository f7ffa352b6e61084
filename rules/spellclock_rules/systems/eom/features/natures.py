"""What Summon and Transform need of a creature, and the states of body in which it cannot speak or gesture."""

from collections.abc import Iterator

from ..bestiary import Nature
from ..caster import Caster
from ..draft import Draft
from ..feature import Feature


class Natures(Feature):
    title = "Nature"
    sheet = Nature

    def feats(self, caster: Caster | None) -> Iterator[str]:
        yield from ("Natural Spell", "Summon Specialist", "Transform Specialist")

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        if "held" in caster.creature.conditions and (draft.verbal or draft.somatic):
            yield f"{caster.name} is held, and can cast only a spell that is both silent and still."
        if "inanimate" in caster.creature.conditions and (draft.verbal or draft.somatic):
            yield f"{caster.name} is in an inanimate form, and can cast only spells that are both silent and still."
        if "merged" in caster.creature.conditions and draft.somatic:
            yield f"{caster.name} shares another's body, and can cast only still spells."


FEATURE = Natures()
