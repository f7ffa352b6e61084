"""Each limit admits what reaches it, refuses what passes it, and loses nothing."""

import gzip
import json
import re
from pathlib import Path

import msgpack
import pytest
from aiohttp import WSCloseCode

from spellclock_protocol.reading import MAX_NESTING
from spellclock_rules.engine import effects
from spellclock_rules.engine.access import allowance
from spellclock_rules.engine.chance import formulas
from spellclock_rules.engine.commands import maps, packs
from spellclock_rules.engine.creatures import roster
from spellclock_rules.engine.running import agenda, prompts
from spellclock_rules.grid import checks, paths
from spellclock_server import serving
from spellclock_server.history import reading
from spellclock_server.limits import Limits
from tests.game import Game
from tests.server.support import hit
from tests.simulation.heavy import SAGE

MANUAL = Path(__file__).parents[2] / "docs" / "guarantees.md"
STATED = {
    "A frame or a body": Limits.message_bytes,
    "A command from a player or a spectator": Limits.player_message_bytes,
    "Values in a frame or a body": Limits.message_values,
    "What one command adds to the log": Limits.commit_bytes,
    "All its records": Limits.table_bytes,
    "A bookmark, or a readied action": allowance.MAX_PLAN_BYTES,
    "A player's creature, with its spells, summons and questions": allowance.MAX_BYTES,
    "Open questions from a player's creature": allowance.MAX_QUESTIONS,
    "Processes that read long logs for GMs": reading.PROCESSES,
    "An HTTP connection with no request": serving._IDLE_SECONDS,
    "Time for a body to arrive": Limits.stall_seconds,
    "Logs, stories, recaps and moments being made for one seat": Limits.downloads_per_seat,
    "A `hello`": Limits.hello_bytes,
    "Time to say `hello`": Limits.hello_seconds,
    "Sockets on one server process": Limits.sockets,
    "Sockets on one seat": Limits.sockets_per_seat,
    "Commands from one seat": Limits.commands_per_second,
    "Queued for a slow reader": Limits.backlog_bytes,
    "Processor time for one command": Limits.work_seconds,
    "Seats": Limits.seats,
    "Nesting of lists and maps": MAX_NESTING,
    "Dice in a formula": formulas.MAX_DICE,
    "Sides of a die": formulas.MAX_SIDES,
    "A radius, or a cone's length": checks.LONGEST_RADIUS,
    "A line's length": checks.LONGEST_LINE,
    "Squares in one move": paths.LONGEST_WALK,
    "Creatures": roster.MAX_CREATURES,
    "Effects": effects.MAX_EFFECTS,
    "Open prompts": prompts.MAX_PROMPTS,
    "Maps": maps.MAX_MAPS,
    "Stretches of wall": maps.MAX_WALLS,
    "Packs": packs.MAX_PACKS,
    "Triggers setting off triggers": agenda.MAX_DEPTH,
    "Steps in one command": agenda.MAX_WORK,
}


def preview(**area):
    return {"op": "area.preview", "area": {"origin": [0, 0], **area}}


EDGES = {
    "a name": (100, lambda size: {"op": "creature.add", "name": "x" * size, "hp": 1}),
    "a text": (2000, lambda size: {"op": "effect.add", "name": "Note", "target": "orc", "text": "x" * size}),
    "dice": (1000, lambda size: hit("orc", f"{size}d6")),
    "dice in two terms": (1000, lambda size: hit("orc", f"500d6 + {size - 500}d6")),
    "sides": (1000, lambda size: hit("orc", f"1d{size}")),
    "brackets": (10, lambda size: hit("orc", f"{'(' * size}1{')' * size}")),
    "a radius": (200, lambda squares: preview(shape="ring", radius=5 * squares)),
    "a line": (2000, lambda squares: preview(shape="line", length=5 * squares, toward="e")),
    "a move": (2000, lambda squares: {"op": "creature.move", "creature": "orc", "to": [squares, 0]}),
    "a batch": (500, lambda size: {"op": "batch", "commands": [hit("orc")] * size}),
}


def test_the_manual_states_the_limits_that_the_code_has():
    rows = re.findall(r"^\| ([^|]+) \| ([0-9,]+)( MiB| KiB)?", MANUAL.read_text(), re.MULTILINE)
    units = {"": 1, " KiB": 2**10, " MiB": 2**20}
    stated = {what: int(number.replace(",", "")) * units[unit] for what, number, unit in rows}
    assert {what: stated.get(what) for what in STATED} == STATED


@pytest.mark.parametrize("name", EDGES)
def test_a_command_may_reach_a_limit_and_not_pass_it(name):
    game, (most, command) = Game(), EDGES[name]
    game.add("orc", hp=10**6, at=[0, 0])
    refusal = game.refused(**command(most + 1))
    assert refusal.code in ("limit", "invalid")
    assert re.search(rf"\b({most}|{5 * most})\b", refusal.message.replace(",", ""))
    game.do(**command(most))


