"""Formulas that name a creature's numbers."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.values import Stat, Steps

from ..engine.chapter import Chapter
from ..engine.creatures.modifiers import total
from ..engine.play import Play
from ..engine.space.bodies import feet_between
from ..engine.step import Scope, Step
from ..engine.steps.flow import Variable

chapter = Chapter()


@chapter.step
class Measure(Step, frozen=True, kw_only=True, tag="measure"):
    """Let formulas name the subject's numbers.

    They always know its `base_attack`; `gap`, the feet from its reach to the caster; and the number of `targets`.
    """

    stats: Annotated[dict[Variable, Stat], Meta(max_length=20)] = {}
    """More names, and the stat for which each stands: `{"strength": "str"}`."""
    normal: bool = False
    """Take these stats as they are before any effect."""
    then: Steps

    def binds(self) -> tuple[str, ...]:
        return ("base_attack", "gap", "targets", *self.stats)

    def run(self, play: Play, scope: Scope) -> None:
        creature, caster = play.subject(scope), play.caster(scope)
        feet = feet_between(creature, caster) if caster else None
        numbers = {
            "base_attack": creature.base_attack or 0,
            "gap": max(0, (feet or 0) - play.rules.game.reach[creature.size]),
            "targets": max(1, len(scope.aim.targets)) if scope.aim else 1,
        }
        for name, stat in self.stats.items():
            lines = play.rules.game.explain(play, play.id_of(creature), stat, frozenset())
            numbers[name] = total([line for line in lines[:1] if line.effect is None] if self.normal else lines)
        play.then(self.then, scope.but(values=scope.values | numbers))
