"""Tables and pictures that are deleted for good."""

import json
import random

import pytest

from spellclock_server.demo import open_demo
from spellclock_server.store import StoreError
from tests.server.disks import MB, add_map, archive_and_delete, bytes_on_disk, count, digest_of, picture_of, png
from tests.server.logs.support import on_folder, table_of, upload
from tests.server.support import HOST, hit

both = pytest.mark.served_on("sqlite", "postgres")
everywhere = pytest.mark.served_on("sqlite", "postgres", "forwarded")

SMALL = png(0, 1000)


async def refusal(server, path, token):
    status, body = await server.call("DELETE", f"/api/tables/{path}", token)
    return status, json.loads(body)["message"]


@everywhere
async def test_only_the_host_deletes_a_table_and_only_an_archived_one(server, table):
    assert (await refusal(server, table.id, table.token))[0] == 403
    assert (await refusal(server, "nowhere", HOST))[0] == 404
    status, message = await refusal(server, table.id, HOST)
    assert status == 400 and "Archive it" in message
    assert not await server.store.delete_table(table.id)
    assert await table.hp("orc") == 30
    await archive_and_delete(table)
    assert (await table.refused("GET", "state"))["status"] == 401
    assert (await refusal(server, table.id, HOST))[0] == 404
    assert (await server.api("GET", "", HOST))["tables"] == []


@both
async def test_a_deleted_table_leaves_no_row_and_gives_its_space_back(server, table):
    await add_map(table, "Crypt", png(1))
    await table.api("POST", "marks", {"name": "Dusk"})
    fork = table_of(server, await table.api("POST", "fork", {}))
    await add_map(fork, "Tower", png(2))
    later = await server.new_table()
    keep = await add_map(later, "Keep", SMALL)  # It lies behind the others in the file.
    before = await bytes_on_disk(server)
    for one in (table, fork):
        await archive_and_delete(one)
    assert before - await bytes_on_disk(server) > 1.9 * MB
    assert await picture_of(later, keep) == SMALL
    await archive_and_delete(later)
    for rows in ["tables", "seats", "commits", "shortcuts", "marks", "archived", "drafts", "pictures", "picture_uses"]:
        assert await count(server, rows) == 0, rows


async def test_nothing_of_a_deleted_table_can_be_found_in_the_files(server, table):
    await table.add("spy", name="Vesper the Traitor")
    await archive_and_delete(table)
    assert not [path for path in server.database.parent.iterdir() if b"Vesper" in path.read_bytes()]


@everywhere
async def test_the_gm_deletes_a_removed_maps_picture_and_undo_brings_back_a_bare_grid(server, table):
    picture, player = png(1), (await table.seat("ana"))["token"]
    map, path = await add_map(table, "Cellar", picture), f"pictures/{digest_of(picture)}"
    await table.do("map.update", map=map, name="Wine cellar")
    listed = {"digest": digest_of(picture), "name": "Wine cellar", "bytes": MB}
    assert await table.api("GET", "pictures") == {"pictures": [listed | {"in_use": True}]}
    assert "Wine cellar" in (await table.refused("DELETE", path))["message"]
    then = f"?cursor={(await table.api('GET', 'moment'))['cursor']}"
    await table.do("map.remove", map=map)
    assert await picture_of(table, map, then) == picture
    assert await table.api("GET", "pictures") == {"pictures": [listed | {"in_use": False}]}
    for method, route in (("GET", "pictures"), ("DELETE", path)):
        assert (await table.refused(method, route, token=player))["status"] == 403
    before = await bytes_on_disk(server)
    await table.api("DELETE", path)
    assert before - await bytes_on_disk(server) > 0.9 * MB
    assert (await table.refused("DELETE", path))["status"] == 404
    assert await picture_of(table, map, then) is None
    await table.do("undo")
    assert (await table.state())["maps"][map]["name"] == "Wine cellar"
    assert await picture_of(table, map) is None
    assert await table.api("GET", "pictures") == {"pictures": []}


