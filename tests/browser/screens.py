"""What people do at a table's page, for the browser tests."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def following(page):
    expect(page.locator("body")).to_have_attribute("data-link", re.compile("streaming|polling"))
    return page


def as_gm(visit, server, table, **options):
    return following(visit(f"{server.gm_link}?table={table}", **options))


def as_player(visit, server, table, name, *units, **options):
    """Joins from a phone, by the players' link."""
    page = visit(server.links(table)["join"], phone=True, **options)
    page.get_by_label("Your name").fill(name)
    for unit in units:
        page.get_by_role("checkbox", name=unit).check()
    page.get_by_role("button", name="Join the table").click()
    return following(page)


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=name, exact=True, include_hidden=True))


def select(page, name):
    """Opens a unit's console, and returns it."""
    card(page, name).get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".console-name")).to_have_text(name)
    return page.locator("#console")


def press(scope, name):
    """The first button whose name starts with these words."""
    button = scope.get_by_role("button", name=re.compile("^" + re.escape(name).replace("/", r"\/"))).first
    button.wait_for()
    button.page.wait_for_load_state()  # a page that has just been loaded shows its buttons before its scripts run
    button.click()


def from_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    press(page.locator("#menu"), name)
    return page.locator("#panel")


def type_line(page, line):
    """Sends a line from the command box, and waits until it is taken."""
    page.locator("#line").fill(line)
    page.locator("#line").press("Enter")
    expect(page.locator("#line")).to_have_value("")


def roll(page, title, *faces):
    """Taps the faces of real dice, once the page asks for that roll."""
    asking = page.locator(".question").filter(has=page.get_by_role("heading", name=title))
    question = page.locator("#" + asking.get_attribute("id"))
    for face in faces:
        question.get_by_role("button", name=str(face), exact=True).click()
    expect(question).to_have_count(0)


def newest(page):
    return page.locator("#entries > li").first


def assert_accessible(page, within="html"):
    results = Axe().run(page, within)
    assert not results.violations_count, results.generate_report()
