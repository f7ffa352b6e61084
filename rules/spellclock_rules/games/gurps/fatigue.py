"""Fatigue. A creature without the pool counts what it has lost as `nonlethal`, against its ST."""

from collections.abc import Iterator

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature

from ...engine.casting import draw
from ...engine.chapter import Chapter, Upkeep
from ...engine.play import Play
from ...engine.step import CreatureRoutine, Scope
from .numbers import attribute_of

chapter = Chapter()

FATIGUE = "fatigue"
REST_PER_POINT = 600
WEARY_AT = 3


def fatigue_lost(creature: Creature) -> int:
    pool = creature.pools.get(FATIGUE)
    return max(0, pool.max - pool.value) if pool else creature.nonlethal


def fatigue_left(creature: Creature) -> int:
    pool = creature.pools.get(FATIGUE)
    return pool.value if pool else max(0, attribute_of(creature, "st") - creature.nonlethal)


def vital_conditions(creature: Creature) -> Iterator[str]:
    left = fatigue_left(creature)
    if left <= WEARY_AT and fatigue_lost(creature):
        yield "unconscious" if left == 0 else "collapsed" if left == 1 else "weary"


def tire(play: Play, scope: Scope, id: str, amount: int) -> int:
    """Take fatigue, as far as it goes. Returns the part that the creature did not have."""
    taken = min(amount, fatigue_left(play.creatures[id]))
    if taken:
        _change(play, id, -taken)
        say = "{creature} loses {amount} fatigue[ to {source}], and has {left} left."
        play.tell("fatigue", say, id, scope, audience="owner", amount=taken, left=fatigue_left(play.creatures[id]))
    return amount - taken


def refresh(play: Play, id: str, amount: int) -> None:
    if regained := min(amount, fatigue_lost(play.creatures[id])):
        _change(play, id, regained)
        say = "{creature} regains {amount} fatigue, and has {left}."
        play.tell("refreshed", say, id, audience="owner", amount=regained, left=fatigue_left(play.creatures[id]))


def _change(play: Play, id: str, by: int) -> None:
    creature = play.creatures[id]
    if FATIGUE in creature.pools:
        draw(play, id, FATIGUE, -by)
    else:
        play.change(id, nonlethal=creature.nonlethal - by)


@chapter.step
class ComeRound(CreatureRoutine, frozen=True, kw_only=True, tag="come_round"):
    """Lying senseless is rest too."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        # A declared rest pays for this time when it ends.
        if not any(play.effects[other].kind == "rest" for other in play.state.held_by[id]):
            refresh(play, id, 1)


def _has_fainted(creature: Creature) -> bool:
    return "unconscious" in creature.conditions and fatigue_left(creature) == 0 < fatigue_lost(creature)


chapter.upkeep.append(Upkeep("Fainted", _has_fainted, Workings(each_round=(ComeRound(),), every=REST_PER_POINT)))
