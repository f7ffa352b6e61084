"""A database that is restored or emptied under a running server, and a log that has a gap."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from aiohttp import WSCloseCode

from spellclock_server.store import interface
from tests.postgres import find_programs
from tests.server.support import hit


async def refused_blow(table, creature="orc"):
    return await table.refused("POST", "commands", {"id": "blow", "command": hit(creature)})


async def goes_back_to_two_commits(server, table, restore, caplog):
    gm = await table.join()
    await gm.do(**hit("orc", 5))
    await gm.do(**hit("orc", 5))
    restore()
    assert (await gm.send(hit("orc")))["code"] == "unavailable"
    assert await gm.close_code() == WSCloseCode.INTERNAL_ERROR
    assert "was at commit 4, but its stored log now ends at 2" in caplog.text
    assert "restore a later backup" in caplog.text
    await table.do(**hit("orc"))
    await server.restart()
    assert await table.hp("orc") == 29
    assert [commit.seq for commit in await server.store.commits(table.id, 1, 9)] == [1, 2, 3]


async def test_no_commit_is_appended_to_a_log_that_lost_its_end(server, table, caplog):
    await goes_back_to_two_commits(server, table, lambda: server.sql("DELETE FROM commits WHERE seq > 2"), caplog)


@pytest.mark.served_on("postgres")
async def test_a_dump_is_restored_under_a_running_server(server, table, database, tmp_path, caplog):
    def run(program, *arguments):
        subprocess.run([find_programs() / program, *arguments, "-f", tmp_path / "dump.sql", database], check=True)

    run("pg_dump", "--clean", "--if-exists", "-n", "spellclock")
    await goes_back_to_two_commits(server, table, lambda: run("psql", "-Xq1"), caplog)


async def test_sqlite_restores_a_backup_under_a_running_server(server, table, tmp_path):
    await server.store.back_up(tmp_path / "backup.db", lambda _: None)
    await table.do(**hit("orc"))
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup, closing(sqlite3.connect(server.database)) as db:
        backup.backup(db)
    assert [(await refused_blow(table))["code"] for _ in range(2)] == ["unavailable"] * 2
    assert "written over" in server.store.loss.what
    assert server.sql("SELECT seq FROM commits") == [(1,), (2,)]


@pytest.mark.served_on("postgres")
async def test_the_log_says_what_to_do_when_the_schema_is_dropped(table, postgres, caplog):
    postgres.sql("DROP SCHEMA spellclock CASCADE")
    assert (await refused_blow(table))["code"] == "unavailable"
    assert "spellclock move --data BACKUP" in caplog.text


@pytest.fixture(params=[200, 2], ids=["within a page", "of a whole page"])
async def gap(server, table, monkeypatch, request):
    monkeypatch.setattr(interface, "PAGE", request.param)
    for _ in range(3):
        await table.do(**hit("orc"))
    server.sql("DELETE FROM commits WHERE seq IN (3, 4)")
    await server.restart()


async def test_a_gap_is_called_permanent(table, gap, caplog):
    assert "log is lost" in (await table.refused("GET", "state"))["message"]
    assert f"commit 3 of table {table.id} is missing, and this gap in its log is permanent" in caplog.text


def test_export_fails_on_a_gap_and_its_advice_works(table, gap, spellclock, tmp_path):
    exported = spellclock("export", table.id, "--data", tmp_path, "-o", tmp_path / "log.jsonl")
    assert exported.returncode == 1
    assert not (tmp_path / "log.jsonl").exists()
    (advice,) = re.findall("`spellclock (.*)`", " ".join(exported.stderr.split()))
    assert advice.endswith("--at 2")
    assert spellclock(*advice.split(), "--data", tmp_path).returncode == 0


def test_a_restore_is_undone_when_the_database_has_another_name(table, spellclock, tmp_path):
    data = tmp_path / "other"
    flags = "--data", data, "--db", f"sqlite:///{data}/game.db"
    for _ in range(2):
        assert spellclock("restore", tmp_path / "spellclock.db", *flags).returncode == 0
    (replaced,) = data.glob("replaced-*")
    assert spellclock("restore", replaced, *flags).returncode == 0
    assert "Trial" in spellclock("tables", *flags).stdout
