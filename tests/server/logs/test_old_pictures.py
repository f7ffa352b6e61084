"""A map's picture at an old moment."""

import hashlib

import pytest

from tests.server.logs.support import fetch, table_of, upload
from tests.server.logs.test_evenings import SIGNATURE, begin, import_map, pictures_in

pytestmark = pytest.mark.served_on("sqlite", "forwarded")


async def cursor_of(table):
    return (await table.api("GET", "moment"))["cursor"]


async def seen(table, map, cursor, token=None):
    """The end of the picture, or the whole of the refusal."""
    path = f"/api/tables/{table.id}/maps/{map}/picture?cursor={cursor}"
    _, body = await table.server.call("GET", path, token or table.token)
    return body.removeprefix(SIGNATURE).decode()


async def test_each_moment_has_its_own_picture_for_those_who_could_see_it(table):
    player = (await table.seat("ana"))["token"]
    map = await import_map(table, "Crypt", "draft")
    missing, moments = await seen(table, map, 0), []

    async def expect(gm, players):
        moments.append((await cursor_of(table), gm, players))

    await expect("draft", missing)
    await import_map(table, "Crypt", "dry")
    await table.do("map.update", map=map, shared=True)
    await expect("dry", "dry")
    await import_map(table, "Crypt", "flooded")
    await expect("flooded", "flooded")
    await table.do("map.update", map=map, shared=False)
    await expect("flooded", missing)
    await table.do("map.remove", map=map)
    await expect(missing, missing)
    assert "not_found" in missing
    for cursor, gm, players in moments:
        for at in (cursor, cursor + 1):
            assert (await seen(table, map, at), await seen(table, map, at, player)) == (gm, players)
    assert await seen(table, map, moments[1][0] - 1, player) == missing
    for cursor in ("", "-1", "soon", "9" * 5000):
        assert "invalid" in await seen(table, map, cursor)


async def test_a_deleted_picture_is_simply_absent(table, elsewhere):
    map = await import_map(table, "Crypt")
    await begin(table, "First")
    await table.do("map.switch", map=map)
    cursor = await cursor_of(table)
    await table.do("map.switch", map="main")
    await table.do("map.remove", map=map)
    fork = table_of(table.server, await table.api("POST", "fork", {}))
    await table.api("DELETE", f"pictures/{hashlib.sha256(SIGNATURE + b'Crypt').hexdigest()}")
    assert "not_found" in await seen(table, map, cursor)
    assert await seen(fork, map, cursor) == "Crypt"
    assert b"The scene moves to Crypt" in await fetch(table, "recap?part=First")
    for route in ("log", "log?part=First"):
        assert pictures_in(log := await fetch(table, route)) == []
        assert await table_of(elsewhere, await upload(elsewhere, log)).state() == await table.state()
