"""An infused creature's aura. From a moderate one, it counts as being of that element or alignment."""

from typing import ClassVar

from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.subjects import effects_on

from ...affinities import INFUSED
from ...terms import ALIGNMENTS, ELEMENTS

chapter = Chapter()

MODERATE = 6
_STRENGTHS = {14: "an overwhelming", 10: "a strong", MODERATE: "a moderate", 0: "a faint"}
CONDITIONS = {f"{INFUSED}{subject}": ConditionRule(subtle=True) for subject in (*ALIGNMENTS, *ELEMENTS)}


class Infused(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "infused"

    auras: tuple[tuple[str, int], ...]
    """Each element or alignment, with the MP spent on it."""


def describe(subject: str, mp: int) -> str:
    strength = next(words for least, words in _STRENGTHS.items() if mp >= least)
    return f"{strength} {subject} aura" + f" (it counts as {subject} for Heal and Abjure)" * (mp >= MODERATE)


@chapter.step
class Realign(Routine, frozen=True, kw_only=True, tag="infuse_realign"):
    """Of a creature's infusions, the one with the most MP decides what it counts as; of equals, the newest."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.other or scope.subject
        if id is None or id not in play.creatures:
            return
        effects = effects_on(play, id)
        infused = {other: state.auras for other, effect in effects.items() if (state := Infused.of(effect))}
        strong = [(mp, other, subject) for other in infused for subject, mp in infused[other] if mp >= MODERATE]
        _, best, subject = max(reversed(strong), key=lambda aura: aura[0], default=(0, None, ""))
        for other in dict.fromkeys(other for _, other, _ in strong):
            rest = [name for name in effects[other].conditions if name not in CONDITIONS]
            play.change_effect(other, conditions=(*rest, *[f"{INFUSED}{subject}"] * (other == best)))
