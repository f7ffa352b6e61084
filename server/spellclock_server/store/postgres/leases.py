"""Which process holds which table.

A lease lasts as long as its holder's row in `processes`, so one write renews all of a process's leases. Whoever finds
a row expired, by the database's clock, deletes it, and that frees its leases.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from ...errors import FatalError
from ...seats import new_id
from ..errors import StoreError
from ..group_commit import FENCED_OFF
from ..interface import Elsewhere, Owner
from .pool import ConnectionPool

LEASE_SECONDS = 3.0
HEARTBEAT_SECONDS = 0.5
ALONE_SECONDS = 10.0
"""How long a process that cannot reach the database keeps its clients, before it sends them to look for another."""

_TERM = f"interval '{LEASE_SECONDS} seconds'"
# Nobody could renew while the database was down, so everybody gets one term after it starts.
_EXPIRED = f"greatest(expires, pg_postmaster_start_time() + {_TERM}) < clock_timestamp()"
_ENROL = f"INSERT INTO processes VALUES ($1, $2, $3, clock_timestamp() + {_TERM})"
_RENEW = f"""
    UPDATE processes SET expires = clock_timestamp() + {_TERM} WHERE id = $1
    RETURNING array(SELECT id FROM processes), EXISTS (SELECT FROM processes WHERE id <> $1 AND {_EXPIRED})"""
_DELETE_EXPIRED = f"""
    DELETE FROM processes WHERE id IN (SELECT id FROM processes WHERE {_EXPIRED} FOR UPDATE SKIP LOCKED) RETURNING id"""
_OWNER = "SELECT id, url FROM leases JOIN processes ON id = holder WHERE table_id = $1"
_TAKE = """
    INSERT INTO leases SELECT id, $2 FROM tables WHERE id = $1
    ON CONFLICT (table_id) DO UPDATE SET holder = $2 WHERE leases.holder IS NULL"""
_NEW_FENCE = """
    UPDATE leases SET fence = fence + 1 WHERE table_id = $1 AND holder = $2 AND (fence = $3 OR $3 = 0)
    RETURNING fence"""

log = logging.getLogger(__name__)


class Leases:
    def __init__(self, url: str, pool: ConnectionPool) -> None:
        self.id = ""
        """This process's. It takes a new one whenever it has lost its leases."""
        self._pool = pool
        self._heartbeat_pool = ConnectionPool(url, 1)  # Its own, so that no renewal waits behind a long read.
        self._sure_until = 0.0
        self._watches: dict[asyncio.Timeout, str] = {}

    @property
    def sure(self) -> bool:
        return time.monotonic() < self._sure_until

    @asynccontextmanager
    async def joined(self, url: str, host_token_hash: bytes, on_loss: Callable[[], None]) -> AsyncIterator[None]:
        """Be one of the processes, reached at `url`. `on_loss` must close every table, and may not wait."""
        self._enrolment = url, host_token_hash
        await self._enrol()
        self._heartbeat_task = asyncio.create_task(self._heartbeat(on_loss))
        try:
            # After enrolling, or two that start together would each find nobody.
            others = "SELECT FROM processes WHERE host_token_hash <> $1 AND expires > clock_timestamp()"
            if await self._pool.rows(others, host_token_hash):
                raise FatalError("Other processes on this database have another host's token. Give all the same one.")
            yield
        finally:
            await self.leave()
            await self._heartbeat_pool.aclose()

    async def leave(self) -> None:
        """Free every lease at once."""
        if self._heartbeat_task.cancel():
            self._sure_until = 0
            await asyncio.wait([self._heartbeat_task])
            with suppress(StoreError):  # Then they expire by themselves.
                await self._heartbeat_pool.rows("DELETE FROM processes WHERE id = $1", self.id)

    async def claim(self, table: str) -> None:
        if not table.isprintable():
            return  # No table has such an id, and PostgreSQL would refuse even to look.
        if not (owners := await self._pool.rows(_OWNER, table)):
            if not self.sure:
                raise StoreError("this process has not renewed its leases")
            await self._pool.rows(_TAKE, table, self.id)
            owners = await self._pool.rows(_OWNER, table)
        if owners and owners[0]["id"] != self.id:
            raise Elsewhere(Owner(*owners[0]))

    async def new_fence(self, table: str, fence: int) -> int:
        """It waits for any write that has checked the old number, since that write has locked the row."""
        for (number,) in await self._pool.rows(_NEW_FENCE, table, self.id, fence):
            return int(number)
        raise StoreError(FENCED_OFF)

    async def held(self) -> list[tuple[str, int]]:
        """This process's tables, each with its fence."""
        rows = await self._pool.rows("SELECT table_id, fence FROM leases WHERE holder = $1", self.id)
        return [(table, fence) for table, fence in rows]

    async def release(self, table: str, fence: int) -> None:
        """It does nothing to a table that has been opened again since."""
        await self._pool.rows("UPDATE leases SET holder = NULL WHERE table_id = $1 AND fence = $2", table, fence)

    @asynccontextmanager
    async def while_alive(self, owner: Owner) -> AsyncIterator[None]:
        """Raises TimeoutError once the owner has lost its leases. A paused one would never hang up by itself."""
        async with asyncio.timeout(None) as watch:
            self._watches[watch] = owner.id
            try:
                yield
            finally:
                self._watches.pop(watch, None)

    async def _enrol(self) -> None:
        id, asked = new_id(), time.monotonic()
        await self._heartbeat_pool.rows(_ENROL, id, *self._enrolment)
        self.id, self._sure_until = id, asked + LEASE_SECONDS
        log.info("Joined as process %s.", id, extra={"event": "joined", "process_id": id})

    async def _heartbeat(self, on_loss: Callable[[], None]) -> None:
        away = False
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._renew(on_loss)
            except Exception as error:  # Were this loop to end, the process would never serve again.
                if not away:
                    log.error("The database is away: %s", error, extra={"event": "database_away"})
                away = True
                if time.monotonic() > self._sure_until + ALONE_SECONDS:
                    on_loss()
                    self._end_watches(list(self._watches))
            else:
                if away:
                    log.warning("The database is back.", extra={"event": "database_back"})
                away = False

    async def _renew(self, on_loss: Callable[[], None]) -> None:
        # Timed from the request, so that this process gives up its tables before the database would let another in.
        asked, watches = time.monotonic(), dict(self._watches)
        if not (rows := await self._heartbeat_pool.rows(_RENEW, self.id)):
            log.warning("Process %s lost its leases.", self.id, extra={"event": "leases_lost", "process_id": self.id})
            self._sure_until = 0
            on_loss()
            await self._enrol()
            return
        self._sure_until = asked + LEASE_SECONDS
        alive = set(rows[0][0])
        for (id,) in await self._heartbeat_pool.rows(_DELETE_EXPIRED) if rows[0][1] else ():
            log.warning("Freed the tables of silent process %s.", id, extra={"event": "expelled", "process_id": id})
            alive.discard(id)
        self._end_watches([watch for watch, owner in watches.items() if owner not in alive])

    def _end_watches(self, watches: list[asyncio.Timeout]) -> None:
        for watch in watches:
            if self._watches.pop(watch, None):
                watch.reschedule(0)
