"""Checkpoints and snapshots, which spare the reading of a log.

They are written and read in pieces. Whole, a large one would hold the interpreter and the database, and so every table.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any
from zlib import crc32

from msgspec import Raw, Struct
from msgspec.msgpack import encode

from spellclock_protocol.values import Plain

from ..threads import in_thread, semaphore_for
from .errors import Damaged, StoreError
from .statements import Statement
from .unpacking import unpack

Sections = dict[str, dict[str, Any]]
"""A state's records by kind and id, or the ids that were answered, by seat. A piece has the same shape."""

PIECE_BYTES = 256 * 2**10

_STATE, _ANSWERS = "state", "answers"
_OF_KIND = "FROM shortcuts WHERE table_id = ? AND kind = ?"
_OF_PIECE = f"{_OF_KIND} AND seq = ? AND number = ?"
_PUT = """INSERT INTO shortcuts VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (table_id, kind, seq, number) DO UPDATE SET seal = excluded.seal, piece = excluded.piece"""

log = logging.getLogger(__name__)


class Checkpoint(Struct, frozen=True, kw_only=True):
    """A table after one commit. It only makes the moments after it quick to reach, and may be thrown away."""

    seq: int
    state: Plain


class Snapshot(Checkpoint, frozen=True, kw_only=True):
    """What a table opens from."""

    answered: dict[str, dict[str, int]]
    """For each seat, the `seq` of its latest command ids, oldest first."""


class Snapshots:
    """The last piece of each has the CRC of them all in its column `seal`, so an unfinished one is never found.

    They need no fence: each describes a commit that is already stored, whoever holds the table now.
    """

    def __init__(
        self, rows: Callable[..., Awaitable[list[Any]]], write: Callable[[list[Statement]], Awaitable[None]]
    ) -> None:
        self._rows = rows
        self._write = write
        self._under_way: set[asyncio.Task[None]] = set()

    async def checkpoint(self, table: str, seq: int) -> Checkpoint | None:
        """The latest at or before this commit."""
        found = await self._get(table, _STATE, seq)
        return found and Checkpoint(seq=found[0], state=found[1])

    async def checkpoint_size(self, table: str, seq: int) -> tuple[int, int] | None:
        """The commit and the bytes of that same one."""
        if not (found := await self._find(table, _STATE, seq)):
            return None
        ((size,),) = await self._rows(f"SELECT sum(length(piece)) {_OF_KIND} AND seq = ?", table, _STATE, found[0])
        return found[0], size

    async def put_checkpoint(self, table: str, checkpoint: Checkpoint) -> None:
        await self._put(table, _STATE, checkpoint.seq, checkpoint.state)

    async def snapshot(self, table: str) -> Snapshot | None:
        async with semaphore_for("snapshots", table):
            if not (found := await self._get(table, _ANSWERS, 2**53)):
                return None
            seq, answers = found
            checkpoint = await self.checkpoint(table, seq)
        if checkpoint is None or checkpoint.seq != seq:
            return None
        return Snapshot(seq=seq, state=checkpoint.state, answered=answers["seats"])

    async def put_snapshot(self, table: str, snapshot: Snapshot) -> None:
        """Its state stays as a checkpoint. Its answers replace those of the one before."""
        async with semaphore_for("snapshots", table):
            await self.put_checkpoint(table, snapshot)
            await self._put(table, _ANSWERS, snapshot.seq, {"seats": snapshot.answered})
            await self._remove(table, _ANSWERS, "seq < ?", snapshot.seq)
            # A process that was killed may have left some unfinished.
            unsealed = f"seq < ? AND seq NOT IN (SELECT seq {_OF_KIND} AND seal IS NOT NULL)"
            await self._remove(table, _STATE, unsealed, snapshot.seq, table, _STATE)

    def put_snapshot_soon(self, table: str, snapshot: Snapshot) -> None:
        """Play goes on meanwhile, and also if it fails."""

        async def put() -> None:
            try:
                await self.put_snapshot(table, snapshot)
            except StoreError as error:
                log.warning("A snapshot of table %s could not be written: %s", table, error)

        task = asyncio.create_task(put())
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way)

    async def _put(self, table: str, kind: str, seq: int, sections: Sections) -> None:
        pieces, seal = _pieces(sections), None
        try:
            while seal is None:
                number, seal, piece = await in_thread(table, next, pieces)
                await self._write([(_PUT, (table, kind, seq, number, seal, piece))])
        except StoreError:
            await self._remove(table, kind, "seq = ?", seq)  # Commits need the disk's last room more.
            raise

    async def _remove(self, table: str, kind: str, which: str, *values: object) -> None:
        """Last piece first. What cannot be removed does no harm."""
        pieces = f"SELECT seq, number {_OF_KIND} AND {which} ORDER BY number DESC"
        with suppress(StoreError):
            for seq, number in await self._rows(pieces, table, kind, *values):
                await self._write([(f"DELETE {_OF_PIECE}", (table, kind, seq, number))])

    async def _find(self, table: str, kind: str, latest: int) -> tuple[int, int, int] | None:
        sealed = f"{_OF_KIND} AND seq <= ? AND seal IS NOT NULL"
        rows = await self._rows(
            f"SELECT seq, number, seal {sealed} ORDER BY seq DESC, number LIMIT 1", table, kind, latest
        )
        return rows[0] if rows else None

    async def _get(self, table: str, kind: str, latest: int) -> tuple[int, Sections] | None:
        while found := await self._find(table, kind, latest):
            seq, last, seal = found
            try:
                return seq, await self._read(table, kind, seq, last, seal)
            except Damaged as error:
                log.warning("A snapshot of table %s is dropped, and its log is read instead: %s.", table, error)
                await self._remove(table, kind, "seq = ?", seq)
                latest = seq - 1
        return None

    async def _read(self, table: str, kind: str, seq: int, last: int, seal: int) -> Sections:
        sections: Sections = {}
        digest = 0
        for number in range(last + 1):
            rows = await self._rows(f"SELECT piece {_OF_PIECE}", table, kind, seq, number)
            digest = await in_thread(table, _add_piece, sections, rows, digest)
        if digest != seal:
            raise Damaged("its pieces do not match their checksum")
        return sections


def _pieces(sections: Sections) -> Iterator[tuple[int, int | None, bytes]]:
    """Each one's number, seal and bytes."""
    number = size = digest = 0
    piece: Sections = {name: {} for name in sections}
    for name, section in sections.items():
        for key, value in section.items():
            if size >= PIECE_BYTES:
                digest = crc32(packed := encode(piece), digest)
                yield number, None, packed
                number, size, piece = number + 1, 0, {}
            size += len(part := encode(value))
            piece.setdefault(name, {})[key] = Raw(part)
    packed = encode(piece)
    yield number, crc32(packed, digest), packed


def _add_piece(sections: Sections, rows: list[tuple[bytes]], digest: int) -> int:
    for (packed,), piece in zip(rows, unpack(rows, Sections), strict=True):
        digest = crc32(packed, digest)
        for name, section in piece.items():
            sections.setdefault(name, {}).update(section)
    return digest
