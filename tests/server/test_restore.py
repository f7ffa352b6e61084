"""Crashed folders, corrupt files, `spellclock restore`, and backups that are only read."""

import asyncio
import random
import shlex
import shutil
import subprocess

import pytest

from spellclock_server.errors import FatalError
from spellclock_server.folder import held
from spellclock_server.jsonl import unreported
from spellclock_server.store.files import files_of, side_file
from spellclock_server.store.opening import opened
from tests.served import SPELLCLOCK
from tests.server.disks import add_map, checkpoint, contents, crashed_copy, png, released_folder, sql
from tests.server.support import hit


@pytest.fixture
def run(spellclock):
    return lambda *args: asyncio.to_thread(spellclock, *args)


@pytest.fixture
async def backup(server, table, tmp_path):
    """A folder with two commits."""
    (folder := tmp_path / "backup").mkdir()
    await server.store.back_up(folder / "spellclock.db", unreported)
    for name in ("host-token", "demo-secret"):
        (folder / name).write_text("older")
    return folder


@pytest.fixture
async def crashed(server, table, backup, tmp_path):
    """A folder with five commits, the last of them only in the write-ahead log."""
    for _ in range(3):
        await checkpoint(server)
        await table.do(**hit("orc"))
    folder = (await crashed_copy(server, tmp_path / "crashed")).parent
    for name in ("host-token", "demo-secret"):
        (folder / name).write_text("newer")
    return folder


async def commits_in(folder):
    async with opened(folder / "spellclock.db") as store:
        return await store.last_seq((await store.tables())[0].id)


def spoil(database, rows="commits"):
    ((page,),) = sql(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{rows}'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)


async def test_restore_over_a_crashed_folder_gives_the_backup_and_keeps_all_that_it_replaces(backup, crashed, run):
    before = contents(backup)
    done = await run("restore", backup, "--data", crashed)
    (replaced,) = crashed.glob("replaced-*")
    assert "Restored 1 table" in done.stdout and str(replaced) in done.stdout
    assert (await commits_in(crashed), await commits_in(replaced)) == (2, 5)
    secrets = [(folder / name).read_text() for folder in (crashed, replaced) for name in ("host-token", "demo-secret")]
    assert secrets == ["newer", "older", "newer", "newer"]
    assert contents(backup) == before
    assert (await run("restore", replaced, "--data", crashed)).returncode == 0
    assert await commits_in(crashed) == 5


@pytest.mark.parametrize("indexed", [True, False])
async def test_a_crashed_folder_is_itself_a_whole_backup_and_is_only_read(crashed, tmp_path, run, indexed):
    if not indexed:
        side_file(crashed / "spellclock.db", "shm").unlink()
    before = contents(crashed)
    await run("restore", crashed, "--data", tmp_path / "new")
    assert (await commits_in(tmp_path / "new"), contents(crashed)) == (5, before)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (spoil, "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "corrupt"),
        (lambda path: path.write_text("Campaign notes, and no database." * 9), "corrupt"),
        (lambda path: path.write_bytes(b""), "no tables"),
        (lambda path: sql(path, "DELETE FROM tables"), "no tables"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "Upgrade Spellclock"),
        (lambda path: path.unlink(), "no backup"),
    ],
)
async def test_a_bad_backup_replaces_nothing(backup, crashed, run, harm, words):
    harm(backup / "spellclock.db")
    done = await run("restore", backup, "--data", crashed)
    assert done.returncode == 1 and words in " ".join(done.stderr.split())
    assert await commits_in(crashed) == 5
    assert not [path for path in crashed.iterdir() if path.is_dir()]


async def test_restore_refuses_a_running_server_and_postgresql(backup, crashed, run):
    with held(crashed, crashed / "spellclock.db"):
        assert "Stop it first" in " ".join((await run("restore", backup, "--data", crashed)).stderr.split())
    assert "move" in (await run("restore", backup, "--data", crashed, "--db", "postgresql:///game")).stderr
    assert await commits_in(crashed) == 5


