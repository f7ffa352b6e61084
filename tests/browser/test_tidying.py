"""Keeping a campaign tidy, and moving parts of it to another table."""

import json
import re
import urllib.request

from playwright.sync_api import expect

from tests.browser.screens import button, choose, demo, dialog, field, fighter, region, serious_findings
from tests.browser.test_files import saved
from tests.server.importers.support import as_bytes, cellar


def old_campaign(server):
    """Ana, a dead friend, an orc and two dead rats in play; a ghoul, three dead bats and Cy in the crypt."""
    table = server.new_table()
    table.send("map.add", id="crypt", name="Crypt")
    table.send("creature.add", name="Ana", hp=9, side="party", at=[1, 1])
    table.send("creature.add", name="Bo", hp=9, side="party", conditions=["dead"])
    table.send("creature.add", id="cy", name="Cy", hp=9, side="party", map="crypt", at=[1, 1])
    table.send("creature.add", name="Orc", hp=9, at=[4, 1])
    table.send("creature.add", name="Rat", hp=1, copies=2, conditions=["dead"], at=[2, 3])
    table.send("creature.add", name="Ghoul", hp=9, map="crypt")
    table.send("creature.add", name="Bat", hp=1, copies=3, conditions=["dead"], map="crypt")
    return table


def names(table):
    return sorted(creature["name"] for creature in table.api("GET", "state")["creatures"].values())


def settings(page):
    button(page, "Table").click()
    return page


