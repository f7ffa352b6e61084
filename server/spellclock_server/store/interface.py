"""The values that pass to and from a store, and reading its logs page by page."""

from collections.abc import AsyncIterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from spellclock_protocol.log import Commit, CommitEvents
from spellclock_protocol.refusal import Refusal

from .errors import Gap

if TYPE_CHECKING:
    from .sql import Store

PAGE = 200
PAGE_BYTES = 256 * 2**10
"""A page of commits ends at either of these: a few milliseconds of work, after which other tables get a turn."""
PICTURE_PIECE = 256 * 2**10
"""The bytes in each piece of a picture but its last."""
UPLOAD_DRAFT = "upload-"
"""Begins the id of the draft that holds a picture until a commit names it."""


class Owner(NamedTuple):
    """The process that holds a table's lease."""

    id: str
    url: str
    """Where other processes reach it."""


class Elsewhere(Refusal):
    """Another process holds the table. A client sees this only if it could not be passed on."""

    def __init__(self, owner: Owner) -> None:
        super().__init__("unavailable", "The table is moving to another server. Try again shortly.")
        self.owner = owner


class Entry(Struct, frozen=True):
    """A commit to append, and what is written along with it."""

    table: str
    fence: int
    seq: int
    commit: bytes
    """As msgpack."""
    name: str | None = None
    """The table's new name."""
    pictures: Sequence[tuple[str, str, bool]] = ()
    """Of the maps that it changes: the digest, the map's name, and whether the picture is new to that map."""


class StoredPicture(NamedTuple):
    digest: str
    name: str
    bytes: int


async def pages(store: "Store", table: str, first: int, last: int = 2**53) -> AsyncIterator[list[Commit]]:
    """A stretch of the log, oldest first. It ends early if the table is deleted meanwhile."""
    last = min(last, await store.last_seq(table))
    while first <= last:
        page = await store.page(table, first, min(first + PAGE - 1, last))
        if not page or page[-1].seq != first + len(page) - 1:
            if all(info.id != table for info in await store.tables()):
                return
            missing = first + sum(commit.seq == seq for seq, commit in enumerate(page, first))
            raise Gap(
                f"commit {missing} of table {table} is missing, and this gap in its log is permanent. Restore a backup,"
                f" or keep the game up to the gap with `spellclock fork {table} --at {missing - 1}`"
            )
        yield page
        first = page[-1].seq + 1


async def pages_backwards(store: "Store", table: str, first: int, last: int) -> AsyncIterator[list[CommitEvents]]:
    """A stretch of the log, newest first."""
    while first <= last and (page := await store.events_page(table, max(last - PAGE + 1, first), last)):
        yield page
        last = page[-1].seq - 1
