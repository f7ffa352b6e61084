"""Migrations, bad settings, and the move from SQLite."""

import asyncio
import sys
from contextlib import AsyncExitStack

import pytest

from spellclock_server.errors import FatalError
from spellclock_server.folder import held
from spellclock_server.store.opening import opened
from spellclock_server.store.postgres import schema
from tests.server.hosting.support import through
from tests.server.importers.support import cellar
from tests.server.importers.test_import_routes import post
from tests.server.support import HOST, Server, hit


async def open_and_close(url):
    async with opened(url):
        pass


async def test_processes_that_start_together_run_each_migration_once(postgres, monkeypatch):
    await asyncio.gather(*(open_and_close(postgres.url) for _ in range(6)))
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "INSERT INTO drafts VALUES (random(), 0)"])
    await asyncio.gather(*(open_and_close(postgres.url) for _ in range(6)))
    assert postgres.sql("SELECT number, (SELECT count(*) FROM drafts) FROM layout") == [f"{len(schema.MIGRATIONS)}|1"]


async def test_a_migration_that_fails_leaves_nothing(postgres, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "SELECT 1 / 0"])
    with pytest.raises(FatalError, match="division by zero"):
        await open_and_close(postgres.url)
    assert postgres.sql("SELECT * FROM pg_namespace WHERE nspname = 'spellclock'") == []


@pytest.mark.parametrize(("making", "words"), [("layout AS SELECT 99 AS number", "layout 99"), ("pies ()", "another")])
async def test_a_foreign_schema_is_left_alone(postgres, making, words):
    postgres.sql(f"CREATE SCHEMA spellclock; CREATE TABLE {making}")
    with pytest.raises(FatalError, match=words):
        await open_and_close(postgres.url)
    assert postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'spellclock'") == ["1"]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda url: url.replace("@", "x@"), "password authentication failed"),
        (lambda url: url.replace("/postgres?", "/typo?"), '"typo" does not exist'),
        (lambda url: url.replace("@", "/"), "Cannot read the PostgreSQL URL"),
        (lambda url: url.replace("disable", "maybe"), "sslmode"),
    ],
)
def test_a_bad_url_gets_one_line_without_its_password(postgres, spellclock, slip, words):
    done = spellclock("tables", "--db", slip(postgres.url))
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert words in done.stderr
    assert postgres.password not in done.stderr


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    postgres.sql("CREATE DATABASE narrow ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(FatalError, match="LATIN1"):
        await open_and_close(postgres.url.replace("/postgres?", "/narrow?"))


def test_without_the_extra_the_message_names_it(postgres, spellclock, monkeypatch):
    monkeypatch.setitem(sys.modules, "spellclock_server.store.postgres", None)
    assert "spellclock[postgres]" in spellclock("tables", "--db", postgres.url).stderr


async def test_a_process_with_another_hosts_token_may_not_join(postgres, server):
    with pytest.raises(FatalError, match="host's token"):
        async with opened(postgres.url) as store, store.leases.joined("unused", b"another", list):
            pass
    assert postgres.sql("SELECT id FROM processes") == [server.store.leases.id]


async def test_two_hosts_tokens_do_not_get_in_by_starting_together(postgres):
    async with opened(postgres.url) as one, opened(postgres.url) as two, AsyncExitStack() as stack:
        joining = (store.leases.joined("unused", token, list) for store, token in ((one, b"one"), (two, b"two")))
        outcomes = await asyncio.gather(*map(stack.enter_async_context, joining), return_exceptions=True)
    assert any(isinstance(outcome, FatalError) for outcome in outcomes)


@pytest.mark.served_on("sqlite")
async def test_a_move_keeps_every_link_log_and_undo(postgres, server, table, spellclock, tmp_path, aiohttp_client):
    async def move():
        return await asyncio.to_thread(spellclock, "move", "--data", tmp_path, "--to", postgres.url)

    player, blow = await table.seat("ana"), {"id": "blow", "command": hit("orc", 5)}
    await post(table, cellar(), name="Cellar.dd2vtt")
    await table.api("POST", "commands", blow)
    await table.api("POST", "marks", {"name": "First night", "kind": "evening"})
    await server.api("POST", f"/{(await server.new_table('Old')).id}/archive", HOST)
    before = await table.log(), await table.state(player["token"]), await server.api("GET", "", HOST)
    with held(tmp_path, server.database):
        assert "Stop it" in (await move()).stderr
    assert "tables: 2, seats: 3, commits: 4" in (await move()).stdout
    assert "already" in (await move()).stderr

    hosted = Server(postgres.url, aiohttp_client)
    await hosted.start()
    moved = through(hosted, table)
    assert (await moved.log(), await moved.state(player["token"]), await hosted.api("GET", "", HOST)) == before
    await moved.api("POST", "commands", blow)
    await moved.do("undo")
    assert await moved.hp("orc") == 30
    await hosted.stop()
