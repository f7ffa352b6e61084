"""Ravaged land: stunted for a day, withering for a week if it is ravaged again, and then dead until it is restored."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Cover, Effect
from spellclock_protocol.values import Area, Square

from ... import grid
from ...engine.chapter import Chapter
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.space.areas import cover_of
from ...engine.step import Aim, Scope, Step
from ...engine.steps.lasting import StartEffect
from ...engine.words import DAY

chapter = Chapter()

Squares = frozenset[Square]

RAVAGED, WITHERING, DEAD, HALLOWED = "ravaged_ground", "withering_ground", "dead_ground", "hallowed"

_STUNTED = Workings(text="Its plants are stunted. Ravaged again within 24 hours, it withers.", tags=(RAVAGED,))
_BARREN = StartEffect(
    name="Dead ground", on="area", text="Nothing grows here until Hallow and Plant Growth restore it.", tags=(DEAD,)
)
_DYING = Workings(text="Its plants die over a week.", tags=(WITHERING,), on_expire=(_BARREN,))


def _patches(play: Play, cover: Cover, *tags: str) -> dict[str, Squares]:
    """The squares of each area near this one that has one of these tags."""
    near = play.state.oldest_first(play.state.areas_near(cover.map, grid.bounds(cover)))
    near = [id for id in near if play.known_to is None or play.effects[id].sight]
    return {id: _squares(play.effects[id]) for id in near if not set(tags).isdisjoint(play.effects[id].tags)}


def _squares(effect: Effect) -> Squares:
    return frozenset(grid.squares(effect.cover) if effect.cover else ())


def covered(play: Play, cover: Cover, *tags: str) -> Squares:
    return frozenset().union(*_patches(play, cover, *tags).values())


def ruin(play: Play, cover: Cover, squares: Squares, secret: bool) -> None:
    squares -= covered(play, cover, WITHERING, DEAD)
    again = squares & covered(play, cover, RAVAGED)
    _cut(play, _patches(play, cover, RAVAGED), again, None)
    scope = Scope(secret=secret)
    for name, workings, part, seconds in (
        ("Ravaged ground", _STUNTED, squares - again, DAY),
        ("Withering ground", _DYING, again, 7 * DAY),
    ):
        if part:
            area = Area(shape="squares", squares=tuple(sorted(part)), map=cover.map)
            start_effect(play, scope, name, workings, Aim(area=area), seconds)


def _cut(play: Play, patches: dict[str, Squares], squares: Squares, say: str | None) -> None:
    for id, patch in patches.items():
        area = play.effects[id].area
        if patch <= squares:
            end_effect(play, id, say)
        elif area and patch & squares:
            play.change_effect(id, area=replace(area, squares=tuple(sorted(patch - squares))))


@chapter.step
class RestoreLand(Step, frozen=True, kw_only=True, tag="restore_land"):
    """Waystone: restore the ravaged ground in the spell's area, where it has been hallowed."""

    per_creature: ClassVar[bool] = False

    outright: bool = False
    """It needs no hallowing, and restores the whole of each stretch that it touches."""

    def run(self, play: Play, scope: Scope) -> None:
        cover = cover_of(play, scope.aim.area, scope.aim.seen_from) if scope.aim and scope.aim.area else None
        if cover is None:
            return
        patches, squares = _patches(play, cover, RAVAGED, WITHERING, DEAD), frozenset(grid.squares(cover))
        if self.outright:
            squares = squares.union(*(patch for patch in patches.values() if patch & squares))
        else:
            squares &= covered(play, cover, HALLOWED)
        if any(patch & squares for id, patch in patches.items() if not play.effects[id].secret):
            play.tell("land_restored", "{source} brings the ravaged land back to life.", None, scope)
        _cut(play, patches, squares, "{source} is gone.")
