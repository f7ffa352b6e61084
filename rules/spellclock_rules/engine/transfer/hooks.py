"""What a magic system adds to moving a creature to another table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..play import Play


class TransferRules:
    def __init__(self, facts: Mapping[str, Any] | None = None) -> None:
        self.facts = facts or {}
        """The type of each fact, in a creature's or an effect's memory, that holds at any table. Others stay behind."""

    def leave(self, play: Play, id: str) -> None:
        """Make the sheet independent of this table's clock, and end the effects that the sheet will start again."""

    def arrive(self, play: Play, id: str) -> None:
        """The reverse of `leave`. Every creature of the file is at the table by now."""
