import pytest

from spellclock_server.store import interface
from tests.server.support import hit, of_type

pytestmark = pytest.mark.served_on("sqlite", "forwarded")


def events_of(frames):
    return [event for frame in of_type("commit", frames) for event in frame["events"]]


async def test_a_client_that_returns_hears_what_one_that_stayed_heard(server, table, monkeypatch):
    monkeypatch.setattr(interface, "PAGE", 2)
    await table.add("lurker", hidden=True)
    stayed = await table.player("ana")
    for target in ("ana", "lurker", "orc", "ana", "lurker"):
        await table.do(**hit(target, 3))
    heard = events_of(await stayed.news())
    await server.restart()
    back = await table.join(stayed.token, since=stayed.welcome["cursor"])
    assert back.welcome["events"] == heard != []
    assert back.view == stayed.view
    assert "cut" not in back.welcome


async def test_nothing_is_told_twice(table):
    gm = await table.join()
    await gm.do(**hit("orc"))
    assert (await table.join(since=gm.frames[-1]["cursor"])).welcome["events"] == []
    assert (await table.join()).welcome["events"] == []


async def test_a_long_absence_is_cut_to_the_latest_events(server, table):
    await server.restart(missed_events=3)
    gm = await table.join()
    for amount in range(1, 6):
        await gm.do(**hit("orc", amount))
    welcome = (await table.join(since=0)).welcome
    assert welcome["cut"]
    assert welcome["events"] == events_of(gm.frames)[-3:]


async def test_hidden_commits_do_not_count_toward_the_cut(server, table):
    await server.restart(missed_events=3)
    await table.add("lurker", hidden=True)
    player = await table.player("ana")
    await table.do(**hit("ana"))
    for _ in range(5):
        await table.do(**hit("lurker"))
    welcome = (await table.join(player.token, since=player.welcome["cursor"])).welcome
    assert "cut" not in welcome
    assert welcome["events"] == events_of(await player.news())


async def test_joining_in_the_midst_of_play_loses_and_doubles_nothing(table):
    await table.add("titan", hp=1000)
    gm = await table.join()
    ids = [await gm.post(hit("titan")) for _ in range(150)]
    late = await table.join(since=gm.welcome["cursor"])
    await gm.answer(ids[-1])
    assert late.welcome["events"] + events_of(await late.news()) == events_of(gm.frames)
    assert late.view == gm.view
