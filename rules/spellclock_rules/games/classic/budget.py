"""A turn of one standard action, one move and one swift action.

The number of attacks in a row and the distance moved are left to the table. The GM is held to none of it.
"""

from typing import NamedTuple

from spellclock_protocol.records import Turn

from ...engine.budget import Budget
from ...engine.creatures.modifiers import budget_lines, is_modified, total
from ...engine.play import Play
from ...engine.subjects import effects_by

_STATS = ("standard_actions", "move_actions", "swift_actions", "single_action")
_ANY_STAT = frozenset(_STATS)
_MAIN = ("standard", "attack", "full_round")
_SAME_AS = {"ready": "standard", "dismiss": "standard"}
_MOST_RECORDED = 4
"""The GM may act without limit, and the record of one turn must not grow with that."""


class Allowance(NamedTuple):
    standard: int = 1
    move: int = 1
    swift: int = 1
    single: bool = False
    """Each attack is an action by itself, and even a 5-ft step is a move."""


_USUAL = Allowance()


class StandardBudget(Budget):
    actions = ("standard", "attack", "move", "full_round", "swift", "free")
    casting_actions = ("standard", "swift", "free")
    stats = _STATS
    readying_moves_turn = True

    def spend(self, play: Play, id: str, action: str) -> None:
        combat, turn = play.state.combat, play.creatures[id].turn
        if combat is None or turn is None or turn.reacting or combat.current != id or action == "reaction":
            return
        action = _SAME_AS.get(action, action)
        if play.viewer.gm:
            if turn.spent.count(action) < _MOST_RECORDED and not _continues(turn, action):
                play.change_turn(id, spent=(*turn.spent, action))
            return
        allowed = _allowance(play, id, combat.surprise)
        if _continues(turn, action) and not (allowed.single and action == "attack"):
            return
        spent = (*turn.spent, action)
        if action == "swift":
            fits = spent.count(action) <= allowed.swift
        else:
            fits = (cost := _cost(spent, allowed)) <= allowed.standard or cost == _cost(turn.spent, allowed)
        if not fits:
            what = "its one quickened action" if action == "swift" else "its action"
            play.rule(False, f"{play.creatures[id].name} has {'used' if turn.spent else 'lost'} {what} this turn.")
        play.change_turn(id, spent=spent)

    def move(self, play: Play, id: str, feet: int) -> None:
        creature = play.creatures[id]
        short = feet < 10 and not (creature.turn and "step" in creature.turn.spent)
        if not (short or play.viewer.gm):
            for effect in effects_by(play, id).values():
                play.rule(effect.kind != "casting", f"{creature.name} may only take a 5-ft step while casting.")
        self.spend(play, id, "step" if short else "move")

    def renew(self, play: Play, id: str, whole_turn: bool) -> None:
        if turn := play.creatures[id].turn:
            # With the move counted as spent, there is room for one more action, but not for a full round's.
            play.change_turn(id, spent=() if whole_turn else ("move", *(one for one in turn.spent if one == "swift")))


def _continues(turn: Turn, action: str) -> bool:
    """Is it more of an action that has been counted, as a second attack in a row is?"""
    if action not in turn.spent:
        return False
    if action == "attack":
        return [one for one in turn.spent if one in _MAIN][-1] == action
    return action not in (*_MAIN, "swift")


def _allowance(play: Play, id: str, surprise: bool) -> Allowance:
    creature, allowed = play.creatures[id], _USUAL
    if is_modified(play, id, creature, _ANY_STAT):
        standard, move, swift, single = (total(budget_lines(play, id, stat)) for stat in _STATS)
        allowed = Allowance(1 + standard, 0 if single > 0 else max(0, 1 + move), 1 + swift, single > 0)
    rules = play.rules.conditions
    if surprise or (creature.conditions and any(rules[name].one_action for name in creature.conditions)):
        allowed = allowed._replace(move=0)
    return allowed


def _cost(spent: tuple[str, ...], allowed: Allowance) -> int:
    """In standard actions, one of which can stand in for a move."""
    moves = int("move" in spent or (allowed.single and "step" in spent))
    if allowed.move:  # Without a move, a full-round action is still allowed as the turn's only one.
        moves += spent.count("full_round")
    return sum(map(spent.count, _MAIN)) + max(0, moves - allowed.move)
