"""One table's heavy work does not hold up another."""

import asyncio
import threading
import weakref
from types import SimpleNamespace

import pytest

from spellclock_protocol import effort
from spellclock_protocol.codec import MSGPACK
from spellclock_protocol.frames import Request
from spellclock_protocol.state import Records
from spellclock_rules.table import Table
from spellclock_server import threads
from spellclock_server.committer import Submission
from spellclock_server.history import moments, past
from spellclock_server.live import broadcaster, view_cache
from spellclock_server.store import interface, pages
from spellclock_server.web import socket
from tests.game import Game
from tests.server.support import hit
from tests.simulation.heavy import HEAVY, HERO, SAGE

SPREAD = "a 1,000-ft spread among 2,000 long walls"


async def test_another_table_plays_while_a_heavy_command_runs(server, table, monkeypatch):
    neighbour, gm, decide = await server.new_table(), await table.join(), Table.decide
    begun, neighbour_is_done = threading.Event(), threading.Event()

    def heavy(self, command, *rest):
        if command == hit("orc"):
            effort.expect(1e6)
            begun.set()
            assert neighbour_is_done.wait(60)
        return decide(self, command, *rest)

    monkeypatch.setattr(Table, "decide", heavy)
    await gm.post(hit("orc"))
    after = await gm.post(hit("orc", 2))
    await asyncio.to_thread(begun.wait, 60)
    await neighbour.add("bo")
    neighbour_is_done.set()
    await gm.answer(after)
    assert [frame["patch"]["creatures"]["orc"]["hp"] for frame in gm.frames if "patch" in frame] == [29, 27]


async def test_a_run_of_bad_frames_is_not_read_at_one_go(table, monkeypatch):
    gm, loop, request_of = await table.join(), asyncio.get_running_loop(), socket.request_of
    run, runs = [], []

    def counted(frame):
        run.append(frame)
        runs.append(len(run))
        loop.call_soon(run.clear)
        return request_of(frame)

    monkeypatch.setattr(socket, "request_of", counted)
    for _ in range(500):
        await gm.put({"type": "commando"})
    await gm.do("ping")
    assert len(runs) == 501
    assert max(runs) <= 16


async def test_a_run_of_small_queries_is_not_answered_at_one_go(table):
    (live,), answers = table.server.tables.opened(), []
    for n in range(100):
        live.submit(
            Submission(live.clients.seat_index.gms[0], str(n), {"op": "ping"}), SimpleNamespace(send=answers.append)
        )
    await asyncio.sleep(0)
    assert 0 < len(answers) <= 10
    async with live.queue:
        assert len(answers) == 100


async def test_a_socket_does_not_keep_its_last_command(table, monkeypatch):
    class Command(dict):
        """A plain one cannot be watched."""

    gm, watched = await table.join(), []

    def request_of(frame):
        watched.append(weakref.ref(command := Command(frame["command"])))
        return Request(id=frame["id"], command=command)

    monkeypatch.setattr(socket, "request_of", request_of)
    await gm.do("ping")
    assert [command() for command in watched] == [None]


def test_heavy_geometry_is_foreseen_and_never_begun_on_the_event_loop():
    game, (setup, (spread,)) = Game(), HEAVY[SPREAD]
    for command in setup:
        game.do(**command)

    def watch(ahead):
        if ahead > 50 * threads.QUICK_SECONDS:
            raise threads.NotQuick

    with pytest.raises(threads.NotQuick), effort.watched(watch):
        game.do(**spread)


def test_a_command_that_is_stopped_at_any_point_changes_nothing():
    game = Game()
    game.do(**HERO)
    game.add("orc", at=[3, 0])
    aura = {"shape": "emanation", "radius": 5, "anchor": "hero"}
    game.do("effect.add", name="Flames", area=aura, on_enter=[{"do": "damage", "amount": "1d6"}])
    before = game.view()
    for stop in range(1000):
        points = iter(range(stop))

        def watch(ahead, points=points):
            if next(points, None) is None:
                raise threads.NotQuick

        try:
            with effort.watched(watch):
                game.do("creature.move", creature="hero", to=[6, 0])
            break
        except threads.NotQuick:
            assert game.view() == before
    assert 10 < stop < 999
    assert len(game.happened("damaged")) == 1


