"""Running totals of the modifiers on a creature with many effects, so that one more does not cost a pass over all."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator

from spellclock_protocol.records import Effect

CUMULATIVE = "cumulative"
"""The one type that stacks even with itself from the same spell, as negative levels do."""

Kind = tuple[str, str | None, int]
"""A stat, a bonus type, and a sign."""
Rivalry = tuple[str | int, int]
"""The same modifier in each casting of one spell. Only the strongest of these counts."""


class Totals:
    """A cache. Whoever reads it first accounts for the effects in `changed`."""

    def __init__(self, ids: set[str]) -> None:
        self.changed = set(ids)
        self.apart: set[str] = set()
        """The effects with modifiers that are not in the totals."""
        self.names = Counter[str]()
        """Of the effects that are."""
        self._effects: dict[str, Effect] = {}
        self._sizes: dict[tuple[Kind, Rivalry], list[int]] = {}
        self._strongest: dict[Kind, dict[Rivalry, int]] = {}

    def add(self, id: str, effect: Effect) -> None:
        self._effects[id] = effect
        self.names[effect.name] += 1
        for kind, rivalry, size in _parts(effect):
            sizes = self._sizes.setdefault((kind, rivalry), [])
            insort(sizes, size)
            self._strongest.setdefault(kind, {})[rivalry] = sizes[-1]

    def discard(self, id: str) -> None:
        self.apart.discard(id)
        if (effect := self._effects.pop(id, None)) is None:
            return
        self.names[effect.name] -= 1
        if not self.names[effect.name]:
            del self.names[effect.name]
        for kind, rivalry, size in _parts(effect):
            sizes = self._sizes[kind, rivalry]
            sizes.remove(size)
            if sizes:
                self._strongest[kind][rivalry] = sizes[-1]
                continue
            del self._sizes[kind, rivalry], self._strongest[kind][rivalry]
            if not self._strongest[kind]:
                del self._strongest[kind]

    def __iter__(self) -> Iterator[tuple[str, str | None, int, int]]:
        """For each stat, type and sign: the strongest value, and the sum for a type that stacks."""
        for (stat, type, sign), sizes in self._strongest.items():
            yield stat, type, sign * max(sizes.values()), sign * sum(sizes.values())


def _parts(effect: Effect) -> Iterator[tuple[Kind, Rivalry, int]]:
    alike = Counter[tuple[str, str | None]]()
    for modifier in effect.modifiers:
        stat, type, value = modifier.stat, modifier.type, int(modifier.value)
        alike[stat, type] += 1
        source = effect.order if type == CUMULATIVE else effect.name
        yield (stat, type, -1 if value < 0 else 1), (source, alike[stat, type]), abs(value)
