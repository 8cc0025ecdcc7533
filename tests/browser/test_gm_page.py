"""The GM alone, at a laptop."""

import re

import pytest
from fights import DUEL, TWELVE
from playwright.sync_api import expect
from screens import as_gm, card, following, from_menu, newest, press, roll, select, type_line


def add_unit(page, name, **figures):
    press(page.locator("#bar"), "Add unit")
    if page.locator("link[href$='lancer.css']").count():
        press(page, "Type a stat line")
    panel = page.locator("#panel")
    panel.get_by_role("textbox", name="Name", exact=True).fill(name)
    for label, figure in figures.items():
        panel.get_by_role("textbox", name=label.replace("_", " "), exact=True).fill(str(figure))
    panel.get_by_role("button", name="Add", exact=True).click()
    return panel


def test_a_gm_plays_a_mech_from_an_empty_table_to_a_meltdown_and_is_asked_who_is_caught(visit, server):
    page = visit(server.gm_link)
    page.get_by_role("radio", name="Errata").check()
    press(page.get_by_role("region", name="Lancer"), "Start an empty table")
    following(page)
    for name in ("Atlas", "Brick", "Far Away"):
        expect(add_unit(page, name, Max_HP=20, Heat_cap=4)).to_be_hidden()
    from_menu(page, "I roll my own dice")

    console = select(page, "Atlas")
    press(page, "Start turn: Atlas")
    press(console, "Overcharge (1)")
    expect(console).to_contain_text("Overcharge (1d3)")
    press(page, "Hit Atlas")
    press(page, "Apply with 6 heat")
    roll(page, "Overheating check: roll 1d6", 3)
    press(console, "Exposed")
    expect(page.locator("#toast")).to_contain_text("double kinetic")
    type_line(page, "Atlas heat 2")
    roll(page, "Overheating check: roll 2d6", 1, 1)
    expect(page.locator("#alerts")).to_contain_text("At the end of its next turn. Nothing can stop it")

    press(page, "End turn")
    press(select(page, "Atlas"), "Start turn")
    expect(page.locator("#alerts")).to_contain_text("At the end of this turn")
    press(page, "End turn")
    press(page.locator("#toast"), "Go ahead")
    page.locator(".question").get_by_role("checkbox", name="Brick").check()
    press(page.locator(".question"), "Confirm")
    page.get_by_label("The total").fill("13")
    press(page, "Send total")
    roll(page, "roll 1d20", 4)

    expect(card(page, "Atlas")).to_contain_text("Melted down")
    expect(newest(page)).to_contain_text("13 explosive")
    expect(card(page, "Brick")).to_contain_text("7/20")
    expect(card(page, "Far Away")).to_contain_text("20/20")


