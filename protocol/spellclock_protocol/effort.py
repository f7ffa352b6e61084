"""Points at which long work may be stopped. The work reads no clock: whoever started it does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar

Watcher = Callable[[float], None]
"""Is told roughly how many seconds the next stretch of work will take, and raises `Stopped` to stop it."""

FEW = 16
"""So many small pieces of work take too little time to be worth asking."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Stopped(Exception):
    """A watcher stops the work. It is no fault of the work, which must not catch it."""


def expect(microseconds: float = 0) -> None:
    """Call it before work that grows with the input, where an exception would leave nothing half done."""
    if watcher := _watcher.get():
        watcher(microseconds / 1e6)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def context_watched_by(watcher: Watcher) -> Context:
    """For work that is started again and again: to `run` in it costs next to nothing."""
    context = Context()
    context.run(_watcher.set, watcher)
    return context
