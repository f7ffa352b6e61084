"""Following a tabletop's combat tracker, which says how things stand and not what changed."""

from bisect import bisect_left

from msgspec.structs import replace

from spellclock_protocol.commands.turns import CombatSync, Fighter
from spellclock_protocol.records import Place, Turn
from spellclock_protocol.refusal import Refusal

from ..access.rights import find_all
from ..chapter import Chapter
from ..play import Play
from ..running.prompts import check_clock_is_free
from ..step import ClockworkRoutine, Scope
from .fights import open_combat, withdraw
from .order import combat_of, just_after, just_before, place_for, seat_fighters, turn_of
from .turns import NextTurn, begin_turn, end_turn

chapter = Chapter()


@chapter.command(CombatSync)
def sync(play: Play, command: CombatSync) -> None:
    named = find_all(play, [fighter.creature for fighter in command.order])
    if len(named) < len(command.order) or (command.current and command.current not in named):
        raise Refusal("invalid", "combat.sync: 'order' names each fighter once, and 'current' among them.")
    if play.state.combat is None:
        _start(play, command)
        return
    for id in command.leave:
        if id in play.creatures and play.creatures[id].turn and id not in named:
            play.tell("left", "{creature} leaves the fight.", id)
            withdraw(play, id)
    _arrange(play, command.order)
    play.then([NextTurn()])
    if command.current:
        follow = Follow(round=command.round, current=command.current, named=named)
        if follow.is_ahead(play):
            check_clock_is_free(play)
            play.then([follow])


def _start(play: Play, command: CombatSync) -> None:
    if not command.order:
        raise Refusal("rule", "There is nobody to fight. Add creatures first.")
    check_clock_is_free(play)
    open_combat(play, round=command.round)
    _arrange(play, command.order, quietly=True)
    play.tell("round", "Round {round}.", round=command.round)
    current = command.current or command.order[0].creature
    for id in combat_of(play).order:
        if command.round > 1 or turn_of(play, id).place < turn_of(play, current).place:
            play.change_turn(id, unready=False)
    begin_turn(play, current)


def _arrange(play: Play, order: tuple[Fighter, ...], quietly: bool = False) -> None:
    ids = [fighter.creature for fighter in order]
    count = next((fighter.initiative for fighter in order if fighter.initiative is not None), 0)
    counts = []
    for fighter in order:
        turn = play.creatures[fighter.creature].turn
        given = turn.initiative if turn and fighter.initiative is None else fighter.initiative
        counts.append(count := count if given is None else given)
    places = _places(play, ids, counts)
    turns = {}
    for id, count in zip(ids, counts, strict=True):
        old = play.creatures[id].turn
        turn = replace(old or Turn(initiative=count, place=(), unready=True), initiative=count, place=places[id])
        if turn != old:
            turns[id] = turn
        if old is None:
            play.signal("joins", id)
            if not quietly:
                play.tell("joined", "{creature} joins the fight.", id)
    if turns:
        seat_fighters(play, turns)


def _places(play: Play, ids: list[str], counts: list[int | float]) -> dict[str, Place]:
    """Places in this order, with as many fighters as possible left where they are."""
    places = _unmoved(play, ids)
    if not places:
        # Counts that disagree with the order give way to it.
        later, count = (max if play.rules.game.lowest_acts_first else min), counts[0] if counts else 0
        return {id: place_for(play, count := later(count, own), 0) for id, own in zip(ids, counts, strict=True)}
    first = next(index for index, id in enumerate(ids) if id in places)
    for index in reversed(range(first)):
        places[ids[index]] = just_before(play, places[ids[index + 1]])
    for index in range(first + 1, len(ids)):
        if ids[index] not in places:
            places[ids[index]] = just_after(play, places[ids[index - 1]])
    return places


def _unmoved(play: Play, ids: list[str]) -> dict[str, Place]:
    """The longest run of fighters who already stand in this order. The one who is acting is always among them."""
    standing = [(id, turn.place) for id in ids if (turn := play.creatures[id].turn)]
    acting = next((index for index, (id, _) in enumerate(standing) if id == combat_of(play).current), None)
    if acting is not None:
        pivot = standing[acting][1]
        standing = [one for index, one in enumerate(standing) if (index < acting) == (one[1] < pivot)]
    runs: list[list[tuple[str, Place]]] = []
    for one in standing:
        length = bisect_left(runs, one[1], key=lambda run: run[-1][1])
        runs[length : length + 1] = [[*(runs[length - 1] if length else ()), one]]
    return dict(runs[-1]) if runs else {}


@chapter.step
class Follow(ClockworkRoutine, frozen=True, kw_only=True, tag="follow"):
    """Ends turns until the tracker's is reached, or one begins that the tracker knows nothing of."""

    round: int
    current: str
    named: tuple[str, ...]
    under_way: bool = False

    def is_ahead(self, play: Play) -> bool:
        combat, goal = play.state.combat, play.creatures.get(self.current)
        if combat is None or goal is None or goal.turn is None:
            return False
        return (self.round, goal.turn.place) > (combat.round, play.state.clock.place)

    def run(self, play: Play, scope: Scope) -> None:
        if self.is_ahead(play) and (combat_of(play).current in self.named or not self.under_way):
            end_turn(play)
            play.then([NextTurn(), replace(self, under_way=True)])
