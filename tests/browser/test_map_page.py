"""The map, as a GM at a laptop and players on phones use it."""

import re

from playwright.sync_api import expect
from screens import as_gm, assert_accessible, following, newest, press

SITREP = '''
game = "lancer"
sitrep = { kind = "control", rounds = 1 }

[map]
terrain = """
. . . . . . . . . .
 . . . . . . . . . .
. . . . . . 1 . . .
 . . . . . . . . . .
. . . . . . . . . .
 . . . . . . . . . .
"""

[map.zones]
Alpha = { from = [3, 1], to = [4, 2] }
Bravo = { from = [3, 4], to = [4, 5] }
"Allied deployment" = { from = [0, 0], to = [0, 5] }
"Enemy deployment" = { from = [7, 0], to = [9, 5] }

[units.Atlas]
max_hp = 30
heat_cap = 6
speed = 3
weapons = [
  { name = "Rifle", damage = "1 kinetic", range = "range 8" },
  { name = "Pistol", damage = "1 kinetic", range = "range 5" },
]

[units.Brick]
max_hp = 30
heat_cap = 6
speed = 2

[units.Hornet]
kind = "npc"
max_hp = 30
heat_cap = 6
weapons = [{ name = "Mortar", damage = "1 explosive", range = "range 9, blast 1" }]

[units.Ghost]
kind = "npc"
max_hp = 30
heat_cap = 6
hidden = true
activations = 0
at = [9, 5]
'''
ON_SCREEN = """async (cell) => {
  const { stage } = await import("/static/map/stage.js");
  const { x, y } = new DOMPoint(...stage.grid.centre(cell)).matrixTransform(stage.svg.getScreenCTM());
  return [x, y];
}"""


def spot(page, *cell):
    expect(page.locator("#map-svg")).to_have_attribute("viewBox", re.compile(r"\d"))
    expect(page.locator("body")).not_to_have_attribute("data-settling", "")
    return page.evaluate(ON_SCREEN, cell)


def tap(phone, *cell):
    phone.touchscreen.tap(*spot(phone, *cell))


def says(page, words):
    expect(page.locator("#map-dock")).to_contain_text(words)


def token(page, name):
    return page.locator("#map-pieces").get_by_role("img", name=re.compile(f"^{name} at"))


def stands(page, name, at):
    expect(token(page, name)).to_have_attribute("data-at", at)


def on_the_map(visit, server, table, name, unit):
    page = following(visit(server.join(table, name, [unit]).link, phone=True))
    press(page.locator(".tabs"), "Map")
    says(page, f"Deploy {unit}")
    return page


def test_a_gm_and_two_phones_play_a_sitrep_to_its_end(visit, server):
    table = server.table(scenario=SITREP)
    gm = as_gm(visit, server, table)
    ana, bo = (on_the_map(visit, server, table, *seat) for seat in (("Ana", "Atlas"), ("Bo", "Brick")))

    tap(ana, 2, 2)
    says(ana, "Atlas deploys in Allied deployment, and 2, 2 is outside")
    tap(ana, 0, 2)
    stands(bo, "Atlas", "0,2")
    tap(bo, 0, 4)
    stands(gm, "Brick", "0,4")
    gm.locator("#dock-tray").get_by_role("button", name="Hornet").hover()
    gm.mouse.down()
    gm.mouse.move(*spot(gm, 7, 2), steps=2)
    gm.mouse.up()
    stands(ana, "Hornet", "7,2")
    expect(token(gm, "Ghost")).to_be_visible()
    assert "Ghost" not in ana.content()

    press(ana, "Start my turn")
    says(ana, "It can move 3 spaces")
    tap(ana, 3, 2)
    says(ana, "Move to 3, 2. Costs 3")
    tap(ana, 3, 2)
    stands(bo, "Atlas", "3,2")
    says(ana, "Tap a cell to Boost")
    tap(ana, 7, 2)
    says(ana, "hard cover: the wall at 6, 2")
    assert_accessible(ana)
    press(ana.locator("#map-dock"), "+ Pistol")
    says(ana, "then Pistol at Hornet")
    tap(ana, 7, 2)
    expect(newest(gm)).to_contain_text("Atlas barrage Hornet with Rifle and Hornet with Pistol")
    strip, ticker = (ana.locator(part).bounding_box() for part in ("#sitrep", ".latest > span"))
    assert ticker["y"] >= strip["y"] + strip["height"]
    press(ana, "End turn")

    press(gm, "Start turn: Hornet")
    says(gm, "It can move")
    press(gm.locator("#console"), "Mortar")
    says(gm, "Tap a target")
    gm.locator("#map-svg").focus()
    for key in ("ArrowLeft",) * 4 + ("p", "Enter"):
        gm.keyboard.press(key)
    expect(bo.locator(".ping")).to_have_text("The GM")
    says(gm, "The Blast 1 catches 1. Atlas, 65%")
    assert_accessible(gm)
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("Hornet skirmish at 3 2 with Mortar")
    press(gm, "End turn")

    press(bo, "Start my turn")
    says(bo, "It can move 2 spaces")
    bo.mouse.move(*spot(bo, 0, 4))
    bo.mouse.down()
    bo.mouse.move(*spot(bo, 4, 4), steps=2)
    bo.mouse.up()
    press(bo.locator("#map-dock"), "Move and Boost")
    stands(ana, "Brick", "4,4")
    press(bo, "End turn")
    for page in (gm, ana, bo):
        expect(page.locator(".sitrep-verdict")).to_contain_text("Victory for players")


ROCKETS = """
game = "lancer"
map = { size = [30, 24] }
units.Atlas = { frame = "Everest", at = [5, 5], gear = ["Javelin Rockets"] }
"""


def test_a_question_of_hundreds_of_cells_is_answered_by_a_tap(visit, server):
    page = following(visit(server.join(server.table(scenario=ROCKETS), "Ann", ["Atlas"]).link, phone=True))
    page.get_by_text("Use a system").click()
    press(page.locator("#fold-systems"), "Javelin")
    says(page, "Tap a cell to aim it")
    tap(page, 8, 6)
    press(page.locator("#map-dock"), "Use")
    says(page, "Which space does a rocket watch?")
    press(page.locator(".tabs"), "Mine")
    expect(page.locator(".question button:visible")).to_have_text(["Pick on the map", "Cancel"])
    press(page.locator(".question"), "Pick on the map")
    for cell, done in (((3, 6), "Tap one of the marked cells"), ((5, 8), "Atlas")):
        tap(page, *cell)
        press(page.locator("#map-dock"), "Here")
        says(page, done)
    expect(page.locator("#map-fixtures .area")).to_have_count(3)
