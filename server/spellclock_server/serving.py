"""Runs the server until it is told to stop."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import ssl
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger, ws_logger
from yarl import URL

from .errors import FatalError
from .limits import Limits

LISTENING = web.AppKey("listening", list[URL])
"""The addresses that the server is bound to."""
PUBLIC_URL = web.AppKey("public_url", str)
"""The address that the host says others reach it at, if any."""

_GRACE_SECONDS = 3
_BACKLOG = 1024
_IDLE_SECONDS = 75  # For a connection with no request. Proxies commonly keep theirs for 60.
_FILES_PER_SOCKET = 3  # One that is passed on takes two.
_THREAD_TURN_SECONDS = 0.001
_ALLOCATIONS_PER_COLLECTION = 20_000


class PeerListener(NamedTuple):
    """A second way in to the same app, for other processes."""

    socket: socket.socket
    tls: ssl.SSLContext


def run(main: Coroutine[Any, Any, None], sockets: int = Limits.sockets) -> None:
    if sys.platform == "win32":
        from .windows_loop import new_event_loop

        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(main)
    else:
        import resource

        import uvloop

        # The usual allowance of 256 or 1,024 files would run out long before the limit on sockets.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, _FILES_PER_SOCKET * sockets)), most))
        uvloop.run(main)


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, tls: ssl.SSLContext | None = None, peer: PeerListener | None = None
) -> AsyncIterator[str]:
    """Serve the app, and give the address to reach it at."""
    server_logger.addFilter(_not_a_malformed_request)
    ws_logger.setLevel(logging.ERROR)  # It warns of unknown subprotocols by name, and some clients put a token there.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_GRACE_SECONDS, keepalive_timeout=_IDLE_SECONDS)
    await runner.setup()
    try:
        with _explained(host, port, "--port"):
            await web.TCPSite(runner, host, port, backlog=_BACKLOG, ssl_context=tls).start()
        scheme = "https" if tls else "http"
        app[LISTENING].extend(URL.build(scheme=scheme, host=at[0], port=at[1]) for at in runner.addresses)
        if peer:
            await web.SockSite(runner, peer.socket, backlog=_BACKLOG, ssl_context=peer.tls).start()
        reachable = "localhost" if host in ("", "0.0.0.0", "::") else host
        # What is loaded by now stays for good, and commands make next to no cycles, so the collector can rest.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        # While a heavy command runs in a thread, the loop waits this long after each of its system calls.
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        yield str(app[LISTENING][0].with_host(reachable))
    finally:
        for site in list(runner.sites):
            await site.stop()
        await runner.shutdown()  # Ahead of the cleanup, which would stop reading before the clients' goodbyes.
        await runner.cleanup()


def bound(host: str, port: int, flag: str) -> socket.socket:
    with _explained(host, port, flag):
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def stop_signal() -> asyncio.Event:
    """An event that SIGINT and SIGTERM set."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _not_a_malformed_request(record: logging.LogRecord) -> bool:
    """aiohttp would log the offending line, and that may be the one with the token. The client has been told."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


@contextmanager
def _explained(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise FatalError(f"Cannot listen on {host!r}: it is not a host's name or address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise FatalError(f"Port {port} is in use. Stop what is using it, or choose another with {flag}.") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
        raise FatalError(f"Cannot listen on {host} port {port}: {reason}.") from None
