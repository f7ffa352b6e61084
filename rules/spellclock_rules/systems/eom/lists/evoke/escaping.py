"""Getting rid of a side effect by one's own efforts."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import EffectId
from spellclock_rules.engine.access.rights import find_power, own_actor, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.subjects import scope_of

from .tables import TABLES

chapter = Chapter()


class Escapable(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "escapable"

    side_effect: str


class EffectEscape(Command, frozen=True, kw_only=True, tag="effect.escape"):
    """A creature spends its turn to scrape off acid or slime, smother flames, or break out of ice."""

    effect: EffectId


@chapter.command(EffectEscape, deed=True)
def escape(play: Play, command: EffectEscape) -> None:
    effect = find_power(play, command.effect)
    if (state := Escapable.of(effect)) is None or effect.target is None:
        raise Refusal("invalid", f"{effect.name} is not acid, fire, ice or slime on a creature.")
    own_actor(play, effect.target, "concentrate")
    spend(play, effect.target, "standard")
    play.then([TABLES.ways_out[state.side_effect]], scope_of(play, command.effect, effect))
