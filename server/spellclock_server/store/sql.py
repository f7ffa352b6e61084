"""What the server asks of a database, in the SQL that SQLite and PostgreSQL share. Each adds how to run it."""

import math
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from spellclock_protocol.api import TableInfo
from spellclock_protocol.log import Commit, CommitEvents, Mark
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Plain

from ..jsonl import Progress
from ..seats import SeatRecord
from ..threads import in_thread, semaphore_for
from .drafts import Drafts
from .group_commit import Append, GroupCommit
from .interface import PAGE_BYTES, Entry
from .snapshots import Snapshots
from .statements import Statement, end_draft, put_mark, put_seat, require_draft
from .unpacking import AT_ONE_GO, unpack

T = TypeVar("T")

_encode = msgspec.msgpack.Encoder().encode
_MOST_SUMMED = 20_000


class Store(Drafts):
    """Every write is all or nothing, and durable when it is reported done. Any call may raise `StoreError`."""

    def __init__(self) -> None:
        self.writes = GroupCommit(self._write_batch)
        self.snapshots = Snapshots(self._rows, self._write)

    @property
    def ready(self) -> bool:
        """Whether the tables that this process claimed are certain to be its own still."""
        return True

    @property
    def writable(self) -> bool:
        """False from when its disk is found full or failing until it takes writes again."""
        return False

    async def check(self) -> None:
        """Bring `ready` up to the moment."""

    async def claim(self, table: str) -> None:
        """Make the table this process's, or raise `Elsewhere`. With a single process there is nothing to do."""

    async def new_fence(self, table: str, fence: int) -> int:
        """The number that a claimed table's writes must bear from now on. Earlier ones have landed, or never will.

        `fence` is the caller's last, or 0. This fails if anyone else has had a number since.
        """
        return fence + 1

    @abstractmethod
    async def back_up(self, path: Path, progress: Progress) -> None:
        """Write a new SQLite file that holds everything as it was at one instant. Writes go on meanwhile."""

    @abstractmethod
    def opener(self) -> Callable[[], "Store"]:
        """A function that can be pickled, and opens the same store in another process, to read a log or add a table."""

    @abstractmethod
    async def aclose(self) -> None: ...

    @abstractmethod
    def _write_batch(self, batch: list[Append]) -> Awaitable[set[str] | None]:
        """Gives the tables that were left out, if any, for an outdated fence or a missing earlier commit."""

    def append(self, entry: Entry) -> Awaitable[None]:
        """Write a commit, along with those of other tables. A table appends one at a time.

        It fails unless the commit before it is stored, which a database that was restored meanwhile may lack.
        """
        table = entry.table
        extras: list[Statement] = []
        if entry.name is not None:
            extras.append(("UPDATE tables SET name = ? WHERE id = ?", (entry.name, table)))
        for digest, name, new in entry.pictures:
            extras += self._link_picture(table, digest, name, source=None if new else table)
        return self.writes.add((table, entry.seq, entry.commit), entry.fence, extras)

    async def add_table(
        self,
        info: TableInfo,
        opening: Plain | msgspec.Raw,
        seats: Sequence[SeatRecord],
        marks: Sequence[Mark] = (),
        drafted: bool = False,
    ) -> None:
        """A draft with the same id becomes its log. With `drafted`, it fails if that draft has been dropped."""
        inherited = "(SELECT coalesce(max(seq), 0) FROM commits WHERE table_id = ?)"
        sql = f"INSERT INTO tables (id, name, system, opening, inherited) VALUES (?, ?, ?, ?, {inherited})"
        table = sql, (info.id, info.name, info.system, _encode(opening), info.id)
        rows = [*(put_seat(info.id, seat) for seat in seats), *(put_mark(info.id, mark) for mark in marks)]
        guard = [require_draft(info.id)] if drafted else []
        await self._write([*guard, table, end_draft(info.id), *rows])

    async def tables(self) -> list[TableInfo]:
        """Oldest first."""
        rows = await self._rows("SELECT id, name, system, id IN (SELECT id FROM archived) FROM tables ORDER BY rowid")
        return [TableInfo(id=id, name=name, system=system, archived=bool(away)) for id, name, system, away in rows]

    async def table(self, id: str) -> TableInfo:
        """Or a refusal that names the closest."""
        tables = {info.id: info for info in await self.tables()}
        if id not in tables:
            raise unknown("table", id, tables, "not_found")
        return tables[id]

    async def is_archived(self, table: str) -> bool:
        """Or deleted."""
        return not await self._rows("SELECT 1 FROM tables WHERE id = ? AND id NOT IN (SELECT id FROM archived)", table)

    async def set_archived(self, table: str, archived: bool) -> None:
        put_away, restore = (
            "INSERT INTO archived SELECT id FROM tables WHERE id = ? ON CONFLICT DO NOTHING",
            "DELETE FROM archived WHERE id = ?",
        )
        await self._write([(put_away if archived else restore, (table,))])

    async def opening(self, table: str) -> Plain:
        """The state before the first commit."""
        (state,) = await self._records(Plain, "SELECT opening FROM tables WHERE id = ?", table)
        return state

    async def inherited(self, table: str) -> int:
        """How many of its commits came with its draft."""
        ((count,),) = await self._rows("SELECT inherited FROM tables WHERE id = ?", table)
        return int(count)

    async def bytes_between(self, table: str, first: int, last: int) -> float:
        """What must be read to go from the state after one commit to that after another. Infinite for very many."""
        start, size = await self.snapshots.checkpoint_size(table, first) or (0, None)
        if last - start > _MOST_SUMMED:
            return math.inf
        if size is None:
            ((size,),) = await self._rows("SELECT length(opening) FROM tables WHERE id = ?", table)
        sql = "SELECT coalesce(sum(length(record)), 0) FROM commits WHERE table_id = ? AND seq > ? AND seq <= ?"
        ((since,),) = await self._rows(sql, table, start, last)
        return float(size + since)

    async def marks(self, table: str) -> list[Mark]:
        """In the order of their moments, and then oldest first."""
        rows = await self._rows("SELECT name, kind, seq FROM marks WHERE table_id = ? ORDER BY seq, rowid", table)
        return [Mark(name=name, kind=kind, seq=seq) for name, kind, seq in rows]

    async def put_mark(self, table: str, mark: Mark, fence: int | None = None) -> None:
        """The command line holds no lease, and so gives no fence."""
        await self._write_mark(table, fence, put_mark(table, mark))

    async def remove_mark(self, table: str, name: str, fence: int | None = None) -> None:
        await self._write_mark(table, fence, ("DELETE FROM marks WHERE table_id = ? AND name = ?", (table, name)))

    async def commits(self, table: str, first: int, last: int) -> list[Commit]:
        """Those that exist from `first` to `last`, both included, in order. For more than a few, use `pages`."""
        sql = "SELECT record FROM commits WHERE table_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return await self._records(Commit, sql, table, first, last)

    async def page(self, table: str, first: int, last: int) -> list[Commit]:
        """The same, up to the one that fills `PAGE_BYTES`."""
        return await self._page(Commit, "ORDER BY seq", table, first, last)

    async def events_page(self, table: str, first: int, last: int) -> list[CommitEvents]:
        """The same, newest first, with only their events."""
        return await self._page(CommitEvents, "ORDER BY seq DESC", table, first, last)

    async def _page(self, shape: type[T], order: str, table: str, first: int, last: int) -> list[T]:
        sql = f"""SELECT record FROM commits WHERE table_id = ? AND seq IN (
            SELECT seq FROM (
                SELECT seq, sum(length(record)) OVER ({order}) - length(record) AS ahead
                FROM commits WHERE table_id = ? AND seq BETWEEN ? AND ?
            ) AS sizes WHERE ahead < {PAGE_BYTES}
        ) {order}"""
        return await self._records(shape, sql, table, table, first, last)

    async def seats(self, table: str) -> list[SeatRecord]:
        """Oldest first."""
        return await self._records(SeatRecord, "SELECT record FROM seats WHERE table_id = ? ORDER BY rowid", table)

    async def find_seat(self, token_hash: bytes) -> tuple[str, str] | None:
        """The ids of a token's table and seat."""
        rows = await self._rows("SELECT table_id, id FROM seats WHERE token_hash = ?", token_hash)
        return tuple(rows[0]) if rows else None

    async def put_seat(self, table: str, fence: int, seat: SeatRecord) -> None:
        await self._write_fenced(table, fence, put_seat(table, seat))

    async def remove_seat(self, table: str, fence: int, seat: str) -> None:
        await self._write_fenced(table, fence, ("DELETE FROM seats WHERE table_id = ? AND id = ?", (table, seat)))

    def _write_mark(self, table: str, fence: int | None, statement: Statement) -> Awaitable[None]:
        return self._write([statement]) if fence is None else self._write_fenced(table, fence, statement)

    async def _records(self, shape: type[T], sql: str, table: str, *values: object) -> list[T]:
        async with semaphore_for("records", table):  # Or one table's readers would fill the queue for the database.
            rows = await self._rows(sql, table, *values)
            if sum(len(record) for (record,) in rows) > AT_ONE_GO:
                return await in_thread(table, unpack, rows, shape)
            return unpack(rows, shape)
