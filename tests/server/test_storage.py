import asyncio
import sqlite3
from contextlib import closing

import pytest

from spellclock_server.errors import FatalError
from spellclock_server.history import moments
from spellclock_server.live import table_log
from spellclock_server.store.sqlite import SqliteStore
from spellclock_server.threads import semaphore_for
from tests.server.logs.support import table_of
from tests.server.support import hit


@pytest.fixture
async def long_game(server, table, monkeypatch):
    """22 commits, with snapshots after the tenth and the twentieth."""
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 10)
    await server.restart()
    for _ in range(20):
        await table.do(**hit("orc"))
    await server.store.snapshots.finish()
    return table


async def test_opening_reads_nothing_from_before_the_snapshot(server, long_game):
    before = await long_game.state()
    server.sql("UPDATE commits SET record = x'c1' WHERE seq < 20")
    await server.restart()
    assert await long_game.state() == before


@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM shortcuts",
        "DELETE FROM shortcuts WHERE kind = 'state' AND seq = 20",
        "UPDATE shortcuts SET piece = x'c1'",
        "UPDATE shortcuts SET piece = x'80'",
    ],
)
async def test_snapshots_can_be_thrown_away(server, long_game, loss):
    before = await long_game.state()
    server.sql(loss)
    await server.restart()
    assert await long_game.state() == before
    await server.restart()
    assert (await server.store.snapshots.snapshot(long_game.id)).seq == 22


@pytest.mark.served_on("sqlite", "postgres")
async def test_a_fork_without_its_snapshot_remembers_only_its_own_ids(server, table):
    async def strike(at, id):
        await at.api("POST", "commands", {"id": id, "command": hit("orc")})

    await strike(table, "first")
    fork = table_of(server, await table.api("POST", "fork", {}))
    await strike(fork, "second")
    await server.store._write([("DELETE FROM shortcuts", ())])
    await server.restart()
    for id in ("first", "second"):
        await strike(fork, id)
    assert await fork.hp("orc") == 27


async def test_play_goes_on_while_a_snapshot_is_written_and_leaves_no_mark_on_it(server, table, monkeypatch):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 5)
    await server.restart()
    gm = await table.join()
    async with semaphore_for("snapshots", table.id):
        for _ in range(3):
            await gm.do(**hit("orc"))
        await gm.do("creature.remove", creature="orc")
    await server.restart()
    snapshot = await server.store.snapshots.snapshot(table.id)
    assert (snapshot.seq, snapshot.state["creatures"]["orc"]["hp"]) == (5, 27)
    assert [list(window.values()) for window in snapshot.answered.values()] == [[1, 2, 3, 4, 5]]


async def test_snapshots_that_cannot_be_written_stop_neither_play_nor_reading(server, table, monkeypatch):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 2)
    monkeypatch.setattr(moments, "CHECKPOINT_EVERY", 2)
    server.sql("CREATE TRIGGER no_room BEFORE INSERT ON shortcuts BEGIN SELECT raise(ABORT, 'no room'); END")
    for _ in range(2):
        await server.restart()
        for _ in range(6):
            await table.do(**hit("orc"))
    assert (await table.api("GET", "moment"))["state"]["creatures"]["orc"]["hp"] == 18


async def test_undo_reaches_back_past_a_snapshot(server, long_game):
    await server.restart()
    for _ in range(20):
        await long_game.do("undo")
    assert await long_game.hp("orc") == 30


async def test_a_write_waits_for_another_process_but_not_for_ever(server, table, monkeypatch):
    gm = await table.join()
    with closing(sqlite3.connect(server.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = await gm.post(hit("orc"))
        await asyncio.sleep(0.05)
        other.execute("COMMIT")
        assert "code" not in await gm.answer(waiting)
        monkeypatch.setattr("spellclock_server.store.sqlite._TIMEOUT_SECONDS", 0.05)
        other.execute("BEGIN IMMEDIATE")
        assert (await gm.send(hit("orc")))["code"] == "unavailable"
    assert await table.hp("orc") == 29


async def test_writes_are_synced_to_a_write_ahead_log(server):
    assert server.sql("PRAGMA journal_mode") == [("wal",)]
    assert server.store._writing.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize(
    ("making", "words"), [("PRAGMA user_version = 99", "layout 99"), ("CREATE TABLE recipes (name)", "another program")]
)
async def test_a_foreign_database_is_left_alone(tmp_path, making, words):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(making)
    before = path.read_bytes()
    with pytest.raises(FatalError, match=words):
        SqliteStore(path)
    assert path.read_bytes() == before
