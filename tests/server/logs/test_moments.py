import pytest

from spellclock_server.history import moments
from spellclock_server.live import table_log
from spellclock_server.store import interface
from spellclock_server.web.logs import routes
from tests.server.logs.support import fetch, records_of
from tests.server.support import HOST, hit

SEATS = {"gm", "player"}
ADMITTED = {"log": SEATS, "story": SEATS, "recap": SEATS, "logs": {"host"}, "check": {"host"}, "backup": {"host"}}


@pytest.mark.parametrize(("method", "path"), [(route.method, route.path) for route in routes])
async def test_each_route_admits_only_whom_it_should(fight, method, path):
    name = path.rsplit("/", 1)[1]
    admitted = SEATS if (method, name) == ("GET", "marks") else ADMITTED.get(name, {"gm"})
    other = await fight.server.new_table()
    tokens = {"nobody": None, "host": HOST, "gm": fight.token, "player": fight.mira["token"], "other": other.token}
    for who, token in tokens.items():
        status, _ = await fight.server.call(method, path.replace("{table}", fight.id).replace("{name:.+}", "x"), token)
        assert (status not in (401, 403)) == (who in admitted), who


async def test_a_player_learns_no_bookmark_and_no_number(fight):
    token = fight.mira["token"]
    evenings = [{"name": name, "kind": "evening"} for name in ("First night", "Second night")]
    assert await fight.api("GET", "marks", token=token) == {"marks": evenings}
    for query in ("at=3", "after=3", "viewer=gm"):
        assert (await fight.refused("GET", f"log?{query}", token=token))["code"] == "forbidden"
    assert "ambush" not in (await fight.refused("GET", "log?part=Before the", token=token))["message"]
    evening = await fetch(fight, "log?part=Second night", token)
    assert records_of(evening)[0].keys() == {"spellclock_log", "holds", "state"}
    assert records_of(evening)[0]["state"]["creatures"]["ana"]["hp"] == 21
    assert not any(secret in evening.lower() for secret in (b"lurker", b"ambush", b'"seq"'))
    assert evening == await fetch(fight, "log?part=Second night&viewer=Mira")


async def test_marks_are_checked_and_are_outside_undo(fight):
    for wish, words in (
        ({"name": "first night"}, "already"),
        ({"name": "12"}, "number"),
        ({"name": "x", "seq": 13}, "ends"),
    ):
        assert words in (await fight.refused("POST", "marks", wish))["message"]
    assert await fight.api("POST", "marks", {"name": "a/b"}) == {"name": "a/b", "kind": "bookmark", "seq": 12}
    await fight.do("undo")
    await fight.api("DELETE", "marks/A%2Fb")
    assert len((await fight.api("GET", "marks"))["marks"]) == 3
    assert "Did you mean 'part'" in (await fight.refused("GET", "log?prat=x"))["message"]


async def test_a_moment_is_seen_through_any_eyes(fight):
    moment = await fight.api("GET", "moment?at=9")
    assert (moment["seq"], moment["last"], moment["state"]["creatures"]["orc"]["hp"]) == (9, 12, 19)
    assert moment["events"][0]["text"] == "Orc takes 11 damage, and has 19 hp."
    assert (await fight.api("GET", "moment?viewer=Mira"))["state"] == await fight.state(fight.mira["token"])
    assert (await fight.refused("GET", "moment?at=13"))["code"] == "not_found"


@pytest.mark.parametrize("loss", ["SELECT 1", "DELETE FROM shortcuts", "UPDATE shortcuts SET piece = x'c1'"])
async def test_moments_open_from_checkpoints_and_lost_ones_grow_back(server, table, monkeypatch, loss):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 10)
    monkeypatch.setattr(moments, "CHECKPOINT_EVERY", 9)
    monkeypatch.setattr(interface, "PAGE", 5)
    await server.restart()
    for _ in range(23):
        await table.do(**hit("orc"))

    async def hit_points(seqs):
        return [(await table.api("GET", f"moment?at={seq}"))["state"]["creatures"]["orc"]["hp"] for seq in seqs]

    await server.store.snapshots.finish()
    server.sql(loss)
    assert await hit_points(range(25, 1, -1)) == list(range(7, 31))
    server.sql("UPDATE commits SET record = x'c1' WHERE seq < 10")
    assert await hit_points([10, 15]) == [22, 17]
