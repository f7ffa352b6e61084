"""Natural Spelltouch: a touch spell rides on a weapon that was once alive."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.definitions import Weapon
from spellclock_protocol.values import Name, Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.combat.attacking import announce_attack
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.games.d20.attacks import Swing, weapon_of

from ..caster import Caster
from ..delivery import TOUCHED, Deliver, HeldCharge, Manner
from ..draft import Draft
from ..feature import Feature

chapter = Chapter()

ONCE_LIVING = ("wood", "bone", "horn", "leather", "natural")


class Wielding(Shape, frozen=True, kw_only=True):
    spelltouch: Annotated[Name | None, Meta(description="With Natural Spelltouch, the weapon that delivers it.")] = None


def _weapon(draft: Draft, caster: Caster) -> Weapon | None:
    name, play = draft.options(Wielding).spelltouch, draft.play
    return weapon_of(play, play.id_of(caster.creature), name) if name and play else None


@chapter.step
class SwingSpell(Routine, frozen=True, kw_only=True, tag="eom_swing_spell"):
    """The charge is held first, so that a miss keeps it."""

    delivery: Deliver
    weapon: Weapon

    def run(self, play: Play, scope: Scope) -> None:
        if not (scope.caster and scope.aim and scope.aim.targets):
            play.then([self.delivery], scope)
            return
        land = Land(steps=self.delivery.spell.steps, cast=scope.knowing(**{TOUCHED: 1}))
        play.then([replace(self.delivery, way="held")], scope)
        play.then([Swing(weapon=self.weapon, then=(land,))], announce_attack(play, scope.caster, scope.aim.targets[0]))


@chapter.step
class Land(Routine, frozen=True, kw_only=True, tag="eom_land_spell"):
    steps: tuple[object, ...]
    cast: Scope

    def run(self, play: Play, scope: Scope) -> None:
        for id in HeldCharge.everywhere(play, holding=scope.caster) if scope.caster else ():
            end_effect(play, id, None)
            play.then(self.steps, self.cast)


class Spelltouch(Feature):
    options, chapter = Wielding, chapter

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        weapon, plan, manner = _weapon(draft, caster), draft.plan, draft.options(Manner)
        if weapon is None:
            return
        if not caster.feat("Natural Spelltouch"):
            yield f"{caster.name} lacks the feat Natural Spelltouch."
        if plan.range != "touch" or plan.has_area or manner.hold or manner.charge:
            yield "Natural Spelltouch delivers a touch spell to one target, as it is cast."
        if weapon.range or set(ONCE_LIVING).isdisjoint(weapon.tags):
            yield f"Natural Spelltouch needs a melee weapon tagged {' or '.join(ONCE_LIVING)}, not {weapon.name}."

    def finish(self, draft: Draft, caster: Caster, spell: Spell) -> Spell:
        if (weapon := _weapon(draft, caster)) is None:
            return spell
        spell = replace(spell, steps=(SwingSpell(delivery=spell.steps[0], weapon=weapon),))
        return replace(spell, touch=False, range=weapon.reach) if weapon.reach else spell


FEATURE = Spelltouch()
