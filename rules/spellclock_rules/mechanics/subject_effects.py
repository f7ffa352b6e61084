"""Spells that leave each subject an effect of its own, linked to one that covers the area."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Effect
from spellclock_protocol.values import Steps

from ..engine.chapter import Chapter
from ..engine.effect_state import EffectState
from ..engine.effects import end_effect
from ..engine.play import Play
from ..engine.step import Aim, GroupStep, Routine, Scope, Step
from ..engine.steps.lasting import StartEffect

chapter = Chapter()
chapter.keeps_ids("creatures", "on_bearer.creature")

_MOST_REACTIONS = 18
"""An effect holds twenty, and the area needs two for its border."""


class Admitted(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "admitted"

    keys: tuple[str, ...] = ()
    """Of the creatures that have been inside."""


def linked_effects(play: Play, parent: str | None, creature: str | None) -> dict[str, Effect]:
    """The effects on a creature that are linked to `parent`, oldest first."""
    ids = play.state.oldest_first(play.state.held_by[creature]) if parent and creature else ()
    return {id: play.effects[id] for id in ids if play.effects[id].parent == parent}


@chapter.step
class OnceInside(GroupStep, frozen=True, kw_only=True, tag="once_inside"):
    """Run steps once for each creature that is or comes inside the spell's area; with no area, on its targets."""

    effect: StartEffect
    """It covers the area. What `subject_effect` links to it is suppressed while its bearer is outside."""
    then: Steps

    def __post_init__(self) -> None:
        if len(self.effect.reactions) > _MOST_REACTIONS:
            raise ValueError(f"its effect may have {_MOST_REACTIONS} reactions at most")

    def run(self, play: Play, scope: Scope) -> None:
        effect = self.effect
        if scope.aim is None or scope.aim.area is None:
            play.then(self.then, scope if effect.linked else scope.but(effect=None))
            return
        admit = Admit(then=self.then)
        borders = (Trigger(on="enters", then=(admit,)), Trigger(on="leaves", then=(Suspend(),)))
        play.then([replace(effect, on="area", then=(*effect.then, admit), reactions=borders + effect.reactions)], scope)


@chapter.step
class Admit(Routine, frozen=True, kw_only=True, tag="admit_to_area"):
    """A newcomer's steps know the seconds that the area still `lasts`. One that returns gets its effects back."""

    then: tuple[object, ...]

    def run(self, play: Play, scope: Scope) -> None:
        area = play.effect(scope)
        if area is None or scope.effect is None or scope.aim is None:
            return
        for id, effect in linked_effects(play, scope.effect, scope.other).items():
            play.change_effect(id, suppressed_by=tuple(by for by in effect.suppressed_by if by != scope.effect))
        met, arrivals = (Admitted.of(area) or Admitted()).keys, (scope.other,) if scope.other else scope.aim.targets
        new = tuple(id for id in arrivals if id in play.creatures and play.creatures[id].key not in met)
        Admitted(keys=(*met, *(play.creatures[id].key for id in new))).store(play, scope.effect)
        if area.ends is not None:
            scope = scope.knowing(lasts=area.ends - play.state.clock.seconds)
        play.then(self.then, scope.but(subject=None, aim=Aim(targets=new), other=None))


@chapter.step
class Suspend(Routine, frozen=True, kw_only=True, tag="suspend_linked"):
    def run(self, play: Play, scope: Scope) -> None:
        for id, effect in linked_effects(play, scope.effect, scope.other).items():
            play.change_effect(id, suppressed_by=(*effect.suppressed_by, scope.effect))


@chapter.step
class SubjectEffect(GroupStep, frozen=True, kw_only=True, tag="subject_effect"):
    """Start the subject's own effect, linked to the one whose step this is, if any. Its `on_end` always runs."""

    effect: StartEffect

    def run(self, play: Play, scope: Scope) -> None:
        for id in scope.targets:
            on_end = (OnBearer(creature=id, then=self.effect.on_end),) if self.effect.on_end else ()
            effect = replace(self.effect, on="each", linked=scope.effect is not None, on_end=on_end)
            play.then([effect], scope.but(subject=id))


@chapter.step
class OnBearer(Routine, frozen=True, kw_only=True, tag="on_bearer"):
    """An effect that ends while it is suppressed has no subject, so its last steps name their own."""

    creature: str
    then: tuple[object, ...]

    def run(self, play: Play, scope: Scope) -> None:
        if self.creature in play.creatures:
            play.then(self.then, scope.but(subject=self.creature))


@chapter.step
class EndLinked(Step, frozen=True, kw_only=True, tag="end_linked"):
    """End the subject's effects that are linked to the one whose step this is, as when it leaves the area."""

    for_the_dead: ClassVar[bool] = True

    quiet: bool = False
    """The log does not tell of it."""

    def run(self, play: Play, scope: Scope) -> None:
        for id in linked_effects(play, scope.effect, scope.subject):
            end_effect(play, id, None if self.quiet else "{source} ends[ on {creature}].")
