"""The store's interface, with the same tests for each database."""

import asyncio
import math
from contextlib import suppress

import pytest
from msgspec.structs import replace

from spellclock_protocol.api import TableInfo
from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.log import Mark
from spellclock_server.jsonl import unreported
from spellclock_server.seats import new_seat
from spellclock_server.store import Checkpoint, Entry, Snapshot, StoreError, snapshots
from spellclock_server.store.opening import opened

pytestmark = pytest.mark.served_on("sqlite", "postgres")


@pytest.fixture
def store(server):
    return server.store


@pytest.fixture
async def commit(store, table):
    return (await store.commits(table.id, 1, 1))[0]


async def claimed(store, id, seats=()):
    """Makes a table, and gives its fence."""
    await store.add_table(TableInfo(id=id, name="Ünder ? $1 'keep'", system="eom"), {"table": {"n": 1}}, seats)
    await store.claim(id)
    return await store.new_fence(id, 0)


async def append(store, table, fence, commit, name=None):
    """Returns the error, if any."""
    try:
        return await store.append(Entry(table, fence, commit.seq, MSGPACK.encode(commit), name))
    except StoreError as error:
        return error


async def test_tables_keep_their_order_their_text_and_whether_they_are_archived(store):
    for id in "zam":
        await claimed(store, id)
    for id, archived in (("a", True), ("a", True), ("m", True), ("m", False)):
        await store.set_archived(id, archived)
    assert [(t.id, t.archived) for t in await store.tables()] == [("z", False), ("a", True), ("m", False)]
    assert [await store.is_archived(id) for id in "za"] == [False, True]
    assert (await store.tables())[0].name == "Ünder ? $1 'keep'"
    assert await store.opening("z") == {"table": {"n": 1}}


async def test_a_table_is_added_whole_or_not_at_all(store):
    seat, _ = new_seat("GM", "gm")
    await claimed(store, "first", [seat])
    with pytest.raises(StoreError):
        await claimed(store, "second", [seat])
    assert [info.id for info in await store.tables()] == ["first"]


async def test_seats_keep_their_order_through_a_change(store):
    fence, seats = await claimed(store, "t"), [new_seat(name, "player")[0] for name in "ABC"]
    renamed = replace(seats[0], name="Z")
    for seat in (*seats, renamed):
        await store.put_seat("t", fence, seat)
    await store.remove_seat("t", fence, seats[1].id)
    assert await store.seats("t") == [renamed, seats[2]]
    assert [await store.find_seat(seat.token_hash) for seat in seats[:2]] == [("t", renamed.id), None]


async def test_a_commit_brings_its_tables_new_name(store, commit):
    fence = await claimed(store, "t")
    for seq in (1, 2):
        assert await append(store, "t", fence, replace(commit, seq=seq), "New") is None
    assert await store.commits("t", 2, 2**53) == [replace(commit, seq=2)]
    assert (await store.last_seq("t"), (await store.tables())[-1].name) == (2, "New")


def snapshot_at(seq, records=9):
    state = {"clock": {"seconds": seq}, "walls": {}, "creatures": {f"c{n}": {"hp": seq} for n in range(records, 0, -1)}}
    return Snapshot(seq=seq, state=state, answered={f"seat{n}": {"z": seq - 1, "a": seq} for n in range(records)})


@pytest.mark.parametrize("piece_bytes", [10, snapshots.PIECE_BYTES])
async def test_a_snapshot_replaces_the_one_before_which_stays_as_a_checkpoint(store, monkeypatch, piece_bytes):
    monkeypatch.setattr(snapshots, "PIECE_BYTES", piece_bytes)
    for seq in (10, 20):
        await store.snapshots.put_snapshot("t", snapshot_at(seq))
    assert MSGPACK.encode(await store.snapshots.snapshot("t")) == MSGPACK.encode(snapshot_at(20))
    assert await store.snapshots.checkpoint("t", 19) == Checkpoint(seq=10, state=snapshot_at(10).state)
    assert await store.snapshots.checkpoint("t", 9) is None
    assert [seq for (seq,) in await store._rows("SELECT DISTINCT seq FROM shortcuts WHERE kind = 'answers'")] == [20]


async def test_a_snapshot_that_breaks_off_at_any_write_leaves_a_whole_one(store, monkeypatch, caplog):
    monkeypatch.setattr(snapshots, "PIECE_BYTES", 10)
    found = []
    for writes in range(20):
        table, allowed = f"t{writes}", iter(range(writes))

        async def write(statements, allowed=allowed):
            if next(allowed, None) is None:
                raise StoreError("the disk is full")
            await store._write(statements)

        await store.snapshots.put_snapshot(table, snapshot_at(10, 6))
        with suppress(StoreError):
            await snapshots.Snapshots(store._rows, write).put_snapshot(table, snapshot_at(20, 6))
        snapshot = await store.snapshots.snapshot(table)
        assert snapshot == snapshot_at(snapshot.seq, 6)
        found.append(snapshot.seq)
    assert found == sorted(found)
    assert (found[3], found[-1], caplog.text) == (10, 20, "")
    await store.snapshots.put_snapshot("t2", snapshot_at(30))
    assert await seqs_of_pieces(store, "t2") == [10, 30]


