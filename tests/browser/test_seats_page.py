"""Taking a seat, and the units that go with it."""

from fights import DUEL
from playwright.sync_api import expect
from screens import as_gm, as_player, following, from_menu, press


def test_a_seat_changes_phones_only_when_the_gm_says_yes(visit, server):
    table = server.table(scenario=DUEL)
    server.join(table, "Ana", ["Atlas"])
    gm, phone = as_gm(visit, server, table), visit(server.links(table)["join"], phone=True)
    press(phone, "I am Ana")
    press(gm, "Decline")
    expect(phone.locator("#toast")).to_contain_text("GM")
    press(phone, "I am Ana")
    expect(phone.locator(".code")).to_be_visible()
    expect(gm.locator(".request")).to_contain_text(phone.locator(".code").inner_text())
    press(gm, "Let in")
    expect(following(phone).locator(".console-name")).to_have_text("Atlas")


def test_my_seat_keeps_what_the_gm_has_just_given_and_a_release_can_be_taken_back(visit, server):
    table = server.table(scenario=DUEL)
    gm, ana = as_gm(visit, server, table), as_player(visit, server, table, "Ana", "Atlas")
    mine = from_menu(ana, "My seat")
    press(gm, "Seats")
    seat = gm.get_by_role("region", name="Ana")
    seat.get_by_role("checkbox", name="Hornet").click()
    expect(mine.get_by_role("checkbox", name="Hornet")).to_be_checked()
    mine.get_by_role("checkbox", name="Atlas").click()
    expect(seat.get_by_role("checkbox", name="Atlas")).not_to_be_checked()
    expect(seat.get_by_role("checkbox", name="Hornet")).to_be_checked()
    press(seat, "Release")
    press(seat, "Take back the release")
    expect(seat).not_to_contain_text("Free to take")
