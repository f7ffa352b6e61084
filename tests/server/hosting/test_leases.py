import asyncio

import asyncpg
import pytest
from aiohttp import WSCloseCode

from spellclock_server.cluster import member
from spellclock_server.store import Elsewhere, StoreError
from spellclock_server.store.postgres import PostgresStore, leases
from tests.server.hosting.support import expel, through, until
from tests.server.support import HOST, hit


@pytest.fixture
def unaware(monkeypatch):
    """Processes neither renew nor notice anything, and stay sure of their leases, as if paused after checking."""

    async def asleep(self, on_loss):
        self._sure_until = float("inf")

    monkeypatch.setattr(leases.Leases, "_renew", asleep)


async def test_of_two_that_claim_a_table_at_once_one_gets_it(server, other):
    for _ in range(10):
        table = await server.new_table()
        claims = await asyncio.gather(*(one.store.claim(table.id) for one in (server, other)), return_exceptions=True)
        assert {type(claim) for claim in claims} == {type(None), Elsewhere}


async def test_a_former_owner_writes_no_commit_and_spoils_no_other_in_the_batch(
    unaware, postgres, server, other, table
):
    bystander = await server.new_table()
    await bystander.add("orc")
    stale, sound = await table.join(), await bystander.join()
    postgres.sql(f"UPDATE leases SET holder = NULL WHERE table_id = '{table.id}'")
    assert await through(other, table).hp("orc") == 30
    refused, acked = await asyncio.gather(stale.send({"op": "table.update", "name": "Mine"}), sound.send(hit("orc")))
    assert (refused["code"], acked.get("code")) == ("unavailable", None)
    assert await server.store.last_seq(table.id) == 2
    assert {info.name for info in await server.store.tables()} == {"Trial"}
    await table.do(**hit("orc", 4))
    assert await through(other, table).hp("orc") == 26


async def test_a_former_owner_makes_no_seat(unaware, postgres, server, other, table):
    expel(postgres, server)
    await through(other, table).state()
    assert (await table.refused("POST", "seats", {"name": "Mine", "role": "gm"}))["code"] == "unavailable"
    assert len(await server.store.seats(table.id)) == 1


async def test_a_former_owner_changes_no_mark(unaware, postgres, server, other, table):
    await table.api("POST", "marks", {"name": "Dusk", "kind": "bookmark"})
    expel(postgres, server)
    await through(other, table).state()
    assert (await table.refused("POST", "marks", {"name": "Dawn", "kind": "bookmark"}))["code"] == "unavailable"
    assert (await table.refused("DELETE", "marks/Dusk"))["code"] == "unavailable"
    assert [mark.name for mark in await server.store.marks(table.id)] == ["Dusk"]


async def test_a_table_that_moves_while_it_is_archived_is_closed_where_it_went(
    unaware, postgres, server, other, table, monkeypatch
):
    set_archived, sockets = server.store.set_archived, []

    async def after_a_move(*arguments):
        expel(postgres, server)
        sockets.append(await through(other, table).join())
        await set_archived(*arguments)

    monkeypatch.setattr(server.store, "set_archived", after_a_move)
    await server.api("POST", f"/{table.id}/archive", HOST)
    assert await sockets[0].close_code() == WSCloseCode.GOING_AWAY


@pytest.mark.parametrize(
    ("sql", "path", "body"),
    [
        ("INSERT INTO seats", "seats", {"name": "Mine", "role": "gm"}),
        ("UPDATE tables", "commands", {"id": "1", "command": {"op": "table.update", "name": "Mine"}}),
    ],
)
async def test_an_owner_paused_while_preparing_a_write_holds_up_nobody(postgres, table, monkeypatch, sql, path, body):
    prepare, paused, woken = asyncpg.Connection._get_statement, asyncio.Event(), asyncio.Event()

    async def pausing(self, query, *args, **options):
        statement = await prepare(self, query, *args, **options)
        if query.startswith(sql):
            paused.set()
            await woken.wait()
        return statement

    await table.server.restart()  # New connections have prepared nothing.
    monkeypatch.setattr(asyncpg.Connection, "_get_statement", pausing)
    writing = asyncio.create_task(table.refused("POST", path, body))
    await paused.wait()
    await asyncio.to_thread(postgres.sql, "SET lock_timeout = '3s'; DELETE FROM processes")
    woken.set()
    assert (await writing)["code"] == "unavailable"


