"""What limits the magical skills that detect: fatigue, and one Divination a day for each question."""

from collections.abc import Iterator

from spellclock_protocol.definitions import Workings
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling
from spellclock_rules.engine.step import CreatureRoutine, Scope
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.engine.words import span

from ..caster import Caster
from ..draft import Draft
from ..feature import Feature
from ..lists.skills.checks import DETECTIONS
from ..lists.skills.divination import Query
from ..plan import DAY

chapter = Chapter()

_STRAINS = {"exhausted": (60, 8 * 3600), "fatigued": (600, 600)}
"""The seconds in which more MP than the caster level bring it on, and the seconds of rest that end it."""
_NEEDS_REST = "needs_rest"


def _question(draft: Draft) -> str:
    asks = any(part.name == "Divination" for part in draft.parts)
    return spelling(draft.options(Query).question).rstrip("?.! ") if asks else ""


def _asked(play: Play, caster: Caster) -> dict[str, int]:
    """The past day's questions, each with its second."""
    now = play.state.clock.seconds
    return {question: at for question, at in caster.creature.memory.get("asked", ()) if now - at < DAY}


@chapter.step
class Exert(CreatureRoutine, frozen=True, kw_only=True, tag="eom_exert"):
    skill: str
    mp: int
    question: str = ""

    def run(self, play: Play, scope: Scope) -> None:
        id, caster, now = scope.subject or "", Caster(play.subject(scope)), play.state.clock.seconds
        if self.question:
            play.remember(id, asked=[*map(list, _asked(play, caster).items()), [self.question, now]])
        if not self.mp:
            return
        spent = [one for one in caster.creature.memory.get("exerted", ()) if now - one[1] < _STRAINS["fatigued"][0]]
        spent.append([self.skill, now, self.mp])
        play.remember(id, exerted=spent)
        strained = {
            name for one in effects_on(play, id).values() if _NEEDS_REST in one.memory for name in one.conditions
        }
        for condition, (within, rest) in _STRAINS.items():
            if sum(mp for skill, at, mp in spent if skill == self.skill and now - at < within) > caster.level:
                if condition not in strained:
                    workings = Workings(conditions=(condition,), text=f"Ends after a rest of {span(rest)}.")
                    name = f"{self.skill} ({condition})"
                    start_effect(play, Scope(), name, workings, id, None, kind="condition", memory={_NEEDS_REST: rest})
                return


class SkillLimits(Feature):
    chapter = chapter

    def adjust(self, draft: Draft, caster: Caster) -> None:
        for part in draft.parts:
            if part.name in DETECTIONS:
                mp = 0 if draft.source.from_item else draft.paid
                question = _question(draft) if part.name == "Divination" else ""
                draft.on_begin.append(Exert(skill=part.name, mp=mp, question=question))

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        if draft.play and (question := _question(draft)) and question in (asked := _asked(draft.play, caster)):
            wait = span(asked[question] + DAY - draft.play.state.clock.seconds)
            yield f"A question may be divined once in 24 hours, and {caster.name} must wait {wait}."

    def rested(self, play: Play, id: str, seconds: int) -> None:
        for other, effect in effects_on(play, id).items():
            if effect.memory.get(_NEEDS_REST, seconds + 1) <= seconds:
                end_effect(play, other, None)


FEATURE = SkillLimits()
