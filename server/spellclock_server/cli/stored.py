"""Opens the store for a command. A server may be using it meanwhile."""

from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from spellclock_protocol.refusal import unknown

from ..errors import FatalError
from ..folder import database_at, database_held, default_folder
from ..replay.choice import id_named
from ..store import Store, StoreError
from ..store.checking import is_outdated
from ..store.opening import described, opened, opened_to_read
from .output import refuse_to_replace


def data_folder(data: Path | None) -> Path:
    return (data or default_folder()).expanduser()


@asynccontextmanager
async def writing_store(data: Path | None, db: str | None, make: bool = False) -> AsyncIterator[Store]:
    """With `make`, a missing data folder and database are made."""
    with _database(data, db, make) as database, ExitStack() as stack:
        if isinstance(database, Path) and is_outdated(database):
            # An older server that is running must not find its layout changed.
            stack.enter_context(database_held(database, "It is an older version, so stop it first."))
        async with opened(database) as store:
            yield store


@asynccontextmanager
async def reading_store(
    data: Path | None, db: str | None, output: Path | None = None, as_it_is: bool = False
) -> AsyncIterator[Store]:
    """The database is not written to, and so may be a backup, of any layout and on any disk."""
    with _database(data, db) as database:
        if isinstance(database, Path):
            refuse_to_replace(output, database, "--output", "database")
        async with opened_to_read(database, as_it_is) as store:
            yield store


@contextmanager
def _database(data: Path | None, db: str | None, make: bool = False) -> Iterator[Path | str]:
    if isinstance(database := database_at(db, data_folder(data)), Path):
        require_file(database, make)
    try:
        yield database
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
    names = {table.id: table.name for table in await store.tables()}
    if (id := id_named("tables", name, names)) is None:
        raise unknown("table", name, [word for pair in names.items() for word in pair], "not_found")
    return id
