"""Maps' pictures. Each is stored once, under its digest, for as long as any table or draft has a row in `picture_uses`.

A use has no `bytes` until all the pieces are there.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from itertools import count

from .database import Database
from .errors import StoreError
from .interface import StoredPicture
from .statements import Statement, require_draft

_OF_USE = "table_id = ? AND digest = ?"
_UNUSED = "NOT EXISTS (SELECT 1 FROM picture_uses WHERE picture_uses.digest = pictures.digest)"
_LINK = """INSERT INTO picture_uses SELECT ?, digest, ?, bytes FROM picture_uses
    WHERE digest = ? AND bytes IS NOT NULL AND table_id = coalesce(?, table_id)
    AND (EXISTS (SELECT 1 FROM tables WHERE id = ?) OR EXISTS (SELECT 1 FROM drafts WHERE table_id = ?)) LIMIT 1
    ON CONFLICT (table_id, digest) DO UPDATE SET name = excluded.name"""


class Pictures(Database):
    async def pictures(self, table: str) -> list[StoredPicture]:
        """By name."""
        sql = "SELECT digest, name, bytes FROM picture_uses WHERE table_id = ? ORDER BY name, digest"
        return [StoredPicture(*row) for row in await self._rows(sql, table)]

    async def picture_pieces(self, table: str, digest: str) -> AsyncIterator[bytes]:
        """There are none if this table lacks the picture, whatever other tables have."""
        for (size,) in await self._rows(f"SELECT bytes FROM picture_uses WHERE {_OF_USE}", table, digest):
            number = 0
            while size > 0 and (piece := await self.picture_piece(digest, number)):
                number, size = number + 1, size - len(piece)
                yield piece
            if number and size:
                raise StoreError("a picture was deleted while it was being read")

    async def picture_piece(self, digest: str, number: int) -> bytes | None:
        rows = await self._rows("SELECT piece FROM pictures WHERE digest = ? AND number = ?", digest, number)
        return rows[0][0] if rows else None

    async def add_picture(self, draft: str, digest: str, pieces: Iterable[bytes]) -> None:
        """Pictures are written in pieces, so that no commit waits behind a large one."""
        use = "INSERT INTO picture_uses VALUES (?, ?, '', NULL) ON CONFLICT DO NOTHING", (draft, digest)
        await self._write([*self._lock_picture(digest), require_draft(draft), use])
        size, unread = 0, iter(pieces)
        for number in count():
            if not (piece := await asyncio.to_thread(next, unread, b"")):
                break
            await self._require_room()
            await self.put_picture_piece(digest, number, piece)
            size += len(piece)
        whole = f"UPDATE picture_uses SET bytes = ? WHERE {_OF_USE}", (size, draft, digest)
        await self._write([require_draft(draft), whole])

    async def put_picture_piece(self, digest: str, number: int, piece: bytes) -> None:
        """One that is there stays."""
        sql = "INSERT INTO pictures VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        await self._write_step([(sql, (digest, number, piece))])

    async def link_pictures(self, table: str, names: Mapping[str, str], source: str | None = None) -> None:
        """Give a table or a draft those of these digests that are stored, or only those that the table `source` has."""
        for digest, name in names.items():
            await self._write_step(self._link_picture(table, digest, name, source))

    async def unlink_picture(self, table: str, fence: int, digest: str) -> None:
        """Take a picture from one table."""
        await self._write_fenced(table, fence, (f"DELETE FROM picture_uses WHERE {_OF_USE}", (table, digest)))

    async def free_picture(self, digest: str) -> None:
        """Give its space back, if no table has it any more."""
        if await self._drop_unused([digest]):
            await self._shrink()

    def _link_picture(self, table: str, digest: str, name: str, source: str | None = None) -> list[Statement]:
        """It does nothing unless somebody has the whole picture."""
        return [*self._lock_picture(digest), (_LINK, (table, name, digest, source, table, table))]

    async def _unused(self) -> list[str]:
        return [digest for (digest,) in await self._rows(f"SELECT DISTINCT digest FROM pictures WHERE {_UNUSED}")]

    async def _drop_unused(self, digests: Collection[str]) -> bool:
        """Whether there were any. Each step looks again, since an upload of the same picture may have begun."""
        unused, dropped = f"FROM pictures WHERE digest = ? AND {_UNUSED}", False
        for digest in digests:
            for (number,) in await self._rows(f"SELECT number {unused} ORDER BY number DESC", digest):
                await self._write_step(
                    [*self._lock_picture(digest), (f"DELETE {unused} AND number = ?", (digest, number))]
                )
                dropped = True
        return dropped