@pytest.mark.parametrize(
    ("module", "name", "kind", "command"),
    [
        (roster, "MAX_CREATURES", "creatures", {"op": "creature.add", "name": "Rat", "hp": 1}),
        (effects, "MAX_EFFECTS", "effects", {"op": "effect.add", "name": "Itch", "target": "orc"}),
        (maps, "MAX_MAPS", "maps", {"op": "map.add", "name": "Cellar"}),
        (maps, "MAX_WALLS", "walls", {"op": "wall.add", "points": [[0, 0], [0, 1]]}),
    ],
)
def test_a_table_fills_up_to_its_limit(monkeypatch, module, name, kind, command):
    monkeypatch.setattr(module, name, 5)
    game = Game()
    game.add("orc")
    while len(game.view()[kind]) < 5:
        game.do(**command)
    assert game.refused(**command).code == "limit"


def test_triggers_that_feed_each_other_end_in_a_question():
    game = Game()
    game.add("orc", hp=1000)
    game.do(
        "effect.add", name="Echo", target="orc", reactions=[{"on": "damaged", "then": [{"do": "damage", "amount": 1}]}]
    )
    game.do(**hit("orc"))
    assert [prompt.kind for prompt in game.prompts] == ["limit"]
    assert 1000 - game["orc"].hp == agenda.MAX_DEPTH + 1


async def test_a_body_is_measured_after_it_is_unpacked(server, table):
    order = json.dumps({"id": "1", "command": {"op": "ping"}}).encode()
    headers = {"Authorization": f"Bearer {table.token}", "Content-Encoding": "gzip"}
    for size, status in ((Limits.message_bytes - 1, 200), (20 * Limits.message_bytes, 413)):
        data = gzip.compress(order.ljust(size))
        async with server.http.post(f"/api/tables/{table.id}/commands", data=data, headers=headers) as response:
            assert response.status == status


def ping_with(filling):
    return {"op": "ping", "x": filling}


@pytest.mark.parametrize("subprotocol", [None, "spellclock.json"])
@pytest.mark.parametrize(
    ("role", "within", "beyond", "number"),
    [
        ("gm", [0] * 99_900, [0] * 100_001, "100,000 values"),
        ("gm", [[]] * 40_000, [[[]] * 500] * 500, "100,000 values"),
        ("player", "x" * 65_400, "x" * 65_537, "65,536 bytes"),
        ("spectator", "x" * 65_400, [[]] * 250_000, "65,536 bytes"),
    ],
    ids=["numbers", "lists", "a player", "a spectator"],
)
async def test_a_large_command_is_refused_under_its_id(table, subprotocol, role, within, beyond, number):
    token = (await table.seat(role=role))["token"]
    socket = await table.join(token, subprotocol)
    assert "'x'" in (await socket.send(ping_with(within)))["message"]
    posted = await table.refused("POST", "commands", {"id": "1", "command": ping_with(beyond)}, token)
    for refusal in (await socket.send(ping_with(beyond)), posted):
        assert refusal["code"] == "limit"
        assert number in refusal["message"]
    await socket.do("ping")


async def test_any_body_has_a_limit_on_its_values(table):
    assert "100,000 values" in (await table.refused("POST", "seats", {"x": [[]] * 100_001}))["message"]


@pytest.mark.parametrize("item", [b"\xc7\0\1", b"\xd6\xff\0\0\0\0", b"\xdc\x0f\0"], ids=["ext", "time", "a lie"])
async def test_msgpack_that_is_slow_to_decode_is_refused_unread(table, item):
    gm = await table.join()
    await gm.ws.send_bytes(b"\x81\xa1x\xdc\x03\xe8" + item * 1000)
    assert "not valid msgpack" in (await gm.next("error"))["message"]


async def test_a_commit_past_its_bytes_is_refused_whole(server, table):
    gm = await table.join()
    before, log = await table.state(), await table.log()
    refusal = await gm.send({"op": "batch", "commands": [hit("orc"), *[SAGE | {"copies": 100}] * 3]})
    assert (refusal["code"], "8,388,608 bytes" in refusal["message"]) == ("limit", True)
    assert (await table.state(), await table.log()) == (before, log)
    await gm.post({"op": "batch", "commands": [SAGE | {"copies": 100}] * 2})
    await gm.do("ping")
    assert len(gm.view["creatures"]) == 202
    await server.restart()
    assert await table.state() == gm.view
    await table.do("undo")
    assert await table.state() == before


async def test_a_few_large_records_count_toward_a_commits_bytes(server, table):
    await server.restart(commit_bytes=100_000)
    gm = await table.join()
    assert "100,000 bytes" in (await gm.send(SAGE | {"copies": 2}))["message"]
    await gm.do(**SAGE)
    assert len(gm.view["creatures"]) == 3


