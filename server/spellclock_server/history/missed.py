"""The events that a seat missed while it was away."""

from spellclock_protocol.log import CommitEvents
from spellclock_protocol.values import Plain

from ..projection import tell
from ..seats import SeatRecord
from ..store import Store
from ..store.interface import pages_backwards
from ..threads import in_thread


async def missed_events(store: Store, table: str, seat: SeatRecord, seqs: range, since: int, most: int) -> list[Plain]:
    """The events told to a seat by these commits after the cursor `since`. More than `most` may lack the oldest."""
    newest_first: list[Plain] = []

    def collect(commits: list[CommitEvents]) -> None:
        for commit in commits:
            if len(newest_first) <= most:
                newest_first.extend(reversed(tell(commit.events, seat.viewer(at=commit.cursor))))

    async for page in pages_backwards(store, table, seqs.start, seqs.stop - 1):
        if missed := [commit for commit in page if commit.cursor > since]:
            await in_thread(table, collect, missed)
        if len(missed) < len(page) or len(newest_first) > most:
            break
    return newest_first[::-1]
