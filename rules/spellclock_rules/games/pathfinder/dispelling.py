"""Dispelling: one check, laid against the spells from the strongest down."""

from typing import ClassVar

from spellclock_protocol.records import Cover, Effect
from spellclock_protocol.values import Amount, Id

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.step import Scope, Step
from ...engine.subjects import effects_on
from ..d20.checks import caster_level_check

chapter = Chapter()

_DISPELLABLE = ("effect", "condition", "contingency", "casting")


@chapter.step
class Dispel(Step, frozen=True, kw_only=True, tag="dispel"):
    """Pathfinder: one caster level check, against 11 + each spell's caster level. One's own spells need none.

    On a creature that is casting, it is a counterspell. Aimed at a square or an area, it meets the spells lying there.
    """

    per_creature: ClassVar[bool] = False

    spells: Amount = 1
    """The most that it ends."""
    effect: Id | None = None
    """Try this one alone."""

    def run(self, play: Play, scope: Scope) -> None:
        area = scope.aim.area if scope.aim else None
        if scope.subject:
            if scope.subject in play.creatures:
                self._try(play, scope, _on_creature(play, scope.subject))
            return
        if area and (cover := cover_of(play, area)):
            self._try(play, scope, _lying_in(play, cover))
        if scope.aim and (area is None or area.shape != "squares"):
            for id in scope.aim.targets:
                play.then([self], scope.but(subject=id))

    def _try(self, play: Play, scope: Scope, effects: dict[str, Effect]) -> None:
        levels = {
            id: effect.magic.caster_level
            for id, effect in effects.items()
            if effect.magic and effect.kind in _DISPELLABLE and self.effect in (None, id) and id != scope.effect
            if not effect.antimagic and "instantaneous" not in effect.tags
        }
        # It is rolled even against nothing, or the roll would give a secret spell away.
        rolled = caster_level_check(play, scope)
        play.tell("dispel", "[{source}|A dispel] rolls {roll}[ against {creature}].", scope.subject, scope)
        beaten = [
            id for id in levels if rolled >= 11 + levels[id] or (scope.caster and effects[id].caster == scope.caster)
        ]
        beaten.sort(key=lambda id: (-levels[id], -effects[id].order))
        for id in beaten[: play.roll(self.spells, "spells dispelled", scope)]:
            end_effect(
                play, id, "{source} is countered." if effects[id].kind == "casting" else "{source} is dispelled."
            )


def _on_creature(play: Play, id: str) -> dict[str, Effect]:
    borne = {other: one for other, one in effects_on(play, id).items() if one.area is None or one.area.anchor == id}
    return {other: one for other, one in borne.items() if one.kind == "casting"} or borne


def _lying_in(play: Play, cover: Cover) -> dict[str, Effect]:
    squares = set(grid.squares(cover))
    near = {id: play.effects[id] for id in play.state.areas_near(cover.map, grid.bounds(cover))}
    return {id: one for id, one in near.items() if one.cover and squares.intersection(grid.squares(one.cover))}