async def test_a_command_past_the_work_limit_is_refused_whole(server, table, monkeypatch):
    await server.restart(work_seconds=-1)
    gm, before = await table.join(), await table.state()
    monkeypatch.setattr(threads, "QUICK_SECONDS", -1)
    assert (await gm.send(hit("orc", "1d6")))["code"] == "limit"
    assert await table.state() == before


async def test_long_commands_at_many_tables_hold_up_no_short_one_and_no_opening(server, table, monkeypatch):
    busy, decide, done = [await (await server.new_table()).join() for _ in range(8)], Table.decide, threading.Event()

    def heavy(self, command, *rest):
        if command["op"] == "ping":
            effort.expect(5e6)
            assert done.wait(60)
        effort.expect(20_000)
        return decide(self, command, *rest)

    monkeypatch.setattr(Table, "decide", heavy)
    pings = [await gm.post({"op": "ping"}) for gm in busy]
    try:
        await (await table.join()).do(**hit("orc"))
        await (await server.new_table()).join()
    finally:
        done.set()
    assert [(await gm.answer(id))["type"] for gm, id in zip(busy, pings, strict=True)] == ["ack"] * 8


async def test_a_long_command_is_begun_once_on_the_event_loop_and_once_in_a_thread(table, monkeypatch):
    decide, begun = Table.decide, []

    def heavy(*given):
        begun.append(threading.current_thread() is threading.main_thread())
        effort.expect(20_000)
        effort.expect(5e6)
        return decide(*given)

    monkeypatch.setattr(Table, "decide", heavy)
    await table.do(**hit("orc"))
    assert (begun, await table.hp("orc")) == ([True, False], 29)


async def test_cancelled_work_keeps_its_slot_until_its_thread_ends():
    done, order = threading.Event(), []
    first = asyncio.ensure_future(threads.in_thread("busy", lambda: done.wait(10) and order.append("first")))
    await asyncio.sleep(0)
    first.cancel()
    second = asyncio.ensure_future(threads.in_thread("busy", order.append, "second"))
    await threads.in_thread("quiet", order.append, "other")
    done.set()
    await asyncio.wait([first, second])
    assert (order, first.cancelled()) == (["other", "first", "second"], True)


async def test_a_game_and_its_forks_leave_a_thread_for_long_commands():
    done = threading.Event()

    def long(work):
        effort.expect(5e6)
        return work()

    waiting = [
        asyncio.ensure_future(threads.command_in_thread(f"busy.{n}", lambda: long(lambda: done.wait(10)), 60))
        for n in range(6)
    ]
    await asyncio.sleep(0.05)
    await threads.command_in_thread("quiet", lambda: long(done.set), 60)
    assert all(await asyncio.gather(*waiting))


async def test_a_small_change_to_large_records_is_shown_off_the_event_loop(table, monkeypatch):
    gm = await table.join()
    sages = (await gm.do(**SAGE, copies=8))["ids"]
    shown, seen = (
        threads_that_call(monkeypatch, broadcaster, "_frame"),
        threads_that_call(monkeypatch, view_cache, "view"),
    )
    await gm.do(**hit("orc"))
    await gm.do("batch", commands=list(map(hit, sages)))
    await table.state()
    assert [thread is threading.main_thread() for thread in shown + seen] == [True, False, False]


async def test_a_removal_that_is_stopped_while_its_patch_is_made_is_done_once(table, monkeypatch):
    gm, stops = await table.join(), iter([True])

    def expect():
        if next(stops, False):
            raise threads.NotQuick

    monkeypatch.setattr("spellclock_protocol.state.expect", expect)
    await gm.do("creature.remove", creature="orc")
    assert (list(gm.view["creatures"]), list(stops)) == (["ana"], [])
    await gm.do("undo")
    assert await table.hp("orc") == 30