def with_picture(table, name, size):
    file = as_bytes(cellar(b"\x89PNG\r\n\x1a\n" + bytes(size)))
    url = f"{table.server.url}/api/tables/{table.id}/import?name={name}.uvtt"
    request = urllib.request.Request(url, file, {"Authorization": f"Bearer {table.token}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)["map"]["id"]


def test_the_list_folds_away_the_fallen_and_those_elsewhere(server, visit):
    table = old_campaign(server)
    page = visit(table.link())
    listed = page.locator(".fighter b")
    expect(listed).to_have_text(["Ana", "Bo", "Cy", "Orc"])
    expect(page.locator("[aria-expanded]")).to_have_text(["Fallen (2)", "On other maps (1)", "Fallen elsewhere (3)"])
    button(page, "On other maps (1)").click()
    expect(fighter(page, "Ghoul")).to_contain_text("Crypt")
    assert not serious_findings(page)
    button(page, "Start a fight").click()
    expect(dialog(page).locator("tbody tr")).to_have_count(4)
    field(page, "Show those on other maps").check()
    expect(dialog(page).locator("tbody tr")).to_have_count(5)
    page.keyboard.press("Escape")
    button(page, "Clear the fallen").dblclick()
    expect(button(page, "Fallen (2)")).to_be_hidden()
    assert names(table) == ["Ana", "Bat 1", "Bat 2", "Bat 3", "Bo", "Cy", "Ghoul", "Orc"]
    button(page, "Clear everywhere").click()
    expect(button(page, "Clear everywhere")).to_be_hidden()
    assert names(table) == ["Ana", "Bo", "Cy", "Ghoul", "Orc"]
    choose(page, "Look at the map", "Crypt")
    expect(listed).to_have_text(["Ana", "Bo", "Cy", "Ghoul", "Orc"])
    expect(fighter(page, "Orc")).to_contain_text("Main map")


def test_a_map_is_cleared_or_removed_with_what_is_on_it(server, visit):
    table = old_campaign(server)
    page = settings(visit(table.link()))
    button(page, "Clear Main map").dblclick()
    expect(dialog(page)).to_contain_text(re.compile("takes away 3 creatures.*(Ana and Bo|Bo and Ana) will stay"))
    button(page, "Clear the map").dblclick()
    expect(button(page, "Clear Main map")).to_be_hidden()
    button(page, "Remove Crypt").click()
    expect(dialog(page)).to_contain_text(re.compile("takes away 4 creatures.*Cy will move to Main map"))
    assert not serious_findings(page)
    button(page, "Remove the map").click()
    expect(page.get_by_role("listitem", name="Crypt")).to_be_hidden()
    assert names(table) == ["Ana", "Bo", "Cy"]
    table.send("undo")
    table.send("undo")
    assert len(names(table)) == 10


def test_the_pictures_of_removed_maps_are_listed_and_deleted_after_asking(server, visit):
    table = server.new_table()
    for name, size in (("Attic", 1_500_000), ("Barn", 40_000), ("Cave", 60_000), ("Dock", 9)):
        with_picture(table, name, size)
    page = settings(visit(table.link()))
    pictures = region(page, "Pictures of removed maps")
    for name in ("Attic", "Barn", "Cave"):
        button(page, f"Remove {name}").dblclick()
        expect(pictures.get_by_role("listitem", name=name)).to_be_visible()
    attic = pictures.get_by_role("listitem", name="Attic")
    expect(attic).to_contain_text("1.5 MB")
    button(attic, "Delete").click()
    page.keyboard.press("Enter")
    assert len(table.api("GET", "pictures")["pictures"]) == 4
    button(attic, "Delete").click()
    button(page, "Delete for good").dblclick()
    button(pictures, "Delete all, 100 kB").click()
    button(page, "Delete for good").click()
    expect(pictures).to_be_hidden()
    assert [picture["name"] for picture in table.api("GET", "pictures")["pictures"]] == ["Dock"]


def test_an_archived_table_is_deleted_after_asking(server, visit):
    table = server.new_table()
    table.send("table.update", name="Old Keep")
    page = visit(table.link())
    expect(page.get_by_text("No creatures yet")).to_be_visible()
    page.goto(f"{server.url}/#host={server.host_token}")
    row = page.get_by_role("listitem", name="Old Keep")
    expect(button(row, "Open")).to_be_visible()
    expect(button(row, "Delete")).to_be_hidden()
    button(row, "Archive").dblclick()
    button(row, "Delete").dblclick()
    expect(dialog(page)).to_contain_text("cannot be undone")
    button(page, "Cancel").click()
    button(row, "Delete").click()
    button(page, "Delete for good").dblclick()
    expect(region(page, "Archived")).to_be_hidden()
    expect(row).to_be_hidden()
    assert table.id not in server.fetch("GET", "/api/tables", server.host_token).decode()
    assert table.token not in page.evaluate("localStorage['spellclock.seats']")


def test_a_new_link_replaces_a_players_and_keeps_the_gm_at_the_table(server, visit):
    table = old_campaign(server)
    old = visit(table.link(table.seat("cy", name="Pat")["token"]))
    page = settings(visit(table.link()))
    button(page.get_by_role("listitem", name="Pat"), "New link").click()
    button(page, "Make a new link").dblclick()
    new = visit(field(page, "Link").input_value())
    expect(region(new, "Cy")).to_be_visible()
    expect(old.get_by_role("link", name="Go to the front page")).to_be_visible()
    button(page, "Done").click()

    button(page.get_by_role("listitem", name="GM"), "New link").click()
    button(page, "Make a new link").dblclick()
    expect(page.get_by_role("dialog", name="Your new link")).to_be_visible()
    link = field(page, "Link").input_value()
    assert link != table.link()
    button(page, "Done").click()
    page.reload()
    expect(fighter(page, "Orc")).to_be_visible()
    assert "token" not in page.url
    expect(button(visit(link), "Table")).to_be_visible()


def test_a_party_and_an_encounter_move_to_another_table(server, visit):
    old, new = demo(server, "eom"), server.new_table()
    old.send("effect.add", name="Haste", target="isaura", duration={"rounds": 2})
    page, there = settings(visit(old.link())), visit(new.link())
    for what, shown in (("the party", "Isaura: running effects: Haste"), ("an encounter", "Main map")):
        button(page, f"Download {what}").click()
        expect(dialog(page)).to_contain_text(re.compile(f"In the file.*{shown}"))
        assert not serious_findings(page)
        file = saved(page, "Download")
        button(there, "Import").click()
        dialog(there).locator("[type=file]").set_input_files(file)
        expect(dialog(there)).to_contain_text(shown)
        button(dialog(there), "Import").click()
        expect(dialog(there)).to_be_hidden()
    expect(fighter(there, "Isaura")).to_be_visible()
    assert names(new) == names(old)
