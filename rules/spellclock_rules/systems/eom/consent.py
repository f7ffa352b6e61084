"""For spells that a friend accepts and anyone else resists, and for the powers that they leave on a creature."""

from typing import TypeVar

from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.refusal import Refusal

from ...engine.access.rights import check_able, find_effect, find_power, own_actor, spend
from ...engine.effect_state import EffectState
from ...engine.play import Play
from ...engine.steps.flow import If
from ...engine.subjects import acts_on
from ...engine.words import spoken
from ...mechanics.consent import UnlessResisted

S = TypeVar("S", bound=EffectState)


def with_consent(save: str, unwilling: tuple[str, ...], then: tuple[object, ...]) -> If:
    """Living allies and objects accept it. Anyone else has spell resistance and a save."""
    return If(
        condition="dead", otherwise=(UnlessResisted(save=save, willing="allies", unwilling=unwilling, then=then),)
    )


def power_of(play: Play, id: str, shape: type[S], public: bool = False) -> tuple[Effect, S]:
    """The effect that a command names, and its state. Anyone may use a `public` one."""
    effect = (find_effect if public else find_power)(play, id)
    if (state := shape.of(effect)) is None:
        raise Refusal("invalid", f"{effect.name} gives no {spoken(shape.key)}.")
    working = acts_on(play, effect, effect.target) if effect.target else not effect.suppressed_by
    play.rule(working, f"{effect.name} is suppressed.")
    return effect, state


def take_action(play: Play, id: str | None, action: str) -> Creature:
    """The seat's own creature spends an action of its turn on a spell's power."""
    if id is None:
        raise Refusal("invalid", "The spell's caster is gone, and nobody else can use it.")
    creature = own_actor(play, id, "turn")
    check_able(play, creature, "concentrate")
    spend(play, id, action)
    return creature
