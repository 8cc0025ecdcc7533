"""Several screens on one table."""

import re

from fights import DUEL
from playwright.sync_api import expect
from screens import as_gm, as_player, card, following, from_menu, newest, press, roll, select, type_line
from serving import Server

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_gm_and_two_phones_fight_through_real_dice_a_reconnect_an_undo_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        table = server.table(scenario=DUEL)
        gm = as_gm(visit, server, table)
        ana, ben = as_player(visit, server, table, "Ana", "Atlas"), as_player(visit, server, table, "Ben", "Brick")
        from_menu(ana, "I roll my own dice")

        press(ana, "Start my turn")
        press(ana.locator("#console"), "Rifle")
        ana.get_by_role("radio", name="Hornet").check()
        press(ana.locator("#panel"), "Attack")
        expect(ben.locator("#questions")).to_contain_text("Waiting for Ana")
        ana.reload()
        roll(ana, "roll 1d20", 15)
        roll(ana, "roll 1d6", 5)
        expect(card(gm, "Hornet")).to_contain_text("18/23")
        press(ana, "End turn")

        expect(ben.locator(".status")).to_have_attribute("data-acting", "")
        ben.context.set_offline(True)
        expect(ben.locator("#connection")).to_contain_text("Connection lost")
        type_line(gm, "Brick damage 4 kinetic")
        ben.context.set_offline(False)
        expect(ben.locator("#console")).to_contain_text("10/14")
        expect(ben.locator("#connection")).to_be_empty()

        expect(ben.get_by_role("button", name="Undo")).to_be_disabled()
        press(gm, "Undo")
        expect(ben.locator("#console")).to_contain_text("14/14")

        type_line(gm, "Atlas heat 8")
        expect(ana.locator(".question")).to_contain_text("Overheating check: roll 1d6")
        server.kill()
        expect(gm.locator("#connection")).to_contain_text("Connection lost")
        server.start()
        roll(following(ana), "Overheating check", 2)
        for screen in (gm, ben):
            expect(card(screen, "Atlas")).to_contain_text("Exposed")
        expect(card(gm, "Hornet")).to_contain_text("18/23")


def test_a_phone_that_slept_says_so_and_catches_up(visit, server):
    table = server.table(scenario=DUEL)
    page = as_player(visit, server, table, "Ana", "Atlas")
    page.evaluate(SET_HIDDEN, True)
    server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas heat 2"})
    expect(page.locator("#connection")).to_contain_text("Catching up")
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#console")).to_contain_text("2/6")
    expect(page.locator("#connection")).to_be_empty()


def test_a_command_whose_answer_is_lost_is_sent_again_and_applies_once(visit, server):
    table = server.table(scenario=DUEL)
    page = as_gm(visit, server, table)
    page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    type_line(page, "Atlas heat 2")
    assert server.gm.get(f"/api/tables/{table}").json()["units"]["Atlas"]["heat"] == 2


def test_a_player_takes_their_seat_back_on_another_phone(visit, server):
    table = server.table(scenario=DUEL)
    server.join(table, "Ana", ["Brick"])
    gm = as_gm(visit, server, table)
    press(gm, "Seats")
    press(gm.locator("#panel"), "Release")
    expect(gm.locator("#panel")).to_contain_text("Free to take by name")
    phone = visit(server.links(table)["join"], phone=True)
    press(phone, "I am Ana")
    expect(phone.locator(".console-name")).to_have_text("Brick")


def test_the_gm_can_answer_for_a_player(visit, server):
    table = server.table(scenario=DUEL)
    gm, ana = as_gm(visit, server, table), server.join(table, "Ana", ["Atlas"])
    ana.patch(f"/api/tables/{table}/seats/me", json={"own_dice": True})
    type_line(gm, "Atlas heat 8")
    press(gm, "Answer for them")
    press(gm.locator("#panel"), "6")
    expect(card(gm, "Atlas")).to_contain_text("Impaired")


def test_an_amended_attack_keeps_its_dice(visit, server):
    page = as_gm(visit, server, server.table(scenario=DUEL))
    type_line(page, "Atlas skirmish Hornet with Rifle rolled 7")
    expect(newest(page)).to_contain_text("miss")
    press(page, "Amend the last")
    press(page.locator("#panel"), "Accuracy: one more")
    press(page.locator("#panel"), "Amend")
    expect(newest(page)).to_contain_text(re.compile(r": 7, \+\d Accuracy.*a hit"))


