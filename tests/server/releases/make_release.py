"""`python -m tests.server.releases.make_release COMMIT` keeps what a release stores, under a folder of that name.

Run it with the release installed. Never remake or edit a folder that is there: each stands for files that people have.

Each system gets its demo, a pack, a map with a picture, and every spell of its library, running or being cast. The game
is left in a fight, with a question open. Then the server is killed.
"""

import json
import lzma
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError

from spellclock_rules import catalog
from spellclock_rules.systems.realms.parts import effect_rules
from tests.postgres import find_programs, running_postgres
from tests.served import SPELLCLOCK, Served
from tests.server.importers.support import cellar

RELEASES = Path(__file__).parent
_SHAPES = ("ray", "cylinder")
_PACK = """
[conditions.sodden]
forbids = ["move"]

[[spells]]
name = "Downpour"
level = 1
range = 30
steps = [{ do = "condition", condition = "sodden", duration = { minutes = 5 } }]
"""


def _cast(table, mage, spell, number):
    """By a copy of the mage, far from the others, so that no spell ends another."""
    caster, target, (x, y) = f"caster-{number}", f"target-{number}", (100 + number % 12 * 80, 100 + number // 12 * 80)
    table.send(**mage | {"id": caster, "name": f"Caster {number}", "at": [x, y], "force": True})
    table.send("creature.add", id=target, name=f"Target {number}", hp=45, hit_dice=2, at=[x + 1, y], side="foes")
    for aim in ({"targets": [target]}, {"origin": [x + 1, y]}, {"targets": [caster]}, {}):
        for when in ({}, {"trigger": {"on": "damaged"}}):
            with suppress(HTTPError):
                table.send("spell.cast", caster=caster, spell=spell, force=True, **aim, **when)
                return _unblock(table)
    return None


def _unblock(table):
    while asked := [id for id, prompt in table.api("GET", "state")["prompts"].items() if prompt["blocking"]]:
        table.send("prompt.discard", prompt=asked[0])


def _import_map(table):
    url = f"{table.server.url}/api/tables/{table.id}/import?name=cellar.dd2vtt"
    request = urllib.request.Request(url, json.dumps(cellar()).encode(), {"Authorization": f"Bearer {table.token}"})
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()


def _play(table, system):
    demo = [command for command in catalog.system(system).demo() if not command["op"].startswith(("combat", "turn"))]
    for command in demo:
        table.send(**command)
    _import_map(table)
    table.send("pack.add", file="rain.toml", text=_PACK)
    mage = next(command for command in demo if command["op"] == "creature.add" and command.get("side") == "party")
    table.send("creature.add", id="ana", name="Ana", hp=30, side="party")
    table.send("creature.add", id="lurker", name="Lurker", hp=77, hidden=True)
    player = table.seat("ana", mage["id"], name="Mira")
    table.api("POST", "marks", {"name": "The first evening", "kind": "evening"})
    spells = [spell["name"] for spell in table.send("spell.list")["spells"]]
    if system == "realms":  # Its library has next to nothing that lasts.
        spells += [{"shapes": {shape: {}}, "effects": {name: {}}} for name in effect_rules() for shape in _SHAPES]
    slow = []
    for spell in spells:
        with suppress(HTTPError):
            slow += [spell] * bool(table.send("spell.needs", caster=mage["id"], spell=spell)["seconds"])
    early = spells if system == "five_elements" else slow  # Its casting times are rolled.
    for number, spell in enumerate([*early, None, *(spell for spell in spells if spell not in slow)]):
        if spell:
            _cast(table, mage, spell, number)
            continue
        while (left := 12 - table.api("GET", "state")["clock"]["seconds"]) > 0:
            table.send("time.advance", seconds=left)
            _unblock(table)
    rescue = {"on": "hp_below", "value": 10, "then": [{"do": "heal", "amount": 12}]}
    table.send("effect.add", id="rescue", name="Rescue", target="ana", trigger=rescue)
    curse = [{"stat": "init", "value": -3}]
    table.send("effect.add", name="Hexed", target="ana", secret=True, modifiers=curse, duration={"hours": 1})
    table.send("combat.start", initiative={"ana": 20, "lurker": 10})
    asking = {
        "on": "word",
        "text": "Someone crosses.",
        "then": [{"do": "prompt", "text": "Does the bridge hold?", "blocking": True}],
    }
    table.send("effect.add", id="bridge", name="The bridge", trigger=asking)
    table.send("effect.fire", effect="bridge")
    table.send("creature.damage", creature="ana", amount=4)
    table.send("undo")
    return player


def _facts(table, player, kept):
    for seat, query in (("gm", ""), ("player", "?viewer=Mira")):
        (kept / f"{table.id}-{seat}.jsonl").write_bytes(table.fetch("GET", f"log{query}"))
    views = {"gm": table.api("GET", "state"), "player": table.api("GET", f"seats/{player['id']}/state")}
    return {"table": table.id, "tokens": {"gm": table.token, "player": player["token"]}, "views": views}


def _on_postgres(kept, facts):
    """The same tables, moved there and then served."""
    with running_postgres() as postgres, TemporaryDirectory() as scratch:
        shutil.copytree(kept / "data", Path(scratch, "data"))
        subprocess.run([SPELLCLOCK, "move", "--data", Path(scratch, "data"), "--to", postgres.url], check=True)
        with Served(scratch, settings={"SPELLCLOCK_DB": postgres.url}) as server:
            for one in facts.values():
                server.fetch("GET", f"/api/tables/{one['table']}/state", one["tokens"]["gm"])
        options = ["--schema=spellclock", "--no-owner", "--exclude-table-data=spellclock.peer_key"]
        dump = subprocess.check_output([find_programs() / "pg_dump", *options, postgres.url])
    return b"".join(line for line in dump.splitlines(True) if not line.startswith((b"\\restrict", b"\\unrestrict")))


def main(name):
    (folder := RELEASES / name).mkdir()
    with TemporaryDirectory() as scratch:
        kept, facts = Path(scratch), {}
        with Served(kept) as server:
            for system in catalog.system_names():
                table = server.new_table(system)
                facts[system] = _facts(table, _play(table, system), kept)
        (kept / "output.txt").unlink()
        (kept / "facts.json").write_text(json.dumps(facts))
        (folder / "postgres.sql.xz").write_bytes(lzma.compress(_on_postgres(kept, facts)))
        with tarfile.open(folder / "files.tar.xz", "w:xz") as archive:
            for file in kept.iterdir():
                archive.add(file, file.name)


if __name__ == "__main__":
    main(*sys.argv[1:])
