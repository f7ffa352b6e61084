"""All the tables of a server. Each is opened when somebody first asks for it, and closed when it is idle."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode

from spellclock_protocol.api import Issued, NewTable, TableInfo
from spellclock_protocol.refusal import Refusal
from spellclock_rules.table import Table

from ..committer import Submission
from ..limits import Limits
from ..pack_folder import PackFile, lacking
from ..seats import Caller, hashed, new_id, new_seat
from ..store import Store
from ..store.deleting import delete_table
from ..threads import SYSTEMS, in_thread
from .seat_index import unauthorized
from .table import LiveTable

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, store: Store, limits: Limits, pack_files: Sequence[PackFile] = ()) -> None:
        self._pack_files = pack_files
        self.store = store
        self.limits = limits
        self._open: dict[str, asyncio.Task[LiveTable]] = {}
        self._stopping = False

    @property
    def ready(self) -> bool:
        return self.store.ready and self.store.writable and not self._stopping

    async def create(self, wanted: NewTable) -> Issued:
        state = (await in_thread(SYSTEMS, Table.new, wanted.name, wanted.system)).state
        info = TableInfo(id=new_id(), name=wanted.name, system=state.table.system)
        gm, token = new_seat("GM", "gm")
        await self.store.add_table(info, state.plain(), [gm])
        return Issued(id=info.id, token=token)

    async def seated(self, token: str, likely: str = "") -> tuple[LiveTable, str]:
        """A token's table, and the id of its seat. If the `likely` table is open and knows it, no query is needed."""
        digest, opening = hashed(token), self._open.get(likely)
        if opening and opening.done() and (seat := opening.result().clients.seat_index.by_token.get(digest)):
            return await self.open(likely), Caller(seat, digest)
        found = await self.store.find_seat(digest)
        if found is None:
            raise unauthorized()
        table, seat = found
        return await self.open(table), Caller(seat, digest)

    async def open(self, id: str) -> LiveTable:
        """It stays open at least until the calling task ends."""
        if self._stopping:
            raise Refusal("unavailable", "The server is stopping. Try again shortly.")
        if id not in self._open:
            self._open[id] = asyncio.create_task(self._load(id))
        opening = self._open[id]
        table = opening.result() if opening.done() else await asyncio.shield(opening)
        table.idle_timer.begin()
        return table

    async def archive(self, id: str, archived: bool) -> None:
        await self.store.claim(id)
        await self.store.set_archived(id, archived)
        await self.store.claim(id)  # If the table has just moved, the request follows it, and closes it there.
        if archived:
            await self._close_archived(id)

    async def delete(self, id: str) -> None:
        await self.store.claim(id)
        if await self.store.is_archived(id):
            await self._close_archived(id)  # Its last commands may still be under way.
        await delete_table(self.store, id)

    async def _close_archived(self, id: str) -> None:
        if id in self._open:
            with suppress(Refusal):  # It was still opening, and has found itself archived.
                table = await self.open(id)
                async with table.queue:
                    await table.clients.close_slowly(WSCloseCode.GOING_AWAY, "the table is archived")
                    table.close(WSCloseCode.GOING_AWAY, "the table is archived")

    async def close(self) -> None:
        """Finish the commands that have been taken, and then close every socket."""
        self._stopping = True
        for table in await asyncio.gather(*self._open.values(), return_exceptions=True):
            if isinstance(table, LiveTable):
                async with table.queue:
                    table.close(WSCloseCode.GOING_AWAY, "the server is stopping")

    def abandon(self) -> None:
        """Close every table at once, since other processes may have them by now."""
        for opening in list(self._open.values()):
            if opening.done():
                _abandon(opening)
            else:
                opening.add_done_callback(_abandon)

    def is_open(self, id: str) -> bool:
        """Or opening."""
        return id in self._open

    def opened(self) -> list[LiveTable]:
        return [opening.result() for opening in self._open.values() if opening.done()]

    async def _load(self, id: str) -> LiveTable:
        forget = partial(self._open.pop, id)
        table = LiveTable(id, self.store, self.limits, on_close=forget)
        try:
            await self.store.claim(id)
            if await self.store.is_archived(id):
                raise Refusal("forbidden", "This table is archived. Its host can restore it on the front page.")
            await table.load()
        except BaseException:
            forget()
            raise
        table.idle_timer.begin()  # Whoever asked for it may have gone by now.
        await self._add_packs(table)
        return table

    async def _add_packs(self, table: LiveTable) -> None:
        """Those of `--packs`. One may clash with a pack that the GM added, and the table then plays on without it."""
        for command in list(lacking(self._pack_files, table.state)):
            try:
                await table.ask(Submission(table.clients.seat_index.gms[0], new_id(), command), rate_limited=False)
            except Refusal as refusal:
                log.warning("Table %s did not take a pack. %r", table.id, refusal.message)


def _abandon(opening: asyncio.Task[LiveTable]) -> None:
    if not opening.cancelled() and opening.exception() is None:
        opening.result().close(WSCloseCode.TRY_AGAIN_LATER, "the table is moving")
