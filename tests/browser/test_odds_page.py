import pytest
from playwright.sync_api import expect
from screens import assert_accessible, press


@pytest.mark.parametrize("phone", [False, True])
def test_a_question_is_answered_from_a_form_with_a_chart(visit, server, phone):
    page = visit(server.gm_link, phone=phone)
    page.goto(f"{server.url}/odds")
    for label, value in (("Heat", "1"), ("Overcharge step", "3"), ("Engineering", "0")):
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Work it out")

    expect(page.locator(".verdict").first).to_contain_text(
        "50% chance that Atlas overheats, 7.6% chance that a meltdown"
    )
    assert page.locator(".answer img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def test_a_bad_figure_is_explained_beside_its_field(visit, server):
    page = visit(server.gm_link)
    page.goto(f"{server.url}/odds")
    page.get_by_label("Heat", exact=True).fill("99")
    press(page, "Work it out")
    expect(page.locator("[data-field=heat] .error")).to_contain_text("runs from 0 to 8")


def test_long_work_can_be_cancelled_and_another_question_asked(visit, server):
    table = server.table(example="traveller-duel")
    page = visit(server.gm_link)
    page.goto(f"{server.url}/tables/{table}/odds")
    page.get_by_role("link", name="Who wins this fight?").click()
    page.get_by_label("Fights").fill("1000000000")
    press(page, "Work it out")
    press(page, "Cancel")
    expect(page.get_by_role("progressbar")).to_be_hidden()

    page.get_by_label("Fights").fill("500")
    press(page, "Work it out")
    expect(page.locator(".verdict")).to_contain_text("500 fights sampled")
