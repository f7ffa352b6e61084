"""Saved spells are outside undo."""

import random

import pytest

from spellclock_server import committer
from tests.server.logs.support import fetch, records_of, sealed, table_of, upload
from tests.server.support import hit

SPARK = {"lists": {"Evoke Fire": {"damage": 1}}}


async def saved(table, creature="ana"):
    return set((await table.state())["creatures"][creature].get("saved", ()))


async def save(table, name, creature="ana"):
    await table.do("spell.save", caster=creature, name=name, spell=SPARK)


async def test_a_players_bookmark_leaves_undo_and_redo_as_they_were(server, table):
    player = await table.player("ana")
    await player.do("spell.save", caster="ana", name="Old", spell=SPARK)
    await table.do(**hit("ana", 7))
    await table.do("undo")
    await player.do("spell.save", caster="ana", name="New", spell=SPARK)
    await player.do("spell.forget", caster="ana", name="Old")
    await server.restart()
    for op, hp in (("redo", 23), ("undo", 30), ("redo", 23)):
        await table.do(op)
        assert (await table.hp("ana"), await saved(table)) == (hp, {"New"})


async def test_undo_passes_over_a_bookmark_and_so_does_the_recap(table):
    seat = await table.seat("ana")
    await table.do(**hit("ana", 7))
    await save(table, "Spark")
    await table.do("undo")
    assert (await table.hp("ana"), await saved(table)) == (30, {"Spark"})
    for token in (table.token, seat["token"]):
        recap = await fetch(table, "recap?format=markdown", token)
        assert b"notes down Spark" in recap and b"takes 7" not in recap


async def test_a_creature_that_undo_removed_comes_back_with_its_bookmarks(table):
    await save(table, "Spark", "orc")
    await table.do("undo")
    assert "orc" not in (await table.state())["creatures"]
    await table.do("redo")
    assert await saved(table, "orc") == {"Spark"}


async def test_an_older_log_with_bookmarks_within_undo_imports_and_plays_on(server, table, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(committer, "only_saves_spells", lambda command, patch: False)
        await save(table, "Old")
        await table.do("undo")
        await table.do("redo")
    copy = table_of(server, await upload(server, await table.log()))
    await save(copy, "New")
    await copy.do("undo")
    assert "Old" not in await saved(copy)
    await copy.do("redo")
    assert await saved(copy) == {"Old", "New"}
    assert (await upload(server, await copy.log(), "/check"))["status"] == 200


async def test_a_log_cannot_put_any_other_change_outside_undo(table, spellclock, tmp_path):
    await table.do(**hit("ana", 7))
    *before, blow, closing = records_of(await table.log())
    (path := tmp_path / "log").write_bytes(
        sealed([*before, blow | {"command": {"op": "spell.save"}, "undo": 2}, closing])
    )
    assert "names the wrong commit" in spellclock("replay", path, "--check").stderr


@pytest.mark.parametrize("seed", range(3))
async def test_any_mix_of_bookmarks_and_undo_keeps_both_and_a_sound_log(table, spellclock, tmp_path, seed):
    chance, gm = random.Random(seed), await table.join()
    done, undone, names = ["arrives"], [], set()
    for number in range(60):
        op = chance.choice(["hit", "save", "forget", "undo", "undo", "redo"])
        if op == "undo" and done:
            await gm.do(op)
            undone.append(done.pop())
        elif op == "redo" and undone:
            await gm.do(op)
            done.append(undone.pop())
        elif op == "hit" and done:
            await gm.do(**hit("orc"))
            done, undone = [*done, op], []
        elif op == "save" and done:
            await gm.do("spell.save", caster="orc", name=f"Spark {number}", spell=SPARK)
            names.add(f"Spark {number}")
        elif op == "forget" and done and names:
            names.remove(name := chance.choice(sorted(names)))
            await gm.do("spell.forget", caster="orc", name=name)
        orc = gm.view["creatures"].get("orc")
        assert (orc and (orc["hp"], set(orc.get("saved", ())))) == ((31 - len(done), names) if done else None)
    for stretch in ("log", "log?after=15"):
        (path := tmp_path / "log").write_bytes(await fetch(table, stretch))
        assert "is sound" in spellclock("replay", path, "--check").stdout
