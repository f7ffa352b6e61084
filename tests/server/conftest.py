import subprocess

import pytest

from tests.postgres import MISSING, find_programs, running_postgres
from tests.programs import lacking
from tests.served import SPELLCLOCK
from tests.server.support import Forwarder, Server


def pytest_generate_tests(metafunc):
    if "setting" in metafunc.fixturenames and (marker := metafunc.definition.get_closest_marker("served_on")):
        metafunc.parametrize("setting", marker.args)


@pytest.fixture
def setting():
    """The marker `served_on` gives a test others: "postgres", or "forwarded" for a table in another process."""
    return "sqlite"


@pytest.fixture(scope="session")
def shared_postgres(pytestconfig):
    assert not pytestconfig.getoption("--quick"), "Name the fixture among the test's arguments, so that it is left out."
    if not find_programs():
        lacking(MISSING)
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture
def postgres(shared_postgres):
    shared_postgres.empty()
    return shared_postgres


@pytest.fixture
def database(setting, tmp_path, request):
    return tmp_path / "spellclock.db" if setting == "sqlite" else request.getfixturevalue("postgres").url


@pytest.fixture
async def server(setting, database, aiohttp_client):
    server = (Forwarder if setting == "forwarded" else Server)(database, aiohttp_client)
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
async def table(server):
    """Ana and an orc, with 30 hit points each."""
    table = await server.new_table()
    await table.add("ana", side="party")
    await table.add("orc")
    return table


@pytest.fixture
def spellclock(monkeypatch, capsys):
    """Runs the command line in this process."""
    from spellclock_server.cli import main

    def run(*args):
        monkeypatch.setattr("sys.argv", [SPELLCLOCK, *map(str, args)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return subprocess.CompletedProcess(args, stopped.value.code, *capsys.readouterr())

    return run
