"""Sending a creature to its own plane."""

from spellclock_protocol.values import Condition

from ..engine.chapter import Chapter
from ..engine.combat.fights import withdraw
from ..engine.effects import end_effect
from ..engine.play import Play
from ..engine.step import Scope, Step
from .projection import journeys_of
from .summoning import Vanish, is_summoned
from .teleporting import held_by

chapter = Chapter()


@chapter.step
class Banish(Step, frozen=True, kw_only=True, tag="banish"):
    """Send the subject to its own plane, unless it is anchored, and so cannot teleport.

    A summoned creature is gone, and a projected spirit returns to its body. Any other leaves the map and the fight,
    and is hidden.
    """

    condition: Condition | None = None
    """That other creature only leaves the map, and has this condition."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        if held_by(play, creature):
            play.tell("unaffected", "{creature} is anchored to this world.", id)
            return
        play.tell("banished", "{creature} is banished[ by {source}].", id, scope)
        if journeys := journeys_of(play, id):
            end_effect(play, journeys[0], None)
        elif is_summoned(play, id) or "summoned" in creature.subtypes:
            play.then([Vanish(creature=id)])
        elif self.condition:
            play.change(id, at=None, states=tuple(dict.fromkeys((*creature.states, self.condition))))
        else:
            if creature.turn:
                withdraw(play, id)
            play.change(id, at=None, hidden=True)
