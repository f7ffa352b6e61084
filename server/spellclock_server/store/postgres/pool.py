"""Connections to PostgreSQL. They are made when needed, so a database that comes back is simply used again."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from ..errors import StoreError

if TYPE_CHECKING:
    Connection = PoolConnectionProxy[asyncpg.Record]
else:
    Connection = PoolConnectionProxy

TIMEOUT_SECONDS = 5.0

# Set after connecting, since PgBouncer refuses most settings as start-up parameters.
# The timeout is shorter than a lease, so that a process paused within a transaction holds up no successor.
_SETTINGS = """
    SET search_path = spellclock;
    SET synchronous_commit = on;
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '2s'"""
_NAME = {"application_name": "spellclock"}
_SCHEMA_GONE = (
    "The schema 'spellclock', or part of it, is gone. Stop every server, and restore a backup with PostgreSQL's"
    " tools, or into an empty database with `spellclock move --data BACKUP --to URL`"
)
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


class ConnectionPool:
    def __init__(self, url: str, size: int) -> None:
        self._pool = asyncpg.create_pool(
            url, min_size=0, max_size=size, server_settings=_NAME, init=_configure, reset=_no_reset
        )

    @asynccontextmanager
    async def connection(self, seconds: float | None = TIMEOUT_SECONDS) -> AsyncIterator[Connection]:
        with _as_store_error():
            async with asyncio.timeout(seconds):
                await self._pool  # With no connection to make at first, this only sets it up, and only once.
                connection = await self._pool.acquire()
                try:
                    yield connection
                except BaseException:
                    # A rollback would wait for a database that may be gone. A broken one is closed already.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
                finally:
                    await self._pool.release(connection)

    @asynccontextmanager
    async def transaction(self, seconds: float | None = TIMEOUT_SECONDS, mode: str = "") -> AsyncIterator[Connection]:
        """A failure rolls it back by dropping the connection. With no limit in `seconds`, it may also pause."""
        async with self.connection(seconds) as connection:
            no_timeout = "" if seconds else "; SET LOCAL idle_in_transaction_session_timeout = 0"
            await connection.execute(f"BEGIN {mode}{no_timeout}")
            yield connection
            await connection.execute("COMMIT")

    async def rows(self, sql: str, *values: object) -> list[Any]:
        async with self.connection() as connection:
            return await connection.fetch(sql, *values)

    async def aclose(self) -> None:
        await self._pool
        try:
            await asyncio.wait_for(self._pool.close(), 1)
        except TimeoutError:
            self._pool.terminate()


async def check_sessions(url: str) -> None:
    """Refuse a pooler that shares sessions between its clients, since settings would be lost silently."""
    with _as_store_error(), ExitStack() as stack:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            connections = []
            for _ in range(2):
                connections.append(await asyncpg.connect(url, statement_cache_size=0, server_settings=_NAME))
                stack.callback(connections[-1].terminate)
            first, second, first_again, second_again = [
                await connection.fetchval("SELECT pg_backend_pid()") for connection in connections * 2
            ]
    if not first == first_again != second == second_again:
        raise StoreError("its pooler shares sessions between clients. In PgBouncer, set pool_mode = session")


@lru_cache(maxsize=100)
def numbered(sql: str) -> str:
    """The shared SQL marks its values with `?`, and PostgreSQL wants `$1`, `$2`..."""
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise StoreError("it did not answer in time") from None
    except asyncpg.UndefinedTableError as error:
        raise StoreError(f"{error}. {_SCHEMA_GONE}") from error
    except _FAILURES as error:
        raise StoreError(error) from error


async def _configure(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    await connection.execute(_SETTINGS)


async def _no_reset(connection: object) -> None:
    """Nothing changes a session once it is configured, so a connection needs no round trip to reset it."""