async def test_a_process_that_is_unsure_of_its_leases_shows_nothing(server, table, monkeypatch):
    monkeypatch.setattr(leases.Leases, "sure", False)
    assert (await table.refused("GET", "state"))["code"] == "unavailable"


async def test_a_process_that_lost_its_leases_sends_its_clients_on_and_serves_again(postgres, server, table):
    gm, before = await table.join(), server.store.leases.id
    expel(postgres, server)
    assert await gm.close_code() == WSCloseCode.TRY_AGAIN_LATER
    await until(lambda: server.store.leases.id != before)
    await table.do(**hit("orc"))
    assert await table.hp("orc") == 29


async def test_stopping_frees_the_tables_at_once(postgres, server, other, table):
    gm = await through(other, table).join()
    await server.restart()
    assert await gm.close_code() == WSCloseCode.GOING_AWAY
    assert postgres.sql("SELECT count(holder) FROM leases") == ["0"]


async def test_an_idle_table_is_let_go_and_one_with_a_socket_is_kept(postgres, server, other, table, monkeypatch):
    watched = await server.new_table()
    monkeypatch.setattr(member, "IDLE_SECONDS", 0.3)
    await server.restart(idle_seconds=0.05)  # As by default, it leaves memory long before its lease is due.
    gm = await watched.join()
    await table.do(**hit("orc"))
    await until(lambda: postgres.sql("SELECT table_id FROM leases WHERE holder IS NOT NULL") == [watched.id])
    assert await through(other, table).hp("orc") == 29
    assert [[one.id for one in each.tables.opened()] for each in (server, other)] == [[watched.id], [table.id]]
    await gm.do("ping")


async def test_a_commit_that_lands_after_its_write_was_given_up_counts_once(postgres, server, table, monkeypatch):
    gm, write = await table.join(), server.store.writes._write
    blocker, late = await asyncpg.connect(postgres.url), []
    await blocker.execute("BEGIN; LOCK spellclock.commits IN SHARE MODE")

    async def given_up(batch):
        late.append(asyncio.ensure_future(write(batch)))
        raise StoreError("it did not answer in time")

    with monkeypatch.context() as patched:
        patched.setattr(server.store.writes, "_write", given_up)
        assert (await gm.send(hit("orc", 5), "blow"))["code"] == "unavailable"
    await blocker.close()
    assert await late[0] == {table.id}, "It was answered as not done, so it must never land."
    assert "code" not in await gm.send(hit("orc", 5), "blow")
    assert await table.hp("orc") == 25


async def test_a_commit_whose_answer_was_lost_is_found_in_the_log(server, table, monkeypatch):
    gm, write = await table.join(), server.store.writes._write

    async def unanswered(batch):
        await write(batch)
        raise StoreError("the connection was lost")

    monkeypatch.setattr(server.store.writes, "_write", unanswered)
    for _ in range(2):
        assert "code" not in await gm.send(hit("orc", 5), "blow")
    assert await table.hp("orc") == gm.view["creatures"]["orc"]["hp"] == 25


async def test_while_the_database_is_away_commands_are_unavailable(postgres, server, table):
    quiet = await server.new_table()
    gm, idler = await table.join(), await quiet.join()
    postgres.crash()
    assert (await gm.send(hit("orc"), "blow"))["code"] == "unavailable"
    assert (await table.refused("POST", "commands", {"id": "blow", "command": hit("orc")}))["code"] == "unavailable"
    await until(lambda: not server.store.ready)
    assert [(await server.call("GET", path, None))[0] for path in ("/livez", "/readyz", "/healthz")] == [200, 503, 503]
    await asyncio.to_thread(postgres.start)
    await until(lambda: server.store.ready)
    await table.api("POST", "commands", {"id": "blow", "command": hit("orc")})
    assert await table.hp("orc") == 29
    await idler.do("table.update", name="Still here")


async def test_a_process_cut_off_for_long_lets_its_clients_go(postgres, table, monkeypatch):
    monkeypatch.setattr(leases, "ALONE_SECONDS", -leases.LEASE_SECONDS)
    gm = await table.join()
    postgres.crash()
    assert await gm.close_code() == WSCloseCode.TRY_AGAIN_LATER


async def test_a_store_that_has_not_joined_claims_nothing(postgres, server):
    table, store = await server.new_table(), PostgresStore(postgres.url)
    with pytest.raises(StoreError):
        await store.claim(table.id)
    await store.aclose()
