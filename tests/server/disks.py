"""Databases on disk: their sizes, their files, and the pictures that fill them."""

import asyncio
import gzip
import hashlib
import random
import shutil
import sqlite3
from contextlib import closing

from spellclock_server.store.files import files_of
from tests.server.importers.support import cellar
from tests.server.importers.test_import_routes import post
from tests.server.logs.make_format import FORMATS
from tests.server.support import HOST

MB = 10**6


def png(seed, size=MB):
    """No database can pack it."""
    return b"\x89PNG\r\n\x1a\n" + random.Random(seed).randbytes(size - 8)


def digest_of(picture):
    return hashlib.sha256(picture).hexdigest()


async def add_map(table, name, picture):
    """As an upload does, without the process that reads its file. Gives the map's id."""
    store, digest = table.server.store, digest_of(picture)
    floor = {"name": name, "size": [8, 6], "picture": {"digest": digest, "type": "image/png"}}
    async with store.drafting(draft := f"upload-{table.id}"):
        await store.add_picture(draft, digest, [picture[at : at + 2**18] for at in range(0, len(picture), 2**18)])
        return (await table.do("import.apply", map=floor))["map"]["id"]


async def upload_map(table, name, picture):
    return await post(table, cellar(picture), name=f"{name}.dd2vtt")


async def picture_of(table, map, query=""):
    """None if the map shows a bare grid."""
    status, body = await table.server.call("GET", f"/api/tables/{table.id}/maps/{map}/picture{query}", table.token)
    assert status in (200, 404), body
    return body if status == 200 else None


async def archive_and_delete(table):
    await table.server.api("POST", f"/{table.id}/archive", HOST)
    await table.server.api("DELETE", f"/{table.id}", HOST)


async def bytes_on_disk(server):
    if isinstance(server.database, str):
        sql = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = 'spellclock'"
        return (await server.store._rows(sql))[0][0]
    await server.store._in_writer(server.store._checkpoint, True)
    return sum(path.stat().st_size for path in files_of(server.database))


async def count(server, rows):
    return (await server.store._rows(f"SELECT count(*) FROM {rows}"))[0][0]


def sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def released_folder(path):
    """With a game in layout 3."""
    path.mkdir()
    (path / "spellclock.db").write_bytes(
        gzip.decompress((FORMATS / "log-1-layout-3" / "spellclock.db.gz").read_bytes())
    )
    return path


def contents(folder):
    """All that a write to the folder would change."""
    files = {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir() if path.is_file()}
    return files, folder.stat().st_mtime_ns


async def crashed_copy(server, folder):
    """The files as a kill would leave them. Gives the database's path."""
    folder.mkdir()
    await server.store._in_writer(lambda: [shutil.copy(path, folder) for path in files_of(server.database)])
    return folder / server.database.name


async def checkpoint(server):
    await server.store._in_writer(server.store._checkpoint)


async def eventually(holds):
    async with asyncio.timeout(20):
        while not await holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def health(server):
    return (await server.call("GET", "/healthz", None))[0]
