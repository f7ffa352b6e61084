"""What the Arcane, item creation and tradition feats ask of a sheet."""

from collections.abc import Iterator

from spellclock_protocol.values import Shape
from spellclock_rules.engine.data import load
from spellclock_rules.engine.play import Play

from ..caster import Caster
from ..feature import Feature


class Needs(Shape, frozen=True, kw_only=True):
    tradition: bool = False
    """Only a tradition offers it."""
    level: float = 0
    feats: tuple[str, ...] = ()
    """One of these."""
    lists: tuple[str, ...] = ()
    """One of these."""
    wisdom: int = 0
    spellcraft: int = 0


_NEEDS = load(__package__, "prerequisites.toml", dict[str, Needs])


def _unmet(caster: Caster, needs: Needs) -> Iterator[str]:
    numbers = {
        "caster level": (needs.level, caster.row.level),
        "Wisdom": (needs.wisdom, caster.creature.abilities.get("wis", 10)),
        "Spellcraft ranks": (needs.spellcraft, caster.ranks("spellcraft")),
    }
    for what, (least, has) in numbers.items():
        if has < least:
            yield f"{what} {least:g}, and {caster.name} has {has:g}"
    if needs.feats and not any(map(caster.feat, needs.feats)):
        yield f"the feat {' or '.join(needs.feats)}, which {caster.name} lacks"
    if needs.lists and not any(map(caster.knows, needs.lists)):
        yield f"the list {' or '.join(needs.lists)}, which {caster.name} does not know"


class Prerequisites(Feature):
    def feats(self, caster: Caster | None) -> list[str]:
        offered = {feat: needs for feat, needs in _NEEDS.items() if not needs.tradition}
        return [feat for feat, needs in offered.items() if caster is None or not any(_unmet(caster, needs))]

    def check_sheet(self, play: Play, caster: Caster) -> Iterator[str]:
        for feat, needs in _NEEDS.items():
            if caster.feat(feat):
                yield from (f"{feat} needs {what}." for what in _unmet(caster, needs))


FEATURE = Prerequisites()
