"""`spellclock play --json`, and a script's loaded dice."""

import json
import re
from pathlib import Path

import pytest

ORC = {"op": "creature.add", "id": "orc", "name": "Orc", "hp": 1000}


def hurt(amount):
    return {"op": "creature.damage", "creature": "orc", "amount": amount}


@pytest.fixture
def play(spellclock, tmp_path):
    def play(*lines, flags=("--json",)):
        (script := tmp_path / "script.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return spellclock("play", script, *flags)

    return play


def answers(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def wounds(done):
    return [1000 - answer["view"]["creatures"]["orc"]["hp"] for answer in answers(done)]


def test_each_command_gets_one_line_and_a_refusal_stops_nothing(play):
    lines = {"table": {"name": "Trial"}}, ORC, {"bookmark": "Here"}, hurt("fast"), {}, hurt(5), {"op": "undo"}
    added, refused, empty, wounded, undone = answers(play(*lines))
    assert (added["line"], added["result"]["id"], added["view"]["table"]["name"]) == (2, "orc", "Trial")
    assert (refused.keys(), refused["code"]) == ({"line", "code", "message", "view"}, "invalid")
    assert (empty["code"], empty["view"]) == ("invalid", added["view"])
    assert [event["text"] for event in wounded["events"]] == ["Orc takes 5 damage, and has 995 hp."]
    assert (undone["result"], undone["view"]) == ({}, added["view"])


def test_a_list_gives_its_faces_in_turn_and_then_repeats_the_last(play):
    done = play(ORC, {"dice": {"d20": [3, 15], "d6": 4}}, hurt("d20"), hurt("2d20"), hurt("3d6"))
    assert wounds(done) == [0, 3, 33, 45]


def test_a_die_stays_loaded_until_it_is_loaded_anew(play):
    lines = {"dice": {"d6": 4, "d%": 17}}, {"dice": {"d6": 1}}, hurt("d6+d100"), {"dice": {"d6": None}}, hurt("8d6")
    _, first, second = wounds(play({"table": {"seed": 1}}, ORC, *lines))
    assert first == 18
    assert 8 < second - first < 48


def test_a_refused_command_uses_up_no_face(play):
    refused = {"op": "batch", "commands": [{"op": "effect.add", "name": "Ward", "duration": {"rounds": "d4"}}, {}]}
    done = play(ORC, {"dice": {"d4": [1, 4]}}, refused, hurt("d4"))
    assert (answers(done)[1]["code"], wounds(done)) == ("invalid", [0, 0, 1])


def test_a_tie_that_a_loaded_die_cannot_break_keeps_the_order_given(play):
    start = {"op": "combat.start", "initiative": {"orc": 10, "elf": 10}}
    done = play(ORC, ORC | {"id": "elf"}, {"dice": {"d20": 7}}, start)
    assert answers(done)[-1]["view"]["combat"]["order"] == ["orc", "elf"]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ({"d6": 7}, "a d6 shows 1 to 6, not 7"),
        ({"d6": [2, 0]}, "a d6 shows 1 to 6, not 0"),
        ({"2d6": 7}, "'2d6' is not a die"),
        ({"d1001": 7}, "'d1001' is not a die"),
        ({"d6": []}, "dice: d6: "),
        ({"d6": "4"}, "dice: d6: "),
        ([4], "give each die its faces"),
    ],
)
def test_a_slip_in_the_dice_is_named_before_anything_is_played(play, dice, words):
    done = play(ORC, {"dice": dice})
    assert (done.returncode, done.stdout) == (1, "")
    assert "line 2: dice: " in done.stderr
    assert words in done.stderr


def test_the_manuals_trial_of_a_pack_gives_what_it_says(spellclock, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text("utf-8")
    blocks = dict(reversed(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL)))
    (tmp_path / "marsh.toml").write_text(blocks["toml"])
    (script := tmp_path / "trial.jsonl").write_text(blocks["jsonl"])
    *_, saved, _, failed = answers(spellclock("play", script, "--packs", tmp_path, "--json"))
    orcs = [answer["view"]["creatures"]["orc"] for answer in (saved, failed)]
    assert [(orc["hp"], orc["conditions"]) for orc in orcs] == [(20, []), (10, ["mired"])]
