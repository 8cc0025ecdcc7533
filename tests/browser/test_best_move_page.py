"""Best move, on a phone."""

from fights import DUEL
from playwright.sync_api import expect
from screens import as_gm, as_player, from_menu, newest, press, select


def test_a_player_plays_the_best_move_in_one_tap_until_the_gm_turns_advice_off(visit, server):
    table = server.table(scenario=DUEL)
    gm, ana = as_gm(visit, server, table), as_player(visit, server, table, "Ana", "Atlas")
    press(ana, "Start my turn")
    press(ana, "Best move")
    best = ana.locator(".moves button").first
    expect(best).to_contain_text("damage")
    expect(ana.locator("#moves")).to_contain_text("as its figures are secret")
    ana.get_by_label("Goal").select_option("destroy")
    expect(best).to_contain_text("to destroy it")
    ana.get_by_label("Goal").select_option("damage")
    expect(best).to_contain_text("damage")
    ana.locator(".moves button", has_text="Barrage").first.click()
    expect(newest(gm)).to_contain_text("Atlas fires")
    press(from_menu(gm, "Rule options"), "Turn advice off")
    expect(ana.get_by_role("button", name="Best move")).to_have_count(0)


def test_the_referee_plays_a_traveller_mechs_best_move(visit, server):
    gm = as_gm(visit, server, server.table(example="traveller-duel"))
    press(select(gm, "Kestrel"), "Best move")
    gm.get_by_label("Goal").select_option("hit")
    best = gm.locator(".moves button").first
    expect(best).to_contain_text("to hit")
    best.click()
    press(gm, "Go ahead")  # the first shot starts a fight
    expect(newest(gm)).to_contain_text("Kestrel fires")
