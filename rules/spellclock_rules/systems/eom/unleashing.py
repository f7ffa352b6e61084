"""What every list builds its steps from: a spell taking effect, picking its targets, being resisted, and lasting."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.values import Duration

from ...engine.chapter import Chapter
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.bodies import allied
from ...engine.step import Routine, Scope
from ...engine.steps.lasting import StartEffect
from ...mechanics.consent import ResistibleEffect, UnlessResisted
from .delivery import LASTS, TOUCHED, is_foe
from .draft import Draft

chapter = Chapter()
chapter.keeps_ids("creatures", "eom_discern.named")

DURATION = Duration(seconds=LASTS)
"""What is left of the spell's duration."""
CASTING = "casting"
"""The value that all the effects of one casting share. Two castings of a spell may fall in one second."""


@chapter.step
class Unleash(Routine, frozen=True, kw_only=True, tag="eom_unleash"):
    """The spell takes effect, however it was delivered."""

    steps: tuple[object, ...]
    concentration: bool = False
    sprung: bool = False
    """It has waited for a trigger, so the touch that placed it counts for nothing now."""

    def run(self, play: Play, scope: Scope) -> None:
        scope = scope.but(subject=None, effect=None).knowing(**{CASTING: play.state.table.effects_made})
        if self.sprung:
            scope = scope.knowing(**{TOUCHED: 0})
        if self.concentration:
            if scope.caster is None or scope.caster not in play.creatures:
                return
            # All the spell's effects are linked to this one, so the caster concentrates on one thing.
            name, workings = scope.name or "Spell", Workings(concentration=True)
            held = start_effect(play, scope, name, workings, scope.caster, scope.values[LASTS], quiet=True)
            scope = scope.but(effect=held)
        play.then(self.steps, scope)


@chapter.step
class Discern(Routine, frozen=True, kw_only=True, tag="eom_discern"):
    """Narrows the aim to those picked. If nobody was named, harm goes to all but allies, and help to all but foes."""

    harmless: bool
    most: int
    named: tuple[str, ...] | None = None
    by_side: bool = False
    """Sort even those named by their sides, as the spell both helps and harms."""
    anchored: bool = False
    then: tuple[object, ...]

    def run(self, play: Play, scope: Scope) -> None:
        aim, caster = scope.aim, play.caster(scope)
        if aim is None:
            return
        picked = [id for id in aim.only or aim.targets if id in play.creatures]
        if self.named is not None:
            picked = [id for id in self.named if id in play.creatures]
        elif self.by_side or (aim.only is None and aim.area):
            spared = is_foe if self.harmless else allied
            picked = [id for id in picked if not spared(caster, play.creatures[id])]
        only = tuple(picked[: self.most])
        targets = tuple(id for id in only if id in aim.targets)
        aim = replace(aim, targets=targets, only=only, area=None if self.anchored else aim.area)
        play.then(self.then, scope.but(aim=aim))


def resisted(draft: Draft, save: str, then: Iterable[object] = (), *, harmless: bool = False) -> UnlessResisted:
    """Run steps on each victim whom spell resistance and a save do not protect."""
    return UnlessResisted(save=save, then=tuple(then), **_consent(draft, harmless))


def _consent(draft: Draft, harmless: bool) -> dict[str, Any]:
    return {"willing": "all", "unwilling": draft.unwilling} if harmless else {}


def lasting(draft: Draft, **workings: Any) -> StartEffect:
    """An effect for the spell's duration, over its area or on its targets. Give `on="each"` for one apiece."""
    usual: dict[str, Any] = {"duration": DURATION, "dismissible": True, "on": "each" if draft.plan.anchored else "area"}
    usual["linked"] = draft.plan.duration == "concentration"
    return StartEffect(**usual | workings)


def lasting_unless_resisted(draft: Draft, save: str, *, harmless: bool = False, **workings: Any) -> ResistibleEffect:
    """In an area, each creature resists once: as the spell begins, or as it first enters."""
    return ResistibleEffect(effect=lasting(draft, **workings), save=save, **_consent(draft, harmless))
