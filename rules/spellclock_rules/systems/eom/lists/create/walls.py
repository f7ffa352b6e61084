"""Created things stay where they are put. Walls stand on the map, and can be broken through."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Area, Id, Square, WallId, WeaponName
from spellclock_rules import grid
from spellclock_rules.engine.access.rights import check_able, check_turn, own, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import cover_of
from spellclock_rules.engine.space.bodies import space_of
from spellclock_rules.engine.step import Aim, CreatureRoutine, Routine, Scope
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.games.d20.attacks import weapon_of
from spellclock_rules.games.d20.terms import PHYSICAL

from ...affinities import made_of
from ...terms import damage_type
from .purchases import TABLES

chapter = Chapter()

_MOST_SQUARES = 2000


class Masonry(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "masonry"

    element: str
    hardness: int
    hp: int
    """Of each 5-ft stretch."""
    harmful: bool = False
    dents: dict[str, int] = {}
    """The damage that each stretch has taken."""


class WallStrike(Command, frozen=True, kw_only=True, tag="wall.strike"):
    """Attack a 5-ft stretch of a wall made by Create. It falls when its hit points are gone."""

    creature: Id
    wall: WallId
    weapon: WeaponName | None = None


@chapter.step
class Sting(CreatureRoutine, frozen=True, kw_only=True, tag="create_sting"):
    """Touching an elemental object, which is safe for its maker."""

    element: str

    def idle(self, play: Play, creature: Creature) -> bool:
        only = TABLES.harmful_to_touch[self.element]
        return creature.health == "dead" or bool(only and made_of(play, creature).isdisjoint(only))

    def run(self, play: Play, scope: Scope) -> None:
        if scope.subject != scope.caster and not self.idle(play, play.subject(scope)):
            play.then([Damage(amount=1, type=damage_type(self.element))], scope)


@chapter.step
class Place(Routine, frozen=True, kw_only=True, tag="create_place"):
    """Runs steps with the aim fixed to the ground, so that what they leave can be walked out of."""

    then: tuple[object, ...]
    frozen: bool = False
    """As the squares that it covers now, which its own wall will not cut."""
    filled: tuple[Square, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        area = aim.area
        target = play.creatures.get(aim.targets[0]) if aim.targets else None
        if area is None and target and target.at:
            area = Area(shape="squares", squares=(target.at,), map=target.map, elevation=target.elevation)
        elif area and (area.anchor or self.frozen or self.filled) and (cover := cover_of(play, area, aim.seen_from)):
            covered = grid.squares(cover)
            squares = tuple(sorted(set(covered) & set(self.filled)) if self.filled else covered)
            if not squares:
                return
            if len(squares) <= _MOST_SQUARES:
                height = max(5, cover.top - cover.bottom)
                area = Area(shape="squares", squares=squares, map=cover.map, elevation=cover.bottom, height=height)
            elif area.anchor and area.radius:
                area = replace(area, anchor=None, corner=None, origin=play.creatures[area.anchor].at, map=cover.map)
        play.then(self.then, scope.but(aim=replace(aim, area=area)))


@chapter.command(WallStrike, deed=True)
def strike(play: Play, command: WallStrike) -> None:
    id, creature, wall = command.creature, own(play, command.creature), play.state.walls.get(command.wall)
    if wall is None or not (wall.shared or play.viewer.gm):
        raise unknown("wall", command.wall, (), "not_found")
    effect = play.effects.get(wall.effect or "")
    if effect is None or Masonry.of(effect) is None:
        raise Refusal("invalid", "Only a wall made by Create has hit points. The GM rules on any other.")
    check_turn(play, id)
    check_able(play, creature, "attack")
    weapon, space = weapon_of(play, id, command.weapon), space_of(creature)
    ends = map(play.state.layout(wall.map).origin_near, (wall.start, wall.end))
    feet = min(grid.distance_to_point(space, end, space.elevation) for end in ends) if space else 0
    most = weapon.range or weapon.reach or play.rules.game.reach[creature.size]
    play.rule(creature.map == wall.map and feet <= most, f"{weapon.name} reaches {most} ft, and the wall is further.")
    spend(play, id, "attack")
    blow = Batter(wall=command.wall, damage=weapon.damage, type=weapon.type or "physical", touches=not weapon.range)
    play.then([blow], scope_of(play, wall.effect or "", effect).but(subject=id))


@chapter.step
class Batter(Routine, frozen=True, kw_only=True, tag="create_batter"):
    wall: str
    damage: int | str
    type: str
    touches: bool

    def run(self, play: Play, scope: Scope) -> None:
        masonry, creature = Masonry.of(play.effect(scope)), play.creatures.get(scope.subject or "")
        if masonry is None or creature is None or self.wall not in play.state.walls:
            return
        rolled = play.roll(self.damage, "damage to a wall", by=creature) + creature.stats.get("damage", 0)
        dealt = max(0, (rolled if self.type in PHYSICAL else rolled // 2) - masonry.hardness)
        taken = masonry.dents.get(self.wall, 0) + dealt
        replace(masonry, dents=masonry.dents | {self.wall: taken}).store(play, scope.effect or "")
        falls = "breaks through" if taken >= masonry.hp else None
        say = "{creature} deals {amount} damage to the wall[, and {falls}]."
        play.tell("wall_struck", say, scope.subject, amount=dealt, falls=falls)
        if falls:
            play.put("walls", self.wall, None)
        if self.touches and masonry.harmful:
            play.then([Sting(element=masonry.element)], scope)
