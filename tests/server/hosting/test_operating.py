import json
import logging
import sys

import pytest
from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families

from spellclock_server.operating.server_log import JsonLines
from tests.served import Served, free_port
from tests.server.hosting.support import through
from tests.server.support import hit


async def scrape(port):
    async with ClientSession() as session, session.get(f"http://127.0.0.1:{port}/metrics") as answer:
        families = text_string_to_metric_families(await answer.text())
    return {sample.name.removeprefix("spellclock_"): sample.value for family in families for sample in family.samples}


@pytest.mark.served_on("sqlite", "postgres")
async def test_metrics_count_play_and_are_not_on_the_public_port(server, table):
    await server.restart(metrics_port=(port := free_port()))
    gm = await table.join()
    for _ in range(3):
        await gm.do(**hit("orc"))
    logging.getLogger("spellclock_server").error("A fault.")
    expected = {"ready": 1, "tables": 1, "sockets": 1, "commits_total": 3, "write_seconds_count": 3}
    assert (expected | {"failed_commits_total": 0, "problems_total": 1}).items() <= (await scrape(port)).items()
    assert [(await server.call("GET", path, None))[0] for path in ("/metrics", "/livez", "/readyz")] == [404, 200, 200]


async def test_metrics_count_forwarded_sockets(other, table):
    await other.restart(metrics_port=(port := free_port()))
    gm = await through(other, table).join()
    assert {"forwarded_sockets": 1, "tables": 0}.items() <= (await scrape(port)).items()
    await gm.ws.close()


def test_a_log_record_is_one_line_of_json():
    try:
        raise KeyError("lurker")
    except KeyError:
        fields = {"msg": "Two\nlines, %d", "args": (2,), "levelname": "ERROR", "exc_info": sys.exc_info(), "event": "e"}
    (line,) = JsonLines().format(logging.makeLogRecord(fields)).splitlines()
    assert {"level": "error", "message": "Two\nlines, 2", "event": "e"}.items() <= json.loads(line).items()
    assert "KeyError: 'lurker'" in json.loads(line)["traceback"]


async def test_settings_come_from_the_environment_and_the_password_is_not_shown(postgres, tmp_path):
    settings = {"DB": postgres.url, "METRICS_PORT": str(free_port()), "LOG_FORMAT": "json", "LOG_LEVEL": "info"}
    with Served(tmp_path, settings={f"SPELLCLOCK_{name}": value for name, value in settings.items()}):
        assert (await scrape(settings["METRICS_PORT"]))["ready"] == 1
    output = (tmp_path / "output.txt").read_text()
    assert [json.loads(output.splitlines()[0])["process_id"]] == postgres.sql("SELECT id FROM processes")
    assert postgres.password not in output


async def test_the_limit_on_sockets_can_be_set(tmp_path):
    with Served(tmp_path, settings={"SPELLCLOCK_MAX_SOCKETS": "1"}) as served:
        async with (
            ClientSession(served.url) as session,
            session.ws_connect("/ws"),
            session.ws_connect("/ws", protocols=["spellclock.json"]) as second,
        ):
            assert "its 1 connections" in (await second.receive_json())["message"]


def test_serving_on_sqlite_imports_nothing_for_hosting(tmp_path):
    with Served(tmp_path, settings={"PYTHONPROFILEIMPORTTIME": "1"}):
        imported = {line.split("|")[-1].strip() for line in (tmp_path / "output.txt").read_text().splitlines()}
    assert imported & {"sqlite3", "asyncpg", "cryptography", "prometheus_client"} == {"sqlite3"}
