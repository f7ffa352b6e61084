"""The magic that lies somewhere, and what is known of it."""

from collections.abc import Iterable
from typing import NamedTuple

from spellclock_protocol.records import Cover, Effect, Magic
from spellclock_rules import grid
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import cover_of
from spellclock_rules.engine.space.bodies import offstage
from spellclock_rules.engine.step import Aim

from ...terms import NAME, learned_as
from ...unleashing import CASTING


class Makeup(NamedTuple):
    mp: int
    list_mp: int
    """Without general enhancements."""
    intense: int
    lists: tuple[str, ...]
    """As they are learned. None for magic of another kind."""


def makeup(magic: Magic) -> Makeup:
    """A spell of another kind has twice its level in MP, less one."""
    details = magic.details if magic.system == NAME else {}
    mp, lists = details.get("mp", max(0, 2 * magic.level - 1)), details.get("lists", {})
    return Makeup(mp, sum(lists.values()) if lists else mp, details.get("intense", 0), tuple(map(learned_as, lists)))


class Aura(NamedTuple):
    """One spell, with each of the effects that it has here."""

    name: str
    magic: Magic
    effects: tuple[str, ...]


def auras_in(play: Play, aim: Aim) -> list[Aura]:
    """The spells on an aim's creatures and over its area, the costliest first."""
    present = [id for id in aim.targets if id in play.creatures and not offstage(play.creatures[id])]
    ids = {other for id in present for other in play.state.held_by[id]}
    area = aim.area
    if area and aim.only is None and area.anchor in (None, *present) and (cover := cover_of(play, area, aim.seen_from)):
        ids.update(_lying_in(play, cover))
    return sorted(auras_of(play, ids), key=lambda aura: -makeup(aura.magic).list_mp)


def auras_of(play: Play, ids: Iterable[str]) -> list[Aura]:
    spells: dict[object, Aura] = {}
    for id in play.state.oldest_first(ids):
        effect = play.effects[id]
        if (magic := effect.magic) and effect.kind in ("effect", "condition", "contingency", "casting"):
            # A spell of several lists, or on several creatures, is several effects.
            casting = effect.values.get(CASTING, (effect.began, effect.name.partition(" (")[0]))
            same = (effect.caster, casting, makeup(magic), magic.tags)
            key = id if effect.kind == "casting" or effect.caster is None else same
            aura = spells.get(key, Aura(effect.name, magic, ()))
            spells[key] = aura._replace(effects=(*aura.effects, id))
    return list(spells.values())


def _lying_in(play: Play, cover: Cover) -> list[str]:
    near = play.state.areas_near(cover.map, grid.bounds(cover))
    return [id for id in near if (other := play.effects[id].cover) and _overlap(cover, other)]


def _overlap(one: Cover, other: Cover) -> bool:
    level = one.bottom < other.top and other.bottom < one.top
    return level and not set(grid.squares(one)).isdisjoint(grid.squares(other))


def identified(effect: Effect, key: str) -> bool | None:
    """None if this creature has not tried."""
    known: bool | None = effect.memory.get("identified", {}).get(key)
    return known


def note_identified(play: Play, ids: Iterable[str], key: str, known: bool = True) -> None:
    for id in ids:
        play.note(id, identified=play.effects[id].memory.get("identified", {}) | {key: known})


def notation(magic: Magic) -> str:
    parts = makeup(magic)
    if not parts.lists:
        return f"{parts.mp} MP"
    lists = [f"{name} {mp}" for name, mp in magic.details["lists"].items()]
    return "/".join([*lists, f"Gen {parts.mp - parts.list_mp}"])
