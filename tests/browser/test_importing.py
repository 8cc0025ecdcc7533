import base64
import json
import re
from pathlib import Path

import pytest
from compcon.saves import MULE_ID, PACK, mech, pilot, v3_npc, worn, zipped
from playwright.sync_api import expect
from screens import as_gm, as_player, assert_accessible, card, from_menu, press, type_line
from serving import ok

ENCOUNTER = Path(__file__).parents[2] / "benchmarks" / "encounter"


@pytest.fixture
def table(server):
    yield server.table(game="lancer")
    for pack in ok(server.gm.get("/api/packs")):
        ok(server.gm.delete(f"/api/packs/{pack['id']}"))


def drop(page, files):
    """Drops files, given by name, on the page itself."""
    carried = page.evaluate_handle(
        """(files) => {
            const carried = new DataTransfer();
            for (const [name, content] of Object.entries(files))
                carried.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
            return carried;
        }""",
        {name: base64.b64encode(content).decode() for name, content in files.items()},
    )
    page.dispatch_event("body", "drop", {"dataTransfer": carried})
    return page.locator("#panel")


def saved(*mechs, **more):
    return json.dumps(pilot(*mechs, **more)).encode()


def confirm(panel):
    panel.get_by_role("button", name="Import", exact=True).click()


def take_turn(gm, name, attack):
    type_line(gm, f'"{name}" turn')
    expect(gm.locator("#turn-button")).to_have_text("End turn")
    type_line(gm, f'"{name}" skirmish {attack}')
    gm.locator("#turn-button").click()
    expect(gm.locator("#turn-button")).to_contain_text("Start turn")


def test_four_imported_pilots_fight_three_rounds_against_six_npcs(visit, server, table):
    gm = as_gm(visit, server, table)
    panel = drop(gm, {path.name: path.read_bytes() for path in sorted(ENCOUNTER.glob("*.json"))})
    choice = panel.get_by_role("group", name="Wren").get_by_role("radio")
    expect(choice.first).to_have_accessible_name(re.compile("^Kiln"))  # the active mech, though second in its file
    expect(choice.first).to_be_checked()
    confirm(panel)
    expect(gm.locator(".card")).to_have_count(10)
    expect(panel).to_be_hidden()
    expect(card(gm, "Anvil")).to_contain_text("12/16")

    for number in (1, 2, 3):
        take_turn(gm, "Kiln", f'"{"Raider" if number < 3 else "Raider 2"}" with "Assault Rifle" rolled 15 6')
        expect(gm.get_by_text(f"Round {number}", exact=True).first).to_be_visible()
        if number == 1:  # Kiln's second hit destroys it
            take_turn(gm, "Raider", "Anvil rolled 15")
        take_turn(gm, "Anvil", "Foreman with Shotgun rolled 15 5")
        take_turn(gm, "Raider 2", "Anvil rolled 15")
        take_turn(gm, "Needle", 'Welder with "Assault Rifle" rolled 15 3')
        take_turn(gm, "Raider 3", "Anvil rolled 15")
        take_turn(gm, "Switchback", '"Welder 2" with Pistol rolled 15 2')
        take_turn(gm, "Welder", "Kiln rolled 1")
        take_turn(gm, "Welder 2", "Switchback rolled 1")
        take_turn(gm, "Foreman", ("Needle rolled 1", "Needle rolled 15", "Needle choose brace rolled 15")[number - 1])

    # Anvil's 4 armor leaves 1 of each Rivet Gun's 5, and Brace halves the second Pile Driver's 7.
    left = {"Kiln": "16/16", "Anvil": "5/16", "Needle": "3/14", "Switchback": "18/18"}
    left |= {"Raider 2": "6/12", "Raider 3": "12/12", "Welder": "1/10", "Welder 2": "4/10", "Foreman": "3/15"}
    expect(card(gm, "Raider")).to_contain_text("Wreck")
    for name, hp in left.items():
        expect(card(gm, name)).to_contain_text(re.compile(rf"HP\s*{hp}"))


def test_an_unknown_frame_asks_for_its_numbers_until_its_pack_is_dropped(visit, server, table):
    gm = as_gm(visit, server, table)
    panel = drop(gm, {"mule.json": saved(mech("Mule", MULE_ID, **worn(5)))})
    panel.get_by_label("HP", exact=True).fill("lots")
    panel.get_by_label("Heat cap", exact=True).fill("7")
    confirm(panel)
    expect(panel.locator("[data-field=max_hp] .error")).to_contain_text("whole number")
    assert_accessible(gm)
    panel.get_by_label("HP", exact=True).fill("11")
    confirm(panel)
    expect(card(gm, "Mule")).to_contain_text("5/11")
    expect(panel).to_be_hidden()

    drop(gm, {"mule.json": saved(mech("Mule", MULE_ID))})
    expect(panel).to_contain_text("needs its pack")
    drop(gm, {"scrap.lcp": zipped(PACK)})
    expect(panel).to_contain_text("13 HP")
    expect(panel).to_contain_text("Updates Mule, which keeps its damage")
    confirm(panel)
    expect(card(gm, "Mule")).to_contain_text("7/13")


