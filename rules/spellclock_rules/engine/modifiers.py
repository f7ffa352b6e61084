"""Typed stacking: which of a creature's modifiers count, and why the others do not."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.values import Modifier

from .play import Play
from .ruleset import any_tag
from .subjects import acts_on
from .words import spoken

CUMULATIVE = "cumulative"
"""The one type that stacks even with itself from the same spell, as negative levels do."""

_age = attrgetter("order")


class Line(Struct, frozen=True):
    """One line of a number's explanation."""

    source: str
    value: int
    type: str | None = None
    ignored: str | None = None
    """Why it does not count."""
    effect: Effect | None = None


class Grant(Struct, frozen=True):
    source: str
    modifier: Modifier
    effect: Effect | None = None


def total(lines: Iterable[Line]) -> int:
    value = 0
    for line in lines:
        if not line.ignored:
            value += line.value
    return value


def grants_of(play: Play, id: str, creature: Creature) -> dict[str, list[Grant]]:
    """Every modifier on a creature, from its effects, conditions and sheet, by stat."""
    grants: dict[str, list[Grant]] = {}
    effects = play.effects
    modifying = [effects[other] for other in play.state.held_by[id] if effects[other].modifiers]
    modifying.sort(key=_age)
    for effect in modifying:
        for modifier in effect.modifiers if acts_on(play, effect, id) else ():
            grants.setdefault(modifier.stat, []).append(Grant(effect.name, modifier, effect))
    for condition in creature.conditions:
        for modifier in play.rules.conditions[condition].modifiers:
            grants.setdefault(modifier.stat, []).append(Grant(spoken(condition), modifier))
    for source, modifier in play.rules.system_of(creature).modifiers(play, creature):
        grants.setdefault(modifier.stat, []).append(Grant(source, modifier))
    return grants


def is_modified(play: Play, id: str, creature: Creature, stats: frozenset[str]) -> bool:
    """Might anything modify one of these stats? Much quicker than gathering every grant."""
    for other in play.state.held_by[id]:
        for modifier in play.effects[other].modifiers:
            if modifier.stat in stats:
                return True
    for condition in creature.conditions:
        for modifier in play.rules.conditions[condition].modifiers:
            if modifier.stat in stats:
                return True
    own = play.rules.system_of(creature).modifiers(play, creature)
    return bool(own) and any(modifier.stat in stats for _, modifier in own)


def stack(
    grants: Iterable[Grant], against: frozenset[str], stacking: Collection[str | None], best_only: bool = False
) -> list[Line]:
    """Of one type only the best bonus and the worst penalty count, unless the type is in `stacking`.

    Even then a spell does not stack with itself. With `best_only`, all are taken to be of one type.
    """
    lines: list[Line] = []
    strongest: dict[tuple[object, bool], int] = {}
    alike: dict[object, int] = {}
    for grant in grants:
        source, modifier, effect = grant.source, grant.modifier, grant.effect
        value = modifier.value
        assert isinstance(value, int)  # Formulas are worked out when an effect starts.
        ignored = _out_of_place(modifier, against) if modifier.against or modifier.unless else None
        if not ignored and modifier.type != CUMULATIVE:
            family: object = None if best_only else modifier.type
            if not best_only and modifier.type in stacking:
                # Within one effect all count. Each is the rival of its twin in another casting of the same spell.
                kin = (modifier.type, modifier.stat, source)
                casting = kin, effect.order if effect else 0
                alike[casting] = number = alike.get(casting, 0) + 1
                family = kin, number
            rival = strongest.get((family, value < 0))
            if rival is not None and abs(lines[rival].value) >= abs(value):
                ignored = _OVERLAPS
            else:
                if rival is not None:
                    lines[rival] = replace(lines[rival], ignored=_OVERLAPS)
                strongest[family, value < 0] = len(lines)
        lines.append(Line(source, value, modifier.type, ignored, effect))
    return lines


_OVERLAPS = "does not stack with one as strong"


def _out_of_place(modifier: Modifier, against: frozenset[str]) -> str | None:
    if modifier.against and not any_tag(modifier.against, against):
        return f"only against {' or '.join(modifier.against)}"
    if modifier.unless and any_tag(modifier.unless, against):
        return f"overcome by {' or '.join(modifier.unless)}"
    return None
