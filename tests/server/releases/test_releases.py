"""What a release stored opens whole, and plays on. `make_release.py` says what is in each folder."""

import json
import lzma
import shutil
import subprocess
import tarfile
from collections import Counter

import pytest

from tests.postgres import find_programs
from tests.server.importers.support import PNG
from tests.server.logs.support import table_of, upload
from tests.server.logs.test_formats import holds
from tests.server.releases.make_release import RELEASES
from tests.server.support import Server, Table

SYSTEMS = ("eom", "realms", "sagaborn", "waystone", "five_elements", "adnd_mage")


@pytest.fixture(scope="module", params=sorted(path.parent.name for path in RELEASES.glob("*/files.tar.xz")))
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(RELEASES / request.param / "files.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    (folder / "postgres.sql").write_bytes(lzma.decompress((RELEASES / request.param / "postgres.sql.xz").read_bytes()))
    return folder


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


@pytest.fixture
async def upgraded(release, setting, database, aiohttp_client):
    """Today's server on the release's data."""
    if setting == "sqlite":
        shutil.copytree(release / "data", database.parent, dirs_exist_ok=True)
    else:
        load = [find_programs() / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", release / "postgres.sql", database]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)  # noqa: ASYNC221 - nothing else runs yet.
    server = Server(database, aiohttp_client)
    await server.start()
    yield server
    await server.stop()


async def is_whole(table, player, views):
    gm = await table.state()
    assert holds(gm, views["gm"])
    seen = await table.state(player)
    assert seen["creatures"].keys() == views["player"]["creatures"].keys()
    assert seen["effects"].keys() == views["player"]["effects"].keys()
    (map,) = (id for id, map in gm["maps"].items() if "picture" in map)
    assert await table.server.call("GET", f"/api/tables/{table.id}/maps/{map}/picture", table.token) == (200, PNG)


async def unblock(table):
    while asked := [id for id, prompt in (await table.state())["prompts"].items() if prompt["blocking"]]:
        await table.do("prompt.discard", prompt=asked[0])


async def plays_on(table, then):
    gm = await table.join()
    await table.do("redo")
    assert await table.hp("ana") == 26
    await unblock(table)
    await table.do("creature.damage", creature="ana", amount=17, force=True)
    assert "rescue" not in (await table.state())["effects"]
    assert await table.hp("ana") == 21
    await table.do("turn.next")
    await table.do("combat.end")
    await unblock(table)
    until = then["clock"]["seconds"] + 20 * then["table"]["round_seconds"]
    while (left := until - (await table.state())["clock"]["seconds"]) > 0:
        await table.do("time.advance", seconds=left)
        await unblock(table)
    await gm.do("ping")
    told = Counter(event["type"] for frame in gm.frames for event in frame.get("events", ()))
    assert told["effect_ended"] > 0
    assert not told.keys() & {"step_lost", "set_aside"}
    effects = (await table.state())["effects"]
    assert all(effect.get("ends", until + 1) > until for effect in effects.values())
    assert "Hexed" in [effect["name"] for effect in effects.values()]
    assert "Downpour" in [spell["name"] for spell in (await table.do("spell.list"))["spells"]]


@pytest.mark.served_on("sqlite", "postgres")
async def test_its_data_opens_and_plays_on_in_every_system(upgraded, facts):
    for system in SYSTEMS:
        kept = facts[system]
        assert sum("magic" in effect for effect in kept["views"]["gm"]["effects"].values()) >= 3
        table = Table(upgraded, kept["table"], kept["tokens"]["gm"])
        await is_whole(table, kept["tokens"]["player"], kept["views"])
        await plays_on(table, kept["views"]["gm"])


@pytest.mark.parametrize("system", SYSTEMS)
async def test_its_log_is_imported_and_plays_on(server, release, facts, system):
    kept = facts[system]
    table = table_of(server, await upload(server, (release / f"{kept['table']}-gm.jsonl").read_bytes()))
    await is_whole(table, table.tokens["Mira"], kept["views"])
    await plays_on(table, kept["views"]["gm"])


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seat", ["gm", "player"])
def test_its_log_replays(spellclock, release, facts, system, seat):
    log = release / f"{facts[system]['table']}-{seat}.jsonl"
    assert spellclock("replay", log, "--check").returncode == 0
    assert json.loads(spellclock("replay", log, "--json").stdout) == facts[system]["views"][seat]


@pytest.mark.parametrize("limit", ["commit_bytes", "table_bytes"])
async def test_the_commit_that_migrates_a_table_is_never_too_large(upgraded, facts, limit):
    await upgraded.restart(**{limit: 1000})
    table = Table(upgraded, facts["eom"]["table"], facts["eom"]["tokens"]["gm"])
    large = {"op": "creature.add", "name": "Rat", "hp": 1, "copies": 30}
    await table.do(**large)
    assert "rules_version" in (await table.records())[-1]["patch"]["table"]
    assert (await table.refused("POST", "commands", {"id": "more", "command": large}))["code"] == "limit"
