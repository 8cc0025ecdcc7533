"""A player's own gear, from a phone."""

from playwright.sync_api import expect
from screens import as_player, newest, press

SCENARIO = """
game = "lancer"
[units.Atlas]
frame = "Everest"
weapons = ["Heavy Melee Weapon"]
gear = ["Pattern-B HEX Charges", "Executioner 1", "Type-3 Projected Shield"]
[units.Hornet]
kind = "npc"
max_hp = 20
heat_cap = 6
"""


def test_a_player_throws_a_grenade_and_sets_an_items_offers(visit, server):
    page = as_player(visit, server, server.table(scenario=SCENARIO), "Ann", "Atlas")
    console = page.locator("#console")
    console.get_by_text("Use a system").click()
    press(console.locator("#fold-systems"), "Pattern-B")
    page.get_by_role("checkbox", name="Hornet").check()
    press(page.locator("#panel"), "Use")
    expect(newest(page)).to_contain_text("Hornet makes an Agility save")
    console.locator("#fold-gear summary").click()
    offers = console.get_by_role("group", name="Executioner: its offers")
    expect(offers.get_by_role("button", name="Always")).to_have_attribute("aria-pressed", "true")
    press(offers, "Never")
    expect(offers.get_by_role("button", name="Never")).to_have_attribute("aria-pressed", "true")
