"""Created armour and weapons, and weapons wreathed in an element."""

from typing import ClassVar

import msgspec

from spellclock_protocol.definitions import Weapon
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import noted_on
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.subjects import effects_on, scope_of
from spellclock_rules.games.d20.attacks import unarmed
from spellclock_rules.games.d20.numbers import Numbers

from ...delivery import is_foe
from ...terms import damage_type
from ..transform.wearing import TRUE_FORM, edit_true_form, true_form
from .purchases import Arms

chapter = Chapter()

_MOST_ATTACKS = 50


@chapter.step
class Equip(Routine, frozen=True, kw_only=True, tag="create_equip"):
    """Gear cannot be forced on anyone."""

    per_creature: ClassVar[bool] = True
    unwilling: tuple[str, ...] = ()
    then: tuple[object, ...]

    def run(self, play: Play, scope: Scope) -> None:
        if scope.subject not in self.unwilling and not is_foe(play.caster(scope), play.subject(scope)):
            play.then(self.then, scope)
        else:
            play.tell("refused_gear", "{source} cannot be forced on {creature}.", scope.subject, scope)


@chapter.step
class Arm(Routine, frozen=True, kw_only=True, tag="create_arm"):
    """Adds the weapon to the subject's attacks, until the scope's effect ends."""

    per_creature: ClassVar[bool] = True
    name: str
    arms: Arms
    element: str | None = None

    def run(self, play: Play, scope: Scope) -> None:
        id, arms, effect = scope.subject or "", self.arms, play.effects.get(scope.effect or "")
        if effect is None:
            return
        numbers, attacks = Numbers(play, id), play.subject(scope).attacks
        strength = numbers.entered_modifier("str")
        weapon = Weapon(
            name=self.name,
            bonus=unarmed(play, id).bonus + (numbers.entered_modifier("dex") - strength if arms.range else 0),
            damage=arms.damage if arms.range or not strength else f"{arms.damage}{strength:+}",
            type=damage_type(self.element) if self.element else arms.type,
            range=arms.range,
            threat=arms.threat,
            critical=arms.critical,
            tags=("created",),
        )
        if len(attacks) < _MOST_ATTACKS:
            creature = play.change(id, attacks=(weapon, *attacks))
            if TRUE_FORM in creature.memory:  # Or the weapon would go with the form.
                own = (weapon, *true_form(creature).attacks)[:_MOST_ATTACKS]
                edit_true_form(play, id, {"attacks": msgspec.to_builtins(own)})
            play.change_effect(scope.effect or "", on_end=(msgspec.to_builtins(Disarm(creature=id, name=self.name)),))


@chapter.step
class Disarm(Routine, frozen=True, kw_only=True, tag="create_disarm"):
    clockwork: ClassVar[bool] = True
    creature: str
    name: str

    def run(self, play: Play, scope: Scope) -> None:
        creature = play.creatures.get(self.creature)
        if creature is None:
            return
        play.change(self.creature, attacks=self._without(creature.attacks))
        if TRUE_FORM in creature.memory:  # Or the weapon would come back with its own form.
            own = self._without(true_form(creature).attacks)
            edit_true_form(play, self.creature, {"attacks": msgspec.to_builtins(own)})

    def _without(self, attacks: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        made = next((one for one in attacks if one.name == self.name and "created" in one.tags), None)
        return tuple(one for one in attacks if one is not made)


@chapter.on("hits")
def flare(play: Play, signal: Signal) -> None:
    """The spell settles on the first weapon to hit. Of one element only the strongest counts."""
    weapon, victim = signal.scope.name, signal.other
    if not noted_on(play, signal.creature, "wreath"):
        return
    best: dict[str, tuple[int, str]] = {}
    for id, effect in effects_on(play, signal.creature).items():
        if "wreath" in effect.memory and effect.memory.get("weapon", weapon) == weapon:
            play.note(id, weapon=weapon)
            for element, dice in effect.memory["wreath"].items():
                best[element] = max((dice, id), best.get(element, (0, "")))
    for element, (dice, id) in best.items():
        scope = scope_of(play, id, play.effects[id], play.depth + 1).but(subject=victim, caster=signal.creature)
        play.then([Damage(amount=f"{dice}d6", type=damage_type(element))], scope)
