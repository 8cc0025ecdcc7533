"""Real dice and choices, with several people at the table."""

import re

import pytest
from fights import DUEL
from playwright.sync_api import expect
from screens import as_gm, as_player, card, from_menu, newest, press, roll, type_line
from serving import ok


@pytest.fixture
def table(server):
    return server.table(scenario=DUEL)


@pytest.fixture
def gm_sends(server, table):
    return lambda line: ok(server.gm.post(f"/api/tables/{table}/commands", json={"line": line}))


@pytest.fixture
def ana(visit, server, table):
    page = as_player(visit, server, table, "Ana", "Atlas")
    from_menu(page, "I roll my own dice")
    expect(page.locator("#menu")).to_contain_text("Roll for me")
    return page


def test_a_question_puts_a_panel_aside_takes_the_focus_and_gives_the_panel_back(ana, gm_sends):
    press(ana.locator("#console"), "Rifle")
    press(ana.locator("#panel"), "Accuracy: one more")
    gm_sends("Atlas save hull against 12")
    expect(ana.locator(".question")).to_be_focused()
    expect(ana.locator(".question")).to_contain_text("Needs 12 or more")
    roll(ana, "Hull save", 15)
    expect(ana.get_by_role("textbox", name="Accuracy")).to_have_value("1")


def test_a_double_tap_answers_one_roll_and_a_wrong_face_can_be_taken_back(ana, gm_sends):
    gm_sends("Atlas turn")
    gm_sends("Atlas skirmish Hornet with Rifle")
    question = ana.locator(".question")
    expect(question).to_contain_text("Against Hornet")
    expect(ana.get_by_role("button", name="End turn")).to_have_class("refused")
    # The page itself makes the second tap as the next pad appears, so that no slow machine can make it late.
    ana.evaluate("""addEventListener("table-updated", () => {
        const { x, y } = document.querySelector('.question [data-face="2"]').getBoundingClientRect();
        window.secondTap = document.elementFromPoint(x + 9, y + 9).closest("button");
    }, { once: true })""")
    roll(ana, "roll 1d20", 18)
    expect(question).to_contain_text("roll 1d6")
    assert ana.evaluate("secondTap === null")
    press(question, "Wrong face")
    roll(ana, "roll 1d20", 3)
    expect(newest(ana)).to_contain_text("miss")


def test_the_gm_settles_what_waits_in_one_tap_and_a_notice_is_dismissed_for_good(visit, server, table, ana, gm_sends):
    gm = as_gm(visit, server, table)
    press(ana, "Start my turn")

    def attack_is_settled(remedy):
        press(ana.locator("#console"), "Rifle")
        press(ana.locator("#panel"), "Attack")
        expect(gm.locator(".waiting")).to_contain_text("Waiting for Ana")
        press(gm, "End turn")
        press(gm.locator("#toast"), remedy)

    attack_is_settled("Cancel it")
    expect(ana.locator(".notice")).to_contain_text("did not happen")
    press(ana, "Dismiss the notice")
    expect(ana.locator(".notice")).to_have_count(0)
    ana.reload()
    expect(ana.locator(".notice")).to_have_count(0)
    gm_sends("Hornet set evasion 30")
    attack_is_settled("Roll it")
    expect(newest(gm)).to_contain_text("miss")


def test_a_player_cannot_start_a_turn_by_tapping_where_end_turn_was(ana):
    press(ana, "Start my turn")
    press(ana, "End turn")
    expect(ana.locator("#turn button")).to_be_disabled()
    press(ana, "Start my turn")
    expect(ana.locator("#toast")).to_contain_text(re.compile("Brick|Hornet|yet to act"))
    expect(ana.locator(".status")).to_contain_text("Round 1")


def test_amend_shows_who_was_caught_and_one_more_can_be_added(visit, server, table, gm_sends):
    gm = as_gm(visit, server, table)
    type_line(gm, "Hornet set max_hp 60")
    type_line(gm, "Hornet set hp 60")
    gm_sends("Atlas meltdown")
    gm.locator(".question").get_by_role("checkbox", name="Hornet").check()
    press(gm.locator(".question"), "Confirm")
    expect(card(gm, "Atlas")).to_contain_text("Melted down")
    hurt = ok(server.gm.get(f"/api/tables/{table}"))["units"]["Hornet"]["hp"]
    press(gm, "Amend the last")
    panel = gm.locator("#panel")
    expect(panel.get_by_role("checkbox", name="Hornet")).to_be_checked()
    panel.get_by_role("checkbox", name="Brick").check()
    press(panel, "Amend")
    expect(newest(gm)).to_contain_text("Brick")
    assert ok(server.gm.get(f"/api/tables/{table}"))["units"]["Hornet"]["hp"] == hurt < 60


def test_the_gm_corrects_a_face_of_a_command_that_is_over(visit, server, table, gm_sends):
    gm_sends("Hornet damage 2d6 kinetic rolled 6 1")
    gm = as_gm(visit, server, table)
    press(gm, "Amend the last")
    gm.get_by_text("A face was wrong").click()
    line = gm.get_by_label("The line as it was played")
    line.fill(line.input_value().replace("rolled 6 1", "rolled 6 4"))
    press(gm, "Correct the dice")
    expect(card(gm, "Hornet")).to_contain_text("13/23")
