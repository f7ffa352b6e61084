"""Create Space: a pocket dimension is a map of its own, which lasts as long as the spell."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Map, Wall
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Area, EffectId, Id, Square
from spellclock_rules import grid
from spellclock_rules.engine.access.rights import own_actor, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.commands.clearing import InnerMap
from spellclock_rules.engine.commands.maps import MAX_MAPS
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.running.losses import remove_map
from spellclock_rules.engine.space.bodies import space_of, span_of
from spellclock_rules.engine.step import Aim, ClockworkRoutine, Routine, Scope
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.steps.spatial import free_square, heart_of

from ...consent import power_of, take_action

chapter = Chapter()
chapter.keeps_ids("maps", "outside")

_LARGEST_WALLED = 1000


class Pocket(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "pocket_dimension"

    map: str
    outside: str
    entrance: Square | None = None
    closed: bool = False


class PocketPass(Command, frozen=True, kw_only=True, tag="pocket.pass"):
    """Step into a pocket dimension from beside its entrance, or out of it from beside square [0, 0]."""

    effect: EffectId
    creature: Id


class PocketSeal(Command, frozen=True, kw_only=True, tag="pocket.seal"):
    """Its caster, from inside, closes or reopens a pocket dimension. A full-round action."""

    effect: EffectId
    closed: bool = True


@chapter.step
class Unfold(Routine, frozen=True, kw_only=True, tag="create_unfold"):
    radius: int
    furnished: int
    """The radius that the rest of the spell fills."""
    effect: StartEffect
    then: tuple[object, ...] = ()
    """What is created inside."""

    def run(self, play: Play, scope: Scope) -> None:
        caster, heart = play.caster(scope), heart_of(play, scope)
        if caster is None or len(play.state.maps) >= MAX_MAPS:
            return
        aim = scope.aim or Aim()
        target = play.creatures.get(aim.targets[0]) if aim.area is None and aim.targets else None
        entrance = target.at if target else heart and play.state.layout(caster.map).cell_at(heart)
        pocket = Pocket(map=play.chance.new_id(), outside=caster.map, entrance=entrance)
        play.put("maps", pocket.map, Map(name=scope.name or "Pocket dimension", shared=True))
        half = max(1, self.radius // 5)
        corners = [(-half, -half), (half, -half), (half, half), (-half, half)]
        for number, start in enumerate(corners if self.radius <= _LARGEST_WALLED else ()):
            wall = Wall(map=pocket.map, start=start, end=corners[number - 1], shared=True)
            play.put("walls", f"{pocket.map}.{number}", wall)
        doorway = entrance and Area(shape="squares", squares=(entrance,), map=caster.map)
        door = Aim(area=doorway) if doorway else Aim(targets=(play.id_of(caster),))
        states = (pocket.kept(), InnerMap(map=pocket.map).kept())
        opening = replace(self.effect, on="area", on_end=(Collapse(pocket=pocket),), then=states)
        play.then([opening], scope.but(aim=door))
        inside = Area(shape="emanation", radius=max(5, self.furnished), origin=(0, 0), map=pocket.map)
        play.then(self.then, scope.but(aim=Aim(area=inside)))


@chapter.command(PocketPass, deed=True)
def pass_through(play: Play, command: PocketPass) -> None:
    effect, pocket = power_of(play, command.effect, Pocket, public=True)
    id, creature = command.creature, own_actor(play, command.creature, "move")
    if pocket.map not in play.state.maps:
        raise Refusal("rule", f"The entrance of {effect.name} leads nowhere any more.")
    play.rule(not pocket.closed, f"The entrance of {effect.name} is closed.")
    leaving, space = creature.map == pocket.map, space_of(creature)
    door = (0, 0) if leaving else pocket.entrance
    feet = grid.distance(space, space.layout.cell(door, space.elevation)) if space and door else 0
    play.rule(feet <= 5 and (leaving or creature.map == pocket.outside), f"{creature.name} is not at the entrance.")
    spend(play, id, "move")
    _put(play, id, *(_way_out(play, pocket) if leaving else (pocket.map, (0, 0))))
    play.tell("passed", "{creature} steps {way} {spell}.", id, way="out of" if leaving else "into", spell=effect.name)


@chapter.command(PocketSeal, deed=True)
def seal(play: Play, command: PocketSeal) -> None:
    effect, pocket = power_of(play, command.effect, Pocket)
    caster = take_action(play, effect.caster, "full_round")
    play.rule(caster.map == pocket.map, f"{caster.name} must be inside to close or open the entrance.")
    replace(pocket, closed=command.closed).store(play, command.effect)
    play.tell("sealed", "{spell} {does}.", spell=effect.name, does="closes" if command.closed else "opens")


def _way_out(play: Play, pocket: Pocket) -> tuple[str, Square | None]:
    """If the map with the entrance has gone, the map in play, or else another that the players know."""
    state = play.state
    if pocket.outside in state.maps:
        return pocket.outside, pocket.entrance
    others = state.maps.keys() - {pocket.map}
    return min(others, key=lambda id: (id != state.table.map, not state.maps[id].shared, id), default=pocket.map), None


def _put(play: Play, id: str, map: str, near: Square | None) -> None:
    play.change(id, map=map, at=near and free_square(play, map, near, span_of(play.creatures[id].size)))


@chapter.step
class Collapse(ClockworkRoutine, frozen=True, kw_only=True, tag="create_collapse"):
    """Everyone inside is expelled."""

    pocket: Pocket

    def run(self, play: Play, scope: Scope) -> None:
        state, map = play.state, self.pocket.map
        if map not in state.maps:
            return
        for id in state.oldest_first(id for id, one in play.effects.items() if one.area and one.area.map == map):
            end_effect(play, id, None)
        outside, entrance = _way_out(play, self.pocket)
        if outside == map:  # It is the table's only map, so it stays as an ordinary one.
            return
        for id in sorted(id for id, creature in play.creatures.items() if creature.map == map):
            _put(play, id, outside, entrance)
            play.tell("expelled", "{creature} is expelled from {source}.", id, scope)
        if state.table.map == map:
            play.change_only("table", map=outside)
        remove_map(play, map)
