"""`spellclock serve`."""

import os
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from ..errors import FatalError
from ..limits import Limits
from .exposure import Exposure, read_exposure
from .hosting import (
    BackupSize,
    Hosting,
    Level,
    LogForm,
    LogFormat,
    LogLevel,
    MaxSockets,
    MetricsHost,
    MetricsPort,
    PeerHost,
    PeerPort,
    hosted,
)
from .options import Data, Database

_HOST_TOKEN = "SPELLCLOCK_HOST_TOKEN"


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
    peer_host: PeerHost = None,
    peer_port: PeerPort = 0,
    max_sockets: MaxSockets = Limits.sockets,
    backup_size: BackupSize = 1000,
    metrics_host: MetricsHost = "127.0.0.1",
    metrics_port: MetricsPort = None,
    log_format: LogFormat = LogForm.TEXT,
    log_level: LogLevel = Level.WARNING,
) -> None:
    """Run the server."""
    from ..folder import database_at, default_folder, held
    from ..operating.server_log import start_logging
    from ..serving import run

    if system is not None and not demo:
        raise FatalError("--system chooses the demo's magic system, so it needs --demo.")
    for flag, address in (("--host", host), ("--metrics-host", metrics_host)):
        if not address:
            raise FatalError(f"{flag} is empty. To let other machines in, give 0.0.0.0.")
    exposure = read_exposure(public_url, tls_cert, tls_key)
    hosting = Hosting(peer_host or host, peer_port, metrics_host, metrics_port, backup_size * 10**6)
    start_logging(log_format, log_level)
    folder = (data or default_folder()).expanduser()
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
    exposure: Exposure,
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
    from .terminal import console, text

    pack_files = read_packs(packs)
    stop, out = stop_signal(), console()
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
            out.print(text("Spellclock is serving at", "bold"), text(url, "bold cyan"), soft_wrap=True)
            if exposure.public_url:
                url = exposure.public_url
                out.print(text("Links use"), text(url, "cyan"), soft_wrap=True)
            out.print(text(f"Tables are kept in {opening.described(database)}"), soft_wrap=True)
            out.print(text(f"The host's token is in {_HOST_TOKEN if given else folder / HOST_TOKEN}"), soft_wrap=True)
            if opened:
                table, seats = opened
                out.print()
                out.print(text(table.name, "bold"), text(f"(table {table.id})", "dim"))
                for seat, token in seats:
                    name = text(seat.name)
                    name.align("left", max(len(other.name) for other, _ in seats) + 1)
                    out.print(" ", name, text(f"{url}/#token={token}", "cyan"), soft_wrap=True)
            if sys.stdout.isatty():  # Anything else may be a log, where the host's token does not belong.
                out.print()
                out.print(
                    text("To make and open tables:"), text(f"{url}/#host={quote(host_token)}", "cyan"), soft_wrap=True
                )
                if browser:
                    gm = next((token for seat, token in opened[1] if seat.role == "gm"), None) if opened else None
                    open_browser(f"{url}/#ticket={issue_ticket(app, Tokens(host=host_token, seat=gm))}")
            await stop.wait()
