"""Concentration: a caster who is hurt or has to defend must roll Will-3 or lose the spell."""

from ...engine.casting import held_in_mind, lose_spell
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.step import CreatureRoutine, Scope, Signal
from .rolls import check

chapter = Chapter()
chapter.know("distraction", ["distracted"])

DISTRACTED = -3


@chapter.on("damaged", "defends")
def distract(play: Play, signal: Signal) -> None:
    for id in held_in_mind(play, signal.creature):
        play.then([KeepConcentrating()], Scope(subject=signal.creature, effect=id, depth=play.depth))


@chapter.step
class KeepConcentrating(CreatureRoutine, frozen=True, kw_only=True, tag="keep_concentrating"):
    def run(self, play: Play, scope: Scope) -> None:
        id, casting = scope.subject or "", scope.effect or ""
        if casting in play.effects and not check(play, id, "will", DISTRACTED, "to keep concentrating").success:
            lose_spell(play, casting)
