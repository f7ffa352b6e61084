"""The state of a table after any commit, from the nearest checkpoint."""

from contextlib import suppress

from spellclock_protocol.log import Commit
from spellclock_protocol.patch import merge
from spellclock_protocol.state import COLLECTIONS
from spellclock_protocol.values import Plain

from ..store import Checkpoint, Store, StoreError, pages
from ..threads import in_thread

CHECKPOINT_EVERY = 1000


class Folding:
    """Folds commits into a state, and leaves checkpoints where the store lacks them."""

    def __init__(self, store: Store, table: str, start: Checkpoint) -> None:
        self._store = store
        self._table = table
        self._checkpointed = start.seq
        self.seq = start.seq
        self.state = start.state

    async def add(self, commits: list[Commit]) -> None:
        await in_thread(self._table, self._fold, commits)
        records = sum(len(self.state.get(kind, ())) for kind in COLLECTIONS)
        if self.seq - self._checkpointed > max(CHECKPOINT_EVERY, records):
            with suppress(StoreError):  # The log can be read even when the disk is full.
                await self._store.snapshots.put_checkpoint(self._table, Checkpoint(seq=self.seq, state=self.state))
            self._checkpointed = self.seq

    def _fold(self, commits: list[Commit]) -> None:
        for commit in commits:
            merge(self.state, commit.patch)
            self.seq += 1


async def seq_at(store: Store, table: str, cursor: int, newest: int) -> int:
    """The last commit that was made by this cursor, or 0."""
    low, high = 0, newest
    while low < high:
        middle = (low + high + 1) // 2
        (commit,) = await store.commits(table, middle, middle)
        low, high = (middle, high) if commit.cursor <= cursor else (low, middle - 1)
    return low


async def state_at(store: Store, table: str, seq: int) -> Plain:
    start = await store.snapshots.checkpoint(table, seq) or Checkpoint(seq=0, state=await store.opening(table))
    folding = Folding(store, table, start)
    async for page in pages(store, table, start.seq + 1, seq):
        await folding.add(page)
    return folding.state
