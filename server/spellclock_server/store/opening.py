"""Opens the store that `--db` names."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ..errors import FatalError
from ..jsonl import unreported
from .checking import checked, prepare, up_to_date
from .errors import StoreError
from .sql import Store
from .sqlite import SqliteStore
from .sqlite_reader import SqliteReader

if TYPE_CHECKING:
    from .postgres import PostgresStore


@asynccontextmanager
async def opened(database: Path | str) -> AsyncIterator["SqliteStore | PostgresStore"]:
    """A SQLite file, or a PostgreSQL URL. Its layout is brought up to date."""
    if isinstance(database, Path):
        prepare(database)
    async with aclosing(SqliteStore(database)) if isinstance(database, Path) else postgres(database) as store:
        watching = asyncio.create_task(store.watch())
        try:
            yield store
        finally:
            watching.cancel()


@asynccontextmanager
async def opened_to_read(database: Path | str, as_it_is: bool = False) -> AsyncIterator[Store]:
    """Nothing is written to it. With `as_it_is`, the store keeps an older layout, and is good only for `back_up`."""
    if isinstance(database, Path):
        # The tables that damage has spared can still be exported.
        with checked(database) if as_it_is else up_to_date(database, thorough=False) as (uri, _):
            async with aclosing(SqliteReader(uri)) as reader:
                yield reader
        return
    async with postgres(database, migrate=False) as store:
        if as_it_is or await store.is_current():
            yield store
            return
        with TemporaryDirectory(prefix="spellclock-") as scratch:
            await store.back_up(copy := Path(scratch, "copy.db"), unreported)
            async with aclosing(SqliteStore(copy)) as upgraded:
                yield upgraded


@asynccontextmanager
async def postgres(url: str, migrate: bool = True) -> AsyncIterator["PostgresStore"]:
    try:
        from .postgres import PostgresStore
    except ModuleNotFoundError:
        raise FatalError("PostgreSQL needs the extra 'postgres': pip install 'spellclock[postgres]'.") from None
    async with aclosing(PostgresStore(url)) as store:
        try:
            await (store.migrate() if migrate else store.is_current())
        except StoreError as error:
            raise FatalError(f"Cannot open the PostgreSQL database: {str(error).splitlines()[0]}.") from None
        except (ValueError, OverflowError, IndexError):  # Its words may quote the password.
            raise FatalError(
                "Cannot read the PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST:PORT/NAME."
            ) from None
        yield store


def described(database: Path | str) -> str:
    """A URL is never shown, since it may hold a password."""
    return str(database) if isinstance(database, Path) else "PostgreSQL"
