"""A stretch of a stored table, as one seat may know it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Self

from spellclock_protocol.log import Commit, Glimpse, LoggedSeat, Mark
from spellclock_protocol.log_api import Moment
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain

from ..jsonl import Progress, unreported
from ..projection import tell, view
from ..replay.choice import Choice, seat_named, unknown_viewer
from ..replay.perspective import Perspective
from ..store import Store, pages
from ..threads import in_thread
from .moments import state_at


@dataclass(frozen=True)
class Past:
    """It is read a page at a time, and holds up no table."""

    store: Store
    table: str
    viewer: LoggedSeat
    seats: list[LoggedSeat]
    marks: list[Mark]
    after: int
    last: int
    newest: int
    """The table's last commit."""

    @classmethod
    async def chosen(cls, store: Store, table: str, caller: LoggedSeat, choice: Choice, viewer: str | None) -> Self:
        """The GM may look at any stretch as any viewer. Other seats choose only among the evenings."""
        if caller.role != "gm" and (viewer, choice.after, choice.at) != (None, None, None):
            raise Refusal("forbidden", "Only the GM may choose a viewer or a commit. Choose an evening with 'part'.")
        newest, marks = await store.last_seq(table), await marks_for(store, table, caller)
        seats = [seat.logged() for seat in await store.seats(table)]
        if (seen_by := caller if viewer is None else seat_named(viewer, seats)) is None:
            raise unknown_viewer(viewer or "", seats)
        after, last = choice.span(marks)
        if (latest := max(after, last or 0)) > newest:
            raise Refusal("not_found", f"The log ends at {newest}, before {latest}.")
        return cls(store, table, seen_by, seats, marks, after, newest if last is None else last, newest)

    async def moment(self, seq: int) -> tuple[Plain, int]:
        """The state after a commit, and that commit's cursor."""
        made = await self.store.commits(self.table, seq, seq)
        return await state_at(self.store, self.table, seq), made[0].cursor if made else 0

    async def last_moment(self) -> Moment:
        plain, cursor = await self.moment(self.last)
        seen_by = self.viewer.viewer(at=None if self.last == self.newest else max(cursor, 1))
        made = await self.store.commits(self.table, self.last, self.last)
        events = await in_thread(self.table, tell, made[0].events, self.viewer.viewer(at=cursor)) if made else []
        seen = await in_thread(self.table, lambda: view(Records(plain), seen_by))
        return Moment(seq=self.last, cursor=cursor, last=self.newest, state=seen, events=events)

    async def commits(self, progress: Progress = unreported) -> AsyncIterator[list[Commit]]:
        reached = self.after
        async for page in pages(self.store, self.table, self.after + 1, self.last):
            yield page
            reached = page[-1].seq
            progress((reached - self.after) / (self.last - self.after))
        if reached < self.last:
            raise Refusal("not_found", "The table has been deleted.")

    async def watch(self, progress: Progress = unreported) -> tuple[Plain, AsyncIterator[list[Glimpse]]]:
        """The viewer's opening view, and what they perceived from there on."""
        plain, cursor = await self.moment(self.after)
        state = await in_thread(self.table, Records, plain)
        perspective = Perspective(self.viewer, state, cursor)

        def perceived(page: list[Commit]) -> list[Glimpse]:
            return [glimpse for commit in page for glimpse in perspective.watch(commit, state.apply(commit.patch))]

        async def glimpses() -> AsyncIterator[list[Glimpse]]:
            async for page in self.commits(progress):
                yield await in_thread(self.table, perceived, page)
            if self.last == self.newest:
                yield await in_thread(self.table, lambda: list(perspective.grants()))

        return await in_thread(self.table, perspective.view), glimpses()


async def marks_for(store: Store, table: str, seat: LoggedSeat) -> list[Mark]:
    """A bookmark's name may give away what is to come, so other seats know only the evenings."""
    return [mark for mark in await store.marks(table) if seat.role == "gm" or mark.kind == "evening"]
