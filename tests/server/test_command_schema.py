"""The JSON Schema of commands, judged by a real validator."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from spellclock_protocol.command_schema import frames_schema
from spellclock_protocol.events import GM
from spellclock_protocol.refusal import Refusal
from spellclock_rules import catalog
from spellclock_rules.table import Chance, Table
from spellclock_server.schema import schema_of
from tests.game import Game, as_stored
from tests.simulation.author import Author, demo

DOCS = Path(__file__).parents[2] / "docs"
SYSTEMS = catalog.system_names()
ANA = {"op": "creature.add", "name": "Ana", "hp": 9}
EFFECT = {"op": "effect.add", "name": "Fire", "target": "ana"}
CAST = {"op": "spell.cast", "caster": "ana", "targets": ["ana"], "force": True}
UPDATE = {"op": "creature.update", "creature": "ana"}


@cache
def validator(*systems):
    return Draft202012Validator(as_stored(schema_of(catalog.ruleset(systems[0], systems[1:]))))


def commands_in(text):
    for start in re.finditer(r'(?:^|`)(?=\{"op")', text, re.MULTILINE):
        yield json.JSONDecoder().raw_decode(text, start.end())[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_demo_and_what_a_table_accepts_are_valid(system, request):
    table, chance, author, accepted = Table.new("Test", system), Chance(2), Author(2, system), 0
    for command in demo(system):
        validator(system).validate(command)
        table.decide(command, GM, chance)
    for _ in range(5000 if request.config.getoption("--long", False) else 25):
        command = as_stored(author.write(table))
        if command.get("trigger") == {}:
            continue  # No trigger at all, but a spell that waits for none never reads it.
        try:
            table.decide(command, GM, chance)
        except Refusal:
            continue
        validator(system).validate(command)
        accepted += 1
    assert accepted > 5


def test_the_commands_in_the_docs_are_valid():
    count = 0
    for page in (*DOCS.rglob("*.md"), *DOCS.rglob("*.jsonl")):
        named = {*page.with_suffix("").relative_to(DOCS).parts} & {*SYSTEMS}
        for command in commands_in(page.read_text("utf-8")):
            assert any(validator(system).is_valid(command) for system in named or SYSTEMS), (page, command)
            count += 1
    assert count > 50


@pytest.mark.parametrize(
    "command",
    [
        {},
        {"op": "creature.explode"},
        {"op": "creature.add", "name": "Ana"},
        ANA | {"colour": "red"},
        ANA | {"hp": "9"},
        ANA | {"at": [1, 2, 3]},
        ANA | {"size": "vast"},
        ANA | {"force": "yes"},
        ANA | {"sheet": {"colour": "red"}},
        UPDATE | {"set": {"colour": "red"}},
        UPDATE | {"set": {"abilities": {"str": "high"}}},
        UPDATE | {"set": {"sheet": {"colour": "red"}}},
        EFFECT | {"each_round": [{"do": "dance"}]},
        EFFECT | {"each_round": [{"do": "walk", "path": [], "elevations": [0, 0]}]},
        EFFECT | {"trigger": {"on": "dies", "then": [{"do": "damage", "amount": 1, "then": [{"do": "heal"}]}]}},
        EFFECT | {"on_end": [{"do": "prompt", "text": "So?", "choices": {"yes": [{"do": "heal", "amount": True}]}}]},
        CAST | {"spell": {"name": "Zap", "colour": "red"}},
        {"op": "spell.design", "spell": "Fireball", "options": {"colour": "red"}},
        {"op": "table.update", "options": {"emanations": "middle"}},
        {"op": "batch", "commands": [ANA | {"colour": "red"}]},
        {"op": "batch", "commands": [ANA | {"force": True}]},
        {"op": "batch", "commands": [{"op": "undo"}]},
    ],
)
def test_unknown_fields_and_wrong_types_are_refused_by_schema_and_table_alike(command):
    assert not [system for system in SYSTEMS if validator(system).is_valid(command)]
    game = Game("sagaborn")
    game.add("ana", classes={"luminar": 5})
    with pytest.raises(Refusal):
        game.table.decide(command, GM, Chance(0))


@pytest.mark.parametrize(
    "command",
    [
        {"op": "undo", "expect": 7},
        UPDATE | {"set": {"alias": None, "abilities": {"str": None}, "pools": {"mp": 3}, "sheet": {"lists": None}}},
        {"op": "creature.spawn", "kind": "Hound", "set": {"at": [1, 1], "copies": 2}},
        {"op": "table.update", "options": {"emanations": None}},
        {"op": "spell.choices", "spell": {"lists": {}}},
    ],
)
def test_patches_may_leave_out_and_clear_fields(command):
    validator("eom").validate(command)


def test_a_table_has_the_commands_and_sheets_of_its_guests_and_no_others():
    commands = [{"op": "realms.project", "creature": "ana"}, ANA | {"sheet": {"threshold": 20}}]
    assert [validator("eom").is_valid(command) for command in commands] == [False, False]
    assert [validator("eom", "realms").is_valid(command) for command in commands] == [True, True]


def test_frames_check_core_commands_and_let_a_system_s_through():
    frames = Draft202012Validator(as_stored(frames_schema()))
    commands = [ANA | {"sheet": {"any": 1}}, {"op": "mage.award"}, ANA | {"hp": "9"}, EFFECT | {"on_end": [7]}]
    valid = [frames.is_valid({"type": "command", "id": "k3v9", "command": command}) for command in commands]
    assert valid == [True, True, False, False]
    assert frames.is_valid({"type": "hello", "protocol": 1, "token": "t"})


@pytest.mark.parametrize("arguments", [["spellclock_protocol.schema"], ["spellclock_server.schema", "five_elements"]])
def test_the_documented_commands_print_a_schema(arguments, request):
    schema = json.loads(subprocess.run([sys.executable, "-m", *arguments], capture_output=True, check=True).stdout)
    assert set(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(schema))) <= schema["$defs"].keys()
    assert "CreatureAttack" in schema["$defs"]
    if request.config.getoption("--long", False):
        Draft202012Validator.check_schema(schema)


async def test_the_frames_of_a_real_connection_are_valid(table):
    gm = await table.join(subprotocol="spellclock.json")
    await gm.do("creature.add", name="Imp", hp=5)
    await gm.send({"op": "creature.explode"})
    assert {"commit", "error"} <= {frame["type"] for frame in gm.frames}
    frames = Draft202012Validator(as_stored(frames_schema()))
    for frame in (gm.welcome, *gm.frames):
        frames.validate(frame)
