"""Work that grows with a table or its log. It is done in a thread, and each table has one piece under way at a time.

However much is asked of one table, then, the others find the event loop free, and a thread too.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

THREADS = 2
"""In a pool. One table cannot fill it, and each one more would compete with the event loop for the interpreter."""

SYSTEMS = "the magic systems"
"""Stands for a table in work that may load one. That takes a while, and two at once could import each other's parts."""

_pool = ThreadPoolExecutor(THREADS, "spellclock-chore")
_queues = WeakValueDictionary[Hashable, asyncio.Semaphore]()


def semaphore_for(*what: Hashable, at_once: int = 1) -> asyncio.Semaphore:
    """The same for all who name the same thing. It lasts only while somebody holds it or waits for it."""
    return _queues.setdefault(what, asyncio.Semaphore(at_once))


def root_table(id: str) -> str:
    """A fork's id begins with that of the table from which its line comes."""
    return id.partition(".")[0]


async def in_thread(table: str, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """A table and its forks count as one, or forking would take a second thread."""
    async with semaphore_for("chores", root_table(table)):
        return await asyncio.get_running_loop().run_in_executor(_pool, work, *arguments)
