"""Holding a creature fast, until it breaks free."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Amount, Condition, Save, word

from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.step import Scope
from ..engine.steps.flow import If
from ..engine.steps.lasting import End
from .hindering import Hindrance

chapter = Chapter()

NEEDS = ("save", "check")


@chapter.step
class Hold(Hindrance, frozen=True, kw_only=True, tag="hold"):
    """Hold the subject fast, as a web does, until it breaks free."""

    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=20)]
    """It passes over a creature that has the first of these already, or a condition that replaces it."""
    save: Save | None = None
    """It negates the hold."""
    escape_dc: Amount | None = None
    """Of a check to break free, at the start of each of its turns in a fight."""
    escape: Annotated[str, word("check")] = "str"

    def idle(self, play: Play, creature: Creature) -> bool:
        first, rules = self.conditions[0], play.rules.conditions
        return any(name in ("dead", first) or first in rules[name].replaces for name in creature.conditions)

    def run(self, play: Play, scope: Scope) -> None:
        if self.idle(play, play.subject(scope)):
            return
        held = replace(self.effect(play, scope, escapable=self.escape_dc is not None), conditions=self.conditions)
        if self.escape_dc is not None:
            check = {"do": "check", "stat": self.escape, "dc": self.escape_dc, "success": (End(),)}
            held = replace(held, timing="turn_start", each_round=(If(in_fight=True, then=(check,)),))
        play.then([{"do": "save", "save": self.save, "fail": (held,)} if self.save else held], scope)