@both
async def test_a_picture_that_a_table_has_deleted_is_in_neither_its_log_nor_its_later_forks(server, table):
    map = await add_map(table, "Cellar", SMALL)
    earlier = table_of(server, await table.api("POST", "fork", {}))
    imported = table_of(server, await upload(server, await table.log()))
    await table.do("map.remove", map=map)
    await table.api("DELETE", f"pictures/{digest_of(SMALL)}")
    await table.do("undo")
    await table.do("map.update", map=map, name="Wine cellar")
    later = table_of(server, await table.api("POST", "fork", {}))
    assert [await picture_of(one, map) for one in (table, later, earlier)] == [None, None, SMALL]
    assert not [record for record in await table.records() if "picture" in record]
    await archive_and_delete(earlier)
    assert await picture_of(imported, map) == SMALL


@both
@pytest.mark.parametrize("seed", range(2))
async def test_each_table_keeps_just_its_own_pictures_whatever_the_others_do(server, seed):
    chance, pictures = random.Random(seed), [png(number, 100) for number in range(3)]
    has = {}
    for _ in range(30):
        if not has:
            has[await server.new_table()] = {}
        table, picture = chance.choice(list(has)), chance.choice(pictures)
        deed = chance.choice(["map", "map", "map", "map", "fork", "delete"])
        if deed == "fork":
            has[table_of(server, await table.api("POST", "fork", {}))] = dict(has[table])
        elif deed == "delete":
            await archive_and_delete(table)
            del has[table]
        elif picture in has[table]:
            await table.do("map.remove", map=has[table].pop(picture))
            await table.api("DELETE", f"pictures/{digest_of(picture)}")
        else:
            has[table][picture] = await add_map(table, digest_of(picture)[:8], picture)
        assert await count(server, "pictures") == len(set().union(*has.values()))
    for table, maps in has.items():
        assert [await picture_of(table, map) for map in maps.values()] == list(maps)


@both
async def test_a_picture_that_is_uploaded_while_it_is_being_deleted_stays_whole(server, table, monkeypatch):
    picture, other, step = png(1), await server.new_table(), server.store._write_step
    await table.do("map.remove", map=await add_map(table, "Cellar", picture))
    maps = []

    async def upload_after(statements):
        await step(statements)
        monkeypatch.undo()
        maps.append(await add_map(other, "Cellar", picture))

    monkeypatch.setattr(server.store, "_write_step", upload_after)
    await table.api("DELETE", f"pictures/{digest_of(picture)}")
    assert await picture_of(other, maps[0]) == picture


@both
async def test_a_deletion_that_is_cut_short_is_finished_later_and_haunts_no_new_demo(server, monkeypatch):
    async def failing(statements):
        raise StoreError("the power went")

    for finish in (server.store.drop_leftovers, lambda: open_demo(server.store, "eom", "secret")):
        demo, ((_, token), *_) = await open_demo(server.store, "eom", "secret")
        order = {"id": "one", "command": {"op": "creature.add", "name": "Orc", "hp": 5}}
        await server.api("POST", f"/{demo.id}/commands", token, order)
        await server.api("POST", f"/{demo.id}/archive", HOST)
        monkeypatch.setattr(server.store, "_write_step", failing)
        assert (await refusal(server, demo.id, HOST))[0] == 503
        monkeypatch.undo()
        assert (await server.store.tables(), await count(server, "commits")) == ([], 1)
        await finish()
        assert await count(server, "commits") == await count(server, "drafts") == 0


async def test_the_command_line_deletes_beside_a_running_server(server, table, spellclock):
    other = await server.new_table("Other")
    await other.add("orc")
    await add_map(table, "Cellar", png(1))
    assert "not archived" in (await on_folder(spellclock, server, "delete", "trial", "--yes")).stderr
    await server.api("POST", f"/{table.id}/archive", HOST)
    assert "archived)" in (await on_folder(spellclock, server, "tables")).stdout
    assert "Add --yes" in (await on_folder(spellclock, server, "delete", "trial")).stderr
    assert "Deleted Trial" in (await on_folder(spellclock, server, "delete", "trial", "--yes")).stdout
    assert [one.name for one in await server.store.tables()] == ["Other"]
    assert server.database.stat().st_size < MB / 2
    await other.do(**hit("orc"))
    assert await other.hp("orc") == 29
