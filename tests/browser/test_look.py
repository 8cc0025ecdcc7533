"""What holds for every screen: its size, its weight and its accessibility."""

import pytest
from fights import DUEL, TWELVE
from playwright.sync_api import expect
from screens import as_gm, as_player, assert_accessible, following, from_menu, press, select, type_line

FIRST_LOAD_BYTES = 150_000
WEIGHT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def test_on_a_phone_end_turn_retry_eject_and_the_gauges_are_in_sight(visit, server):
    table = server.table(scenario=TWELVE)
    page = as_player(visit, server, table, "Ana", "Atlas")
    server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas set countdown 3"})
    press(page, "Start my turn")
    for name in ("End turn", "Retry", "Eject"):
        expect(page.get_by_role("button", name=name).first).to_be_in_viewport(ratio=0.99)
    for name in ("Structure 4 of 4", "Stress 4 of 4"):
        expect(page.locator("#console").get_by_role("img", name=name)).to_be_in_viewport(ratio=0.99)
    for pane in ("Field", "Log", "Mine"):
        press(page.locator(".tabs"), pane)
        expect(page.get_by_role("button", name="End turn", disabled=False)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("[...document.querySelectorAll('html, section')].every(e => e.scrollWidth <= 360)")


def test_the_tv_shows_every_one_of_many_copies_with_its_number(visit, server):
    table = server.table(scenario=DUEL)
    marines = {"name": "Imperial Marine of the Fourth Line", "copies": 40, "fields": {"max_hp": 5, "heat_cap": 5}}
    server.gm.post(f"/api/tables/{table}/units", json=marines)
    page = following(visit(server.links(table)["tv"]))
    expect(page.locator(".card")).to_have_count(43)
    for shown in (page.locator(".card").first, page.locator(".card").last, page.locator(".card").get_by_text("40")):
        expect(shown).to_be_in_viewport(ratio=0.95)


def test_a_players_logo_leads_to_their_table(visit, server):
    table = server.table(scenario=DUEL)
    expect(visit(server.links(table)["join"]).get_by_role("link", name="Scramline")).to_have_count(0)
    page = visit(server.join(table, "Ana", ["Atlas"]).link.replace("?", "/odds?"))
    page.get_by_role("link", name="Scramline").click()
    expect(page.locator(".console-name")).to_have_text("Atlas")


def test_a_risky_button_shows_its_risk_and_does_not_move_when_it_comes(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    overcharge = page.locator("#console").get_by_role("button", name="Overcharge")
    height = overcharge.bounding_box()["height"]
    type_line(page, "Atlas set overcharge 2")
    type_line(page, "Atlas set heat 3")
    expect(overcharge).to_contain_text("50% to overheat")
    assert overcharge.bounding_box()["height"] == height


def test_a_first_load_is_light_and_asks_no_other_host(visit, server):
    page, asked = visit("about:blank"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.gm_link}?table={server.table(scenario=TWELVE)}")
    following(page)
    assert 10_000 < page.evaluate(WEIGHT) < FIRST_LOAD_BYTES
    assert all(url.startswith(server.url + "/") for url in asked)
    expect(page.locator("footer")).to_contain_text("Lancer is copyright Massif Press")


def test_a_chosen_theme_is_remembered(visit, server):
    page = visit(server.gm_link, color_scheme="light")
    press(page, "Dark or light")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_gms_screens_pass_axe(visit, server, theme):
    table = server.table(scenario=TWELVE)
    server.join(table, "Ana", ["Atlas"])
    page = visit(server.gm_link, color_scheme=theme)
    assert_accessible(page)
    page = as_gm(visit, server, table, color_scheme=theme)
    for line in ("Cinder set countdown 2", '"Assault 8" damage 40 kinetic', "Atlas turn", "Atlas heat 4"):
        type_line(page, line)
    console = select(page, "Atlas")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert_accessible(page)
    buttons = (
        "Add unit",
        "Seats",
        "Edit",
        "Hit Atlas",
        "Assault Rifle",
        "Stabilize, with",
        "All commands",
        "Amend",
        "Custom",
    )
    for opener in (*buttons, "Call for a check", "Rule options", "End of the fight"):
        press(page, opener) if opener in buttons else from_menu(page, opener)
        expect(page.locator("#panel-title")).to_be_visible()
        assert_accessible(page, "#panel")
        page.keyboard.press("Escape")
    expect(console).to_be_visible()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_players_screens_and_the_tv_pass_axe(visit, server, theme):
    table = server.table(scenario=DUEL)
    for address in (*server.links(table).values(), f"{server.url}/tables/{table}"):
        assert_accessible(visit(address, color_scheme=theme))
    page = as_player(visit, server, table, "Ana", "Atlas", color_scheme=theme)
    from_menu(page, "I roll my own dice")
    expect(page.locator("#menu")).to_contain_text("Roll for me")
    server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas set countdown 2"})
    press(page, "Retry")
    expect(page.locator(".question")).to_be_visible()
    assert_accessible(page)
    press(page.locator(".question"), "Cancel")
    for pane in ("Field", "Log", "Mine"):
        press(page.locator(".tabs"), pane)
        assert_accessible(page)
    expect(from_menu(page, "My seat")).to_be_visible()
    assert_accessible(page, "#panel")
