"""What an Evoke list sells."""

from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.values import Direction, Name, Shape

from ...plan import Mp
from ...rounds import BaseDie, Enduring, Spread
from .tables import TABLES

Affliction = Literal[
    "ability_damage",
    "blind",
    "deafen",
    "exhaust",
    "fatigue",
    "infect",
    "nauseate",
    "negative_level",
    "paralysis",
    "putrefy",
]


class Evocation(Shape, frozen=True, kw_only=True):
    damage: Annotated[Mp, Meta(description="Each adds 1d6.")] = 0
    enduring: Enduring = 0
    spread: Spread = 1
    base_die: BaseDie = False
    aim: Annotated[
        Literal["save", "attack"] | None, Meta(description="Left out, a touch is an attack and all else allows a save.")
    ] = None
    side_effect: Literal["ambient", "mild", "moderate", "major", "extreme"] = "ambient"
    lingering: Annotated[Mp, Meta(description="MP on the side effect: acid burns, light blinds, lightning stuns.")] = 0
    afflictions: dict[Affliction, Mp] = {}
    """Bought with dice of damage."""
    ability: Annotated[
        Literal["str", "dex", "con", "int", "wis", "cha"], Meta(description="The score that ability damage harms.")
    ] = "str"
    disease: Name | None = None
    nonlethal: bool = False
    plane: Literal["material", "ethereal"] = "material"
    direction: Annotated[Direction | None, Meta(description="Where the wind blows. Left out, outward.")] = None

    @property
    def wants_dice(self) -> bool:
        return bool(self.damage or self.enduring or self.afflictions)

    @property
    def swapped(self) -> int:
        return sum(TABLES.afflictions[name].dice * times for name, times in self.afflictions.items())


class Bolt(Shape, frozen=True, kw_only=True):
    """One list's share of a compiled Evoke spell."""

    element: str
    """Or an alignment."""
    rounds: tuple[int, ...]
    buys: Evocation

    def dice(self, round: int) -> int:
        return self.buys.enduring + (self.rounds[round - 1] if round <= len(self.rounds) else 0)
