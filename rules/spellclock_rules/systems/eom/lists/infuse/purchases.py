"""The tables of Infuse and Drain, and what the two lists have in common."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from spellclock_protocol.refusal import hint
from spellclock_protocol.values import Modifier, Name, Shape
from spellclock_rules.engine.access.rights import find, owns
from spellclock_rules.engine.data import load
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.words import spoken

from ...caster import Caster
from ...draft import Draft
from ...drawing import choose
from ...list_type import ListType, Part


class Pace(Shape, frozen=True, kw_only=True):
    mp: int
    condition: str
    gives: str = ""


class Tables(Shape, frozen=True, kw_only=True):
    ability: tuple[int, ...]
    skill: tuple[int, ...]
    attack: tuple[int, ...]
    hit_points: tuple[int, ...]
    drain: tuple[int, ...]
    scores: dict[str, tuple[str, ...]]
    space: dict[str, int]
    haste: dict[str, Pace]
    slow: dict[str, Pace]
    conditions: dict[str, ConditionRule]


TABLES = load(__package__, "tables.toml", Tables)
TableMp = Annotated[int, Meta(ge=0, le=20)]
_TIME_WITHOUT_QUICKEN = 4


class Purchases(Shape, frozen=True, kw_only=True):
    ability: Annotated[TableMp, Meta(description="The MP spent on ability scores.")] = 0
    score: Literal["str", "dex", "con", "int", "wis", "cha", "both"] | None = None
    attack: Annotated[TableMp, Meta(description="The MP spent on attack and damage rolls.")] = 0
    hit_points: Annotated[TableMp, Meta(description="The MP spent on temporary hit points.")] = 0
    ghost_touch: bool = False
    improved_critical: bool = False
    phasing: bool = False
    weapon: Annotated[
        Name | None, Meta(description="An attack on the target's sheet. Left out, its natural and spell attacks.")
    ] = None

    @property
    def shifts(self) -> list[str]:
        return [name for name in TABLES.space if getattr(self, name)]

    @property
    def wielded(self) -> tuple[str, ...]:
        """The tags of the attacks that it changes."""
        return (f"with:{self.weapon.lower()}",) if self.weapon else ("with:natural", "with:spell")

    def attack_modifiers(self, value: int) -> list[Modifier]:
        stats = ("attack", "damage") if value else ()
        return [Modifier(stat=stat, value=value, type="enhancement", against=self.wielded) for stat in stats]


B = TypeVar("B", bound=Purchases)


class Infusing(ListType[B]):
    sold_by = {
        "attack": ("force",),
        "weapon": ("force", "space"),
        "hit_points": ("nature",),
        **dict.fromkeys(TABLES.space, ("space",)),
        **dict.fromkeys(("time", "more_bursts", "grow_plants"), ("time",)),
        **dict.fromkeys(("ability", "score", "skill", "skill_bonus"), tuple(TABLES.scores)),
    }

    def price(self, part: Part[B], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        yield from (("ability", buys.ability), ("attack", buys.attack), ("temporary hit points", buys.hit_points))
        yield from ((spoken(name), TABLES.space[name]) for name in buys.shifts)

    def duration_price(self, draft: Draft, usual: int) -> int:
        specialist = draft.caster is not None and draft.caster.is_specialist("Infuse")
        return 0 if specialist and draft.plan.duration == "short" else usual

    def requirements(self, part: Part[B], draft: Draft, caster: Caster) -> Iterator[str]:
        if part.subject == "time" and part.mp > _TIME_WITHOUT_QUICKEN and not caster.feat("Quicken Spell"):
            most = f"without the feat Quicken Spell {caster.name} may spend {_TIME_WITHOUT_QUICKEN}"
            yield f"It spends {part.mp} MP on {part.name}, and {most}."

    def aim_problems(self, parts: Sequence[Part[B]], draft: Draft, targets: tuple[str, ...]) -> Iterator[str]:
        play, weapons = draft.play, [part.buys.weapon for part in parts if part.buys.weapon]
        for id in targets if weapons else ():
            if play and owns(play, target := find(play, id)):  # Another's sheet is not the sender's to probe.
                names = [one.name for one in target.attacks]
                for weapon in weapons:
                    if weapon.lower() not in map(str.lower, names):
                        yield f"{target.name} has no attack called {weapon!r}.{hint(weapon, names)}"

    def fields(self, part: Part[B], draft: Draft) -> Iterator[Field]:
        if own := TABLES.scores.get(part.subject):
            yield choose((*part.path, "score"), "Score", (*own, *["both"] * (len(own) > 1)), name=str.capitalize)

    def scores(self, part: Part[B]) -> tuple[str, ...]:
        """Those that it changes: none, until a valid choice is made."""
        own, chosen = TABLES.scores.get(part.subject, ()), part.buys.score
        if chosen == "both" or (chosen is None and len(own) == 1):
            return own
        return tuple(one for one in own if one == chosen)

    def score_problems(self, part: Part[B]) -> Iterator[str]:
        if (own := TABLES.scores.get(part.subject)) and not self.scores(part):
            yield f"{part.name} needs a 'score': {', '.join(own)}{' or both' * (len(own) > 1)}."
