import pytest

from spellclock_server.limits import Limits
from spellclock_server.live.tables import Tables
from spellclock_server.pack_folder import read_packs
from spellclock_server.web.app import make_app

MARSH = (
    '[conditions.mired]\nmodifiers = [{ stat = "ref", value = -2 }]\n\n[[creatures]]\nname = "Bog Lurker"\nhp = 40\n'
)
SPAWN = '{"op": "creature.spawn", "kind": "Bog Lurker"}\n'


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "packs"
    folder.mkdir()
    (folder / "marsh.toml").write_text(MARSH)
    (folder / "yards.toml").write_text('systems = ["five_elements"]\n')
    (folder / "notes.txt").write_text("Not a pack.")
    return folder


@pytest.fixture
def restart(server, folder, aiohttp_client):
    async def restart():
        await server.http.close()
        server.tables = Tables(server.store, Limits(commands_per_second=0), read_packs(folder))
        server.http = await aiohttp_client(make_app(server.tables, "the-hosts-token"))

    return restart


async def packs_added(table):
    commands = [record["command"] for record in await table.records() if "command" in record]
    return [command["file"] for command in commands if command["op"] == "pack.add"]


async def test_a_table_gets_each_version_of_a_fitting_pack_once(server, table, folder, restart):
    await restart()
    assert await packs_added(table) == await packs_added(await server.new_table()) == ["marsh.toml"]
    (folder / "marsh.toml").write_bytes(MARSH.replace("\n", "\r\n").encode("utf-8-sig"))
    await restart()
    assert await packs_added(table) == ["marsh.toml"]
    (folder / "marsh.toml").write_text(MARSH.replace("40", "44"))
    await restart()
    assert await table.hp((await table.do("creature.spawn", kind="Bog Lurker"))["id"]) == 44


async def test_a_table_plays_on_without_a_pack_that_clashes_with_its_own(table, restart, caplog):
    await table.do("pack.add", file="mine.toml", text=MARSH)
    await restart()
    assert await packs_added(table) == ["mine.toml"]
    assert "already a condition called 'mired'" in caplog.text


def test_a_script_gets_the_packs_of_its_system(spellclock, folder, tmp_path):
    script = tmp_path / "game.jsonl"
    script.write_text(SPAWN)
    assert "Bog Lurker arrives" in spellclock("play", script, "--packs", folder).stdout
    script.write_text('{"table": {"system": "five_elements"}}\n{"op": "ping"}\n')
    told = spellclock("play", script, "--packs", folder).stdout
    assert "yards.toml" in told and "marsh.toml" not in told  # GURPS has no Reflex save.


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'[[creatures]]\nname = "Eel"\nhpp = 3', "creature 'Eel' has no field 'hpp'"),
        (b'systems = ["eon"]', "Did you mean 'eom'?"),
        (MARSH.encode(), "already a condition"),
        (b"", "is empty"),
        (b"name = ", "Invalid value"),
        ('name = "Fée"'.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_faulty_pack_stops_the_start(spellclock, folder, tmp_path, text, cause):
    (folder / "swamp.toml").write_bytes(text)
    failed = spellclock("serve", "--port", 0, "--data", tmp_path / "data", "--packs", folder)
    assert failed.returncode == 1 and failed.stderr.count("\n") == 1
    assert "swamp.toml" in failed.stderr and cause in failed.stderr
