"""Where a cast comes from. The caster's own mind is the usual source; books and items subclass it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine.words import spoken
from .caster import Caster
from .plan import Plan, feat_name
from .terms import learned_as

if TYPE_CHECKING:
    from .draft import Draft

TWO_ROUNDS = 12


@dataclass
class Source:
    plan: Plan
    signature: bool = False
    """It takes a standard action, and is cheaper to quicken."""
    learned: bool = False
    """The feats and ranks that it needs are not asked for."""
    knows: tuple[str, ...] | None = None
    """The lists that a stored spell dispels with, in place of its caster's."""
    from_item: bool = False
    funded: bool = False
    """Something other than the caster's pools pays."""

    def adjust(self, draft: Draft, caster: Caster) -> None:
        """Like `Feature.adjust`, and after all of those. It may also set `caster_level` and `verbal`."""

    def cost(self, draft: Draft, caster: Caster) -> dict[str, int]:
        """What it takes from the caster's pools."""
        return {} if self.funded else own_cost(caster, draft.paid)

    def problems(self, draft: Draft, caster: Caster) -> Iterable[str]:
        yield from level_problems(caster, draft.name, draft.paid, draft.limit)
        yield from list_problems(draft, caster)
        if not self.learned:
            yield from training_problems(draft, caster)


def own_cost(caster: Caster, mp: int) -> dict[str, int]:
    if mp:
        return {"mp": mp}
    free = caster.creature.pools.get("cantrips")
    return {"cantrips": 1} if free and free.value else {"mp": 1}


def level_problems(caster: Caster, name: str, mp: int, limit: int) -> Iterator[str]:
    if not caster.row.level:
        yield f"{caster.name} has no level in a casting class."
    elif mp > limit:
        yield f"{name} costs {mp} MP, and {caster.name}'s caster level allows {limit} MP on one spell."


def list_problems(draft: Draft, caster: Caster) -> Iterator[str]:
    for part in draft.parts:
        if not part.type.skill and not caster.knows(part.name):
            yield f"{caster.name} does not know the list {learned_as(part.name)}."
    for action, cap in draft.caps.items():
        spent, known = sum(part.mp for part in draft.parts if part.type.family == action), caster.topics[action]
        if cap is not None and spent > cap:
            yield f"It spends {spent} MP on {action}, and knowing {known} of those lists allows {cap} MP."


def training_problems(draft: Draft, caster: Caster) -> Iterator[str]:
    yield from caster.lacks(*map(feat_name, draft.plan.metamagic))
    for part in draft.parts:
        if (skill := part.type.skill) and part.mp > (ranks := caster.ranks(skill)):
            yield f"It spends {part.mp} MP on {spoken(skill).title()}, and {caster.name} has {ranks} ranks."
        yield from part.type.requirements(part, draft, caster)
