"""What the server asks of a database."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec import Raw, Struct

from spellclock_protocol.api import TableInfo
from spellclock_protocol.log import Commit, CommitEvents, Mark
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..jsonl import Progress
from ..seats import SeatRecord
from .errors import Gap
from .snapshots import Snapshots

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


class Store(Protocol):
    """Every write is all or nothing, and durable when it is reported done. Any call may raise `StoreError`."""

    snapshots: Snapshots

    @property
    def ready(self) -> bool:
        """Whether the tables that this process claimed are certain to be its own still."""

    @property
    def writable(self) -> bool:
        """False from when its disk is found full or failing until it takes writes again."""

    async def check(self) -> None:
        """Bring `ready` up to the moment."""

    async def claim(self, table: str) -> None:
        """Make the table this process's, or raise `Elsewhere`."""

    async def new_fence(self, table: str, fence: int) -> int:
        """The number that a claimed table's writes must bear from now on. Earlier ones have landed, or never will.

        `fence` is the caller's last, or 0. This fails if anyone else has had a number since.
        """

    async def add_table(
        self,
        info: TableInfo,
        opening: Plain | Raw,
        seats: Sequence[SeatRecord],
        marks: Sequence[Mark] = (),
        drafted: bool = False,
    ) -> None:
        """A draft with the same id becomes its log. With `drafted`, it fails if that draft has been dropped."""

    async def delete_table(self, table: str) -> bool:
        """For good, with the pictures that no other table has. False, and nothing is done, unless it is archived."""

    def drafting(self, draft: str) -> AbstractAsyncContextManager[None]:
        """A draft holds a log and pictures that take many steps to write. It ends here, unless it became a table."""

    async def add_to_draft(self, table: str, commits: Sequence[Commit]) -> None: ...

    async def drop_draft(self, table: str) -> None:
        """In many steps. It does nothing to a draft that has become a table."""

    async def drop_abandoned(self) -> None:
        """Drop the drafts whose writers have gone."""

    async def drop_leftovers(self) -> None:
        """The same, with all else that a crash may have left. A server calls it starts."""

    async def tables(self) -> list[TableInfo]:
        """Oldest first."""

    async def is_archived(self, table: str) -> bool:
        """Or deleted."""

    async def set_archived(self, table: str, archived: bool) -> None: ...

    async def opening(self, table: str) -> Plain:
        """The state before the first commit."""

    async def inherited(self, table: str) -> int:
        """How many of its commits came with its draft."""

    async def bytes_between(self, table: str, first: int, last: int) -> float:
        """What must be read to go from the state after one commit to that after another. Infinite for very many."""

    async def last_seq(self, table: str) -> int:
        """0 before the first commit."""

    async def marks(self, table: str) -> list[Mark]:
        """In the order of their moments, and then oldest first."""

    async def put_mark(self, table: str, mark: Mark, fence: int | None = None) -> None:
        """The command line holds no lease, and so gives no fence."""

    async def remove_mark(self, table: str, name: str, fence: int | None = None) -> None: ...

    async def commits(self, table: str, first: int, last: int) -> list[Commit]:
        """Those that exist from `first` to `last`, both included, in order. For more than a few, use `pages`."""

    async def page(self, table: str, first: int, last: int) -> list[Commit]:
        """The same, up to the one that fills `PAGE_BYTES`."""

    async def events_page(self, table: str, first: int, last: int) -> list[CommitEvents]:
        """The same, newest first, with only their events."""

    def append(self, entry: Entry) -> Awaitable[None]:
        """Write a commit, along with those of other tables. A table appends one at a time.

        It fails unless the commit before it is stored, which a database that was restored meanwhile may lack.
        """

    async def seats(self, table: str) -> list[SeatRecord]:
        """Oldest first."""

    async def find_seat(self, token_hash: bytes) -> tuple[str, str] | None:
        """The ids of a token's table and seat."""

    async def put_seat(self, table: str, fence: int, seat: SeatRecord) -> None: ...

    async def remove_seat(self, table: str, fence: int, seat: str) -> None: ...

    async def pictures(self, table: str) -> list[StoredPicture]:
        """By name."""

    def picture_pieces(self, table: str, digest: str) -> AsyncIterator[bytes]:
        """There are none if this table lacks the picture, whatever other tables have."""

    async def picture_piece(self, digest: str, number: int) -> bytes | None: ...

    async def add_picture(self, draft: str, digest: str, pieces: Iterable[bytes]) -> None:
        """Pictures are written in pieces, so that no commit waits behind a large one."""

    async def link_pictures(self, table: str, names: Mapping[str, str], source: str | None = None) -> None:
        """Give a table or a draft those of these digests that are stored, or only those that the table `source` has."""

    async def unlink_picture(self, table: str, fence: int, digest: str) -> None:
        """Take a picture from one table."""

    async def free_picture(self, digest: str) -> None:
        """Give its space back, if no table has it any more."""

    async def back_up(self, path: Path, progress: Progress) -> None:
        """Write a new SQLite file that holds everything as it was at one instant. Writes go on meanwhile."""

    def opener(self) -> Callable[[], "Store"]:
        """A function that can be pickled, and opens the same store in another process, to read a log or add a table."""

    async def aclose(self) -> None: ...


async def pages(store: Store, table: str, first: int, last: int = 2**53) -> AsyncIterator[list[Commit]]:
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


async def pages_backwards(store: Store, table: str, first: int, last: int) -> AsyncIterator[list[CommitEvents]]:
    """A stretch of the log, newest first."""
    while first <= last and (page := await store.events_page(table, max(last - PAGE + 1, first), last)):
        yield page
        last = page[-1].seq - 1
