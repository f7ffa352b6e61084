"""Slowing a creature down."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.values import Amount, Condition, Duration, Feet, Modifier, Name, Steps, Words, word

from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.step import Scope, Step
from ..engine.steps.lasting import StartEffect
from ..engine.subjects import acts_on

chapter = Chapter()


class Hindrance(Step, frozen=True, kw_only=True):
    """A step that gives its subject an effect of its own, which hangs on the spell's."""

    duration: Duration | None = None
    """It also ends with the effect whose step this is."""
    label: Name | None = None
    """It is shown in brackets after the spell's name."""

    def effect(self, play: Play, scope: Scope, escapable: bool = False) -> StartEffect:
        name = f"{(scope.name or 'Effect')[:70]} ({self.label[:27]})" if self.label else None
        # A trap's own effect ends as it fires. What can end by itself outlives it.
        outlives = scope.effect not in play.effects and (escapable or self.duration is not None)
        return StartEffect(name=name, duration=self.duration, linked=scope.effect is not None and not outlives)


@chapter.step
class Slow(Hindrance, frozen=True, kw_only=True, tag="slow"):
    """Lower the subject's speed."""

    feet: Amount | None = None
    """Left out, as far as `least`."""
    least: Feet = 5
    """The speed that it is left at the least."""
    type: Annotated[str, word("bonus type")] | None = None
    """A typed penalty counts from its normal speed. An untyped one counts from its present speed."""
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=20)] = ()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=20)] = ()
    tags: Words = ()
    then: Steps = ()
    """Run at once, as the new effect's own steps."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, spell = scope.subject or "", play.subject(scope), play.effect(scope)
        if spell and not acts_on(play, spell, id):
            return
        speed = creature.stats.get("speed", 0)
        if self.type:
            speed = play.rules.game.explain(play, id, "speed", frozenset())[0].value
        lost = max(0, speed - self.least)
        if self.feet is not None:
            lost = min(lost, max(0, play.roll(self.feet, "lost speed", scope)))
        # With conditions it starts even so: freedom of movement then suppresses it only while that lasts.
        if self.conditions or self.modifiers or (lost and "unhindered" not in creature.conditions):
            modifiers = (Modifier(stat="speed", value=-lost, type=self.type), *self.modifiers)
            effect = self.effect(play, scope)
            play.then(
                [replace(effect, modifiers=modifiers, conditions=self.conditions, tags=self.tags, then=self.then)],
                scope,
            )
