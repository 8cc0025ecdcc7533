import re

from playwright.sync_api import expect
from screens import as_gm, as_player, assert_accessible, card, from_menu, newest, press, roll, select, type_line
from serving import Server

PICKET = """
game = "traveller"
units.Kestrel = { side = "Survey", weapon = ["laser", "gun"], pp = 48 }
units.Bastion = { side = "Raiders", band = 2, secret = true, max_pp = 4321 }
units."Pike & <b>" = { side = "Raiders", band = 2, kind = "person", weapon = "rifle" }
units.Lurker = { side = "Raiders", band = 2, hidden = true }
"""


def go_ahead(page, caution):
    expect(page.locator("#toast")).to_contain_text(caution)
    press(page.locator("#toast"), "Go ahead")


def fire(page, target, *picks):
    press(page.locator("#console"), f"Fire at {target}")
    panel = page.locator("#panel")
    for name in picks:
        panel.get_by_role("radio", name=re.compile(f"^{name}")).check()
    panel.get_by_role("button", name="Fire", exact=True).click()


def test_a_gm_plays_a_duel_through_to_next_weeks_maintenance(visit, server):
    page = as_gm(visit, server, server.table(example="traveller-duel"))
    from_menu(page, "I roll my own dice")
    page.get_by_role("button", name="Move Kestrel to band 4").click()
    go_ahead(page, "This will start a fight.")
    expect(card(page, "Kestrel")).to_contain_text("46/50")

    fire(page, "Bastion", "4 pp", "Front")
    roll(page, "To hit", 4, 4)
    roll(page, "Damage table", 3)
    expect(newest(page)).to_contain_text("4+4, +2 medium, -5 combat armour, +3 skill, +3 power = 11 against 8, a hit.")
    select(page, "Bastion")
    fire(page, "Kestrel")
    roll(page, "To hit", 1, 1)
    roll(page, "To hit", 6, 6)
    roll(page, "Damage table", 1)
    expect(page.locator("#pending")).to_contain_text("Kestrel: Front 1: Breach")
    expect(page.locator("#pending")).to_contain_text("2.8% to hit Kestrel's pilot")
    assert_accessible(page)
    press(page, "End round")
    roll(page, "is the pilot hit", 3, 4)
    expect(card(page, "Bastion")).to_contain_text("Gun damaged")

    type_line(page, "Kestrel fire Bastion pp 4 rolled 6 6  4")
    press(page, "End round")
    expect(page.locator("#outcome")).to_have_text("Only Kestrel is left standing.")
    press(page, "End fight")
    press(page.locator("#jobs-1"), "Patch")
    press(page.locator("#jobs-1"), "Maintain")
    roll(page, "Maintenance", 4, 3)
    press(page.locator("#jobs-2"), "Reload")
    expect(card(page, "Bastion")).to_contain_text("10/10")
    press(select(page, "Bastion"), "Repair gun")
    roll(page, "Repair", 3, 3)
    expect(card(page, "Bastion")).not_to_contain_text("Beaten")
    press(page.locator("#jobs-1"), "Refuel")
    press(page.locator("#panel"), "Take on ship")
    expect(card(page, "Kestrel")).to_contain_text("50/50")
    assert_accessible(page)

    press(page, "Wait for the next maintenance")
    expect(page.locator("#panel")).to_contain_text("Kestrel will run out of power after")
    press(page.locator("#panel"), "Park first")
    expect(page.locator(".clock")).to_have_text("Day 8, 00:00")
    expect(card(page, "Kestrel")).to_contain_text("50/50")
    expect(card(page, "Bastion")).to_contain_text("Neglect −1")
    press(page.locator("#jobs-1"), "Maintain")
    roll(page, "Maintenance", 6, 6)
    expect(newest(page)).to_contain_text("Kestrel is in good order")


def test_a_gm_and_two_phones_play_through_real_dice_a_reconnect_an_undo_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.table(example="traveller-duel")
        gm = as_gm(visit, server, table)
        ann, bo = as_player(visit, server, table, "Ann", "Kestrel"), as_player(visit, server, table, "Bo")
        press(gm, "Seats")
        gm.get_by_role("group", name="Bo's units").get_by_role("checkbox", name="Bastion").check()
        expect(bo.locator(".console-name")).to_have_text("Bastion")
        gm.keyboard.press("Escape")
        from_menu(ann, "I roll my own dice")
        assert_accessible(ann)

        bo.context.set_offline(True)
        expect(bo.locator("body")).to_have_attribute("data-link", "lost")
        press(ann.locator("#console"), "Move +4")
        go_ahead(ann, "This will start a fight.")
        expect(card(gm, "Kestrel")).to_contain_text("Band 4")
        bo.context.set_offline(False)
        expect(bo.locator("#console")).to_contain_text("medium range")

        press(bo.locator("#console"), "Evade")
        expect(ann.locator("#console")).to_contain_text("evading")
        bo.get_by_role("button", name="Undo").click()
        expect(ann.locator("#console")).not_to_contain_text("evading")

        fire(ann, "Bastion", "2 pp", "Side")
        expect(ann.locator(".question .stakes")).to_contain_text(re.compile(r"Bastion.*\b7\b", re.S))
        roll(ann, "To hit", 4, 3)
        expect(gm.get_by_text("Waiting for Ann")).to_be_visible()
        server.kill()
        server.start()
        ann.reload()
        roll(ann, "Damage table", 5)
        expect(bo.locator("#console")).to_contain_text("Side 5: Fuel")
        press(gm, "End round")
        expect(bo.locator("#console")).to_contain_text("25/50")
        expect(bo.locator("#console")).to_contain_text("Tank hit")


