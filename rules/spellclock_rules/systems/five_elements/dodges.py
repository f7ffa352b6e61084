"""Magic Dodges: a spell improvised in place of an active defense, or against another spell."""

from msgspec.structs import replace

from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.values import Steps

from ...engine.chapter import Chapter
from ...engine.creatures.modifiers import total
from ...engine.play import Play
from ...engine.running.prompts import ask
from ...engine.space.bodies import allied
from ...engine.step import CreatureRoutine, Scope, Signal
from ...engine.steps.flow import Foil
from ...engine.subjects import in_antimagic
from ...games.gurps.defenses import UNDEFENDED
from ...games.gurps.fleeting import has_used, use
from ...games.gurps.success import roll_against
from .energy import PayEnergy, cost_of
from .recipe import Element, Recipe
from .sheet import elements_of
from .skill import plain_skill

chapter = Chapter()

_MAGIC_DODGE = "magic_dodge"
_DECLINE = "no"


def can_dodge(play: Play, id: str) -> bool:
    mage = play.creatures[id]
    if not elements_of(mage) or mage.sheet.get("magic_dodge") == "never" or has_used(mage, _MAGIC_DODGE):
        return False
    return not (play.rules.forbidding(mage, "cast") or in_antimagic(play, id))


def _level(play: Play, id: str, element: Element) -> int:
    return total(plain_skill(play, id, Recipe(elements=(element,))))


@chapter.on("threatened")
def offer_magic_dodge(play: Play, signal: Signal) -> None:
    # Against a mage's spell it has had its chance already, as a counterspell.
    from_a_mage = signal.scope.magic is not None and "margin" in signal.scope.values
    if not from_a_mage and can_dodge(play, signal.creature):
        play.then([MagicDodge()], signal.scope)


@chapter.step
class MagicDodge(CreatureRoutine, frozen=True, kw_only=True, tag="magic_dodge"):
    """A dodge that works foils the defense or the spell that waits next on the agenda."""

    counters: bool = False
    """It is against a mage's spell, whose `margin` the scope knows."""
    otherwise: Steps = ()
    element: Element | None = None
    """Until it is chosen, the mage is asked."""

    def run(self, play: Play, scope: Scope) -> None:
        friendly = self.counters and allied(play.caster(scope), play.subject(scope))
        if self.element:
            self._roll(play, scope, self.element)
        elif can_dodge(play, scope.subject or "") and not friendly:
            self._offer(play, scope)
        else:
            play.then(self.otherwise, scope)

    def _offer(self, play: Play, scope: Scope) -> None:
        id, mage = scope.subject or "", play.subject(scope)
        known = elements_of(mage)
        levels = ", ".join(f"{element.title()} {_level(play, id, element)}" for element in known)
        if not self.counters:
            question = f"{mage.name} is about to be hit. Make a Magic Dodge in place of the usual defense?"
        else:
            question = f"A spell is directed at {mage.name}. Counter it with a Magic Dodge?"
        ask(play, self, scope, "ruling", f"{question} ({levels})", of=id, choices=(*known, _DECLINE))

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        id, choice = scope.subject or "", answer and answer.choice
        able = elements_of(play.creatures[id]) if id in play.creatures and can_dodge(play, id) else []
        chosen = [replace(self, element=element) for element in able if element == choice]
        play.then([*(answer.steps if answer else ()), *(chosen or self.otherwise)], scope)

    def _roll(self, play: Play, scope: Scope, element: Element) -> None:
        id, mage, rival = scope.subject or "", play.subject(scope), scope.values["margin"] if self.counters else None
        outcome = roll_against(play, _level(play, id, element), "a Magic Dodge", mage)
        dodged = outcome.score >= (rival or 0)
        use(play, id, _MAGIC_DODGE)
        say = "{creature}'s Magic Dodge with {element} {outcome}[ ({roll}, needing {level})]"
        play.tell(
            "magic_dodge",
            say + "[; the spell's margin was {needed}].",
            id,
            element=element.title(),
            outcome="works" if dodged else "is overpowered" if outcome.success else "fails",
            dodged=dodged,
            private=outcome.facts,
            secret={"needed": rival},
        )
        play.then([PayEnergy(cost=cost_of(play, mage, outcome))], Scope(subject=id, depth=scope.depth))
        if dodged:
            play.signal("defends", id, scope)
            play.then([Foil()], scope)
        elif rival is None:
            play.then([Foil()], scope.knowing(**{UNDEFENDED: 1}))
        else:
            play.then(self.otherwise, scope)