def test_a_bad_file_is_named_and_leaves_the_review_as_it_was(visit, server, table):
    gm = as_gm(visit, server, table)
    panel = drop(gm, {"wren.json": saved()})
    expect(panel.get_by_role("checkbox", name="Atlas")).to_be_checked()
    drop(gm, {"cut.json": saved()[:-30]})
    expect(panel.get_by_role("alert")).to_contain_text(re.compile("cut.json.*cut short", re.IGNORECASE))
    confirm(panel)
    expect(card(gm, "Atlas")).to_contain_text("10/10")


def test_the_form_builds_a_mech_from_a_frame(visit, server, table):
    gm = as_gm(visit, server, table)
    panel = from_menu(gm, "Import or build")
    panel.get_by_text("Build a mech from a frame").click()
    panel.locator("#import-mech-name").fill("Kiln")
    panel.get_by_label("Frame").select_option(label="Sherman")
    panel.get_by_label("Level").select_option("2")
    panel.get_by_label("Engineering").select_option("4")
    panel.get_by_label("Weapon", exact=True).first.fill("Asault Rifle")
    press(panel, "Another item")
    panel.get_by_label("Item of gear", exact=True).nth(3).fill("Personalizations")
    press(panel, "Add the mech")
    expect(panel.locator("[data-field=weapons] .error")).to_contain_text("did you mean Assault Rifle?")
    assert_accessible(gm)
    panel.get_by_label("Weapon", exact=True).first.fill("Assault Rifle")
    press(panel, "Add the mech")
    expect(card(gm, "Kiln")).to_contain_text(re.compile("13/13.*0/12", re.DOTALL))


def test_a_dropped_pack_makes_several_npcs_and_can_be_forgotten(visit, server, table):
    gm = as_gm(visit, server, table)
    panel = drop(gm, {"scrap.lcp": zipped(PACK)})
    confirm(panel)
    expect(panel).to_contain_text("Remembered packs (1)")
    panel.get_by_text("Make an NPC").click()
    panel.get_by_label("Tier").select_option("2")
    panel.get_by_label("Copies").fill("3")
    for choice in ("Boss", "Flare"):
        panel.get_by_role("checkbox", name=choice).check()
    press(panel, "Add the NPC")
    expect(card(gm, "Raider 3")).to_contain_text("17/17")

    from_menu(gm, "Import or build").get_by_text("Remembered packs").click()
    press(panel, "Forget Scrapyard")
    press(gm.locator("#toast"), "Forget Scrapyard")
    expect(panel).to_contain_text("Remembered packs (0)")


def test_a_player_uploads_their_pilot_from_a_phone(visit, server, table):
    gm, phone = as_gm(visit, server, table), as_player(visit, server, table, "Oso")
    press(phone, "Upload my pilot")
    phone.locator("#import-files").set_input_files(ENCOUNTER / "oso.json")
    confirm(phone.locator("#panel"))
    expect(phone.locator(".console-name")).to_have_text("Anvil")
    expect(card(gm, "Anvil")).to_contain_text(re.compile("Oso.*12/16", re.DOTALL))


def test_adding_a_file_keeps_all_that_was_chosen_and_hidden_units_never_reach_a_phone(visit, server, table):
    gm, phone = as_gm(visit, server, table), as_player(visit, server, table, "Oso")
    files = {"wren.json": saved(mech("Atlas"), mech("Spare")), "raider.json": json.dumps(v3_npc()).encode()}
    panel = drop(gm, files | {"mule.json": saved(mech("Mule", MULE_ID), callsign="Tam")})
    panel.get_by_role("radio", name="Spare").check()
    panel.get_by_label("Copies of Raider").fill("21")
    panel.get_by_label("Side of Raider").select_option("neutral")
    panel.get_by_label("HP", exact=True).fill("11")
    panel.get_by_label("Heat cap", exact=True).fill("7")
    press(panel, "Hide all")
    drop(gm, files | {"brick.json": saved(mech("Brick"), callsign="Bo")})
    expect(panel.get_by_role("checkbox", name="Brick")).to_be_checked()
    assert_accessible(gm)
    confirm(panel)
    expect(phone.get_by_text("Brick").first).to_be_visible()
    assert not re.search("Spare|Raider|Mule", phone.content())
    units = {
        name: unit.get("fields", unit) for name, unit in ok(server.gm.get(f"/api/tables/{table}"))["units"].items()
    }
    assert (len(units), units["Raider 21"]["side"], units["Mule"]["max_hp"]) == (24, "neutral", 11)
    assert units["Spare"]["hidden"]
