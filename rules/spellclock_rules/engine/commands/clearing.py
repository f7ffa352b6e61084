"""Tidying up in one step: the fallen, or all that is on a map."""

from typing import ClassVar

from spellclock_protocol.commands.creatures import CreatureClear
from spellclock_protocol.commands.table import MapClear, MapRemove
from spellclock_protocol.records import PARTY, Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain, Shape

from .. import words
from ..access.rights import find_map
from ..casting import lose_spell
from ..chapter import Chapter
from ..creatures import roster
from ..effect_state import EffectState
from ..effects import end_effect
from ..play import Play
from ..running import losses, references

chapter = Chapter()


class Allegiance(Shape, frozen=True, kw_only=True):
    seat: str
    side: str | None = None


class Allegiances(EffectState, frozen=True, kw_only=True):
    """Of an effect that hands creatures to other players and sides for a time."""

    key: ClassVar[str] = "allegiances"

    own: dict[str, Allegiance]
    """What each gets back, by its key."""


class InnerMap(EffectState, frozen=True, kw_only=True):
    """Of an area whose end empties another map onto its own."""

    key: ClassVar[str] = "inner_map"

    map: str


def _belongs_to_players(play: Play, creature: Creature) -> bool:
    lent = [one.own[creature.key] for one in Allegiances.everywhere(play).values() if creature.key in one.own]
    claims = [(creature.seat_key, creature.side), (creature.key, None), *((own.seat, own.side) for own in lent)]
    return any(side == PARTY or key in play.seating.played for key, side in claims)


@chapter.command(CreatureClear)
def clear_fallen(play: Play, clear: CreatureClear) -> Plain:
    map = clear.map and find_map(play, clear.map)
    dead = {id: one for id, one in play.creatures.items() if one.health == "dead" and map in (None, one.map)}
    fallen = sorted(id for id, one in dead.items() if clear.party or not _belongs_to_players(play, one))
    if not fallen:
        why = "Only the players' dead are left, and they may yet be raised." if dead else "Nobody has fallen."
        raise Refusal("invalid", why)
    count = words.count(len(fallen), "fallen creature")
    play.tell("fallen_cleared", "The GM clears away {what}.", audience="gm", what=count)
    _remove(play, fallen)
    return {"removed": len(fallen)}


@chapter.command(MapClear)
def clear_map(play: Play, clear: MapClear) -> Plain:
    name = play.state.maps[find_map(play, clear.map)].name
    play.tell("map_cleared", "The GM clears the map {name}.", audience="gm", name=name)
    return _empty(play, clear.map)


@chapter.command(MapRemove)
def remove_map(play: Play, remove: MapRemove) -> Plain:
    id, state = find_map(play, remove.map), play.state
    name = state.maps[id].name
    if id == state.table.map:
        raise Refusal("invalid", f"{name} is the map in play. Switch to another first.")
    play.tell("map_removed", "The GM removes the map {name}.", audience="gm", name=name)
    result = _empty(play, id) if remove.clear else {}
    for kept in result.get("kept", ()):
        creature = play.creatures[kept]
        unmet = not state.maps[id].shared and creature.seat_key not in play.seating.played
        play.change(kept, map=state.table.map, at=None, elevation=0, hidden=creature.hidden or unmet)
    left = [creature.name for creature in state.creatures.values() if creature.map == id]
    left += [effect.name for effect in state.effects.values() if effect.area and effect.area.map == id]
    if left:
        raise Refusal("invalid", f"{name} still holds {min(left)}. Move or remove what is on it first, or clear it.")
    losses.remove_map(play, id)
    return result


def _empty(play: Play, map: str) -> Plain:
    state = play.state
    maps = _with_inner_maps(play, map)
    going = sorted(id for id, one in play.creatures.items() if one.map in maps and not _belongs_to_players(play, one))
    _remove(play, going)
    lying = {id for id, effect in play.effects.items() if effect.area and effect.area.map == map}
    lying.update(wall.effect for wall in state.walls.values() if wall.map == map and wall.effect in play.effects)
    for id in state.oldest_first(lying):
        end_effect(play, id)
    for kind, id in references.holders(play, "maps", map):
        if kind == "effects" and (effect := play.effects.get(id)) and effect.kind == "casting":
            lose_spell(play, id)
    return {"removed": len(going), "kept": sorted(id for id, one in play.creatures.items() if one.map == map)}


def _with_inner_maps(play: Play, map: str) -> set[str]:
    maps = {map}
    for id, inner in InnerMap.everywhere(play).items():  # Oldest first, so one within another is found too.
        if (area := play.effects[id].area) and area.map in maps:
            maps.add(inner.map)
    return maps


def _remove(play: Play, ids: list[str]) -> None:
    """With the questions about them, unless other work waits for the answer."""
    going = set(ids)
    for id, prompt in sorted(play.state.prompts.items()):
        if not prompt.blocking and not going.isdisjoint((prompt.creature, prompt.asker["scope"].get("subject"))):
            play.put("prompts", id, None)
    play.guarded = True
    roster.dismiss(play, *ids)
