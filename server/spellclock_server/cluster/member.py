"""Makes a server one process among many."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address

from aiohttp import ClientSession, ClientTimeout, DummyCookieJar, TCPConnector, web
from yarl import URL

from ..live.tables import Tables
from ..serving import PeerListener, bound
from ..store import StoreError
from ..store.postgres import PostgresStore
from ..web.access import HOST_TOKEN_HASH, TABLES
from .forwarding import PEERS, Peers
from .trust import context, new_key

IDLE_SECONDS = 15 * 60
"""Longer than a pairing link lasts, since only the holder knows it."""

_CONNECT_SECONDS = 1


@asynccontextmanager
async def membership(app: web.Application, store: PostgresStore, host: str, port: int) -> AsyncIterator[PeerListener]:
    """Yields the listener on which the app must also be served, for the other processes."""
    key = await store.peer_key(new_key())
    connector = TCPConnector(ssl=context(key, serving=False), limit=0)
    timeout = ClientTimeout(connect=_CONNECT_SECONDS)
    async with ClientSession(connector=connector, timeout=timeout, cookie_jar=DummyCookieJar()) as session:
        app[PEERS] = peers = Peers(session, store.leases.while_alive)
        app.middlewares.append(peers.middleware)
        # This comes after the tables have closed, and before the wait for slow requests.
        app.on_shutdown.append(lambda _: store.leases.leave())
        with await _listener(store, host, port) as listener:
            address, port, *_ = listener.getsockname()
            url = str(URL.build(scheme="https", host=address, port=port))
            async with store.leases.joined(url, app[HOST_TOKEN_HASH], app[TABLES].abandon):
                shedding = asyncio.create_task(_shed_idle_tables(app[TABLES], store))
                try:
                    yield PeerListener(listener, context(key, serving=True))
                finally:
                    shedding.cancel()


async def _shed_idle_tables(tables: Tables, store: PostgresStore) -> None:
    """A process that joined later then gets its share of the next games."""
    closed_before: set[tuple[str, int]] = set()
    while True:
        await asyncio.sleep(IDLE_SECONDS)
        with suppress(StoreError):  # Then the leases stay here until the next time.
            closed = {(table, fence) for table, fence in await store.leases.held() if not tables.is_open(table)}
            # Each opening takes a new fence, so these have stayed closed throughout.
            for table, fence in closed & closed_before:
                await store.leases.release(table, fence)
            closed_before = closed


async def _listener(store: PostgresStore, host: str, port: int) -> socket.socket:
    """Others need one address to call, so "every address" becomes the one that reaches the database."""
    try:
        everywhere = ip_address(host).is_unspecified
    except ValueError:
        everywhere = False
    return bound(await store.own_address() if everywhere else host, port, "--peer-port")