@pytest.mark.parametrize("source", ["a backup", "a copy of the file", "a released backup"])
async def test_a_backup_copied_over_a_crashed_folder_is_named_and_not_corrupted(server, table, tmp_path, source):
    copy = tmp_path / "copy.db"
    await checkpoint(server)
    if source == "a backup":
        await server.store.back_up(copy, unreported)
    elif source == "a copy of the file":
        shutil.copy(server.database, copy)
        await table.do(**hit("orc"))
        await checkpoint(server)
    else:
        copy = released_folder(tmp_path / "old") / "spellclock.db"
    await table.do(**hit("orc"))
    database = await crashed_copy(server, tmp_path / "crashed")
    shutil.copy(copy, database)
    before = contents(database.parent)
    with pytest.raises(FatalError, match=r"was written for another.* move .*spellclock\.db-wal out of the folder"):
        await commits_in(database.parent)
    assert contents(database.parent) == before
    side_file(database, "wal").unlink()
    assert await commits_in(database.parent) == sql(copy, "SELECT count(*) FROM commits")[0][0]


async def test_a_folder_that_crashed_at_any_moment_opens_whole(server, table, tmp_path):
    chance, commits = random.Random(1), 2
    for number in range(15):
        deed = chance.choice(["blow", "map", "checkpoint", "half a checkpoint"])
        commits += deed in ("blow", "map")
        if deed == "blow":
            await table.do(**hit("orc"))
        elif deed == "map":
            await add_map(table, f"Map {number}", png(number, 30000))
        database = await crashed_copy(server, tmp_path / str(number))
        if "checkpoint" in deed:
            await checkpoint(server)
            with database.open("r+b") as file:  # The log is as before, and the main file has some or all of it.
                file.write(server.database.read_bytes()[: 4096 * chance.randint(1, 9) if "half" in deed else None])
        assert await commits_in(database.parent) == commits


async def test_a_corrupt_database_is_named_with_its_newest_backup_and_can_be_restored(backup, tmp_path, run):
    database = shutil.copytree(backup, tmp_path / "data") / "spellclock.db"
    (database.parent / "backups").mkdir()
    kept = shutil.copy(database, database.parent / "backups" / "spellclock-20260301T200000Z.db")
    spoil(database)
    with pytest.raises(FatalError, match=f"it is corrupt .* newest backup is {kept}.*spellclock restore"):
        await commits_in(database.parent)
    assert "corrupt" in (await run("backup", tmp_path / "copy", "--data", database.parent)).stderr
    await run("restore", kept, "--data", database.parent)
    assert await commits_in(database.parent) == 2


async def test_what_the_damage_has_spared_can_be_exported(backup, table, tmp_path, run):
    spoil(backup / "spellclock.db", "drafts")
    await run("export", "Trial", "-o", tmp_path / "log", "--data", backup)
    assert (tmp_path / "log").read_bytes() == await table.log()


async def test_a_new_database_destroys_neither_the_log_nor_the_backups_of_a_lost_one(crashed, caplog):
    database, wal, _ = files_of(crashed / "spellclock.db")
    (crashed / "backups").mkdir()
    database.rename(crashed / "backups" / "spellclock-20260301T200000Z.db")
    logged = wal.read_bytes()
    async with opened(database) as store:
        assert await store.tables() == []
    (remains,) = crashed.glob("replaced-*")
    assert (remains / wal.name).read_bytes() == logged and (remains / "spellclock-20260301T200000Z.db").exists()
    assert str(remains) in caplog.text


@pytest.mark.parametrize("layout", ["released", "today's"])
async def test_reading_a_backup_writes_nothing_to_it(backup, tmp_path, run, layout):
    folder = released_folder(tmp_path / "old") if layout == "released" else backup
    before = contents(folder)
    for command in (
        ["tables"],
        ["export", "Trial", "--after", 1, "-o", tmp_path / "log"],
        ["backup", tmp_path / "copy"],
    ):
        assert (await run(*command, "--data", folder)).returncode == 0
        assert contents(folder) == before
    for fact in ("PRAGMA user_version", "SELECT * FROM commits"):
        assert sql(tmp_path / "copy" / "spellclock.db", fact) == sql(folder / "spellclock.db", fact)


async def test_a_crashed_folder_is_read_on_a_read_only_disk(crashed):
    mount = shlex.join(["mount", "--bind", "-o", "ro", str(crashed), str(crashed)])

    def on_read_only_disk(*command):
        script = f"{mount} && ! touch {shlex.quote(str(crashed))}/new && {shlex.join(command)}"
        return subprocess.run(["unshare", "-rm", "sh", "-c", script], capture_output=True, text=True)

    if not shutil.which("unshare") or on_read_only_disk("true").returncode:
        pytest.skip("This system lets no test mount a folder of its own as read-only.")
    assert "5 commits" in on_read_only_disk(SPELLCLOCK, "tables", "--data", str(crashed)).stdout
