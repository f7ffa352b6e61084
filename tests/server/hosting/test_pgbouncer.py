"""Spellclock behind a real PgBouncer, with its default settings."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from spellclock_server.store.postgres.pool import ConnectionPool
from tests.postgres import find_programs
from tests.programs import daemon
from tests.served import free_port
from tests.server.hosting.support import through
from tests.server.support import Server, hit

SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={database_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_file = users
pool_mode = {mode}
"""


@contextmanager
def pgbouncer(postgres, mode):
    """Gives its URL."""
    program, port = daemon("pgbouncer", "pgbouncer"), free_port()
    url = postgres.url.replace(f":{postgres.port}/", f":{port}/")
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "users").write_text(f'"spellclock" "{postgres.password}"\n')
        (folder / "settings.ini").write_text(SETTINGS.format(database_port=postgres.port, port=port, mode=mode))
        user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}  # It will not run as root.
        if user:
            shutil.chown(folder, "nobody")
        process = stack.enter_context(subprocess.Popen([program, "settings.ini"], cwd=folder, **user))
        stack.callback(process.kill)
        while subprocess.run([find_programs() / "pg_isready", "--quiet", "--dbname", url]).returncode:
            assert process.poll() is None
            time.sleep(0.05)
        yield url


@pytest.fixture
def database(postgres):
    with pgbouncer(postgres, "session") as url:
        yield url


async def test_two_processes_share_a_table_through_it(server, table, aiohttp_client):
    other = Server(server.database, aiohttp_client)
    await other.start()
    try:
        await through(other, table).do(**hit("orc", 7))
        await server.stop()
        await through(other, table).do(**hit("orc", 4))
        assert await through(other, table).hp("orc") == 19
    finally:
        await server.start()
        await other.stop()


async def test_a_session_has_the_settings_that_safety_needs_whatever_the_databases_own(postgres, database):
    postgres.sql("ALTER ROLE spellclock SET synchronous_commit = off")
    postgres.sql("ALTER ROLE spellclock SET default_transaction_isolation = serializable")
    wanted = {
        "synchronous_commit": "on",
        "transaction_isolation": "read committed",
        "search_path": "spellclock",
        "idle_in_transaction_session_timeout": "2s",
    }
    pool = ConnectionPool(database, 1)
    try:
        assert {name: (await pool.rows(f"SHOW {name}"))[0][0] for name in wanted} == wanted
    finally:
        await pool.aclose()
        postgres.sql("ALTER ROLE spellclock RESET ALL")


@pytest.mark.parametrize("mode", ["transaction", "statement"])
def test_a_mode_that_shares_sessions_is_refused_before_anything_is_written(postgres, spellclock, mode):
    with pgbouncer(postgres, mode) as url:
        done = spellclock("tables", "--db", url)
    assert done.returncode == 1
    assert "pool_mode = session" in done.stderr
    assert postgres.sql("SELECT tablename FROM pg_tables WHERE schemaname IN ('public', 'spellclock')") == []
