"""For spells that a friend accepts and anyone else resists, and for the powers that they leave on a creature."""

from typing import ClassVar, TypeVar

import msgspec

from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain, Shape

from ...engine.access.rights import check_able, check_turn, find_effect, find_power, own, spend
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.bodies import allied
from ...engine.step import Routine, Scope
from ...engine.subjects import acts_on
from .unleashing import Resist

chapter = Chapter()

S = TypeVar("S", bound=Shape)


def is_willing(
    play: Play, caster: Creature | None, creature: Creature, unwilling: tuple[str, ...] = (), *, hostile: bool = False
) -> bool:
    """Objects are, and so is the caster's side. Two with no side trust each other, unless the spell is `hostile`."""
    if play.id_of(creature) in unwilling:
        return False
    if creature.type == "object" or allied(caster, creature):
        return True
    return not hostile and caster is not None and caster.side == creature.side


@chapter.step
class Consent(Routine, frozen=True, kw_only=True, tag="eom_consent"):
    """The unwilling get spell resistance and a save."""

    per_creature: ClassVar[bool] = True
    save: str
    unwilling: tuple[str, ...] = ()
    then: tuple[object, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        if is_willing(play, play.caster(scope), play.subject(scope), self.unwilling, hostile=True):
            play.then(self.then, scope)
        else:
            play.then([Resist(save=self.save, then=self.then)], scope)


@chapter.step
class Keep(Routine, frozen=True, kw_only=True, tag="eom_keep"):
    """Notes on the scope's effect what its commands will need."""

    facts: Plain

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect and scope.effect in play.effects:
            play.note(scope.effect, **self.facts)


def keep(**facts: object) -> Keep:
    return Keep(facts=msgspec.to_builtins(facts))


def power_of(play: Play, id: str, name: str, shape: type[S], public: bool = False) -> tuple[Effect, S]:
    """The effect that a command names, and what was kept on it under this name. Anyone may use a `public` one."""
    effect = (find_effect if public else find_power)(play, id)
    if name not in effect.memory:
        raise Refusal("invalid", f"{effect.name} gives no {name.replace('_', ' ')}.")
    working = acts_on(play, effect, effect.target) if effect.target else not effect.suppressed_by
    play.rule(working, f"{effect.name} is suppressed.")
    return effect, msgspec.convert(effect.memory[name], shape)


def take_action(play: Play, id: str | None, action: str) -> Creature:
    """The seat's own creature spends an action of its turn on a spell's power."""
    if id is None:
        raise Refusal("invalid", "The spell's caster is gone, and nobody else can use it.")
    creature = own(play, id)
    check_turn(play, id)
    check_able(play, creature, "turn")
    check_able(play, creature, "concentrate")
    spend(play, id, action)
    return creature