async def test_one_tables_heavy_work_leaves_a_thread_for_the_others():
    done = threading.Event()
    waiting = [asyncio.ensure_future(threads.in_thread("busy", done.wait, 10)) for _ in range(20)]
    await asyncio.sleep(0)
    await threads.in_thread("quiet", done.set)
    assert all(await asyncio.gather(*waiting))


def threads_that_call(monkeypatch, owner, name):
    """A list that fills with the thread of each call."""
    used, function = [], getattr(owner, name)

    def noted(*arguments):
        used.append(threading.current_thread())
        return function(*arguments)

    monkeypatch.setattr(owner, name, noted)
    return used


@pytest.mark.parametrize("route", ["story", "recap", "log", "moment", "seats/{seat}/glimpses"])
async def test_a_log_is_folded_off_the_event_loop(server, table, monkeypatch, route):
    seat = await table.seat("ana")
    await server.restart()
    spies = [threads_that_call(monkeypatch, *what) for what in ((Records, "apply"), (moments, "merge"), (past, "view"))]
    path, token = route.format(seat=seat["id"]), table.token if route == "moment" else seat["token"]
    assert (await server.call("GET", f"/api/tables/{table.id}/{path}", token))[0] == 200
    used = {thread for spy in spies for thread in spy}
    assert used
    assert threading.main_thread() not in used


async def test_a_page_of_the_log_ends_at_its_bytes(server, table):
    for copies in (1, 1, 10, 3, 3, 3, 3):  # After two small commits; each copy is some 38 kB, and so is the command.
        await table.do(**SAGE, copies=copies)
    forwards = [page async for page in pages(server.store, table.id, 1)]
    backwards = [page async for page in interface.pages_backwards(server.store, table.id, 2, 9)]
    assert [[commit.seq for commit in page] for page in forwards] == [[1, 2, 3, 4, 5], [6, 7], [8, 9]]
    assert [[commit.seq for commit in page] for page in backwards] == [[9, 8], [7, 6], [5], [4, 3, 2]]
    newest = server.tables.opened()[0].log._newest
    assert MSGPACK.encode(forwards[-1][-1]) == MSGPACK.encode(newest)


@pytest.mark.parametrize("subprotocol", [None, "spellclock.json"])
async def test_a_large_view_is_made_off_the_event_loop_and_once_for_an_audience(table, monkeypatch, subprotocol):
    token = (await table.seat(role="spectator"))["token"]
    early = await table.join(token, subprotocol)
    await table.add("lurker", hidden=True)
    for row in range(3):
        await table.add(f"band{row}", copies=100)
    used = threads_that_call(monkeypatch, view_cache, "view")
    audience = await asyncio.gather(*(table.join(token, subprotocol) for _ in range(5)))
    assert len(used) == 1
    await early.news()
    assert [socket.view for socket in audience] == [early.view] * 5
    assert "lurker" in (await table.join(None, subprotocol)).view["creatures"]
    await table.do("creature.remove", creature="orc")
    await early.news()
    assert (await table.join(token, subprotocol)).view == await table.state(token) == early.view
    assert threading.main_thread() not in used


async def test_requests_that_come_together_are_not_served_at_one_go(table):
    (live,), run, runs = table.server.tables.opened(), [], []

    async def read():
        async with live.locked(live.clients.seat_index.gms[0]):
            run.append(None)
            runs.append(len(run))
            asyncio.get_running_loop().call_soon(run.clear)

    await asyncio.gather(*(read() for _ in range(20)))
    assert runs == [1] * 20


async def test_a_large_frame_stays_packed_until_the_one_before_it_is_done(table, monkeypatch):
    sockets, (live,), decode = [await table.join() for _ in range(5)], table.server.tables.opened(), socket.decode
    seqs = []
    monkeypatch.setattr(socket, "decode", lambda *given: seqs.append(live.log.committer.head.seq) or decode(*given))
    await asyncio.gather(*(gm.do(**SAGE) for gm in sockets))
    assert seqs == [2, 3, 4, 5, 6]
