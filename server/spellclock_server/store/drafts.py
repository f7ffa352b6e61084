"""Drafts: rows that take many steps to write or to delete, and that belong to no table meanwhile.

An imported log, a fork and an upload each begin as one, and a deleted table ends as one. Whatever a crash leaves of
them is found in `drafts`, and dropped.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from msgspec.msgpack import encode

from spellclock_protocol.log import Commit

from .errors import StoreError
from .group_commit import LARGEST_BATCH
from .interface import PAGE
from .pictures import Pictures
from .statements import DROPPED, end_draft, insert_commits, require_draft

ABANDONED_SECONDS = 120
"""A draft whose writer has not renewed it for this long may be dropped. The writer then fails."""

_RENEW_SECONDS = 10
_IS_DROPPED = f"(SELECT table_id FROM drafts WHERE table_id = ? AND begun = {DROPPED})"

log = logging.getLogger(__name__)


class Drafts(Pictures):
    @asynccontextmanager
    async def drafting(self, draft: str) -> AsyncIterator[None]:
        """A draft holds a log and pictures that take many steps to write. It ends here, unless it became a table."""
        await self.drop_abandoned()
        await self.begin_draft(draft, int(time.time()))
        renewing = asyncio.create_task(self._renew(draft))
        try:
            yield
        finally:
            renewing.cancel()
            try:
                await self.drop_draft(draft)
            except StoreError as error:
                log.warning("The rest of an import will be dropped later, since the database failed: %s", error)

    async def begin_draft(self, table: str, now: int) -> None:
        await self._write([("INSERT INTO drafts VALUES (?, ?)", (table, now))])

    async def add_to_draft(self, table: str, commits: Sequence[Commit]) -> None:
        rows = [(table, commit.seq, encode(commit)) for commit in commits]
        inserts = [insert_commits(rows[at : at + LARGEST_BATCH]) for at in range(0, len(rows), LARGEST_BATCH)]
        await self._require_room()
        await self._write([require_draft(table), *inserts])

    async def drafts(self, begun_before: int) -> list[str]:
        return [id for (id,) in await self._rows("SELECT table_id FROM drafts WHERE begun < ?", begun_before)]

    async def drop_abandoned(self) -> None:
        """Drop the drafts whose writers have gone."""
        for draft in await self.drafts(int(time.time()) - ABANDONED_SECONDS):
            await self.drop_draft(draft)

    async def drop_leftovers(self) -> None:
        """Drop abandoned drafts and unused pictures, which a crash may have left. A server calls it as it starts."""
        await self.drop_abandoned()
        if await self._drop_unused(await self._unused()):
            await self._shrink()

    async def drop_draft(self, table: str) -> None:
        """In many steps. It does nothing to a draft that has become a table."""
        await self._write([(f"UPDATE drafts SET begun = {DROPPED} WHERE table_id = ?", (table,))])
        if not await self._rows("SELECT 1 FROM drafts WHERE table_id = ?", table):
            return
        digests = [picture.digest for picture in await self.pictures(table)]
        await self._write([(f"DELETE FROM picture_uses WHERE table_id = {_IS_DROPPED}", (table,))])
        pictures, logs = await self._drop_unused(digests), await self._drop_log(table)
        await self._write([end_draft(table)])
        if pictures or logs:
            await self._shrink(logs)

    async def delete_table(self, table: str) -> bool:
        """For good, with the pictures that no other table has. False, and nothing is done, unless it is archived."""
        draft = f"INSERT INTO drafts SELECT id, {DROPPED} FROM archived WHERE id = ? ON CONFLICT DO NOTHING"
        deletions = [f"DELETE FROM {rows} = {_IS_DROPPED}" for rows in self._rows_of_a_table]
        await self._write([(sql, (table,)) for sql in (draft, *deletions)])
        if await self._rows("SELECT 1 FROM tables WHERE id = ?", table):
            return False
        await self.drop_draft(table)
        return True

    async def last_seq(self, table: str) -> int:
        """0 before the first commit."""
        ((seq,),) = await self._rows("SELECT max(seq) FROM commits WHERE table_id = ?", table)
        return seq or 0

    async def _drop_log(self, table: str) -> bool:
        """Whether there was any."""
        of_draft, last = f"table_id = {_IS_DROPPED}", await self.last_seq(table)
        pieces = await self._rows("SELECT kind, seq, number FROM shortcuts WHERE table_id = ?", table)
        for piece in pieces:
            sql = f"DELETE FROM shortcuts WHERE {of_draft} AND kind = ? AND seq = ? AND number = ?"
            await self._write_step([(sql, (table, *piece))])
        for seq in range(last, 0, -PAGE):
            await self._write_step([(f"DELETE FROM commits WHERE {of_draft} AND seq > ?", (table, seq - PAGE))])
        return bool(last or pieces)

    async def _renew(self, draft: str) -> None:
        sql = f"UPDATE drafts SET begun = ? WHERE table_id = ? AND begun <> {DROPPED}"
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            with suppress(StoreError):
                await self._write([(sql, (int(time.time()), draft))])
