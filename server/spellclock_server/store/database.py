"""What the shared SQL needs from SQLite or PostgreSQL."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import Any

from .statements import Statement

_PAUSE_SECONDS = 0.005


class Database(ABC):
    _rows_of_a_table: tuple[str, ...] = (
        "tables WHERE id",
        "archived WHERE id",
        "seats WHERE table_id",
        "marks WHERE table_id",
    )
    """Those that are few enough to delete at once."""

    @abstractmethod
    async def _rows(self, sql: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def _write(self, statements: list[Statement]) -> Awaitable[None]:
        """In one transaction."""

    @abstractmethod
    def _write_fenced(self, table: str, fence: int, statement: Statement) -> Awaitable[None]: ...

    def _lock_picture(self, digest: str) -> list[Statement]:
        """What makes a transaction the only one that changes who uses this picture, or deletes it."""
        return []  # SQLite has one writer at a time.

    async def _require_room(self) -> None:  # noqa: B027 - PostgreSQL does not tell how much room there is.
        """Refuse a large write that would take the space that play needs."""

    async def _shrink(self, logs: bool = False) -> None:  # noqa: B027 - a store that only reads deletes nothing.
        """Give the space of deleted pictures, and perhaps logs, back to the disk, while play goes on."""

    async def _write_step(self, statements: list[Statement]) -> None:
        """One of many. SQLite keeps no queue for its lock, so writes in a row would shut other processes out."""
        await self._write(statements)
        await asyncio.sleep(_PAUSE_SECONDS)
