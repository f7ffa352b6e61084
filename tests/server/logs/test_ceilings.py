"""The limits on a table's history, each lowered until a test can reach it."""

from spellclock_server.replay import choice
from spellclock_server.replay.recap import notes
from tests.server.support import hit


async def test_marks_stop_at_their_limit_until_one_is_removed(table, monkeypatch):
    monkeypatch.setattr(choice, "MOST_MARKS", 2)
    for name in ("Ambush", "Bridge"):
        await table.api("POST", "marks", {"name": name})
    refusal = await table.refused("POST", "marks", {"name": "Crypt"})
    assert refusal["code"] == "limit" and "2 evenings and bookmarks" in refusal["message"]
    await table.api("DELETE", "marks/Ambush")
    await table.api("POST", "marks", {"name": "Crypt"})


async def test_a_recap_covers_commits_up_to_its_limit(server, table, monkeypatch):
    gm = await table.join()
    await gm.do(**hit("orc"))
    mark = await table.api("POST", "marks", {"name": "Now"})
    monkeypatch.setattr(notes, "MOST_RECORDS", mark["seq"])
    assert (await server.call("GET", f"/api/tables/{table.id}/recap", table.token))[0] == 200
    await gm.do(**hit("orc"))
    refusal = await table.refused("GET", "recap")
    assert refusal["code"] == "limit" and f"{mark['seq']} commits at most" in refusal["message"]
