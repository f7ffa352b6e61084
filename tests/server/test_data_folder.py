"""An acknowledged command is in the data folder, whatever happens to the folder under a running server."""

import asyncio
import re
import shlex
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from spellclock_server.jsonl import unreported
from spellclock_server.rescue import rescuing
from spellclock_server.store import sqlite
from spellclock_server.store.file_monitor import LOG_BYTES
from spellclock_server.store.files import ALONE, connect_to_read, side_file, uri_of
from tests.server.disks import add_map, checkpoint, eventually, health, png, sql
from tests.server.logs.support import upload
from tests.server.support import HOST, Server, Table, hit


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "host-token").write_text(HOST)
    return tmp_path / "data" / "spellclock.db"


def replace_by_copy(path):
    Path(shutil.copy(path, f"{path}.new")).replace(path)


LOSSES = {
    "the folder deleted": lambda database: shutil.rmtree(database.parent),
    "the folder moved": lambda database: database.parent.rename(database.parent.with_name("moved")),
    "the database deleted": Path.unlink,
    "the database replaced": replace_by_copy,
    "the log deleted": lambda database: side_file(database, "wal").unlink(),
    "the log replaced": lambda database: replace_by_copy(side_file(database, "wal")),
    "the index deleted": lambda database: side_file(database, "shm").unlink(),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_after_a_loss_nothing_is_acknowledged_and_the_logs_advice_rescues_the_game(
    server, table, loss, caplog, spellclock
):
    gm = await table.join()
    await gm.do(**hit("orc", 7))
    async with rescuing(server.store, server.database.parent):
        LOSSES[loss](server.database)
        assert (await gm.send(hit("ana", 5), "blow"))["code"] == "unavailable"
        order = {"id": "blow", "command": hit("ana", 5)}
        assert (await table.refused("POST", "commands", order))["code"] == "unavailable"
        assert (await server.call("POST", "/api/tables", HOST, {"name": "New", "system": "eom"}))[0] == 503
        assert await health(server) == 503
        assert (await server.call("GET", "/livez", None))[0] == 200
    await server.stop()
    (command,) = re.findall("Stop the server, and run: spellclock (.*)", caplog.text)
    assert (await asyncio.to_thread(spellclock, *shlex.split(command))).returncode == 0
    assert (server.database.parent / "host-token").read_text() == HOST
    await server.start()
    await table.api("POST", "commands", order)
    assert (await table.hp("orc"), await table.hp("ana"), len(await server.store.tables())) == (23, 25, 1)


async def test_with_the_files_gone_a_download_is_the_whole_game_and_no_database_is_made(server, table, aiohttp_client):
    log, copy = await table.log(), server.database.parent.with_name("download.db")
    for path in server.database.parent.iterdir():
        path.unlink()
    assert await health(server) == 503
    assert (await upload(server, log))["code"] == "unavailable"
    status, download = await server.call("GET", "/api/backup", HOST)
    assert (status, list(server.database.parent.iterdir())) == (200, [])
    copy.write_bytes(download)
    await (rescued := Server(copy, aiohttp_client)).start()
    assert await Table(rescued, table.id, table.token).log() == log
    await rescued.stop()


async def test_with_no_place_beside_the_folder_the_rescue_is_in_the_temporary_one(server, table, tmp_path):
    async with rescuing(server.store, tmp_path / "gone" / "data"):
        server.database.unlink()
    (copy,) = tmp_path.glob("spellclock-rescue-*/spellclock.db")
    assert sql(copy, "SELECT count(*) FROM commits") == [(2,)]


async def test_play_goes_on_when_a_moved_folder_is_put_back(server, table):
    folder = server.database.parent
    moved = folder.rename(folder.with_name("moved"))
    assert await health(server) == 503
    moved.rename(folder)
    assert await health(server) == 200
    await table.do(**hit("orc"))


@pytest.mark.parametrize("filling", ["a backup", "nothing"])
async def test_a_database_that_is_written_over_stops_play_and_is_left_as_it_was_written(server, table, filling, caplog):
    await server.store.back_up(backup := server.database.parent.with_name("backup.db"), unreported)
    gm, written = await table.join(), backup.read_bytes() if filling == "a backup" else b""
    await gm.do(**hit("orc", 7))
    async with rescuing(server.store, server.database.parent):
        server.database.write_bytes(written)
        assert (await gm.send(hit("ana", 5)))["code"] == "unavailable"
        assert await health(server) == (await server.call("GET", "/api/backup", HOST))[0] == 503
    await server.stop()
    assert "was written over" in caplog.text and "spellclock restore BACKUP" in caplog.text
    assert server.database.read_bytes() == written
    shutil.rmtree(server.database.parent)
    server.database.parent.mkdir()
    await server.start()


async def test_a_log_that_is_emptied_is_never_written_into_the_main_file(server, table):
    await checkpoint(server)
    await table.do(**hit("orc"))
    await server.store._in_writer(side_file(server.database, "wal").write_bytes, b"")
    before = server.database.read_bytes()
    with pytest.raises(sqlite.StoreError, match="wal was written over"):
        await checkpoint(server)
    assert (await health(server), server.database.read_bytes()) == (503, before)


async def test_another_programs_checkpoint_is_no_loss(server, table):
    for _ in range(3):
        await table.do(**hit("orc"))
        sql(server.database, "PRAGMA wal_checkpoint(TRUNCATE)")
        assert await health(server) == 200
        await checkpoint(server)
    assert await table.hp("orc") == 27


def commits_in_main_file(database):
    with closing(connect_to_read(uri_of(database, ALONE))) as alone:
        alone.execute("PRAGMA writable_schema = ON")
        return alone.execute("SELECT count(*) FROM commits").fetchone()[0]


@pytest.mark.parametrize("playing", [False, True], ids=["idle", "in steady play"])
async def test_the_main_file_alone_soon_has_every_command(server, table, monkeypatch, playing):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 0.02)
    await server.restart()
    await table.do(**hit("orc"))

    async def saved():
        if playing:
            await table.do(**hit("orc", 0))
        return await server.store._in_writer(commits_in_main_file, server.database) >= 3

    await eventually(saved)
    assert side_file(server.database, "wal").stat().st_size < LOG_BYTES  # So its size was not the cause.


async def test_an_idle_server_writes_nothing_and_a_busy_one_keeps_its_log_small(server, table):
    await add_map(table, "Cellar", png(1, 2 * LOG_BYTES))
    wal = side_file(server.database, "wal")
    assert wal.stat().st_size <= LOG_BYTES + 2**19
    await server.store._in_writer(server.store._tick)
    before = wal.read_bytes()
    await server.store._in_writer(server.store._tick)
    assert wal.read_bytes() == before
