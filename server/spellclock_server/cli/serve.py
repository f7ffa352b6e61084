"""`spellclock serve`."""

import os
import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import typer
from rich.text import Text

from ..errors import FatalError
from ..limits import Limits
from .hosting import Hosting, hosted
from .options import Data, Database
from .terminal import say, text

if TYPE_CHECKING:
    from .exposure import Exposure

_HOST_TOKEN = "SPELLCLOCK_HOST_TOKEN"


class LogForm(StrEnum):
    TEXT = auto()
    JSON = auto()


class Level(StrEnum):
    INFO = auto()
    WARNING = auto()
    ERROR = auto()


def _hosting(help: str, **more: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Hosting", **more)


def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Open a ready encounter, and print its links.")] = False,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="eom", help="The demo's magic system.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: Data = None,
    db: Database = None,
    rate_limit: Annotated[
        int, typer.Option(metavar="N", min=0, help="Commands a second for each seat; 0 is no limit.")
    ] = Limits.commands_per_second,
    packs: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of homebrew packs, for every table.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard, if this is a terminal.")] = True,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that others use, such as a tunnel's, for links.")
    ] = None,
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="Serve HTTPS with this certificate.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its key, if in a file of its own.")] = None,
    peer_host: Annotated[
        str | None,
        _hosting("Where other PostgreSQL-backed processes reach this one.", metavar="H", show_default="--host"),
    ] = None,
    peer_port: Annotated[int, _hosting("Its port; 0 takes any free one.", metavar="P", min=0, max=65535)] = 0,
    max_sockets: Annotated[
        int, _hosting("The most sockets here, from clients and other processes.", metavar="N", min=1)
    ] = Limits.sockets,
    backup_size: Annotated[
        int, _hosting("The most that SQLite's rolling backups may take; 0 makes none.", metavar="MB", min=0)
    ] = 1000,
    metrics_host: Annotated[str, _hosting("The address for metrics, which need no token.", metavar="H")] = "127.0.0.1",
    metrics_port: Annotated[int | None, _hosting("Serve /metrics on this port.", metavar="P", min=1, max=65535)] = None,
    log_format: Annotated[LogForm, _hosting("How the server's own log is written.")] = LogForm.TEXT,
    log_level: Annotated[Level, _hosting("The least that it tells of.")] = Level.WARNING,
) -> None:
    """Run the server."""
    from ..folder import database_at, held
    from ..operating.server_log import start_logging
    from ..serving import run
    from .exposure import read_exposure
    from .stored import data_folder

    if system is not None and not demo:
        raise FatalError("--system chooses the demo's magic system, so it needs --demo.")
    for flag, address in (("--host", host), ("--metrics-host", metrics_host)):
        if not address:
            raise FatalError(f"{flag} is empty. To let other machines in, give 0.0.0.0.")
    exposure = read_exposure(public_url, tls_cert, tls_key)
    hosting = Hosting(peer_host or host, peer_port, metrics_host, metrics_port, backup_size * 10**6)
    start_logging(log_format, log_level)
    folder = data_folder(data)
    database = database_at(db, folder)
    limits = Limits(commands_per_second=rate_limit, sockets=max_sockets)
    demo_system = (system or "eom") if demo else None
    browser = browser and isinstance(database, Path)  # Its ticket would be known to this process alone.
    with held(folder, database):
        run(_serve(folder, database, limits, host, port, demo_system, packs, browser, exposure, hosting), max_sockets)


async def _serve(
    folder: Path,
    database: Path | str,
    limits: Limits,
    host: str,
    port: int,
    demo: str | None,
    packs: Path | None,
    browser: bool,
    exposure: "Exposure",
    hosting: Hosting,
) -> None:
    from spellclock_protocol.api import Tokens

    from ..demo import open_demo
    from ..folder import DEMO_SECRET, HOST_TOKEN, kept_secret
    from ..live.tables import Tables
    from ..maintenance import maintenance
    from ..pack_folder import read_packs
    from ..serving import PUBLIC_URL, listening, stop_signal
    from ..store import StoreError, opening
    from ..web.app import make_app
    from ..web.hosting import issue_ticket
    from .browser import open_browser

    pack_files = read_packs(packs)
    stop = stop_signal()
    given = os.environ.get(_HOST_TOKEN, "").strip()
    host_token = given or kept_secret(folder / HOST_TOKEN)
    async with opening.opened(database) as store:
        try:
            opened = await open_demo(store, demo, kept_secret(folder / DEMO_SECRET)) if demo else None
        except StoreError as error:
            raise FatalError(f"Cannot open the demo in {opening.described(database)}: {error}.") from None
        app = make_app(Tables(store, limits, pack_files), host_token)
        if exposure.public_url:
            app[PUBLIC_URL] = exposure.public_url
        async with (
            maintenance(store, folder, hosting.backup_bytes),
            hosted(app, store, hosting) as side,
            listening(app, host, port, exposure.tls, side) as url,
        ):
            say(text("Spellclock is serving at", "bold"), text(url, "bold cyan"))
            if exposure.public_url:
                url = exposure.public_url
                say(text("Links use"), text(url, "cyan"))
            say(f"Tables are kept in {opening.described(database)}")
            say(f"The host's token is in {_HOST_TOKEN if given else folder / HOST_TOKEN}")
            if opened:
                table, seats = opened
                say()
                say(text(table.name, "bold"), text(f"(table {table.id})", "dim"))
                for seat, token in seats:
                    name = text(seat.name)
                    name.align("left", max(len(other.name) for other, _ in seats) + 1)
                    say(Text(" "), name, text(f"{url}/#token={token}", "cyan"))
            if sys.stdout.isatty():  # Anything else may be a log, where the host's token does not belong.
                say()
                say("To make and open tables:", text(f"{url}/#host={quote(host_token)}", "cyan"))
                if browser:
                    gm = next((token for seat, token in opened[1] if seat.role == "gm"), None) if opened else None
                    open_browser(f"{url}/#ticket={issue_ticket(app, Tokens(host=host_token, seat=gm))}")
            await stop.wait()
