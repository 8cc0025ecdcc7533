from imaging import saved
from playwright.sync_api import expect
from screens import assert_accessible
from serving import ok

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x * 100, y * 100).matrixTransform(document.getElementById("map-svg").getScreenCTM());
  return [point.x, point.y];
}"""


def test_the_gm_lines_up_an_image_and_paints_on_it_while_a_player_watches(visit, server):
    table = server.table(scenario='game = "lancer"\nunits.Atlas = { max_hp = 10, heat_cap = 6 }')
    gm, phone = visit(server.gm_link), visit(server.join(table, "Ana", ["Atlas"]).link, phone=True)
    gm.goto(f"{server.url}/tables/{table}")

    def press(name):
        gm.get_by_role("button", name=name, exact=True).first.click()

    def drag(start, end):
        gm.mouse.move(*gm.evaluate(ON_SCREEN, start))
        gm.mouse.down()
        gm.mouse.move(*gm.evaluate(ON_SCREEN, end), steps=3)
        gm.mouse.up()

    def rows_after(words):
        expect(gm.locator(".log > li").first).to_contain_text(words)
        return ok(server.gm.get(f"/api/tables/{table}/map"))["rows"]

    press("Map")
    expect(gm.get_by_text("To paint yourself")).to_be_visible()
    assert_accessible(gm)
    gm.locator("#new-map select").select_option("square")
    gm.locator("dialog [data-map-file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": saved()})
    expect(gm.locator("#image-columns")).to_have_value("30")
    expect(gm.locator("#map-svg")).to_be_focused()
    drag((2.5, 2.5), (14.5, 14.5))  # from the pin at the top left, three cells become fifteen
    press("Line up")
    assert rows_after("lines up the grid") == ["......"] * 4

    expect(gm.locator("#map-svg #map-ground")).to_have_attribute("data-columns", "6")
    assert_accessible(gm)
    drag((1, 1), (4, 1))
    assert rows_after("paints wall on 4 cells")[1] == ".aaaa."
    expect(phone.locator("#map-svg .solid.wall")).to_be_attached()
    assert ok(server.gm.get(f"/api/tables/{table}/map"))["image"]["file"] in phone.get_attribute("#map-image", "href")

    gm.keyboard.press("Control+z")
    assert rows_after("undoes")[1] == "......"
    for key in ("x", "Enter", "ArrowRight", "ArrowDown", "Enter"):
        gm.keyboard.press(key)
    assert rows_after("paint wall box")[1:3] == ["....aa"] * 2
