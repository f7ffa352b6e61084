"""What the games share in working out a creature's numbers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier

from ...engine.creatures.modifiers import Grant, grants_of, stack, summed_grants, total
from ...engine.game import Line
from ...engine.play import Play

NOTHING: frozenset[str] = frozenset()


def has_trait(play: Play, creature: Creature, trait: str) -> bool:
    """From one of its conditions."""
    for name in creature.conditions:  # noqa: SIM110 (every roll asks, and a generator takes three times as long)
        if trait in play.rules.conditions[name].traits:
            return True
    return False


class CreatureNumbers(ABC):
    """One creature's numbers at this moment."""

    stacking: Collection[str | None]
    """The bonus types that add up."""
    never_summed: tuple[str, ...] = ()
    """Stats whose modifiers are not added to anything."""

    def __init__(self, play: Play, id: str, creature: Creature | None = None) -> None:
        """With a `creature` that is being settled, only the totals are of use, and not the lines."""
        self.play = play
        self.creature = own = creature or play.creatures[id]
        self.grants = summed_grants(play, id, own, self.never_summed) if creature else grants_of(play, id, own)

    @abstractmethod
    def lines(self, stat: str, against: frozenset[str] = NOTHING) -> list[Line]: ...

    def total(self, stat: str, against: frozenset[str] = NOTHING) -> int:
        return total(self.lines(stat, against))

    def modifiers(self, stats: Iterable[str], against: frozenset[str] = NOTHING) -> list[Line]:
        grants: list[Grant] = []
        for stat in stats:
            if stat in self.grants:
                grants += self.grants[stat]
        return stack(grants, against, self.stacking) if grants else []

    def best(self, stat: str, against: frozenset[str]) -> list[Line]:
        """For a defence of which only the best counts, be it the creature's own or an effect's."""
        innate = [Grant("base", modifier) for modifier in self._innate(stat)]
        return stack([*innate, *self.grants.get(stat, ())], against, self.stacking, best_only=True)

    def _innate(self, stat: str) -> list[Modifier]:
        creature = self.creature
        if stat == "sr":
            return [Modifier(stat=stat, value=creature.sr)] if creature.sr else []
        if stat == "dr":
            return [Modifier(stat=stat, value=dr.value, unless=dr.bypass) for dr in creature.dr]
        by_type = {"resistance": creature.resistances, "immunity": dict.fromkeys(creature.immunities, 1)}
        return [Modifier(stat=stat, value=value, against=(type,)) for type, value in by_type.get(stat, {}).items()]
