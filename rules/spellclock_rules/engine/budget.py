"""What a creature may do in one turn. The engine says what is done, and the game counts it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .play import Play


class Budget(ABC):
    """It keeps count in the `spent` and `moved` of a creature's `Turn`, which the engine clears as each turn begins.

    Every budget takes the words that the engine and the mechanics use: `standard` for the game's ordinary action,
    `attack`, `move`, `free`, `ready`, `dismiss` and `reaction`.
    """

    actions: tuple[str, ...]
    """The actions that a step may name."""
    casting_actions: tuple[str, ...]
    """Those that a pack's spell may take."""
    out_of_turn: tuple[str, ...] = ()
    """Those that a player may take on another's turn."""
    stats: tuple[str, ...] = ()
    """The stats through which effects change it. Only the best bonus and the worst penalty to each count."""
    readying_moves_turn = False
    """Taking a readied action moves the creature to that place in the order."""

    @abstractmethod
    def spend(self, play: Play, id: str, action: str) -> None:
        """A fighter uses an action, on its turn or off it. Hold a player to the budget with `play.rule`."""

    @abstractmethod
    def move(self, play: Play, id: str, feet: int) -> None:
        """Likewise for a move of this length, which may also be made outside a fight."""

    @abstractmethod
    def renew(self, play: Play, id: str, whole_turn: bool) -> None:
        """Let the acting creature take one more ordinary action, or a whole turn's actions."""

    def can_react(self, play: Play, id: str) -> bool:
        """Whether to offer a fighter a reaction."""
        return True
