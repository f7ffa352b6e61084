"""What the Transform lists sell."""

from typing import Annotated, ClassVar

from msgspec import Meta

from spellclock_protocol.definitions import Profile
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Name, Shape
from spellclock_rules.engine.data import load
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.mechanics.consent import is_willing

from ...worth import Gp


class Tables(Shape, frozen=True, kw_only=True):
    switch_mp: dict[str, int]
    sold_by: dict[str, tuple[str, ...]]
    ages: dict[str, dict[str, int]]


TABLES = load(__package__, "tables.toml", Tables)
FORCES = frozenset({"fire", "force", "light", "lightning", "shadow", "sound"})
"""The elements that are energy, not matter."""


class Transformation(Shape, frozen=True, kw_only=True):
    form: Annotated[Name | None, Meta(description="The creature to become. The cast may name another.")] = None
    keep_size: Annotated[bool, Meta(description="Stay the same size, if the form is larger.")] = False
    object: Annotated[Name | None, Meta(description="The thing to become, of this list's element.")] = None
    value: Gp = 0
    looks: Annotated[Name | None, Meta(description="A cosmetic change.")] = None
    smaller: Annotated[int, Meta(ge=0, le=2, description="A cosmetic change of this many sizes.")] = 0
    cr: Annotated[int, Meta(ge=0, le=20, description="Strong Creature: the form's Challenge Rating.")] = 0
    different_element: bool = False
    strong_defenses: bool = False
    force_change: Annotated[bool, Meta(description="It works on the unwilling, who get a save.")] = False
    animate: Annotated[bool, Meta(description="An object becomes a creature; a creature takes the form's mind.")] = (
        False
    )
    deanimate: Annotated[bool, Meta(description="A creature becomes an object, or an object undead.")] = False
    gradual: Annotated[bool, Meta(description="De-animate kills slowly instead, at 10d6 a round.")] = False
    energy: bool = False
    matter: bool = False
    manifest: Annotated[bool, Meta(description="It becomes intangible, or tangible.")] = False
    splitting: Annotated[int, Meta(ge=0, le=49, description="Further bodies, for 1 MP in all.")] = 0
    combining: Annotated[bool, Meta(description="The targets merge into one body.")] = False
    age: Annotated[int, Meta(ge=-6, le=6, description="Categories older, or younger, at 3 MP each.")] = 0


class Shaping(Shape, frozen=True, kw_only=True):
    form: Annotated[Name | Profile | None, Meta(description="The creature to become, in place of the design's.")] = None
    group_cr: Annotated[int, Meta(ge=0, le=40, description="GM only: the CR of all the new forms together.")] | None = (
        None
    )


class Change(EffectState, frozen=True, kw_only=True):
    """What all of a spell's Transform lists have bought between them. A specialist's effect keeps it."""

    key: ClassVar[str] = "choice_of_forms"

    buys: Transformation
    subjects: tuple[str, ...]
    element: str | None = None
    """That of the object which the target becomes."""
    form: Profile | None = None
    group_cr: int | None = None
    unwilling: tuple[str, ...] = ()
    shifting: bool = False
    """A specialist's spell, whose willing subject may change again."""

    def suits(self, play: Play, caster: Creature | None, creature: Creature) -> bool:
        """Is it willing? A spell that buys Force Change is meant for those who are not."""
        return is_willing(play, caster, creature, self.unwilling, hostile=self.buys.force_change)
