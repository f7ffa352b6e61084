"""A refused or broken upload keeps no bytes, and a full disk shows in the health check."""

import shutil
import tempfile
import time

import pytest

from spellclock_rules.engine.imports import floors
from spellclock_server.store import StoreError, sqlite
from spellclock_server.store.drafts import ABANDONED_SECONDS
from spellclock_server.web.scratch import remove_abandoned_scratch, scratch_folder
from tests.server.disks import MB, add_map, bytes_on_disk, count, digest_of, eventually, health, png, upload_map
from tests.server.support import hit

both = pytest.mark.served_on("sqlite", "postgres")


async def limit_pages(server, pages):
    """Past these, SQLite fails just as on a full disk."""
    await server.store._in_writer(lambda: server.store._writing.execute(f"PRAGMA max_page_count = {pages}").fetchall())


async def test_a_map_that_does_not_fit_is_refused_and_leaves_the_disk_to_play(server, table, monkeypatch):
    before, free = await bytes_on_disk(server), [sqlite.RESERVE_BYTES + MB]
    put = server.store.put_picture_piece

    async def filling(digest, number, piece):
        await put(digest, number, piece)
        free[0] -= len(piece)

    monkeypatch.setattr(server.store, "_free_bytes", lambda: free[0])
    monkeypatch.setattr(server.store, "put_picture_piece", filling)
    assert "no room" in (await upload_map(table, "Cellar", png(1, 2 * MB)))["message"]
    assert free[0] < sqlite.RESERVE_BYTES
    assert await bytes_on_disk(server) <= before
    await table.do(**hit("orc"))


async def test_a_map_that_fills_the_disk_all_the_same_keeps_no_bytes(server, table):
    before = await bytes_on_disk(server)
    await limit_pages(server, 250)
    assert (await upload_map(table, "Cellar", png(1, 2 * MB)))["code"] == "unavailable"
    assert await bytes_on_disk(server) <= before


@both
async def test_a_picture_whose_import_is_refused_at_the_last_moment_is_dropped(server, table, monkeypatch):
    add_picture = server.store.add_picture

    async def overtaken(*arguments):
        await add_picture(*arguments)
        monkeypatch.setattr(floors, "MAX_MAPS", 1)

    monkeypatch.setattr(server.store, "add_picture", overtaken)
    assert (await upload_map(table, "Cellar", png(1)))["code"] == "limit"
    assert [await count(server, rows) for rows in ("pictures", "picture_uses", "drafts")] == [0, 0, 0]


@both
async def test_what_a_crash_left_of_an_upload_is_dropped_and_nothing_that_is_under_way(server, table, setting):
    store, now, kept = server.store, int(time.time()), png(0, 100)
    await add_map(table, "Keep", kept)
    # Another process on PostgreSQL may be at work on an upload, so there it must have been silent for a while.
    begun = {"upload-killed": now if setting == "sqlite" else now - ABANDONED_SECONDS - 1, "import": now}
    for draft in begun:
        await store.begin_draft(draft, begun[draft])
        await store.add_picture(draft, draft, [b"first", b"second"])
        await store.add_picture(draft, digest_of(kept), [kept])
    await store.put_picture_piece("half deleted", 0, b"first")
    await server.restart()
    await server.store.drop_leftovers()
    left = await server.store._rows("SELECT DISTINCT digest FROM pictures")
    assert {digest for (digest,) in left} == {digest_of(kept), "import"}


@both
async def test_a_writer_whose_draft_was_dropped_makes_no_table_of_the_rest(server, table):
    store, (info,) = server.store, await server.store.tables()
    await store.begin_draft("slow", 0)
    await store.drop_abandoned()
    with pytest.raises(StoreError):
        await store.add_to_draft("slow", await store.commits(table.id, 2, 2))
    with pytest.raises(StoreError):
        await store.add_table(type(info)(id="slow", name="Slow", system="eom"), {}, [], drafted=True)
    assert (await store.tables(), await store.last_seq("slow"), await count(server, "drafts")) == ([info], 0, 0)


async def test_an_uploads_file_that_a_crash_left_is_removed_and_none_that_is_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    async with scratch_folder() as folder:
        (folder / "upload").write_text("half a map")
        shutil.copytree(folder.parent, f"{folder.parent}-killed")
        remove_abandoned_scratch()
        assert list(tmp_path.iterdir()) == [folder.parent]
        assert (folder / "upload").exists()


async def test_a_full_disk_fails_the_health_check_until_it_has_room(server, table, monkeypatch, caplog):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 0.01)
    await server.restart()
    gm, blows = await table.join(), 0
    await limit_pages(server, 1)
    while "code" not in (answer := await gm.send(hit("orc", 0), f"blow {blows}")):
        blows += 1
    assert answer["code"] == "unavailable"
    with pytest.raises(StoreError):
        await server.store._in_writer(server.store._tick)
    assert await health(server) == 503
    assert "disk is full" in caplog.text
    assert await table.hp("orc") == 30
    await limit_pages(server, 10**6)
    await eventually(lambda: is_healthy(server))
    assert "code" not in await gm.send(hit("orc", 0), f"blow {blows}")
    assert await count(server, "pictures") == 0


async def test_a_full_disk_is_noticed_with_nobody_playing(server, monkeypatch):
    monkeypatch.setattr(server.store, "_free_bytes", lambda: 0)
    with pytest.raises(StoreError):
        await server.store._in_writer(server.store._tick)
    assert await health(server) == 503


@pytest.mark.served_on("postgres")
async def test_postgresqls_full_disk_fails_the_health_check_until_it_has_room(server, table, postgres):
    postgres.sql("""
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON commits EXECUTE FUNCTION no_room();
        CREATE TRIGGER no_room BEFORE INSERT ON pictures EXECUTE FUNCTION no_room();
    """)
    assert (await (await table.join()).send(hit("orc")))["code"] == "unavailable"
    assert await health(server) == 503
    postgres.sql("DROP FUNCTION no_room CASCADE")
    await eventually(lambda: is_healthy(server))


async def is_healthy(server):
    return await health(server) == 200
