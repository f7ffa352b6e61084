"""What the Arcane, item creation and tradition feats ask of a sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from spellclock_rules.engine.play import Play

from ..caster import Caster
from ..feature import Feature


class Needs(NamedTuple):
    level: float = 0
    feats: tuple[str, ...] = ()
    """One of these."""
    lists: tuple[str, ...] = ()
    """One of these."""
    wisdom: int = 0
    spellcraft: int = 0


# Table 1.4.
_OPEN = {
    "Arcane Student": Needs(),
    "Arcane Specialist": Needs(feats=("Arcane Student",)),
    "Arcane Mastery": Needs(10, ("Arcane Specialist",)),
    "Craft Charged Item": Needs(1),
    "Craft Wondrous Item": Needs(4),
    "Craft Permanent Spell": Needs(7, ("Craft Charged Item", "Craft Wondrous Item")),
}
_ALL = _OPEN | {
    "Masked Soul": Needs(1, lists=("Abjure Life", "Abjure Death"), wisdom=13),
    "Natural Spelltouch": Needs(0.5, ("Combat Casting",), ("Transform Life",)),
    "Spellweave": Needs(3, lists=("Transform Life",), spellcraft=4),
}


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
        return [feat for feat, needs in _OPEN.items() if caster is None or not any(_unmet(caster, needs))]

    def check_sheet(self, play: Play, caster: Caster) -> Iterator[str]:
        for feat, needs in _ALL.items():
            if caster.feat(feat):
                yield from (f"{feat} needs {what}." for what in _unmet(caster, needs))


FEATURE = Prerequisites()
