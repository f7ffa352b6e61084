"""Ravaged land: stunted for a day, withering for a week if it is ravaged again, and then dead until it is restored."""

from collections.abc import Callable
from typing import ClassVar, Literal

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Cover, Effect
from spellclock_protocol.values import Area, Square

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effect_state import EffectState
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.step import Aim, GroupStep, Scope
from ...engine.steps.lasting import StartEffect
from ...engine.words import DAY

chapter = Chapter()

Squares = frozenset[Square]

Stage = Literal["stunted", "withering", "dead"]

HALLOWED = "on_hallowed_ground"


class Ruin(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "ruin"

    stage: Stage


_BARREN = StartEffect(
    name="Dead ground",
    on="area",
    text="Nothing grows here until Hallow and Plant Growth restore it.",
    then=(Ruin(stage="dead").kept(),),
)
_STUNTED = Workings(text="Its plants are stunted. Ravaged again within 24 hours, it withers.")
_WITHERING = Workings(text="Its plants die over a week.", on_expire=(_BARREN,))


def _areas(play: Play, cover: Cover, fits: Callable[[Effect], object]) -> dict[str, Squares]:
    """The squares of each fitting area near this one."""
    near = {
        id: play.effects[id] for id in play.state.oldest_first(play.state.areas_near(cover.map, grid.bounds(cover)))
    }
    known = {id: effect for id, effect in near.items() if play.known_to is None or effect.sight}
    return {id: frozenset(grid.squares(effect.cover)) for id, effect in known.items() if effect.cover and fits(effect)}


def _patches(play: Play, cover: Cover, *stages: Stage) -> dict[str, Squares]:
    return _areas(play, cover, lambda effect: (ruin := Ruin.of(effect)) and ruin.stage in stages)


def covered(play: Play, cover: Cover, *stages: Stage) -> Squares:
    return frozenset().union(*_patches(play, cover, *stages).values())


def ruin(play: Play, cover: Cover, squares: Squares, secret: bool) -> None:
    def lay(stage: Stage, name: str, workings: Workings, part: Squares, seconds: int) -> None:
        if part:
            aim = Aim(area=Area(shape="squares", squares=tuple(sorted(part)), map=cover.map))
            Ruin(stage=stage).store(play, start_effect(play, Scope(secret=secret), name, workings, aim, seconds))

    squares -= covered(play, cover, "withering", "dead")
    again = squares & covered(play, cover, "stunted")
    _cut(play, _patches(play, cover, "stunted"), again, None)
    lay("stunted", "Ravaged ground", _STUNTED, squares - again, DAY)
    lay("withering", "Withering ground", _WITHERING, again, 7 * DAY)


def _cut(play: Play, patches: dict[str, Squares], squares: Squares, say: str | None) -> None:
    for id, patch in patches.items():
        area = play.effects[id].area
        if patch <= squares:
            end_effect(play, id, say)
        elif area and patch & squares:
            play.change_effect(id, area=replace(area, squares=tuple(sorted(patch - squares))))


@chapter.step
class RestoreLand(GroupStep, frozen=True, kw_only=True, tag="restore_land"):
    """Waystone: restore the ravaged ground in the spell's area, where it has been hallowed."""

    outright: bool = False
    """It needs no hallowing, and restores the whole of each stretch that it touches."""

    def run(self, play: Play, scope: Scope) -> None:
        cover = cover_of(play, scope.aim.area, scope.aim.seen_from) if scope.aim and scope.aim.area else None
        if cover is None:
            return
        patches, squares = _areas(play, cover, Ruin.of), frozenset(grid.squares(cover))
        if self.outright:
            squares = squares.union(*(patch for patch in patches.values() if patch & squares))
        else:
            hallowed = _areas(play, cover, lambda effect: HALLOWED in effect.conditions)
            squares &= frozenset().union(*hallowed.values())
        if any(patch & squares for id, patch in patches.items() if not play.effects[id].secret):
            play.tell("land_restored", "{source} brings the ravaged land back to life.", None, scope)
        _cut(play, patches, squares, "{source} is gone.")
