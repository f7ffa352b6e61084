"""The SQL that SQLite and PostgreSQL share. Each adds only how to run it, and how to append."""

import math
from abc import abstractmethod
from collections.abc import Awaitable, Sequence
from typing import TypeVar

import msgspec

from spellclock_protocol.api import TableInfo
from spellclock_protocol.log import Commit, CommitEvents, Mark
from spellclock_protocol.values import Plain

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


class SqlStore(Drafts):
    def __init__(self) -> None:
        self.writes = GroupCommit(self._write_batch)
        self.snapshots = Snapshots(self._rows, self._write)

    @abstractmethod
    def _write_batch(self, batch: list[Append]) -> Awaitable[set[str] | None]:
        """Gives the tables that were left out, if any, for an outdated fence or a missing earlier commit."""

    def append(self, entry: Entry) -> Awaitable[None]:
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
        inherited = "(SELECT coalesce(max(seq), 0) FROM commits WHERE table_id = ?)"
        sql = f"INSERT INTO tables (id, name, system, opening, inherited) VALUES (?, ?, ?, ?, {inherited})"
        table = sql, (info.id, info.name, info.system, _encode(opening), info.id)
        rows = [*(put_seat(info.id, seat) for seat in seats), *(put_mark(info.id, mark) for mark in marks)]
        guard = [require_draft(info.id)] if drafted else []
        await self._write([*guard, table, end_draft(info.id), *rows])

    async def tables(self) -> list[TableInfo]:
        rows = await self._rows("SELECT id, name, system, id IN (SELECT id FROM archived) FROM tables ORDER BY rowid")
        return [TableInfo(id=id, name=name, system=system, archived=bool(away)) for id, name, system, away in rows]

    async def is_archived(self, table: str) -> bool:
        return not await self._rows("SELECT 1 FROM tables WHERE id = ? AND id NOT IN (SELECT id FROM archived)", table)

    async def set_archived(self, table: str, archived: bool) -> None:
        put_away, restore = (
            "INSERT INTO archived SELECT id FROM tables WHERE id = ? ON CONFLICT DO NOTHING",
            "DELETE FROM archived WHERE id = ?",
        )
        await self._write([(put_away if archived else restore, (table,))])

    async def opening(self, table: str) -> Plain:
        (state,) = await self._records(Plain, "SELECT opening FROM tables WHERE id = ?", table)
        return state

    async def inherited(self, table: str) -> int:
        ((count,),) = await self._rows("SELECT inherited FROM tables WHERE id = ?", table)
        return int(count)

    async def bytes_between(self, table: str, first: int, last: int) -> float:
        start, size = await self.snapshots.checkpoint_size(table, first) or (0, None)
        if last - start > _MOST_SUMMED:
            return math.inf
        if size is None:
            ((size,),) = await self._rows("SELECT length(opening) FROM tables WHERE id = ?", table)
        sql = "SELECT coalesce(sum(length(record)), 0) FROM commits WHERE table_id = ? AND seq > ? AND seq <= ?"
        ((since,),) = await self._rows(sql, table, start, last)
        return float(size + since)

    async def marks(self, table: str) -> list[Mark]:
        rows = await self._rows("SELECT name, kind, seq FROM marks WHERE table_id = ? ORDER BY seq, rowid", table)
        return [Mark(name=name, kind=kind, seq=seq) for name, kind, seq in rows]

    async def put_mark(self, table: str, mark: Mark, fence: int | None = None) -> None:
        await self._write_mark(table, fence, put_mark(table, mark))

    async def remove_mark(self, table: str, name: str, fence: int | None = None) -> None:
        await self._write_mark(table, fence, ("DELETE FROM marks WHERE table_id = ? AND name = ?", (table, name)))

    async def commits(self, table: str, first: int, last: int) -> list[Commit]:
        sql = "SELECT record FROM commits WHERE table_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return await self._records(Commit, sql, table, first, last)

    async def page(self, table: str, first: int, last: int) -> list[Commit]:
        return await self._page(Commit, "ORDER BY seq", table, first, last)

    async def events_page(self, table: str, first: int, last: int) -> list[CommitEvents]:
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
        return await self._records(SeatRecord, "SELECT record FROM seats WHERE table_id = ? ORDER BY rowid", table)

    async def find_seat(self, token_hash: bytes) -> tuple[str, str] | None:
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
