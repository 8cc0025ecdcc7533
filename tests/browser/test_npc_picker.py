"""The ready-made NPCs of the Add panel."""

from playwright.sync_api import expect
from screens import as_gm, card, press


def test_three_taps_add_three_tier_2_snipers_and_the_panel_stays_for_more(visit, server):
    table = server.table(game="lancer")
    page = as_gm(visit, server, table)
    press(page, "Add a unit")
    panel = page.locator("#panel")
    panel.get_by_role("group", name="How many").get_by_label("3").check()
    tier = panel.get_by_role("group", name="Tier").get_by_label("2")
    tier.check()
    tier.press("Enter")  # it must add nobody
    sniper = panel.get_by_role("button", name="Add Sniper")
    expect(sniper).to_contain_text("7 kinetic")
    sniper.click()
    expect(panel.locator("output")).to_have_text("Added 3 × Sniper")
    panel.get_by_role("group", name="How many").get_by_label("1").check()
    panel.get_by_role("radio", name="Boss").check()
    panel.get_by_label("Hidden", exact=True).check()
    press(panel, "Add Boss Brawler")
    expect(card(page, "Brawler 1")).to_be_attached()
    units = server.gm.get(f"/api/tables/{table}").json()["units"]
    assert [(unit["frame"], unit["tier"], unit["hidden"]) for unit in units.values()] == [
        *[("Sniper", 2, False)] * 3, ("Boss Brawler", 2, True),
    ]  # fmt: skip


def test_a_bot_lists_them_and_adds_one_by_its_keys(server):
    table = server.table(game="lancer")
    first = server.gm.get("/api/npcs?tier=3&variant=grunt").json()[0]
    fields = {key: first[key] for key in ("npc", "tier", "variant")}
    server.gm.post(f"/api/tables/{table}/units", json={"name": "Mob", "fields": fields, "copies": 2})
    assert server.gm.get(f"/api/tables/{table}").json()["units"]["Mob 2"]["evasion"] == first["fields"]["evasion"]
