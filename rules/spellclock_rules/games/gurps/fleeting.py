"""What lasts for one turn of a fight."""

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier

from ...engine.chapter import Chapter
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.step import NOWHERE, Routine, Scope

chapter = Chapter()


def has_used(creature: Creature, deed: str) -> bool:
    """Since its turn began. Outside a fight there are no turns to count by."""
    return creature.turn is not None and deed in creature.turn.spent


def use(play: Play, id: str, deed: str) -> None:
    if (turn := play.creatures[id].turn) and deed not in turn.spent:
        play.change_turn(id, spent=(*turn.spent, deed))


def give_back(play: Play, id: str, deed: str) -> None:
    if turn := play.creatures[id].turn:
        play.change_turn(id, spent=tuple(other for other in turn.spent if other != deed))


def until_turn_ends(
    play: Play, id: str, name: str, modifiers: tuple[Modifier, ...] = (), conditions: tuple[str, ...] = ()
) -> None:
    """Afflict a fighter until it next ends a turn, or leaves the fight."""
    workings = Workings(
        modifiers=modifiers, conditions=conditions, each_round=(WearOff(),), timing="turn_end", ends_with_fight=True
    )
    start_effect(play, NOWHERE, name, workings, id, None, kind="condition")


@chapter.step
class WearOff(Routine, frozen=True, kw_only=True, tag="wear_off"):
    def run(self, play: Play, scope: Scope) -> None:
        end_effect(play, scope.effect or "", None)
