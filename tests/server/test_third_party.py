"""A magic system from another distribution, found through its entry point, whatever its layout."""

import compileall
import sys

import pytest
from jsonschema import Draft202012Validator

from spellclock_rules import catalog
from spellclock_server.reference import offers
from spellclock_server.reference.events import event_forms
from spellclock_server.reference.source import Sources
from spellclock_server.schema import schema_of
from spellclock_server.shapes import shapes_of
from tests.server.support import HOST

SOURCE = '''
from spellclock_protocol.commands import Command
from spellclock_protocol.values import Id
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.system import System
from spellclock_rules.games.d20 import GAME

chapter = Chapter()

class Carve(Command, frozen=True, kw_only=True, tag="rune.carve"):
    """Carve a rune."""

    creature: Id
    """Who carves."""

@chapter.command(Carve)
def carve(play, command):
    play.tell("carved", "{creature} carves a rune.", command.creature, private={"depth": 2})

class Runes(System):
    name, title, game, chapter = "runes", "Runes", GAME, chapter

Runes.__abstractmethods__ = frozenset()
SYSTEM = Runes()
'''


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(module):
        path = tmp_path.joinpath(*module.split(".")).with_suffix(".py")
        path.parent.mkdir(exist_ok=True)
        path.write_text(SOURCE)
        (info := tmp_path / "runes-1.0.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: runes\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[spellclock.systems]\nrunes = {module}:SYSTEM\n")
        monkeypatch.syspath_prepend(tmp_path)
        return path

    # The catalog keeps what it has loaded, and each test installs a different system under one name.
    system, ruleset = catalog.system, catalog.ruleset
    monkeypatch.setattr(catalog, "system", lambda name: (system.__wrapped__ if name == "runes" else system)(name))
    monkeypatch.setattr(
        catalog, "ruleset", lambda name, *more: (ruleset.__wrapped__ if name == "runes" else ruleset)(name, *more)
    )
    yield install
    for name in [name for name in sys.modules if "runes" in name]:
        del sys.modules[name]


@pytest.mark.parametrize("module", ["runes", "old_runes.commands", "spellclock_protocol_runes"])
async def test_its_commands_and_events_are_described(install, server, module):
    install(module)
    made = await server.api("POST", "", HOST, {"name": "Trial", "system": "runes"})
    shapes = await server.api("GET", f"/{made['id']}/shapes", made["token"])
    carve = shapes["commands"]["rune.carve"]
    assert (carve["special"], shapes["commands"]["creature.attack"]["special"]) == (True, False)
    assert (carve["record"], shapes["records"][carve["record"]]["fields"][0]["help"]) == (
        f"{module}.Carve",
        "Who carves.",
    )

    valid = Draft202012Validator(schema_of(catalog.ruleset("runes"))).is_valid
    assert (valid({"op": "rune.carve", "creature": "ana"}), valid({"op": "rune.carve"})) == (True, False)

    (group,) = [group for group in offers.commands() if group.title == "Runes (`runes`)"]
    assert [item.shape.__name__ for item in group.items] == ["Carve"]
    own = Sources({name: path for name, path in offers.source_files().items() if "runes" in name})
    carved = event_forms(own)[0]
    assert (carved.type, carved.owner, carved.private) == ("carved", ("systems", "runes"), {"depth": ()})


def test_it_may_be_installed_without_its_source(install):
    path = install("compiled_runes")
    compileall.compile_file(path, legacy=True, quiet=1)
    path.unlink()
    assert shapes_of(catalog.ruleset("runes"), "gm")["records"]["compiled_runes.Carve"]["text"] == "Carve a rune."
