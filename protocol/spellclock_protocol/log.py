"""A table's history, as it is stored and as a file: JSON Lines, from a `Header` to a `Closing`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .events import GM, Event, Viewer
from .frames import Cursor, Role
from .values import Name, Plain, Shape

LOG_VERSION = 1
MOST_MARKS = 1000

Seq = Annotated[int, Meta(ge=0, le=2**48)]
MarkKind = Literal["evening", "bookmark"]


class Mark(Shape, frozen=True, kw_only=True):
    """A name for a moment. An evening runs from its moment to the next evening's."""

    name: Name
    kind: MarkKind
    seq: Seq
    """The moment is just after this commit."""


class Holding(Shape, frozen=True, kw_only=True):
    """A creature that a seat owns."""

    key: str
    id: str
    since: Cursor
    """The seat's history shows the creature whole only after this cursor."""


class LoggedSeat(Shape, frozen=True, kw_only=True):
    """A seat, without its token."""

    id: str
    name: str
    role: Role
    holdings: Annotated[tuple[Holding, ...], Meta(max_length=1000)] = ()
    real_dice: bool = False

    def viewer(self, at: int | None = None) -> Viewer:
        """Its eyes and rights now, or at an earlier cursor."""
        if self.role == "gm":
            return GM
        return Viewer(owns=frozenset(held.key for held in self.holdings if at is None or held.since < at))


class Header(Shape, frozen=True, kw_only=True):
    """A log's first line."""

    spellclock_log: int
    """The format's version."""
    holds: Literal["commits", "glimpses"]
    """The GM's log holds commits; any other seat's, glimpses."""
    state: Plain
    """What the first record's patch applies to: the table's opening state, or the seat's view of it."""
    after: Seq = 0
    """In a part of the GM's log, the commit that made `state`."""
    cursor: Cursor = 0
    """That commit's."""
    seats: Annotated[tuple[LoggedSeat, ...], Meta(max_length=1000)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MOST_MARKS)] = ()


class Commit(Shape, frozen=True, kw_only=True):
    """One command and all that came of it."""

    seq: int
    """From 1, with no gaps."""
    cursor: int
    """The wall time in microseconds, strictly rising. It runs ahead of a clock that has gone back."""
    seat: str
    id: str
    """The sender's id for the command."""
    command: Plain
    events: list[Event] = []
    patch: Plain = {}
    """A JSON Merge Patch on the state."""
    inverse: Plain = {}
    """The patch that takes it back."""
    result: Plain | None = None
    undo: int | None = None
    """The `seq` of the commit that an undo would now take back."""
    redo: int | None = None
    """The `seq` of the undo that a redo would now take back."""

    @property
    def outside_undo(self) -> bool:
        """Undo and redo pass over it."""
        return self.seq not in (self.undo, self.redo)


class CommitEvents(Struct, frozen=True):
    """As much of a commit as telling it needs. The patches, which are most of a large one, are not decoded."""

    seq: int
    cursor: int
    events: list[Event] = []


def only_saves_spells(command: Plain, patch: Plain) -> bool:
    """Saved spells are their player's notes, and no part of the game that the GM takes back."""
    return (
        command["op"] in ("spell.save", "spell.forget")
        and patch.keys() <= {"creatures"}
        and all(edit and edit.keys() == {"saved"} for edit in patch.get("creatures", {}).values())
    )


class Glimpse(Shape, frozen=True, kw_only=True):
    """What a player or spectator perceived of a commit."""

    cursor: int
    patch: Plain = {}
    """A JSON Merge Patch on the seat's view."""
    events: list[Plain] = []
    """Each has a `type` and a `text`."""
    reverses: int | None = None
    """For an undo or redo, the cursor of the glimpse that it takes back."""


class PicturePiece(Shape, frozen=True, kw_only=True):
    """In the GM's log, a piece of a map's picture. Its pieces come in order, before the commit that first shows it."""

    picture: str
    """The whole picture's SHA-256."""
    data: bytes
    more: bool = False


class Closing(Shape, frozen=True, kw_only=True):
    """A log's last line."""

    end: Seq
    """The last commit's `seq`, or the number of glimpses."""
