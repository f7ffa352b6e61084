"""From the layouts that did not record which table uses which picture."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from spellclock_server.errors import FatalError
from spellclock_server.folder import held
from spellclock_server.store import backups
from spellclock_server.store.opening import opened
from spellclock_server.store.postgres import schema as postgres_schema
from tests.server.disks import (
    MB,
    add_map,
    archive_and_delete,
    bytes_on_disk,
    contents,
    count,
    digest_of,
    picture_of,
    png,
    released_folder,
    sql,
)
from tests.server.logs.support import table_of, upload

TO_SQLITE_3 = """DROP TABLE picture_uses; DROP TABLE generation; PRAGMA user_version = 3;
    PRAGMA auto_vacuum = NONE; VACUUM"""
TO_POSTGRES_2 = "DROP TABLE picture_uses; UPDATE layout SET number = 2"


@pytest.fixture
def restart_from_older_layout(server, setting, request):
    async def restart():
        await server.stop()
        if setting == "sqlite":
            with closing(sqlite3.connect(server.database)) as db:
                db.executescript(TO_SQLITE_3)
        else:
            request.getfixturevalue("postgres").sql(TO_POSTGRES_2)
        await server.start()
        await server.store.drop_leftovers()

    return restart


@pytest.mark.served_on("sqlite", "postgres")
async def test_each_table_gets_the_pictures_in_its_log_and_the_file_can_shrink(
    server, table, restart_from_older_layout
):
    removed, replaced, shown = png(1), png(2, 100), png(3, 100)
    await table.do("map.remove", map=await add_map(table, "Crypt", removed))
    await add_map(table, "Tower", replaced)
    tower = await add_map(table, "Tower", shown)
    await table.do("map.update", map=tower, name="Ruin", shared=True)
    await table.do("map.switch", map=tower)
    await table.api("POST", "marks", {"name": "Later", "kind": "evening"})
    _, evening = await server.call("GET", f"/api/tables/{table.id}/log?part=Later", table.token)
    opens_with_it, bare = table_of(server, await upload(server, evening)), await server.new_table()
    await server.store.put_picture_piece("of a refused upload", 0, b"first")
    await restart_from_older_layout()
    listed = [(one["name"], one["digest"], one["bytes"]) for one in (await table.api("GET", "pictures"))["pictures"]]
    assert listed == [
        ("Crypt", digest_of(removed), MB),
        ("Ruin", digest_of(shown), 100),
        ("Tower", digest_of(replaced), 100),
    ]
    assert await bare.api("GET", "pictures") == {"pictures": []}
    before = await bytes_on_disk(server)
    await archive_and_delete(table)
    assert before - await bytes_on_disk(server) > 0.9 * MB
    assert (await picture_of(opens_with_it, tower), await count(server, "pictures")) == (shown, 1)


async def test_a_damaged_commit_costs_no_picture(server, table, restart_from_older_layout):
    await add_map(table, "Crypt", picture := png(1, 100))
    server.sql("UPDATE commits SET record = substr(record, 2) WHERE seq = 3")
    await restart_from_older_layout()
    assert [piece async for piece in server.store.picture_pieces(table.id, digest_of(picture))] == [picture]


async def test_the_old_layout_is_backed_up_first_and_kept_for_a_month(tmp_path):
    database = released_folder(tmp_path / "data") / "spellclock.db"
    commits = sql(database, "SELECT * FROM commits")
    for _ in range(2):
        async with opened(database):
            pass
    (backup,) = backups.backups_of(database)
    assert (sql(backup.path, "PRAGMA user_version"), sql(backup.path, "SELECT * FROM commits")) == ([(3,)], commits)
    for days, left in ((29, [backup]), (31, [])):
        now = datetime.now(UTC) + timedelta(days=days)
        backups.rotate(database, now, 1)
        backups.expire_upgrades(database, now)
        assert backups.backups_of(database) == left


async def test_there_is_no_upgrade_without_a_backup_or_under_an_older_server(tmp_path, spellclock):
    database = released_folder(tmp_path / "data") / "spellclock.db"
    before = database.read_bytes()
    with held(database.parent, database):
        done = await asyncio.to_thread(spellclock, "mark", "Trial", "Dusk", "--data", database.parent)
    assert "older version" in " ".join(done.stderr.split())
    (database.parent / "backups").write_text("in the way")
    with pytest.raises(FatalError, match="before its upgrade"):
        async with opened(database):
            pass
    assert database.read_bytes() == before


@pytest.mark.served_on("postgres")
async def test_postgresql_is_upgraded_neither_by_reading_nor_under_an_older_process(
    server, table, postgres, spellclock, tmp_path, monkeypatch
):
    postgres.sql(TO_POSTGRES_2)
    monkeypatch.setattr(postgres_schema, "LEASE_SECONDS", 0)
    with pytest.raises(FatalError, match="Stop all its processes"):
        async with opened(postgres.url):
            pass
    for command in (["backup", tmp_path / "copy"], ["export", "Trial", "-o", tmp_path / "log"], ["tables"]):
        done = await asyncio.to_thread(spellclock, *command, "--data", tmp_path, "--db", postgres.url)
        assert done.returncode == 0, done.stderr
    assert "2 commits" in done.stdout
    assert postgres.sql("SELECT number FROM layout") == ["2"]
    assert sql(
        tmp_path / "copy" / "spellclock.db", "SELECT count(*), user_version FROM commits, pragma_user_version"
    ) == [(2, 3)]


async def test_a_move_leaves_an_older_file_as_it_was(postgres, spellclock, tmp_path):
    folder = released_folder(tmp_path / "data")
    before = contents(folder)
    assert (await asyncio.to_thread(spellclock, "move", "--data", folder, "--to", postgres.url)).returncode == 0
    assert (postgres.sql("SELECT name FROM tables"), contents(folder)) == (["Trial"], before)
