"""Opens the store that `--db` names."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..trouble import Trouble
from .errors import StoreError
from .sqlite import SqliteStore

if TYPE_CHECKING:
    from .postgres import PostgresStore


@asynccontextmanager
async def opened(database: Path | str) -> AsyncIterator["SqliteStore | PostgresStore"]:
    """A SQLite file, or a PostgreSQL URL. Its layout is brought up to date."""
    async with aclosing(SqliteStore(database)) if isinstance(database, Path) else postgres(database) as store:
        yield store


@asynccontextmanager
async def postgres(url: str) -> AsyncIterator["PostgresStore"]:
    try:
        from .postgres import PostgresStore
    except ModuleNotFoundError:
        raise Trouble("PostgreSQL needs the extra 'postgres': pip install 'spellclock[postgres]'.") from None
    async with aclosing(PostgresStore(url)) as store:
        try:
            await store.migrate()
        except StoreError as error:
            raise Trouble(f"Cannot open the PostgreSQL database: {str(error).splitlines()[0]}.") from None
        except (ValueError, OverflowError, IndexError):  # Its words may quote the password.
            raise Trouble("Cannot read the PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
        yield store


def described(database: Path | str) -> str:
    """A URL is never shown, since it may hold a password."""
    return str(database) if isinstance(database, Path) else "PostgreSQL"
