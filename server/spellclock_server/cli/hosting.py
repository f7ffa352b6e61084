"""What `serve` does for operators, and `spellclock move`. `docs/hosting.md` describes them."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from ..errors import FatalError
from .options import Data
from .output import progress_bar
from .terminal import say

if TYPE_CHECKING:
    from aiohttp import web

    from ..serving import PeerListener
    from ..store.postgres import PostgresStore
    from ..store.sqlite import SqliteStore


class Hosting(NamedTuple):
    peer_host: str
    peer_port: int
    metrics_host: str
    metrics_port: int | None
    backup_bytes: int = 0


@asynccontextmanager
async def hosted(
    app: "web.Application", store: "SqliteStore | PostgresStore", hosting: Hosting
) -> AsyncIterator["PeerListener | None"]:
    """Join the other processes and serve metrics, as far as either applies. Neither is imported otherwise."""
    from ..store import StoreError
    from ..store.sqlite import SqliteStore

    listener = None
    async with AsyncExitStack() as stack:
        if not isinstance(store, SqliteStore):
            from ..cluster.member import membership

            try:
                listener = await stack.enter_async_context(membership(app, store, hosting.peer_host, hosting.peer_port))
            except StoreError as error:
                raise FatalError(f"Cannot join the other processes, since the database failed: {error}.") from None
        if hosting.metrics_port:
            from ..operating.metrics import serving_metrics

            metrics = serving_metrics(app, store.writes, hosting.metrics_host, hosting.metrics_port)
            await stack.enter_async_context(metrics)
        yield listener


async def move(
    to: Annotated[str, typer.Option(metavar="URL", envvar="SPELLCLOCK_DB", help="The PostgreSQL database.")],
    data: Data = None,
    db: Annotated[str | None, typer.Option(metavar="URL", help="Another file to move, as sqlite:///PATH.")] = None,
) -> None:
    """Move every table and seat from SQLite to PostgreSQL. Stop the server first. Links go on working."""
    from ..folder import database_at, database_held, lock_of
    from ..store import StoreError
    from ..store.opening import postgres
    from .stored import data_folder, require_file

    folder = data_folder(data)
    source, target = database_at(db, folder), database_at(to, folder, "--to")
    if not isinstance(source, Path) or isinstance(target, Path):
        raise FatalError("move goes from a SQLite file (--data or --db) to a postgresql:// URL (--to).")
    require_file(source)
    # A backup gets no lock file: it may be on a read-only disk, and a server would have made one.
    try:
        with database_held(source, "Stop it first.") if lock_of(source).exists() else nullcontext():
            async with postgres(target) as store:
                with progress_bar("Moving") as progress:
                    moved = await store.copy_from_sqlite(source, progress)
    except StoreError as error:
        raise FatalError(f"The move failed, and can be run again: {error}.") from None
    counts = ", ".join(f"{kind}: {moved[kind]:,}" for kind in ("tables", "seats", "commits"))
    say(f"Moved to PostgreSQL ({counts}). {source} is left as it was.")
