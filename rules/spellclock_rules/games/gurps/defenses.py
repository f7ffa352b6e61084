"""Active defenses: dodging, parrying and blocking."""

from typing import ClassVar

from spellclock_protocol.values import Steps

from ...engine.chapter import Chapter
from ...engine.creatures.modifiers import total
from ...engine.play import Play
from ...engine.step import CreatureRoutine, Scope, Step, Task
from ...engine.steps.flow import Each
from ..classic.numbers import has_trait
from .fleeting import has_used, use
from .numbers import Numbers
from .rolls import threat_tags
from .success import roll_against
from .terms import DEFENSES, title

chapter = Chapter()

UNDEFENDED = "undefended"
"""A value in the scope of a `foil`: what took the defense's place has failed, and the blow lands."""

_DONE = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


@chapter.step
class ActiveDefense(Step, frozen=True, kw_only=True, tag="active_defense"):
    """The subject tries its best defense. It parries and blocks once a turn each."""

    for_the_dead: ClassVar[bool] = True

    ranged: bool = False
    """It cannot be parried."""
    success: Steps = ()
    fail: Steps = ()

    def run(self, play: Play, scope: Scope) -> None:
        play.signal("threatened", scope.subject or "", scope, other=scope.caster)
        play.then([Defend(defense=self)], scope)


@chapter.step
class Defend(CreatureRoutine, frozen=True, kw_only=True, tag="defend"):
    """Waits on the agenda while those who heard `threatened` offer something in its place."""

    for_the_dead: ClassVar[bool] = True
    interruptible: ClassVar[bool] = True

    defense: ActiveDefense

    def run(self, play: Play, scope: Scope) -> None:
        defended = not has_trait(play, play.subject(scope), "defenseless") and self._roll(play, scope)
        play.then(self.defense.success if defended else self.defense.fail, scope)

    def _roll(self, play: Play, scope: Scope) -> bool:
        id = scope.subject or ""
        numbers, against = Numbers(play, id), threat_tags(scope, "ranged" if self.defense.ranged else "melee")
        open_to_it = [name for name in DEFENSES if not has_used(numbers.creature, name)]
        levels = {name: total(lines) for name in open_to_it if (lines := numbers.lines(name, against))}
        if self.defense.ranged:
            levels.pop("parry", None)
        best = max(levels, key=levels.__getitem__)
        outcome = roll_against(play, levels[best], f"a {title(best)}", numbers.creature)
        if best != "dodge":
            use(play, id, best)
        verdict = _DONE[best] if outcome.success else f"fails to {best}"
        say = "{creature} {outcome}[ ({roll}, needing {level})]."
        play.tell("defense", say, id, outcome=verdict, defense=best, made=outcome.success, private=outcome.facts)
        if outcome.success:
            play.signal("defends", id, scope)
        return outcome.success

    def foiled(self, play: Play, scope: Scope, by: Scope) -> Task | None:
        return Each(then=self.defense.fail if by.values.get(UNDEFENDED) else self.defense.success), scope
