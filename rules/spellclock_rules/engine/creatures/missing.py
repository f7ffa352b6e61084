"""Numbers that an imported file lacked. None is invented: the GM is asked when a roll first needs one."""

from typing import Any

from msgspec.structs import replace

from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.records import Creature

from ..chapter import Chapter
from ..play import Play
from ..running.prompts import ask
from ..step import Routine, Scope

chapter = Chapter()


def still_missing(creature: Creature) -> tuple[str, ...]:
    return tuple(number for number in creature.missing if not _is_entered(creature, number))


def _is_entered(creature: Creature, number: str) -> bool:
    field, _, key = number.partition(".")
    value = getattr(creature, field)
    return key in value if key else value is not None


@chapter.step
class AskNumber(Routine, frozen=True, kw_only=True, tag="ask_number"):
    number: str
    """`ac`, or such as `saves.will`."""
    step: Any
    """The roll that waits for it."""

    def run(self, play: Play, scope: Scope) -> None:
        what = "AC" if self.number == "ac" else f"{self.number.removeprefix('saves.').capitalize()} save"
        question = f"{play.subject(scope).name}'s file gave no {what}. What is it?"
        ask(play, self, scope, "ruling", question, numbers=("value",))

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        """Discarding the question accepts the number that the game would assume."""
        if scope.subject and (creature := play.creatures.get(scope.subject)):
            if answer:
                field, _, key = self.number.partition(".")
                value = answer.numbers["value"]
                creature = replace(creature, **{field: getattr(creature, field) | {key: value} if key else value})
            missing = tuple(number for number in creature.missing if number != self.number)
            play.change(scope.subject, ac=creature.ac, saves=creature.saves, missing=missing)
        play.then([self.step], scope)
