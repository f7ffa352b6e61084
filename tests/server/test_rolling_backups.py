"""The backups that a server makes by itself."""

import os
import random
from datetime import UTC, datetime, timedelta

import pytest

from spellclock_server import maintenance
from spellclock_server.maintenance import RollingBackups
from spellclock_server.store import backups
from tests.served import Served
from tests.server.disks import MB, eventually, released_folder, sql
from tests.server.support import hit

EVENING = datetime(2026, 3, 1, 18, tzinfo=UTC)


def kept(server):
    """How many commits each holds, newest first."""
    return [sql(one.path, "SELECT count(*) FROM commits")[0][0] for one in backups.backups_of(server.database)]


async def test_serve_backs_up_before_an_upgrade_and_after_it(tmp_path):
    database = released_folder(tmp_path / "data") / "spellclock.db"

    async def both_made():
        return len(backups.backups_of(database)) == 2

    with Served(tmp_path):
        await eventually(both_made)
    made = {one.before_upgrade: one.path for one in backups.backups_of(database)}
    assert sql(made[True], "PRAGMA user_version") < sql(made[False], "PRAGMA user_version")
    assert [path.stat().st_mode & 0o777 for path in (*made.values(), made[True].parent)] == [0o600, 0o600, 0o700]


async def test_the_two_newest_are_kept_with_the_last_of_three_earlier_days(server, table):
    rolling = RollingBackups(server.store, 100 * MB)
    for week in range(5):
        for minutes in (0, 59, 60, 120):
            await table.do(**hit("orc"))
            await rolling.renew(EVENING + timedelta(weeks=week, minutes=minutes))
    assert kept(server) == [22, 21, 18, 14, 10]


async def test_there_is_none_of_no_tables_or_of_no_change_or_if_the_host_wants_none(server):
    await RollingBackups(server.store, 100 * MB).renew(EVENING)
    await server.new_table()
    await RollingBackups(server.store, 0).renew(EVENING)
    assert kept(server) == []
    await RollingBackups(server.store, 100 * MB).renew(EVENING)
    os.utime(server.database, (EVENING.timestamp(),) * 2)
    assert not backups.is_due(server.database, EVENING + timedelta(days=1))


async def test_a_clock_that_was_ahead_stops_no_backups(server, table):
    rolling = RollingBackups(server.store, 100 * MB)
    for days in (3650, 0, 1, 2, 3, 4):
        await table.do(**hit("orc"))
        await rolling.renew(EVENING + timedelta(days=days))
    assert kept(server) == [8, 7, 6, 5, 4]


@pytest.mark.parametrize("cause", ["--backup-size", "free disk space", "corrupt"])
async def test_a_backup_that_cannot_be_made_is_logged_and_costs_no_older_one(server, table, cause, monkeypatch, caplog):
    await RollingBackups(server.store, 100 * MB).renew(EVENING)
    if cause == "free disk space":
        monkeypatch.setattr(maintenance, "RESERVE_BYTES", 2**60)
    if cause == "corrupt":
        monkeypatch.setattr("spellclock_server.store.copying.faults_in", lambda uri: "a page is never used")
    rolling = RollingBackups(server.store, 1000 if cause == "--backup-size" else 100 * MB)
    for minutes in (60, 61):
        await rolling.renew(EVENING + timedelta(minutes=minutes))
    assert caplog.text.count("No backup") == 1 and cause in caplog.text
    assert len(list((server.database.parent / "backups").iterdir())) == 1


@pytest.mark.parametrize("seed", range(5))
def test_they_stay_within_their_size_and_touch_no_other_file(tmp_path, seed):
    chance, database, now = random.Random(seed), tmp_path / "spellclock.db", EVENING
    (tmp_path / "backups").mkdir()
    others = [tmp_path / "backups" / name for name in ("mine.db", "other-20200101T000000Z.db")]
    for other in others:
        other.touch()
    for _ in range(40):
        now += timedelta(hours=chance.choice([1, 2, 30, 200]))
        with backups.new_backup(database, now, 0) as copy:
            copy.write_bytes(bytes(chance.randint(1, 600)))
        backups.rotate(database, now, 1000)
        left = backups.backups_of(database)
        assert left[0].time == now and len(left) <= 5
        assert sum(one.path.stat().st_size for one in left) <= 1000
    assert all(other.exists() for other in others)
