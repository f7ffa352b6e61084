import gzip
import json
import random

import pytest

from spellclock_server.errors import FatalError
from spellclock_server.history.new_tables import import_log
from spellclock_server.replay.reader import LogFile
from tests.server.logs.support import records_of, sealed, upload


async def test_the_digests_are_those_that_the_manual_describes(fight, fight_log, spellclock):
    for token, length in ((fight.token, "12 commits"), (fight.mira["token"], "records")):
        log = await fight.log(token)
        assert sealed(records_of(log)) == log
        fight_log.write_bytes(log)
        assert spellclock("replay", fight_log, "--check").stdout.endswith(f"{length}.\n")
    assert await upload(fight.server, await fight.log(), "/check") == {"status": 200, "holds": "commits", "records": 12}


@pytest.mark.parametrize(
    "save",
    [
        lambda log: b"\xef\xbb\xbf" + log.replace(b"\n", b"\r\n\r\n"),
        lambda log: log.replace(b"\n", b" \r").rstrip(),
        lambda log: b"# Our game\n" + log,
        lambda log: "\n".join(json.dumps(json.loads(line)) for line in log.splitlines()).encode(),
        gzip.compress,
    ],
)
async def test_a_log_as_other_programs_save_it_reads_the_same(table, log, spellclock, save):
    await table.add("zoe", name="Zoë \u2028🐉")
    log.write_bytes(await table.log())
    clean = spellclock("replay", log).stdout
    log.write_bytes(save(log.read_bytes()))
    assert spellclock("replay", log).stdout == clean != ""


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda lines: [], "is empty"),
        (lambda lines: lines[1:], "line 1: This is not the header"),
        (lambda lines: [lines[0].replace(b'_log":1', b'_log":2')], "format 2"),
        (lambda lines: [lines[0].replace(b"Trial", b"Trail"), *lines[1:]], "line 1: The header does not match"),
        (lambda lines: lines[:2] + lines[3:], "line 3: This is commit 3, where 2 should be"),
        (lambda lines: lines[:3] + lines[2:], "line 4: This is commit 2, where 3 should be"),
        (lambda lines: [*lines[:4], lines[4][:40]], "line 5: This record is damaged or cut off"),
        (lambda lines: lines[:4], "line 5: The log is cut off: its closing line is missing"),
        (lambda lines: lines[:4] + lines[5:], "line 5: This line does not match its digest"),
        (lambda lines: [line.replace(b'"hp":25', b'"hp":29') for line in lines], "line 5: This line does not match"),
        (lambda lines: [*lines[:4], b"\xff" + lines[4]], "line 5: This is not UTF-8"),
        (lambda lines: lines * 2, "line 7: This comes after the log's closing line"),
        (lambda lines: [gzip.compress(b"\n".join(lines))[:-60]], "gzip data is damaged or cut off"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--json"], ["--check"]])
async def test_damage_is_named(log, spellclock, damage, words, flags):
    log.write_bytes(b"\n".join(damage(log.read_bytes().splitlines())))
    done = spellclock("replay", log, *flags)
    assert done.returncode == 1
    assert words in done.stderr


async def test_any_changed_byte_is_found_and_what_comes_before_is_still_read(log, spellclock):
    whole, chance = log.read_bytes(), random.Random(7)
    views = [spellclock("replay", log, "--at", seq, "--json").stdout for seq in range(5)]
    for at in chance.sample(range(whole.index(b"\n") + 1, len(whole) - 1), 25):
        log.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
        line = whole.count(b"\n", 0, at) + 1
        assert f"line {line}:" in spellclock("replay", log, "--check").stderr
        assert spellclock("replay", log, "--at", line - 2, "--json").stdout == views[line - 2]


FAR = {"map": "main", "rows": [[0, 0, 10**12]], "bottom": 0, "top": 5, "core": [0] * 6}
FOG = {"name": "Fog", "kind": "effect", "order": 1, "began": 0, "cover": FAR}


@pytest.mark.parametrize(
    ("forged", "words"),
    [
        ({"cursor": 5}, "cursor"),
        ({"cursor": 2**53 - 1}, "cursor"),
        ({"command": {}}, "no 'op'"),
        ({"command": {"op": "undo"}}, "does not say what"),
        ({"undo": 2}, "'undo' names the wrong commit"),
        ({"redo": 3}, "'redo' names the wrong commit"),
        ({"inverse": {"creatures": {"ana": {"hp": 999}}}}, "inverse does not take back"),
        ({"inverse": {"creatures": {"ana": {"hp": 30}, "orc": None}}}, "inverse does not take back"),
        ({"patch": {"creatures": {"ana": {"hp": "many"}}}}, "damaged"),
        ({"patch": {"creatures": {"ana": {"hp": 2**60}}}}, "2^53"),
        ({"patch": {"creatures": {"ana": 5}}}, "must be a map"),
        ({"patch": {"creatures": None}}, "must be a map"),
        ({"patch": {"maps": {"": {"name": "Nowhere"}}}}, "ids"),
        ({"patch": {"maps": {"__proto__": {"name": "Nowhere"}}}}, "__proto__"),
        ({"patch": {"seats": {}}}, "no kind of record 'seats'"),
        ({"patch": {"clock": None}}, "no clock"),
        ({"patch": {"table": {"system": "realms"}}}, "magic system"),
        ({"patch": {"effects": {"fog": FOG}}}, "beyond the edge"),
        ({"events": [{"type": "x", "say": "{a}" * 600, "facts": {"a": "a" * 10_000}}]}, "too long"),
        ({"token": "x"}, "no field 'token'"),
    ],
)
async def test_a_forgery_with_right_digests_is_refused_and_makes_nothing(log, elsewhere, spellclock, forged, words):
    records = records_of(log.read_bytes())
    records[4] |= forged
    log.write_bytes(sealed(records))
    with pytest.raises(FatalError) as refusal:
        await import_log(elsewhere.store, LogFile(log), None, None)
    for message in (str(refusal.value), spellclock("replay", log, "--check").stderr):
        assert "line 5:" in message
        assert words in message
    assert not any(elsewhere.sql(f"SELECT * FROM {rows}") for rows in ("tables", "commits", "drafts", "seats"))


async def test_a_sentence_reaches_nothing_but_its_own_facts(log, spellclock):
    records = records_of(log.read_bytes())
    records[4]["events"][0]["say"] = "{creature.__class__} {0} {hp:>99999999} {hp}"
    log.write_bytes(sealed(records))
    assert "{creature.__class__} something {hp:>99999999} 25" in spellclock("replay", log).stdout
