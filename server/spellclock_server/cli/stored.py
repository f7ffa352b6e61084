"""Opens the store for a command. A server may be using it meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

from spellclock_protocol.refusal import Refusal, unknown

from ..errors import FatalError
from ..folder import database_at, database_held, default_folder
from ..store import Store, StoreError
from ..store.checking import is_outdated
from ..store.opening import described, opened, opened_to_read

T = TypeVar("T")


def data_folder(data: Path | None) -> Path:
    return (data or default_folder()).expanduser()


def with_store(data: Path | None, db: str | None, work: Callable[[Store], Awaitable[T]], make: bool = False) -> T:
    """With `make`, a missing data folder and database are made."""
    database = database_at(db, data_folder(data))
    if not isinstance(database, Path):
        return _run(opened(database), work, database)
    require_file(database, make)
    # An older server that is running must not find its layout changed.
    with (
        database_held(database, "It is an older version, so stop it first.") if is_outdated(database) else nullcontext()
    ):
        return _run(opened(database), work, database)


def reading_store(
    data: Path | None, db: str | None, work: Callable[[Store], Awaitable[T]], as_it_is: bool = False
) -> T:
    """The database is not written to, and so may be a backup, of any layout and on any disk."""
    database = database_at(db, data_folder(data))
    if isinstance(database, Path):
        require_file(database)
    return _run(opened_to_read(database, as_it_is), work, database)


def _run(opening: AbstractAsyncContextManager[Store], work: Callable[[Store], Awaitable[T]], database: Path | str) -> T:
    async def run() -> T:
        async with opening as store:
            return await work(store)

    try:
        return asyncio.run(run())
    except StoreError as error:
        raise FatalError(f"The database {described(database)} failed: {error}.") from None


def require_file(database: Path, make: bool = False) -> None:
    try:
        if make:
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not database.exists():
            raise FatalError(f"There is no database at {database}. Name the server's data folder with --data.")
    except OSError as error:
        raise FatalError(f"Cannot use {database.parent} as the data folder: {error.strerror}.") from None


async def table_called(store: Store, name: str) -> str:
    """The id of the table with this id or name."""
    tables = await store.tables()
    found = [t.id for t in tables if t.id == name] or [t.id for t in tables if t.name.casefold() == name.casefold()]
    if not found:
        raise unknown("table", name, [word for table in tables for word in (table.id, table.name)], "not_found")
    if len(found) > 1:
        raise Refusal("invalid", f"Several tables are called {name!r}. Give an id: {', '.join(found)}.")
    return found[0]
