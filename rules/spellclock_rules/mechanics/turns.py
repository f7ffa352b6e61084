"""Extra and lost turns. More or fewer actions in every turn are modifiers, which the game's budget reads."""

from ..engine.chapter import Chapter
from ..engine.combat.turns import NextTurn, end_turn
from ..engine.effects import end_effect
from ..engine.play import Play
from ..engine.step import NOWHERE, Scope, Signal, Step

chapter = Chapter()


@chapter.step
class ActAgain(Step, frozen=True, kw_only=True, tag="act_again"):
    """If it is the subject's turn, it may take one more action than it has taken so far."""

    whole_turn: bool = False
    """It gets a whole turn's actions instead."""

    def run(self, play: Play, scope: Scope) -> None:
        id, combat = scope.subject or "", play.state.combat
        if combat and combat.current == id:
            play.rules.game.budget.renew(play, id, self.whole_turn)
            play.tell("hasted", "{creature} acts again.", id)


@chapter.step
class LoseTurn(Step, frozen=True, kw_only=True, tag="lose_turn"):
    """End the subject's turn if it is under way, or else skip its next. Outside a fight it does nothing."""

    only_now: bool = False
    """Only a turn that is under way, or about to begin, is lost."""

    def run(self, play: Play, scope: Scope) -> None:
        id, combat, turn = scope.subject or "", play.state.combat, play.subject(scope).turn
        if combat is None or turn is None:
            return
        if combat.current == id:
            play.tell("turn_lost", "{creature}'s turn ends.", id)
            end_turn(play)
            play.then_last([NextTurn()], NOWHERE)  # The rest of the spell belongs to this turn.
        elif not self.only_now or (combat.current is None and turn.place == play.state.clock.place):
            say = "{creature}'s turn ends." if self.only_now else "{creature} loses its next turn."
            play.tell("turn_lost", say, id)
            play.change_turn(id, loses_next=True)


@chapter.on("stands_down")
def end_with_fight(play: Play, signal: Signal) -> None:
    for other in play.state.oldest_first(play.state.held_by[signal.creature]):
        if (effect := play.effects.get(other)) and effect.ends_with_fight and effect.target:
            end_effect(play, other, None)
