"""The flags of `serve` that operators use, and `spellclock move`. `docs/hosting.md` describes them."""

from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from ..errors import FatalError
from .options import Data

if TYPE_CHECKING:
    from aiohttp import web

    from ..serving import PeerListener
    from ..store.postgres import PostgresStore
    from ..store.sqlite import SqliteStore


class LogForm(StrEnum):
    TEXT = auto()
    JSON = auto()


class Level(StrEnum):
    INFO = auto()
    WARNING = auto()
    ERROR = auto()


def _option(help: str, **more: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Hosting", **more)


PeerHost = Annotated[
    str | None, _option("Where other PostgreSQL-backed processes reach this one.", metavar="H", show_default="--host")
]
PeerPort = Annotated[int, _option("Its port; 0 takes any free one.", metavar="P", min=0, max=65535)]
MaxSockets = Annotated[int, _option("The most sockets here, from clients and other processes.", metavar="N", min=1)]
BackupSize = Annotated[
    int, _option("The most that SQLite's rolling backups may take; 0 makes none.", metavar="MB", min=0)
]
MetricsHost = Annotated[str, _option("The address for metrics, which need no token.", metavar="H")]
MetricsPort = Annotated[int | None, _option("Serve /metrics on this port.", metavar="P", min=1, max=65535)]
LogFormat = Annotated[LogForm, _option("How the server's own log is written.")]
LogLevel = Annotated[Level, _option("The least that it tells of.")]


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


def move(
    to: Annotated[str, typer.Option(metavar="URL", envvar="SPELLCLOCK_DB", help="The PostgreSQL database.")],
    data: Data = None,
    db: Annotated[str | None, typer.Option(metavar="URL", help="Another file to move, as sqlite:///PATH.")] = None,
) -> None:
    """Move every table and seat from SQLite to PostgreSQL. Stop the server first. Links go on working."""
    import asyncio

    from ..folder import database_at
    from ..store import StoreError
    from ..store.opening import postgres
    from .output import progress_bar
    from .stored import data_folder, require_file
    from .terminal import console, text

    folder = data_folder(data)
    source, target = database_at(db, folder), database_at(to, folder, "--to")
    if not isinstance(source, Path) or isinstance(target, Path):
        raise FatalError("move goes from a SQLite file (--data or --db) to a postgresql:// URL (--to).")
    require_file(source)

    async def copy() -> dict[str, int]:
        async with postgres(target) as store:
            with progress_bar("Moving") as progress:
                return await store.take_in(source, progress)

    try:
        with _server_stopped(source):
            moved = asyncio.run(copy())
    except StoreError as error:
        raise FatalError(f"The move failed, and can be run again: {error}.") from None
    counts = ", ".join(f"{kind}: {moved[kind]:,}" for kind in ("tables", "seats", "commits"))
    console().print(text(f"Moved to PostgreSQL ({counts}). {source} is left as it was."), soft_wrap=True)


def _server_stopped(database: Path) -> AbstractContextManager[None]:
    """A backup gets no lock file: it may be on a read-only disk, and a server would have made one."""
    from ..folder import database_held, lock_of

    return database_held(database, "Stop it first.") if lock_of(database).exists() else nullcontext()
