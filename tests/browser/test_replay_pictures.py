import hashlib
import json
import struct
import zlib

from playwright.sync_api import expect

from tests.benchmarks.sections.logs import call
from tests.browser.screens import button, choose
from tests.server.importers.support import cellar

WIDTH = "async (image) => { await image.decode(); return (await createImageBitmap(image)).width }"


def png(width):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header, row = struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0), zlib.compress(bytes(width + 1))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", row) + chunk(b"IEND", b"")


def test_replay_shows_the_picture_that_the_map_had_then(server, visit):
    table = server.new_table()
    player = table.seat()["token"]

    def paint(width):
        file = json.dumps(cellar(png(width))).encode()
        return json.loads(call(server, f"/api/tables/{table.id}/import?name=Crypt.uvtt", table.token, file))["map"][
            "id"
        ]

    table.send("map.switch", map=(map := paint(1)))
    paint(2)
    paint(3)
    table.send("map.switch", map="main")
    table.send("map.remove", map=map)
    table.api("DELETE", f"pictures/{hashlib.sha256(png(2)).hexdigest()}")

    for token in (table.token, player):
        page = visit(table.link(token))
        button(page, "Replay").click()
        page.locator(".replay:not([aria-busy])").wait_for()
        button(page, "The scene moves to Crypt.").click()
        image = page.locator(".replay .surface image")
        for move, width in (
            (None, 1),
            ("Next step", None),
            ("Next step", 3),
            ("Next step", None),
            ("Previous step", 3),
        ):
            if move:
                button(page, move).click()
            expect(image).to_have_count(1 if width else 0)
            if width:
                assert image.evaluate(WIDTH) == width


def test_the_gm_sees_the_walls_of_a_map_that_is_not_in_play(server, visit):
    table = server.new_table()
    table.send("map.add", id="cave", name="Cave")
    table.send("wall.add", map="main", points=[[0, 0], [0, 3]])
    table.send("wall.add", map="cave", points=[[1, 0], [1, 3], [4, 3]])
    page = visit(table.link())
    walls = page.locator(".wall")
    expect(walls).to_have_count(1)
    choose(page, "Look at the map", "Cave")
    expect(walls).to_have_count(2)
    table.send("wall.add", map="cave", points=[[5, 0], [5, 3]])
    expect(walls).to_have_count(3)
    button(page, "Bring into play").click()
    expect(button(page, "Bring into play")).to_have_count(0)
    expect(walls).to_have_count(3)
    table.send("undo")
    expect(walls).to_have_count(1)
