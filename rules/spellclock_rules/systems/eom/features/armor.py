"""Armour gets in the way of a spell's gestures."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.values import Shape
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.games.d20.concentration import Miscast

from ..caster import Caster
from ..draft import Draft
from ..feature import Feature
from ..lists.create.purchases import Armor as CreatedArmor


class Worn(Shape, frozen=True, kw_only=True):
    spell_failure: Annotated[int, Meta(ge=0, le=100, description="Of armour and shield together, in percent.")] = 0
    untrained_armor: Annotated[bool, Meta(description="Armored Casting does not cover what it wears.")] = False


def spell_failure(caster: Caster) -> tuple[Miscast, ...]:
    worn = caster.sheet(Worn)
    if not worn.spell_failure or (caster.feat("Armored Casting") and not worn.untrained_armor):
        return ()
    return (Miscast(chance=worn.spell_failure, cause="armour"),)


class Armor(Feature):
    title = "Armour"
    sheet = Worn

    def feats(self, caster: Caster | None) -> tuple[str, ...]:
        return ("Armored Casting",)

    def adjust(self, draft: Draft, caster: Caster) -> None:
        if draft.somatic:
            draft.on_begin += spell_failure(caster)
            draft.on_begin += _created_armor(draft, caster)


def _created_armor(draft: Draft, caster: Caster) -> list[Miscast]:
    """Armour made by Create hinders all but an armoured caster who is trained in its weight."""
    play = draft.play
    effects = effects_on(play, play.id_of(caster.creature)).values() if play else ()
    worn = [armor for effect in effects if (armor := CreatedArmor.of(effect))]
    trained = [one for one in worn if caster.feat(f"{one.weight} armor proficiency")]
    chances = [one.spell_failure for one in worn if not (one in trained and caster.feat("Armored Casting"))]
    return [Miscast(chance=max(chances), cause="armour")] if chances else []


FEATURE = Armor()