async def test_a_table_fills_up_to_its_bytes_and_plays_on(server, table):
    await server.restart(table_bytes=100_000)
    gm = await table.join()
    for id in "ab" * 5:  # What has come and gone does not count.
        await gm.do(**SAGE, id=id)
        await gm.do("creature.remove", creature=id)
    for _ in range(3):
        await gm.do("undo")
    await gm.do(**SAGE, id="b")
    for _ in range(2):
        before, log = await table.state(), await table.log()
        refusal = await gm.send(SAGE)
        assert (refusal["code"], "100,000 bytes" in refusal["message"]) == ("limit", True)
        assert (await table.state(), await table.log()) == (before, log)
        await gm.do(**hit("orc"))
        await server.restart(table_bytes=100_000)
        gm = await table.join()
    await gm.do("creature.remove", creature="a")
    await gm.do(**SAGE)


async def test_a_table_that_takes_no_more_creatures_can_still_fight(server, table):
    await server.restart(table_bytes=40_000)
    gm = await table.join()
    await gm.do(**SAGE)
    for _ in range(20):
        answer = await gm.send({"op": "creature.add", "name": "Rat", "hp": 1})
    assert answer["code"] == "limit"
    await gm.do("combat.start")
    await gm.do("effect.add", name="Bless", target="ana")
    assert (await gm.send({"op": "effect.add", "name": "Saga", "text": "é" * 2000}))["code"] == "limit"


async def test_a_table_that_is_past_its_bytes_can_only_shrink(server, table):
    for id in "abc":
        await table.do(**SAGE, id=id)
    await server.restart(table_bytes=50_000)
    gm = await table.join()
    await gm.do("creature.remove", creature="a")
    await gm.do(**hit("orc"))
    assert (await gm.send({"op": "creature.add", "name": "Rat", "hp": 1}))["code"] == "limit"
    await gm.do("creature.remove", creature="b")
    await gm.do("creature.add", name="Rat", hp=1)


async def test_a_socket_takes_no_compression(server):
    assert not (await server.http.ws_connect("/ws", compress=15)).compress


async def test_a_long_hello_is_refused_unread(server, table):
    socket = await server.connect()
    await socket.put({"type": "hello", "protocol": 1, "token": table.token, "more": [[]] * Limits.hello_bytes})
    assert "4,096 bytes" in (await socket.next())["message"]
    assert await socket.close_code() == WSCloseCode.POLICY_VIOLATION


async def test_a_long_hello_is_refused_before_it_is_whole(server):
    socket = await server.connect()
    socket.ws._writer.transport.write(b"\x82\xff" + (2**20).to_bytes(8) + bytes(4 + 5000))
    assert "4,096 bytes" in (await socket.next())["message"]


@pytest.mark.parametrize("size", [1, 400])
async def test_commands_may_come_close_behind_a_hello(server, table, size):
    socket = await server.connect()
    await socket.put({"type": "hello", "protocol": 1, "token": table.token})
    ids = [await socket.post(SAGE | {"feats": SAGE["feats"][:size]}) for _ in range(20)]
    assert ["code" in await socket.answer(id) for id in ids] == [False] * 20


async def refused_hello(server, token):
    socket = await server.connect()
    await socket.put({"type": "hello", "protocol": 1, "token": token})
    return (await socket.next())["code"], await socket.close_code()


async def test_one_seat_cannot_take_all_the_sockets(server, table):
    await server.restart(sockets_per_seat=2)
    token = (await table.seat("ana"))["token"]
    gm, first, _ = await table.join(), await table.join(token), await table.join(token)
    assert await refused_hello(server, token) == ("limit", WSCloseCode.TRY_AGAIN_LATER)
    await first.ws.close()
    await gm.do("ping")
    await table.join(token)


async def test_a_full_server_turns_sockets_away_and_plays_on(server, table):
    await server.restart(sockets=2)
    gm, silent = await table.join(), await server.connect()
    assert await refused_hello(server, table.token) == ("limit", WSCloseCode.TRY_AGAIN_LATER)
    await silent.ws.close()
    await gm.do(**hit("orc"))
    await table.join()


@pytest.mark.parametrize("field", ["type", "id", "command", "protocol"])
async def test_a_field_nested_as_deep_as_msgpack_goes_is_refused(server, table, field):
    def nested(frame):
        return msgpack.packb(frame | {field: "deep"}).replace(msgpack.packb("deep"), b"\x91" * 1010 + b"\0")

    gm, newcomer = await table.join(), await server.connect()
    await gm.ws.send_bytes(nested({"type": "command", "id": "1", "command": {"op": "ping"}}))
    await newcomer.ws.send_bytes(nested({"type": "hello", "protocol": 1, "token": table.token}))
    assert [(await socket.next("error"))["code"] for socket in (gm, newcomer)] == ["invalid", "invalid"]