async def seqs_of_pieces(store, table):
    return sorted(seq for (seq,) in await store._rows("SELECT DISTINCT seq FROM shortcuts WHERE table_id = ?", table))


async def test_a_snapshot_that_finds_no_room_gives_back_what_it_took(store, monkeypatch):
    monkeypatch.setattr(snapshots, "PIECE_BYTES", 10)
    room = iter(range(3))

    async def write(statements):
        if "INSERT" in statements[0][0] and next(room, None) is None:
            raise StoreError("the disk is full")
        await store._write(statements)

    with pytest.raises(StoreError):
        await snapshots.Snapshots(store._rows, write).put_snapshot("t", snapshot_at(10))
    assert await seqs_of_pieces(store, "t") == []


@pytest.mark.parametrize(
    "harm", ["DELETE FROM shortcuts", "UPDATE shortcuts SET piece = (SELECT piece FROM shortcuts WHERE number = 2)"]
)
async def test_a_checkpoint_with_a_wrong_piece_gives_way_to_the_one_before(store, monkeypatch, harm):
    monkeypatch.setattr(snapshots, "PIECE_BYTES", 10)
    await store.snapshots.put_checkpoint("t", snapshot_at(10))
    await store._write([(f"{harm} WHERE number = 1", ())])
    await store.snapshots.put_checkpoint("t", snapshot_at(5))
    assert await store.snapshots.checkpoint("t", 10) == Checkpoint(seq=5, state=snapshot_at(5).state)
    assert await seqs_of_pieces(store, "t") == [5]


async def test_what_a_reading_takes_is_counted_from_its_checkpoint(store, commit):
    fence, size = await claimed(store, "t"), len(MSGPACK.encode(commit))
    for seq in range(1, 6):
        await append(store, "t", fence, replace(commit, seq=seq))
    await store.snapshots.put_checkpoint("t", Checkpoint(seq=3, state={"clock": {"text": "x" * 1000}}))
    assert await store.bytes_between("t", 2, 4) == len(MSGPACK.encode({"table": {"n": 1}})) + 4 * size
    assert await store.bytes_between("t", 4, 5) == pytest.approx(1000 + 2 * size, abs=20)
    assert await store.bytes_between("t", 0, 10**6) == math.inf


async def test_a_commit_is_never_written_over(store, commit):
    fence = await claimed(store, "t")
    await append(store, "t", fence, commit)
    assert isinstance(await append(store, "t", fence, replace(commit, id="other"), "New"), StoreError)
    assert await store.commits("t", 1, 9) == [commit]
    assert (await store.tables())[-1].name != "New"


async def test_tables_share_one_write(store, commit):
    fences, writes = {id: await claimed(store, id) for id in "abcde"}, []
    store.writes.observe = lambda _, took, failed: writes.append((took, failed))
    assert await asyncio.gather(*(append(store, id, fence, commit) for id, fence in fences.items())) == [None] * 5
    assert writes == [(5, 0)]


async def test_marks_are_in_the_order_of_their_moments_and_then_of_their_making(store):
    marks = [Mark(name=name, kind="bookmark", seq=seq) for name, seq in (("z", 5), ("y", 2), ("a", 5), ("gone", 1))]
    for mark in marks:
        await store.put_mark("t", mark)
    await store.remove_mark("t", "gone")
    assert await store.marks("t") == [marks[1], marks[0], marks[2]]


async def test_only_a_draft_can_be_dropped(store, commit):
    for id in ("dropped", "kept"):
        await store.begin_draft(id, 100)
        await store.add_to_draft(id, [replace(commit, seq=seq) for seq in range(1, 402)])
    await claimed(store, "kept")
    assert (await store.drafts(100), await store.drafts(101)) == ([], ["dropped"])
    for id in ("dropped", "kept"):
        await store.drop_draft(id)
    assert (await store.last_seq("dropped"), await store.last_seq("kept"), await store.drafts(101)) == (0, 401, [])


async def test_a_pictures_piece_stays_as_it_was_first_put(store):
    for piece in (b"\x00\xff", b"other"):
        await store.put_picture_piece("digest", 0, piece)
    assert [await store.picture_piece("digest", number) for number in (0, 1)] == [b"\x00\xff", None]


async def test_a_backup_is_a_sqlite_file_with_everything(store, table, tmp_path):
    await table.seat("ana")
    await store.put_picture_piece("digest", 0, b"picture")
    await store.back_up(tmp_path / "copy.db", unreported)
    async with opened(tmp_path / "copy.db") as copy:
        assert await copy.tables() == await store.tables()
        assert await copy.seats(table.id) == await store.seats(table.id)
        assert await copy.commits(table.id, 1, 9) == await store.commits(table.id, 1, 9)
        assert await copy.picture_piece("digest", 0) == b"picture"
