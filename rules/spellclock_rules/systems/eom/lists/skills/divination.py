"""Divination: questions, which the GM answers, and languages."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.values import Name, Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Aim, Routine, Scope
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.words import spoken
from spellclock_rules.games.d20.checks import d20

from ...draft import Draft
from ...list_type import ListType, Part
from ...plan import Mp
from ...unleashing import lasting
from .antimagic import veil
from .checks import TABLES, WELL_MADE, joint_dc, misled, needing_no_aim, skill_bonus, subjects_of, tell_check

chapter = Chapter()

CREATURE_DC, CREATURE_MP = 5, 2
_DOWSING = ("dowse", "specific_dowse")

Purpose = Literal["dowse", "specific_dowse", "lore", "reading", "one_language", "all_languages", "decode"]
Time = Literal[
    "ancient",
    "old",
    "historical",
    "moderate_past",
    "recent_past",
    "contemporary",
    "immediate_future",
    "near_future",
    "close_future",
    "distant_future",
    "prophetic_future",
]


class Seeking(Shape, frozen=True, kw_only=True):
    uses: Annotated[tuple[Purpose, ...], Meta(max_length=7)] = ()
    creature: Annotated[bool, Meta(description="Dowse for a creature.")] = False
    power: Annotated[Mp, Meta(description="Every MP of Divination adds 1 to the check.")] = 0


class Query(Shape, frozen=True, kw_only=True):
    question: Annotated[str, Meta(max_length=500, description="What a Divination asks, or seeks.")] = ""
    era: Annotated[Time, Meta(description="The time that a reading looks into.")] = "contemporary"
    names_source: Annotated[bool, Meta(description="The diviner can name a being that knows the lore.")] = False
    language: Annotated[Name | None, Meta(description="The one language to be understood.")] = None
    speaks_language: Annotated[bool, Meta(description="The diviner understands that language.")] = False


def _dc(buys: Seeking, query: Query, use: str) -> int:
    sought = CREATURE_DC * (buys.creature and use in _DOWSING)
    return TABLES.divination[use].dc + sought + (TABLES.time[query.era] if use == "reading" else 0)


class Divination(ListType[Seeking]):
    action, skill, buys, options = "Divination", "divination", Seeking, Query
    chapter = chapter

    def price(self, part: Part[Seeking], draft: Draft) -> Iterator[tuple[str, int]]:
        for use in dict.fromkeys(part.buys.uses):
            yield spoken(use), TABLES.divination[use].mp
        yield "for a creature", CREATURE_MP * part.buys.creature
        yield "power", part.buys.power

    def describe(self, part: Part[Seeking], draft: Draft) -> str:
        uses = dict.fromkeys(part.buys.uses)
        dc = "a DC that the GM sets"
        if uses and "lore" not in uses:
            dc = f"DC {joint_dc([_dc(part.buys, draft.options(Query), use) for use in uses])}"
        return f"A Divination check at +{part.mp} ({', '.join(map(spoken, uses)) or 'no set use'}), against {dc}."

    def harmless(self, parts: Sequence[Part[Seeking]]) -> bool:
        return True

    def problems(self, part: Part[Seeking], draft: Draft) -> Iterator[str]:
        if part.buys.creature and set(part.buys.uses).isdisjoint(_DOWSING):
            yield "Only a dowse can seek a creature."

    def steps(self, parts: Sequence[Part[Seeking]], draft: Draft) -> Iterator[object]:
        (part,) = parts
        query, uses = draft.options(Query), dict.fromkeys(part.buys.uses)
        language = query.language or "one language"
        tongues = [what.format(language=language) for use in uses if (what := TABLES.divination[use].understands)]
        yield Divine(
            mp=part.mp,
            bonus=2 * (query.names_source and "lore" in uses) + 10 * (query.speaks_language and bool(tongues)),
            dcs={use: _dc(part.buys, query, use) for use in uses},
            question=query.question,
            then=(lasting(draft, text=f"Understands {' and '.join(tongues)}."),) if tongues else (),
        )

    def finish(self, parts: Sequence[Part[Seeking]], draft: Draft, spell: Spell) -> Spell:
        return spell if "reading" in parts[0].buys.uses else needing_no_aim(draft, spell)


@chapter.step
class Divine(Routine, frozen=True, kw_only=True, tag="eom_divine"):
    """The secret check. The GM is told what kind of answer it has earned."""

    mp: int
    bonus: int = 0
    dcs: dict[str, int]
    """By use. The value `lore`, which the GM gives, is added to that of lore."""
    question: str = ""
    then: tuple[object, ...] = ()

    @property
    def about(self) -> str:
        return f": “{self.question}”" if self.question else "."

    def _ask_for_dc(self) -> Ask:
        eras: dict[str, tuple[object, ...]] = {
            era: (replace(self, dcs=self.dcs | {"lore": more}),) for era, more in TABLES.time.items()
        }
        text = f"Give the Knowledge DC (40 if it was hidden), and the time when it is known{self.about}"
        return Ask(text=text, numbers=("lore",), choices=eras)

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.caster
        if id is None or id not in play.creatures:
            return
        if "lore" in self.dcs and "lore" not in scope.values:
            play.then([self._ask_for_dc()], scope.but(secret=True))
            return
        subjects, scope = subjects_of(play, scope), scope.but(secret=False)
        bonus = skill_bonus(play, id, "divination", self.mp) + self.mp + self.bonus
        face, rolled = d20(play, bonus, "a Divination check", None)
        if not self.dcs:
            play.then([Ask(text=f"Say what a bare Divination check of {rolled} yields{self.about}")], scope)
            return
        dc = joint_dc([dc + scope.values.get(use, 0) for use, dc in self.dcs.items()])
        others = [one for one in subjects if one != id]
        dc += veil(play, "Divination", others, direct=not (scope.aim and scope.aim.area))
        false = rolled < dc and misled(play, id, face)
        tell_check(play, scope, id, "Divination", rolled, dc, secret=True)
        answers = [both[rolled >= dc + WELL_MADE] for use in self.dcs if (both := TABLES.divination[use].answers)]
        if answers and (false or rolled >= dc):
            earned = "a false or misleading answer" if false else "; and ".join(answers)
            play.then([Ask(text=f"Give {earned}{self.about}")], scope)
        elif rolled < dc:
            play.tell("divination_failed", "{source} brings {creature} nothing.", id, scope, audience="owner")
        if rolled >= dc:
            play.then(self.then, scope.but(aim=replace(scope.aim or Aim(), targets=subjects)))
