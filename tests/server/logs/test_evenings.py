"""One evening's recap and log hold nothing of the evenings before."""

import base64
import re

import pytest

from tests.server.importers.support import PNG, cellar
from tests.server.importers.test_import_routes import post
from tests.server.logs.support import fetch, on_folder, records_of, table_of, upload
from tests.server.support import hit

SIGNATURE = PNG[:8]


async def import_map(table, name, painted=None):
    """Its id. Its picture's bytes end in `painted`, or else in its name."""
    file = cellar(SIGNATURE + (painted or name).encode())
    return (await post(table, file, name=f"{name}.dd2vtt"))["map"]["id"]


async def begin(table, evening):
    await table.api("POST", "marks", {"name": evening, "kind": "evening"})


def pictures_in(log):
    pieces = (base64.b64decode(record["data"]) for record in records_of(log) if "picture" in record)
    return [piece.removeprefix(SIGNATURE).decode() for piece in pieces]


def plotted(recap):
    return re.findall(r"\| (\w+) \| hit points \|", recap.decode())


async def test_an_evenings_log_has_the_pictures_of_its_maps_alone(server, table, elsewhere, spellclock, tmp_path):
    maps = {name: await import_map(table, name) for name in ("Old", "Opening", "Prepared", "Scouted")}
    await table.do("map.switch", map=maps["Old"])
    await table.do("creature.move", creature="orc", map=maps["Scouted"], to=[1, 1], teleport=True)
    await table.do("map.switch", map=maps["Opening"])
    await begin(table, "Second")
    await table.do("map.switch", map=maps["Prepared"])
    await table.do("creature.move", creature="orc", to=[2, 1], teleport=True)
    await import_map(table, "New")
    await table.do("map.remove", map=maps["Old"])
    await begin(table, "Third")

    log, path = await fetch(table, "log?part=Second"), tmp_path / "second.jsonl"
    assert pictures_in(log) == ["Opening", "Prepared", "Scouted", "New"]
    assert pictures_in(await fetch(table, "log?part=Third")) == ["Prepared"]
    assert pictures_in(await table.log()) == ["Old", "Opening", "Prepared", "Scouted", "New"]
    await on_folder(spellclock, server, "export", table.id, "--part", "Second", "-o", path)
    assert path.read_bytes() == log
    assert "The scene moves to Prepared" in spellclock("replay", path).stdout

    copy = table_of(elsewhere, await upload(elsewhere, log))
    assert await copy.state() == await table.state()
    assert await fetch(copy, f"maps/{maps['Prepared']}/picture") == SIGNATURE + b"Prepared"
    await copy.do("undo")
    assert (await copy.refused("GET", f"maps/{maps['Old']}/picture"))["code"] == "not_found"
    assert pictures_in(await copy.log()) == ["Opening", "Prepared", "Scouted", "New"]


@pytest.mark.parametrize("clearing", [{"op": "creature.clear"}, {"op": "creature.remove", "creature": "orc"}])
async def test_an_evenings_recap_plots_the_party_and_those_who_took_part(table, spellclock, tmp_path, clearing):
    for id in ("bo", "cy"):
        await table.add(id, side="party")
    for id in ("innkeeper", "wolf", "archer", "ghoul"):
        await table.add(id)
    seat = await table.seat("ana", "cy")
    for id in ("orc", "ghoul", "cy"):
        await table.do(**hit(id, 99))
    await begin(table, "Second")
    await table.do(**clearing)
    await table.do(
        "effect.add", name="Arrow", caster="archer", target="wolf", each_round=[{"do": "damage", "amount": 3}]
    )
    await table.do(**hit("innkeeper"))
    await table.do("undo")
    (path := tmp_path / "game.jsonl").write_bytes(await table.log())
    for viewer, token, names in (("gm", None, ["Ana", "Bo", "Wolf", "Archer"]), (seat["id"], seat["token"], ["Ana"])):
        recap = await fetch(table, "recap?format=markdown&part=Second", token)
        assert plotted(recap) == names
        assert spellclock("recap", path, "--part", "Second", "--viewer", viewer).stdout == recap.decode()
    (path := tmp_path / "own.jsonl").write_bytes(await fetch(table, "log?part=Second", seat["token"]))
    assert plotted(spellclock("recap", path).stdout.encode()) == ["Ana"]
    assert len(plotted(await fetch(table, "recap?format=markdown"))) == 8


async def test_an_evening_is_read_without_the_commits_before_it(server, table):
    await table.do(**hit("ana", 5))
    await begin(table, "Second")
    await table.do(**hit("ana", 7))
    await server.restart()
    server.sql("DELETE FROM commits WHERE seq < 3")
    assert b"| Ana | 7 | 0 | 18 | 18 |" in await fetch(table, "recap?format=markdown&part=Second")


async def test_a_table_that_has_been_cleared_opens_without_what_it_held(server, table):
    await table.do("map.add", id="maze", name="Maze")
    await table.do("wall.add", map="maze", points=[[step // 2, (step + 1) // 2] for step in range(200)])
    await begin(table, "Second")
    await table.do("map.remove", map="maze", clear=True)
    await server.restart()
    snapshot = await server.store.snapshots.snapshot(table.id)
    assert (snapshot.seq, snapshot.state["walls"]) == (5, {})
