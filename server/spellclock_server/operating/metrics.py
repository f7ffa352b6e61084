"""Prometheus metrics, on a port of their own. Nothing is counted per command: only per write, and when asked."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from ..cluster.forwarding import PEERS
from ..serving import bound
from ..store.group_commit import GroupCommit
from ..web.access import TABLES

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_TICK_SECONDS = 0.25


class _LogCounter(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.labels(record.levelname.lower(), getattr(record, "event", "other")).inc()


@asynccontextmanager
async def serving_metrics(app: web.Application, writes: GroupCommit, host: str, port: int) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    _gauge_tables(app, registry)
    _count_writes(writes, registry)
    logged = _LogCounter(Counter("spellclock_problems", "Warnings and errors.", ["level", "event"], registry=registry))
    lag = Histogram("spellclock_loop_lag_seconds", "How late a timer runs.", buckets=_SECONDS, registry=registry)
    page = web.Application()
    page.router.add_get("/metrics", make_aiohttp_handler(registry))
    runner = web.AppRunner(page, access_log=None, shutdown_timeout=1)
    await runner.setup()
    logging.getLogger().addHandler(logged)
    ticking = asyncio.create_task(_time_the_loop(lag))
    try:
        await web.SockSite(runner, bound(host, port, "--metrics-port")).start()
        yield
    finally:
        ticking.cancel()
        logging.getLogger().removeHandler(logged)
        await runner.cleanup()


def _gauge_tables(app: web.Application, registry: CollectorRegistry) -> None:
    tables, peers = app[TABLES], app.get(PEERS)
    for name, about, read in (
        ("ready", "1 while /readyz answers 200.", lambda: tables.ready),
        ("tables", "Tables open here.", lambda: len(tables.opened())),
        ("sockets", "Sockets at those tables.", lambda: sum(table.clients.connections for table in tables.opened())),
        ("forwarded_sockets", "Sockets passed on to other processes.", lambda: peers.sockets if peers else 0),
    ):
        Gauge(f"spellclock_{name}", about, registry=registry).set_function(read)


def _count_writes(writes: GroupCommit, registry: CollectorRegistry) -> None:
    stored = Counter("spellclock_commits", "Commits stored.", registry=registry)
    failed = Counter("spellclock_failed_commits", "Commits whose write failed or was fenced off.", registry=registry)
    lasted = Histogram("spellclock_write_seconds", "The time of one group commit.", buckets=_SECONDS, registry=registry)

    def observe(seconds: float, took: int, lost: int) -> None:
        lasted.observe(seconds)
        stored.inc(took)
        failed.inc(lost)

    writes.observe = observe


async def _time_the_loop(lag: Histogram) -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _TICK_SECONDS
        await asyncio.sleep(_TICK_SECONDS)
        lag.observe(max(0, loop.time() - due))
