"""The dashboard in headless Chromium at 1366 by 768, drawn in software, with the server on loopback.
The GM is at the standard table with a mage added, and at one ten times its size. Each wait runs from the click, or from
before another seat's command is sent over HTTP, to the end of the frame that shows the result. A frame is 17 ms.
On a table of 200 tokens, one is dragged and the map panned, one pointer move a frame. The replay of the standard
table's 100,000 commits is then sought and scrolled at random, each timed to the end of its frame."""

import gzip
import json
import statistics
from pathlib import Path

from spellclock_server.web.dashboard import BUNDLE
from tests.browser.chromium import DESKTOP, launched
from tests.browser.screens import button, field, spot
from tests.served import ServedTable

from .. import evening, workload
from ..cores import fresh_server, unpinned
from ..measures import seconds_of
from .logs import call, write_log

TOKENS = 200
COMMITS = 100_000
TRIALS_PER_SECOND = 4
OPENINGS = 3

_HELPERS = Path(__file__).parents[1] / "waits.js"
_DRAG = """async ([x, y]) => {
    const glass = $(".glass"), start = await frame();
    for (let step = 1; step <= 180; step++) {
        const at = { clientX: x + 90 * Math.sin(step / 9), clientY: y + 90 - 90 * Math.cos(step / 9) };
        glass.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1 }));
        await frame();
    }
    return 181_000 / (await frame() - start);
}"""
_SEEKS = """(trials) => timed(trials, () => {
    const slider = document.querySelector("[type=range]");
    slider.value = Math.random() * slider.max;
    slider.dispatchEvent(new Event("input"));
})"""
_SCROLLS = """(trials) => timed(trials, () => {
    const story = document.querySelector(".story .scroller");
    story.scrollTop = Math.random() * story.scrollHeight;
})"""
_WATCH = """() => {
    window.longest = 0;
    const watch = (last) => requestAnimationFrame((now) => { longest = Math.max(longest, now - last); watch(now); });
    watch(performance.now());
}"""


def run(seconds):
    yield "JavaScript, gzipped", len(gzip.compress((BUNDLE / "app.js").read_bytes())) / 1e3, "kB"
    with fresh_server() as server, unpinned(), launched() as browser:
        page = browser.new_page(**DESKTOP)
        page.set_default_timeout(120_000)
        page.add_init_script(path=_HELPERS)
        trials = max(2, int(seconds * TRIALS_PER_SECOND))
        for size in (1, 10):
            for what, value, unit in at_a_table(server.new_table(), page, size, trials):
                yield f"{workload.CREATURES * size} creatures: {what}", value, unit
        yield from crowded(server.new_table(), page, trials * 2)
        yield from long_replay(server, page, trials * 2)


def at_a_table(table, page, size, trials):
    for command in (*workload.setup(size), evening.MAGE):
        table.send(**command)
    openings = []
    for _ in range(OPENINGS):
        page.goto("about:blank")
        page.goto(table.link())
        openings.append(page.evaluate("usable"))
    yield "opening the page, until usable", statistics.median(openings), "ms"
    yield from others_damage(table, page, "c0", trials)
    for what in page.evaluate("Object.keys(waits)"):
        yield from spread(what, page.evaluate("([what, trials]) => waits[what](trials)", [what, trials]))


def others_damage(table, page, creature, trials):
    """`creature` is the first in the order."""
    request = [trials, f"/api/tables/{table.id}/commands", table.seat(role="gm")["token"], creature]
    return spread("another seat's damage", page.evaluate("(request) => othersDamage(...request)", request))


def crowded(table, page, trials):
    ids = []
    for row in range(TOKENS // 20):
        ids += table.send("creature.add", id=f"c{row}", name="Goblin", hp=500, at=[0, row], copies=20)["ids"]
    table.send("combat.start", initiative={id: -place for place, id in enumerate(ids)})
    page.goto("about:blank")
    page.goto(table.link())
    page.evaluate("usable")
    for what, value, unit in others_damage(table, page, "c0-1", trials):
        yield f"{TOKENS} tokens: {what}", value, unit
    for what, start in (("dragging a token", (5.5, 2.5)), ("panning the map", (8, -0.5))):
        page.mouse.move(*(at := spot(page, *start)))
        page.mouse.down()
        yield f"{TOKENS} tokens: {what}", page.evaluate(_DRAG, at), "frames/s"
        page.mouse.up()


def long_replay(server, page, trials):
    write_log(log := server.folder / "game.jsonl", COMMITS)
    founded = json.loads(call(server, "/api/logs", server.host_token, log.read_bytes()))
    page.goto(ServedTable(server, founded["id"], founded["token"]).link())
    page.get_by_role("heading", name="Log", exact=True).wait_for()
    page.locator("[role=log] .event").first.wait_for()
    page.evaluate(_WATCH)
    button(page, "Replay").click()
    first = seconds_of(page.get_by_role("slider").wait_for)
    yield "replay: until it can be used", first * 1e3, "ms"
    yield "replay: until all is read", first + seconds_of(page.locator(".replay:not([aria-busy])").wait_for), "s"
    yield "  longest frame meanwhile", page.evaluate("longest"), "ms"
    assert page.get_by_role("slider").get_attribute("max") == str(COMMITS)
    yield from spread("replay: seek", page.evaluate(_SEEKS, trials))
    yield from spread("replay: scroll", page.evaluate(_SCROLLS, trials))
    page.evaluate("longest = 0")
    field(page, "Search the log").press_sequentially("takes 3", delay=100)
    yield "replay: longest frame while a search is typed", page.evaluate("longest"), "ms"


def spread(what, took):
    yield f"{what}, median", statistics.median(took), "ms"
    yield f"{what}, p95", statistics.quantiles(took, n=20)[-1], "ms"
