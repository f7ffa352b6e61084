"""The temporary hit points of Infuse Nature, and Drain Nature's undoing of them."""

from typing import ClassVar

from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.bodily import LoseTemporaryHitPoints, TemporaryHitPoints

chapter = Chapter()


@chapter.step
class Toughen(Routine, frozen=True, kw_only=True, tag="infuse_toughen"):
    per_creature: ClassVar[bool] = True
    points: int

    def run(self, play: Play, scope: Scope) -> None:
        if self.points > play.subject(scope).temp_hp:
            play.then([TemporaryHitPoints(amount=self.points), Claim()], scope)


@chapter.step
class Claim(Routine, frozen=True, kw_only=True, tag="infuse_claim"):
    """Ties the points to the scope's effect, so that they go with it however it ends."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        play.remember(scope.subject or "", temp_hp_from=scope.effect)


@chapter.step
class Wilt(Routine, frozen=True, kw_only=True, tag="infuse_wilt"):
    def run(self, play: Play, scope: Scope) -> None:
        play.then([LoseTemporaryHitPoints(grant=scope.effect or "")], scope)


@chapter.step
class Wither(Routine, frozen=True, kw_only=True, tag="drain_wither"):
    per_creature: ClassVar[bool] = True
    points: int

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        source = play.effects.get(creature.memory.get("temp_hp_from", ""))
        if source and source.magic and "infuse" in source.magic.tags:
            lost = min(creature.temp_hp, self.points // 2 if scope.halved else self.points)
            play.change(id, temp_hp=creature.temp_hp - lost)
            say = "{creature} loses {amount} temporary hit points to {source}."
            play.tell("temp_hp_lost", say, id, scope, audience="owner", amount=lost)