def test_the_fire_panel_gives_the_chance_for_each_pp_as_the_form_changes(visit, server):
    page = as_gm(visit, server, server.table(scenario=PICKET))
    press(page.locator("#console"), "Fire at Bastion")
    panel = page.locator("#panel")
    tiles = panel.locator(".powers .pick")
    expect(tiles.nth(0)).to_contain_text("8.3% to hit")
    expect(tiles.nth(4)).to_contain_text("58% to hit")
    assert_accessible(page)
    panel.get_by_label("Cover").check()
    expect(tiles.nth(4)).to_contain_text("8.3% to hit")
    expect(panel).not_to_contain_text("neighbours")
    expect(tiles.nth(4).locator("input")).to_be_checked()
    panel.get_by_label("Cover").uncheck()
    panel.get_by_role("radio", name="Pike").check()
    expect(tiles.nth(0).locator("input")).to_be_checked()
    panel.get_by_role("radio", name="Bastion").check()
    expect(tiles.nth(4).locator("input")).to_be_checked()
    panel.get_by_role("radio", name="gun").check()
    expect(tiles.first).to_be_hidden()
    panel.get_by_role("checkbox", name="Pike & <b>").check()
    panel.get_by_role("button", name="Fire", exact=True).click()
    go_ahead(page, "This will start a fight.")
    expect(newest(page)).to_contain_text("Kestrel fires the gun at Pike & <b>")


def test_a_player_gets_no_figure_of_a_secret_unit_and_no_word_of_a_hidden_one(visit, server):
    page = as_player(visit, server, server.table(scenario=PICKET), "Ann", "Kestrel")
    press(page.locator("#console"), "Fire at Bastion")
    page.locator("#panel").get_by_role("radio", name="gun").check()
    expect(page.locator("#panel")).to_contain_text("Also at its neighbours")
    assert not re.search(r"Lurker|\b4,?321\b", page.content())


def test_the_referee_adds_edits_and_removes_a_weapon_row_on_an_empty_table(visit, server):
    page = as_gm(visit, server, server.table(game="traveller"))

    def add(name):
        panel = from_menu(page, "Weapon tables")
        panel.get_by_text("Add a row of your own").click()
        panel.get_by_label("Name").fill(name)
        panel.get_by_label("Wound dice").fill("6D")
        panel.get_by_label("combat").fill("+2")
        panel.get_by_label("close", exact=True).fill("no")
        panel.get_by_label("Anti-armour").check()
        press(panel, "Add the row")
        return panel

    add("Rail gun")
    expect(newest(page)).to_contain_text("a weapon row for the Rail gun")
    panel = add("rail gun")
    expect(panel.get_by_role("alert")).to_contain_text("There is a row called Rail gun already")
    expect(panel).to_contain_text("Anti-armour Book 4 figures, which rest on one secondary source")
    assert_accessible(page)

    press(panel, "Edit the Rail gun")
    expect(panel.get_by_label("combat")).to_have_value("2")
    panel.get_by_label("Name").fill("Coil gun")
    press(panel, "Save the row")
    expect(newest(page)).to_contain_text("a weapon row for the Coil gun")
    from_menu(page, "Weapon tables")
    expect(panel.get_by_role("row", name="Coil gun")).to_contain_text(re.compile(r"anti-armour.*\+2no.*6D", re.S))
    press(panel, "Edit the Coil gun")
    press(panel, "Remove the row")
    expect(newest(page)).to_contain_text("removes the weapon row for the Coil gun")


def test_a_short_laptop_shows_twelve_units_under_the_line_of_bands_and_copies_keep_their_numbers(visit, server):
    units = [f'units.Mech{n} = {{ side = "Survey", weapon = "gun" }}' for n in range(2)]
    marine = '{ side = "Marines", kind = "person", weapon = "smg", band = 3 }'
    units += [f'units."Imperial Marine Trooper {n}" = {marine}' for n in range(1, 11)]
    table = server.table(scenario="\n".join(['game = "traveller"', *units, 'play.script = "Mech0 evade"']))
    page = as_gm(visit, server, table, viewport={"width": 1366, "height": 650})
    expect(page.locator(".line")).to_be_in_viewport(ratio=1)
    expect(card(page, "Imperial Marine Trooper 10")).to_be_in_viewport(ratio=1)
    expect(page.locator(".token").last.get_by_text("10")).to_be_in_viewport(ratio=1)


def test_the_party_travels_from_the_page_which_shows_its_speed_and_cost_first(visit, server):
    page = as_gm(visit, server, server.table(scenario=PICKET))
    press(page, "Travel")
    panel = page.locator("#panel")
    expect(panel.get_by_role("radio", name="Kestrel")).to_be_checked()
    panel.get_by_role("radio", name="Extreme").check()
    panel.get_by_label("How long or how far").fill("60km")
    expect(panel).to_contain_text("60 km in 1 h 30 min at 40 km/h")
    expect(panel).to_contain_text("Kestrel spends 4 pp, and has 44 left")
    panel.get_by_role("button", name="Travel", exact=True).click()
    expect(newest(page)).to_contain_text("Kestrel travels 60 km in 1 h 30 min at 40 km/h.")
    expect(card(page, "Kestrel")).to_contain_text("43 h left at 1 pp/h, or 1,740 km")
