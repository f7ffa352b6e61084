"""Luck and Unluck: rerolls, counted round by round."""

from typing import ClassVar

from spellclock_protocol.records import Creature

from ...engine.chapter import Chapter
from ...engine.effect_state import EffectState
from ...engine.play import Play
from .defences import granted

chapter = Chapter()
chapter.know("stat", ("luck", "unluck"))


class Rerolls(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "rerolls"

    rolls: tuple[str, ...] = ()
    """The kinds of roll that it has been used on."""
    last: int | None = None
    """The second in which it was last used."""


@chapter.reroll_rule
def reroll(play: Play, creature: Creature, why: str, face: int) -> int:
    """Luck is spent on a die of 10 or less, and Unluck on a higher one."""
    condition, stat, sign = ("lucky", "luck", 1) if face <= 10 else ("unlucky", "unluck", -1)
    return sign if condition in creature.conditions and _use(play, play.id_of(creature), stat, why) else 0


def _use(play: Play, id: str, stat: str, why: str) -> bool:
    """At most once a round, and once for each kind of roll."""
    now = play.state.clock.seconds
    for other, allowance in granted(play, id, stat):
        used = Rerolls.of(play.effects[other]) or Rerolls()
        rested = used.last is None or now - used.last >= play.rules.game.round_seconds
        if rested and why not in used.rolls and len(used.rolls) < int(allowance.value):
            Rerolls(rolls=(*used.rolls, why), last=now).store(play, other)
            return True
    return False
