"""Two fingers on a phone's map."""

from screens import as_player


def test_a_pinch_zooms_the_map_and_moves_nobody(visit, server):
    table = server.table(example="lancer-control")
    phone = as_player(visit, server, table, "Ana", "Ember")
    phone.locator(".tabs").get_by_role("button", name="Map").click()
    box, scale = phone.locator("#map-svg").bounding_box(), "document.getElementById('map-svg').getScreenCTM().a"
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    before, revision = phone.evaluate(scale), server.gm.get(f"/api/tables/{table}").json()["revision"]
    touch = phone.context.new_cdp_session(phone)
    for kind, apart in (("touchStart", 30), ("touchMove", 50), ("touchMove", 90), ("touchEnd", 0)):
        fingers = [{"x": x - apart, "y": y}, {"x": x + apart, "y": y}] if apart else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    phone.wait_for_function(f"() => {scale} > {before * 1.5}")
    assert server.gm.get(f"/api/tables/{table}").json()["revision"] == revision
