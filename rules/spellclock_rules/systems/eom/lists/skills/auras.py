"""The magic that lies somewhere, and what is known of it."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from spellclock_protocol.records import Effect, Magic
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import offstage
from spellclock_rules.engine.step import Aim
from spellclock_rules.mechanics.dispelling import areas_touched, is_spell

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
    if area and aim.only is None and area.anchor in (None, *present):
        ids.update(areas_touched(play, aim))
    return sorted(auras_of(play, ids), key=lambda aura: -makeup(aura.magic).list_mp)


def auras_of(play: Play, ids: Iterable[str]) -> list[Aura]:
    spells: dict[object, Aura] = {}
    for id in play.state.oldest_first(ids):
        effect = play.effects[id]
        if (magic := effect.magic) and is_spell(effect):
            # A spell of several lists, or on several creatures, is several effects.
            casting = effect.values.get(CASTING, (effect.began, effect.name.partition(" (")[0]))
            same = (effect.caster, casting, makeup(magic), magic.tags)
            key = id if effect.kind == "casting" or effect.caster is None else same
            aura = spells.get(key, Aura(effect.name, magic, ()))
            spells[key] = aura._replace(effects=(*aura.effects, id))
    return list(spells.values())


class Identified(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "identified"

    by: dict[str, bool] = {}
    """Whether each who tried succeeded, by key."""


def identified(effect: Effect, key: str) -> bool | None:
    """None if this creature has not tried."""
    return (Identified.of(effect) or Identified()).by.get(key)


def note_identified(play: Play, ids: Iterable[str], key: str, known: bool = True) -> None:
    for id in ids:
        Identified(by=(Identified.of(play.effects[id]) or Identified()).by | {key: known}).store(play, id)


def notation(magic: Magic) -> str:
    parts = makeup(magic)
    if not parts.lists:
        return f"{parts.mp} MP"
    lists = [f"{name} {mp}" for name, mp in magic.details["lists"].items()]
    return "/".join([*lists, f"Gen {parts.mp - parts.list_mp}"])
