import asyncio
import base64
import gzip
import hashlib
import json
import random

import pytest

from spellclock_rules import catalog
from spellclock_server.history import new_tables
from spellclock_server.store import PICTURE_PIECE
from spellclock_server.web import logs
from tests.server.logs.support import fetch, on_folder, records_of, sealed, table_of, upload
from tests.server.support import HOST, Table, hit


@pytest.mark.parametrize("query", ["", "?gzip=true"])
async def test_export_then_import_gives_the_same_view_and_history(fight, elsewhere, query):
    exported = await fetch(fight, f"log{query}")
    assert (gzip.decompress(exported) if query else exported) == await fight.log()
    copy = table_of(elsewhere, await upload(elsewhere, exported))
    await elsewhere.restart()
    for here, there in ((fight.token, copy.token), (fight.mira["token"], copy.tokens["Mira"])):
        assert here != there
        assert await copy.state(there) == await fight.state(here)
        assert await copy.log(there) == await fight.log(here)
    assert (await copy.refused("GET", "state", token=fight.token))["status"] == 401


async def test_play_goes_on_from_the_same_turn_with_undo_and_redo(fight, elsewhere):
    await fight.do("undo")
    copy = table_of(elsewhere, await upload(elsewhere, await fight.log()))
    await copy.do("redo")
    assert await copy.hp("ana") == 25
    mira = await copy.join(copy.tokens["Mira"])
    await mira.do("turn.next")
    assert mira.view["combat"]["current"] == "orc"
    for _ in range(11):
        await copy.do("undo")
    assert (await copy.state())["creatures"] == {}


@pytest.mark.parametrize("system", catalog.system_names())
async def test_a_random_game_of_each_system_survives_the_journey(server, elsewhere, system):
    table = Table(server, **await server.api("POST", "", HOST, {"name": "Trial", "system": system}))
    gm, chance = await table.join(), random.Random(system)
    for command in catalog.system(system).demo():
        await gm.do(**command)
    spells = [spell["name"] for spell in catalog.system(system).library()]
    for _ in range(80):
        one, other = chance.choices(list(gm.view["creatures"]), k=2)
        casters = [id for id, creature in gm.view["creatures"].items() if creature.get("classes")]
        aim = chance.choice([{"targets": [other]}, {"origin": [4, 4]}])
        cast = {"op": "spell.cast", "caster": chance.choice(casters or [one]), "spell": chance.choice(spells), **aim}
        others = [{"op": op} for op in ("undo", "redo", "turn.next", "turn.next")]
        await gm.send(chance.choice([*[cast | {"force": True}] * 4, hit(one, 3), *others]))
    copy = table_of(elsewhere, await upload(elsewhere, await table.log()))
    assert await copy.state() == await table.state()
    assert await copy.log() == await table.log()


async def test_one_evening_becomes_a_table_whose_undo_stops_at_its_opening(fight, elsewhere):
    await fight.api("POST", "marks", {"name": "Third night", "kind": "evening"})
    for command in ({"op": "undo"}, {"op": "undo"}, {"op": "redo"}, hit("ana", 2)):
        await fight.do(**command)
    copy = table_of(elsewhere, await upload(elsewhere, await fetch(fight, "log?part=Third night")))
    assert await copy.state() == await fight.state()
    assert (await copy.api("GET", "marks"))["marks"] == [{"name": "Third night", "kind": "evening", "seq": 0}]
    for _ in range(2):
        await copy.do("undo")
    assert (await copy.hp("ana"), await copy.hp("orc")) == (21, 30)
    assert "nothing to undo" in (await (await copy.join()).send({"op": "undo"}))["message"]
    assert (await upload(elsewhere, await copy.log(), "/check"))["records"] == 6


async def test_a_fork_shares_the_past_and_nothing_after(fight):
    await fight.do("table.update", name="Renamed")
    before = await fight.log()
    fork = table_of(fight.server, await fight.api("POST", "fork", {"at": "Second night", "name": "What if"}))
    view = await fork.state()
    assert (view["table"]["name"], view["combat"]["current"], await fork.hp("ana")) == ("What if", "orc", 21)
    assert [mark["name"] for mark in (await fork.api("GET", "marks"))["marks"]] == ["First night", "Second night"]
    await fork.do("undo")
    assert (await fork.state())["combat"]["current"] == "ana"
    assert await fight.log() == before
    assert (await fight.api("POST", "fork", {"name": "Copy"}))["name"] == "Copy"
    assert (await fight.api("POST", "fork", {"at": 0}))["commits"] == 0


async def test_a_commands_id_in_a_log_answers_no_new_command(table, elsewhere):
    await (await table.join()).send(hit("orc", 5), "blow")
    copy = table_of(elsewhere, await upload(elsewhere, await table.log()))
    await (await copy.join()).send(hit("orc", 5), "blow")
    assert await copy.hp("orc") == 20


async def test_the_sound_part_of_a_cut_log_can_be_imported(log, elsewhere):
    cut = log.read_bytes()[:-100]
    message = (await upload(elsewhere, cut))["message"]
    assert message.startswith("The log, line 5:")
    assert message.endswith("sound up to commit 3.")
    copy = table_of(elsewhere, await upload(elsewhere, cut, "?at=3"))
    assert (await copy.hp("orc"), await copy.hp("ana")) == (23, 30)


async def test_a_log_that_cannot_be_played_here_is_refused(fight, elsewhere):
    assert "player's log" in (await upload(elsewhere, await fight.log(fight.mira["token"])))["message"]
    records = records_of(await fight.log())
    records[0]["state"]["table"]["system"] = "runes"
    assert "runes" in (await upload(elsewhere, sealed(records)))["message"]


