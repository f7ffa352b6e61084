"""Natural Spelltouch: a touch spell rides on a weapon that was once alive."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.definitions import Weapon
from spellclock_protocol.values import Name, Shape
from spellclock_rules.engine.spell import Spell
from spellclock_rules.games.d20.attacks import weapon_of

from ..caster import Caster
from ..draft import Draft
from ..feature import Feature

ONCE_LIVING = ("wood", "bone", "horn", "leather", "natural")


class Wielding(Shape, frozen=True, kw_only=True):
    spelltouch: Annotated[Name | None, Meta(description="With Natural Spelltouch, the weapon that delivers it.")] = None


def _weapon(draft: Draft, caster: Caster) -> Weapon | None:
    name, play = draft.options(Wielding).spelltouch, draft.play
    return weapon_of(play, play.id_of(caster.creature), name) if name and play else None


class Spelltouch(Feature):
    options = Wielding

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        weapon, plan, manner = _weapon(draft, caster), draft.plan, draft.manner
        if weapon is None:
            return
        yield from caster.lacks("Natural Spelltouch")
        if plan.range != "touch" or plan.has_area or manner.hold or manner.charge:
            yield "Natural Spelltouch delivers a touch spell to one target, as it is cast."
        if weapon.range or set(ONCE_LIVING).isdisjoint(weapon.tags):
            yield f"Natural Spelltouch needs a melee weapon tagged {' or '.join(ONCE_LIVING)}, not {weapon.name}."

    def finish(self, draft: Draft, caster: Caster, spell: Spell) -> Spell:
        if (weapon := _weapon(draft, caster)) is None:
            return spell
        spell = replace(spell, steps=(replace(spell.steps[0], weapon=weapon),))
        return replace(spell, touch=False, range=weapon.reach) if weapon.reach else spell


FEATURE = Spelltouch()