def test_seven_energy_and_two_heat_take_three_taps(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    press(page, "Hit Hornet")
    page.get_by_role("checkbox", name="7 energy").click()
    press(page, "Apply with 2 heat")
    expect(card(page, "Hornet")).to_contain_text(re.compile(r"16/23.*2/5", re.S))


def test_the_command_box_completes_units_verbs_and_arguments(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    page.keyboard.press("/")
    for typed, completed in (("ho", "Hornet"), ("dam", "damage"), ("7 en", "energy"), ("2 he", "heat")):
        page.keyboard.type(typed)
        expect(page.get_by_role("option").first).to_have_text(re.compile(f"^{completed}"))
        expect(page.get_by_role("option")).to_have_count(1)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(card(page, "Hornet")).to_contain_text(re.compile(r"16/23.*2/5", re.S))


def test_a_mistyped_line_stays_in_the_box_with_its_likely_fix(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    page.locator("#line").fill("Atlsa heat 2")
    page.keyboard.press("Enter")
    expect(page.locator(".command-box .error")).to_contain_text("did you mean Atlas?")
    expect(page.locator("#line")).to_have_value("Atlsa heat 2")


def test_a_refused_action_says_why_and_the_gm_can_force_it(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    type_line(page, "Brick turn")
    press(select(page, "Atlas"), "Overcharge")
    expect(page.locator("#toast")).to_contain_text("It is Brick's turn")
    press(page.locator("#toast"), "Force")
    expect(card(page, "Atlas")).to_contain_text("1/6")


def test_a_bad_figure_gets_its_message_beside_the_field(visit, server):
    page = as_gm(visit, server, server.table(game="lancer"))
    panel = add_unit(page, "Atlas", Max_HP="lots", Heat_cap=6)
    expect(panel.locator('[data-field="max_hp"] .error')).to_contain_text("Max HP: expected a whole number")
    expect(panel.get_by_label("Max HP", exact=True).first).to_be_focused()
    expect(page.locator(".card")).to_have_count(0)


def test_a_typed_stat_line_with_a_weapon_makes_several_npcs(visit, server):
    page = as_gm(visit, server, server.table(game="lancer"))
    press(page, "Add a unit")
    panel = page.locator("#panel")
    press(panel, "Type a stat line")
    panel.get_by_label("Kind", exact=True).select_option("npc")
    for label, figure in {"Name": "Assault", "Copies": "3", "Max HP": "15", "Heat cap": "8"}.items():
        panel.get_by_label(label, exact=True).first.fill(figure)
    press(panel, "Add to weapons")
    page.keyboard.type("Heavy Rifle\t6 kinetic\n")
    expect(page.locator(".card")).to_have_count(3)
    expect(select(page, "Assault 3").get_by_role("button", name="Heavy Rifle")).to_contain_text("6 kinetic")


def test_an_edit_changes_only_what_the_gm_touched(visit, server):
    table = server.table(scenario=DUEL)
    page = as_gm(visit, server, table)
    press(select(page, "Atlas"), "Edit")
    press(page.locator("#panel"), "Heat: one more")
    server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas damage 4 kinetic"})
    press(page.locator("#panel"), "Save")
    expect(card(page, "Atlas")).to_contain_text(re.compile(r"6/10.*1/6", re.S))


def test_undo_and_redo_work_from_the_keyboard_after_a_typed_command(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    type_line(page, "Atlas heat 2")
    expect(card(page, "Atlas")).to_contain_text("2/6")
    page.keyboard.press("Control+z")
    expect(card(page, "Atlas")).to_contain_text("0/6")
    page.keyboard.press("Control+y")
    expect(card(page, "Atlas")).to_contain_text("2/6")


def test_a_typed_line_is_confirmed_as_its_button_would_be(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    page.locator("#line").fill("Atlas meltdown caught nobody")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Atlas will be gone")
    expect(card(page, "Atlas")).to_contain_text("10/10")
    press(page.locator("#toast"), "Go ahead")
    expect(card(page, "Atlas")).to_contain_text("Melted down")


def test_a_request_that_hangs_or_fails_says_so(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    page.route("**/panels/*", lambda route: route.abort())
    press(page, "Hit Hornet")
    expect(page.locator("#toast")).to_contain_text("Scramline is not answering")
    held = []
    page.route("**/commands*", lambda route: held.append(route))
    press(page, "Start turn: Atlas")
    expect(page.locator("#toast")).to_contain_text("slow to answer")
    held[0].continue_()
    expect(page.locator("#toast")).to_be_hidden()


def test_the_end_of_a_fight_has_its_repairs_and_an_earlier_fight_can_be_saved(visit, server):
    page = as_gm(visit, server, server.table(scenario=TWELVE))
    type_line(page, "Atlas damage 3 kinetic")
    panel = from_menu(page, "End of the fight")
    press(panel.get_by_role("region", name="Atlas"), "Repair HP")
    expect(newest(page)).to_contain_text("Atlas repairs its HP")
    press(panel, "Start the next fight")
    expect(page.locator(".card")).to_have_count(4)
    with page.expect_download() as download:
        from_menu(page, "Save a fight").get_by_role("link", name="Scenario of fight 1").click()
    assert "Atlas damage 3 kinetic" in download.value.path().read_text(encoding="utf-8")


def test_a_double_click_applies_once(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    page.get_by_role("button", name="Start turn: Atlas").dblclick(delay=100)
    type_line(page, "Brick heat 1")
    expect(newest(page)).to_contain_text("Brick takes")
    expect(page.locator(".status")).to_contain_text("Atlas is acting")


def test_an_option_applies_as_it_is_picked(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    from_menu(page, "Rule options").get_by_label("Edition").select_option("errata")
    expect(newest(page)).to_contain_text("edition to errata")


def test_the_next_fight_keeps_the_party_with_its_damage(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    type_line(page, "Atlas damage 3 kinetic")
    panel = from_menu(page, "End of the fight")
    expect(panel.get_by_role("row", name="HP 7/10")).to_be_visible()
    press(panel, "Start the next fight")
    expect(card(page, "Hornet")).to_have_count(0)
    expect(card(page, "Atlas")).to_contain_text("7/10")


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (1280, 620)])
def test_twelve_units_whose_turn_it_is_and_the_log_fit_a_laptop_without_scrolling(visit, server, width, height):
    page = as_gm(visit, server, server.table(scenario=TWELVE), viewport={"width": width, "height": height})
    type_line(page, "Cinder set countdown 3")
    type_line(page, "Atlas turn")
    expect(page.locator(".status")).to_contain_text("Atlas is acting")
    expect(page.locator(".card")).to_have_count(12)
    for shown in (*page.locator(".card").all(), page.locator(".status"), page.locator(".meltdown"), newest(page)):
        expect(shown).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_tables_are_renamed_copied_deleted_restored_exported_and_imported(visit, server, tmp_path):
    server.table(scenario=DUEL, name="Draft")
    page = visit(server.gm_link)
    press(page, "Rename Draft")
    page.keyboard.press("Control+a")
    with page.expect_navigation():
        page.keyboard.type("Finale\n")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export Finale").click()
    download.value.save_as(tmp_path / "finale")
    press(page, "Delete Finale")
    press(page, "Restore Finale")
    press(page, "Copy Finale")
    expect(page.get_by_role("heading", name="Finale")).to_have_count(2)
    page.wait_for_load_state()
    page.get_by_label("Import a table").set_input_files(tmp_path / "finale")
    expect(card(page, "Hornet")).to_contain_text("23/23")


def test_every_example_opens_from_the_home_page(visit, server):
    page = visit(server.gm_link)
    count = page.locator(".example").count()
    assert count > 1
    for index in range(count):
        page.goto(server.url)
        page.locator(".example").nth(index).click()
        expect(page.locator(".card").first).to_be_visible()