async def test_a_picture_travels_and_a_false_one_is_refused(log, elsewhere):
    picture = random.Random(1).randbytes(PICTURE_PIECE + 9)
    digest = hashlib.sha256(picture).hexdigest()
    header, *rest = records_of(log.read_bytes())
    header["state"]["maps"]["main"]["picture"] = {"digest": digest, "type": "image/png"}

    def holding(data):
        return sealed([header, {"picture": digest, "data": base64.b64encode(data).decode()}, *rest])

    assert "SHA-256" in (await upload(elsewhere, holding(b"other")))["message"]
    assert "cut off" in (await upload(elsewhere, holding(picture).rpartition(b'{"end"')[0]))["message"]
    assert await elsewhere.store.picture_piece(digest, 0) is None
    first = table_of(elsewhere, await upload(elsewhere, holding(picture)))
    exported = await first.log()
    elsewhere.sql("DELETE FROM pictures")
    assert await fetch(table_of(elsewhere, await upload(elsewhere, exported)), "maps/main/picture") == picture


@pytest.mark.parametrize("filling", [b"\n" * 2**20, b"x" * (2**26 + 1)], ids=["lines", "a line"])
async def test_a_gzip_bomb_is_refused(log, elsewhere, filling):
    bomb = gzip.compress(log.read_bytes().splitlines(keepends=True)[0] + filling, 1)
    assert (await upload(elsewhere, bomb))["code"] == "limit"


async def test_a_log_past_the_size_limit_is_refused(log, elsewhere, monkeypatch):
    monkeypatch.setattr(logs, "IMPORT_SIZES", logs.IMPORT_SIZES._replace(whole=1500))
    assert "unpack to 1,500" in (await upload(elsewhere, gzip.compress(log.read_bytes())))["message"]
    monkeypatch.setattr(logs, "LARGEST_LOG", 100)
    assert "100 bytes" in (await upload(elsewhere, log.read_bytes()))["message"]


async def test_a_game_has_only_so_many_forks_until_the_host_archives_one(table, monkeypatch):
    monkeypatch.setattr(new_tables, "MOST_FORKS", 2)
    child = table_of(table.server, await table.api("POST", "fork", {}))
    grandchild = table_of(table.server, await child.api("POST", "fork", {}))
    for one in (table, child, grandchild):
        status, answer = await table.server.call("POST", f"/api/tables/{one.id}/fork", one.token, {})
        assert status == 429 and b"archive one" in answer
    await table.server.call("POST", f"/api/tables/{child.id}/archive", HOST)
    assert "token" in await table.api("POST", "fork", {})


async def test_other_tables_play_on_during_a_fork(fight, monkeypatch):
    store, begun, resume = fight.server.store, asyncio.Event(), asyncio.Event()
    add_to_draft = store.add_to_draft

    async def slowly(*args):
        await add_to_draft(*args)
        begun.set()
        await resume.wait()

    monkeypatch.setattr(store, "add_to_draft", slowly)
    forking = asyncio.create_task(fight.api("POST", "fork", {}))
    await begun.wait()
    await fight.do(**hit("orc"))
    assert len(await store.tables()) == 1
    resume.set()
    assert (await forking)["commits"] == 12


@pytest.mark.served_on("sqlite", "postgres")
async def test_other_tables_play_on_during_an_import(fight):
    gm, blows = await fight.join(), 0
    importing = asyncio.create_task(upload(fight.server, await fight.log()))
    while not importing.done():
        await gm.do(**hit("lurker", 0))
        blows += 1
    assert importing.result()["commits"] == 12
    assert (await fight.api("GET", "moment"))["last"] == 12 + blows


async def test_an_import_that_the_database_fails_leaves_nothing(log, elsewhere):
    elsewhere.sql("CREATE TRIGGER full BEFORE INSERT ON seats BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
    assert (await upload(elsewhere, log.read_bytes()))["code"] == "unavailable"
    assert elsewhere.sql("SELECT * FROM commits") == []


async def test_a_draft_left_by_a_crash_is_swept_up_and_no_table_with_it(fight):
    store = fight.server.store
    await store.begin_draft("lost", 0)
    await store.add_to_draft("lost", await store.commits(fight.id, 1, 12))
    await store.drop_draft(fight.id)
    await fight.api("POST", "fork", {"at": 0})
    assert fight.server.sql("SELECT table_id, count(*) FROM commits GROUP BY 1") == [(fight.id, 12)]


async def test_the_command_line_does_the_same_beside_a_running_server(fight, spellclock, tmp_path):
    async def run(*args):
        done = await on_folder(spellclock, fight.server, *args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    await run("mark", "trial", "Here", "--at", 6)
    await run("export", "trial", "-o", tmp_path / "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == await fight.log()
    copy = table_of(fight.server, json.loads(await run("import-log", tmp_path / "out.jsonl.gz", "--json")))
    assert await copy.log() == await fight.log()
    fork = table_of(fight.server, json.loads(await run("fork", fight.id, "--at", "here", "--json")))
    assert await fork.hp("ana") == 21
    assert [table["commits"] for table in json.loads(await run("tables", "--json"))] == [12, 12, 6]
    assert "Several tables" in (await on_folder(spellclock, fight.server, "export", "trial")).stderr
    assert (
        "write over"
        in (await on_folder(spellclock, fight.server, "export", fight.id, "-o", fight.server.database)).stderr
    )
