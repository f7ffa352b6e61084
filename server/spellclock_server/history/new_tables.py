"""A new table with a past: imported from a log, or forked from another table."""

from collections.abc import AsyncIterator

from msgspec import Raw
from msgspec.structs import replace

from spellclock_protocol.api import TableInfo
from spellclock_protocol.codec import JSON, MSGPACK
from spellclock_protocol.log import Commit, Header, LoggedSeat
from spellclock_protocol.log_api import Founded, IssuedSeat
from spellclock_protocol.patch import merge
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Name, Plain
from spellclock_rules.table import Table

from ..jsonl import Progress, Sizes, unreported
from ..replay.audit import Audit
from ..replay.choice import Choice, marks_within
from ..replay.pictures import Picture
from ..replay.reader import LogFile
from ..replay.spool import PictureSpool, new_spool
from ..seats import SeatRecord, hashed, new_id, new_token
from ..store import PICTURE_PIECE, Checkpoint, Snapshot, Store
from ..store.interface import PAGE, PAGE_BYTES
from ..store.picture_names import PictureNames
from ..threads import in_thread, root_table
from .export import gm_header
from .moments import Folding
from .past import Past

LARGEST_LOG = 2 * 2**30
IMPORT_SIZES = Sizes(padding=2**16, whole=LARGEST_LOG)
MOST_FORKS = 20


async def import_log(store: Store, log: LogFile, at: str | None, name: str | None) -> Founded:
    """Make a table from the GM's log, up to the moment `at`. If any record is refused, nothing is made."""
    if not log.whole:
        raise Refusal("invalid", "This is one player's log, which lacks the GM's secrets. Import the GM's log.")
    last = Choice(at=at).span(log.header.marks, log.header.after).last
    audit = Audit(log)
    _check_playable(log.header.state)
    with new_spool() as spool:
        return await _create(store, new_id(), log.header, _audited(spool, audit, last), name, spool)


async def fork(past: Past, name: str | None, progress: Progress = unreported) -> Founded:
    """Make a table that shares this past and nothing after it."""
    id = f"{root_table(past.table)}.{new_id()}"
    return await _create(past.store, id, await gm_header(past), past.commits(progress), name, source=past.table)


async def forked(past: Past, name: str | None) -> AsyncIterator[bytes]:
    yield JSON.encode(await fork(past, name))


async def check_room_for_fork(store: Store, table: str) -> None:
    """Each fork is a whole copy on the host's disk, and its GM can fork it in turn."""
    stem = f"{root_table(table)}."
    if sum(info.id.startswith(stem) and not info.archived for info in await store.tables()) >= MOST_FORKS:
        raise Refusal("limit", f"A game may have {MOST_FORKS} forks, and theirs count. Ask the host to archive one.")


async def _audited(spool: PictureSpool, audit: Audit, last: int | None) -> AsyncIterator[list[Commit]]:
    """In pages, since SQLite lets no table write while one is being written."""
    page: list[Commit] = []
    size = 0
    for item in audit.items(last):
        if isinstance(item, Picture):
            spool.add(item)
        elif item is not None:
            page.append(item.commit)
            size += len(MSGPACK.encode(item.commit))
        if len(page) == PAGE or size >= PAGE_BYTES:
            yield page
            page, size = [], 0
    yield page


async def _create(
    store: Store,
    id: str,
    header: Header,
    pages: AsyncIterator[list[Commit]],
    name: str | None,
    spool: PictureSpool | None = None,
    source: str | None = None,
) -> Founded:
    """The commits go into a draft, a page at a time. The table exists only once they are all there."""
    if name is not None:
        read(name, Name, "name")
    state = {kind: part for kind, part in header.state.items() if part is not None}
    if name:
        merge(state, {"table": {"name": name}})
    # Encoded now, since folding changes `state`, and a deep copy would lengthen the garbage collector's pauses.
    opening = Raw(await in_thread(id, MSGPACK.encode, state))
    folding = Folding(store, id, Checkpoint(seq=0, state=state))
    pictures = PictureNames()
    pictures.add(state)
    async with store.drafting(id):
        async for page in pages:
            commits = [_renumbered(commit, header.after, renamed=bool(name)) for commit in page]
            await store.add_to_draft(id, commits)
            await folding.add(commits)
            for commit in commits:
                pictures.add(commit.patch)
        await in_thread(id, _check_playable, folding.state)
        if spool:
            for digest in spool.places:
                await store.add_picture(id, digest, spool.pieces(digest, PICTURE_PIECE))
        await store.link_pictures(id, pictures.by_digest, source)
        table, seats = folding.state["table"], _with_new_tokens(header.seats)
        marks = marks_within(header.marks, header.after, header.after + folding.seq)
        await store.snapshots.put_snapshot(id, Snapshot(seq=folding.seq, state=folding.state, answered={}))
        await store.add_table(
            TableInfo(id=id, name=table["name"], system=table["system"]),
            opening,
            [seat for seat, _ in seats],
            [replace(mark, seq=mark.seq - header.after) for mark in marks],
            drafted=True,
        )
    issued = [IssuedSeat(id=seat.id, name=seat.name, role=seat.role, token=token) for seat, token in seats]
    gm = next(seat for seat in issued if seat.role == "gm")
    return Founded(id=id, token=gm.token, name=table["name"], commits=folding.seq, seats=issued)


def _renumbered(commit: Commit, after: int, renamed: bool) -> Commit:
    """The commit as the new table's own: numbered from 1, with no undo from before its opening."""
    if renamed:
        for patch in (commit.patch, commit.inverse):
            patch.get("table", {}).pop("name", None)
    if not after:
        return commit
    undo, redo = (seq - after if seq and seq > after else None for seq in (commit.undo, commit.redo))
    return replace(commit, seq=commit.seq - after, undo=undo, redo=redo)


def _with_new_tokens(seats: tuple[LoggedSeat, ...]) -> list[tuple[SeatRecord, str]]:
    """The same seats, each with a new token."""
    if not any(seat.role == "gm" for seat in seats):
        seats = (LoggedSeat(id=new_id(), name="GM", role="gm"), *seats)
    tokens = [new_token() for _ in seats]
    return [(SeatRecord.of(seat, hashed(token)), token) for seat, token in zip(seats, tokens, strict=True)]


def _check_playable(state: Plain) -> None:
    try:
        _ = Table(state).rules
    except (Refusal, ValueError, TypeError, LookupError, AttributeError) as error:
        raise Refusal("invalid", f"This server cannot play the log's table: {error!s:.300}") from None