def test_an_update_keeps_focus_half_typed_text_and_open_panels(visit, server):
    table = server.table(scenario=DUEL)
    page = as_gm(visit, server, table)

    def update(heat):
        server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas heat 1"})
        expect(card(page, "Atlas")).to_contain_text(f"{heat}/6")

    console = select(page, "Atlas")
    console.get_by_text("More actions").click()
    eject = console.get_by_role("button", name="Eject", exact=True)
    eject.focus()
    update(1)
    expect(eject).to_be_focused()
    page.locator("#line").fill("Brick hea")
    update(2)
    expect(page.locator("#line")).to_be_focused()
    expect(page.locator("#line")).to_have_value("Brick hea")
    eject.focus()
    update(3)  # a chip appears above it
    expect(eject).to_be_focused()
    press(page, "Add unit")
    press(page, "Type a stat line")
    name = page.locator("#panel").get_by_label("Name", exact=True)
    name.fill("Half a na")
    update(4)
    expect(name).to_be_focused()
    expect(name).to_have_value("Half a na")


def test_a_unit_named_script_stays_text(visit, server):
    name = "<script>alert(1)</script><img src=x>"
    table = server.table(scenario=DUEL.replace("units.Atlas", f'units."{name}"'), name=name)
    gm, player = as_gm(visit, server, table), as_player(visit, server, table, name, name)
    server.gm.post(f"/api/tables/{table}/commands", json={"line": f'"{name}" self destruct'}).raise_for_status()
    press(gm, "Seats")
    expect(gm.locator("#panel")).to_contain_text(name)
    for page in (gm, player):
        for place in ("#alerts", "#console", "#entries"):
            expect(page.locator(place)).to_contain_text(name)
        expect(page.locator("body :is(script, img)")).to_have_count(0)


def test_no_hidden_value_changes_what_a_player_or_the_tv_is_sent(server):
    def sent(hp, heat, countdown, lurker):
        scenario = DUEL.replace("max_hp = 23", f"max_hp = {hp}\nheat = {heat}\narmor = {heat}\nevasion = {hp}")
        scenario = scenario.replace("heat_cap = 6", f'heat_cap = 6\ncountdown = {countdown}\nconcealed = ["countdown"]')
        table = server.table(
            scenario=f'{scenario}[units.{lurker}]\nkind="npc"\nmax_hp=9\nheat_cap=3\nhidden=true', name="T"
        )
        ana, tv = server.join(table, "Ana", ["Atlas"]), server.links(table)["tv"]
        for line in ("Hornet damage 6 kinetic", f"{lurker} turn", "Atlas turn", f"{lurker} heat 1"):
            assert server.gm.post(f"/api/tables/{table}/commands", json={"line": line}).is_success
        ids = {name: unit["id"] for name, unit in server.gm.get(f"/api/tables/{table}").json()["units"].items()}
        paths = ["", "/complete?text=Atlas+invade+", "/panels/seat", "/panels/summary", "/panels/history?before=99"]
        paths += [
            f"/panels/{name}unit={unit}"
            for name in ("attack?", "call?", "edit?", "command?verb=invade&")
            for unit in ids.values()
        ]
        pages = [ana.get(f"/tables/{table}{path}").text for path in paths] + [server.client().get(tv).text]
        pages += [str(ana.get(f"/tables/{table}/poll?unit={unit}").json()["parts"]) for unit in ids.values()]
        return re.sub(rf"{table}|key=[\w-]+", "", "".join(pages))

    one = sent(37, 1, 3, "Ghost")
    assert "Hornet" in one and "Only the GM knows when" in one
    assert one == sent(41, 4, 5, "Spectre")


def test_the_tv_follows_the_fight_and_has_no_buttons(visit, server):
    table = server.table(scenario=DUEL)
    tv = following(visit(server.links(table)["tv"]))
    server.gm.post(f"/api/tables/{table}/commands", json={"line": "Atlas self destruct"})
    expect(tv.locator("#alerts")).to_contain_text("Atlas: reactor meltdown")
    expect(tv.get_by_role("button")).to_have_count(0)


def test_the_gm_reassigns_a_unit_and_removes_a_player(visit, server):
    table = server.table(scenario=DUEL)
    gm, ana = as_gm(visit, server, table), as_player(visit, server, table, "Ana")
    expect(ana.locator("#console")).to_contain_text("You have no unit yet")
    press(gm, "Seats")
    expect(gm.locator("#panel")).to_contain_text("scramline serve --lan")
    gm.get_by_role("checkbox", name="Brick").check()
    expect(ana.locator(".console-name")).to_have_text("Brick")
    press(gm.locator("#panel"), "Remove")
    press(gm.locator("#toast"), "Remove")
    expect(ana.locator("#connection")).to_contain_text("no longer have a seat")
