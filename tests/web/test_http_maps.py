"""Maps and pictures at a table: who may change and see them, and that they are kept whole."""

import pytest
from imaging import halves, saved
from serving import ok


@pytest.fixture
def gm(server):
    return server.gm


def line(client, api, text):
    return ok(client.post(f"{api}/commands", json={"line": text}))


def picture(gm, api, name):
    return f"{api}/units/{ok(gm.get(api))['units'][name]['id']}/picture"


def test_a_map_with_its_images_survives_each_way_of_keeping_it(server, gm, table, api):
    line(gm, api, "Atlas damage 3 energy")
    ok(gm.put(f"{api}/map/image?grid=square", content=saved()))
    for text in (
        "map align scale 25",
        "map name Yard",
        "paint wall line 2 0, 2 5",
        "zone A at 1 1",
        "Atlas set at 0 0",
    ):
        line(gm, api, text)
    ok(gm.put(picture(gm, api, "Atlas"), content=saved(kind="JPEG")))
    whole = ok(gm.get(f"{api}/map"))
    assert (len(whole["rows"][0]), len(whole["rows"]), list(whole["pictures"])) == (12, 8, ["Atlas"])
    image = gm.get(f"{api}/images/{whole['image']['file']}").content

    imported = ok(gm.post("/api/tables/import", content=gm.get(f"{api}/export").content))["id"]
    scenario = gm.get(f"{api}/scenario").text
    assert "does not end quite" not in scenario
    for copy in (imported, server.table(scenario=scenario), ok(gm.post(f"{api}/copy"))["id"]):
        assert ok(gm.get(f"/api/tables/{copy}/map")) == whole
        assert ok(gm.get(f"/api/tables/{copy}"))["units"]["Atlas"]["hp"] == 7
        assert gm.get(f"/api/tables/{copy}/images/{whole['image']['file']}").content == image

    shelved = ok(gm.post("/api/maps", json={"table": table, "name": "Yard"}))
    assert "saved already" in gm.post("/api/maps", json={"table": table, "name": "YARD"}).text
    for source in ({"saved": shelved["id"]}, {"text": gm.get(f"{api}/map/file").text}):
        other = f"/api/tables/{server.table(game='lancer')}"
        ok(gm.put(f"{other}/map", json=source))
        assert ok(gm.get(f"{other}/map")) == whole | {"pictures": {}}
    assert gm.delete(f"/api/maps/{shelved['id']}").is_success and shelved not in ok(gm.get("/api/maps"))

    ok(gm.post(f"{api}/next-fight"))
    assert ok(gm.get(f"{api}/map")) == whole


def test_a_picture_goes_only_to_seats_that_know_of_its_unit(server, gm, table, api):
    ana = server.join(table, "Ana", ["Atlas"])
    line(gm, api, "map blank")
    ok(gm.put(picture(gm, api, "Ghost"), content=saved(halves((50, 50)))))
    ok(ana.put(picture(gm, api, "Atlas"), content=saved()))
    files = ok(gm.get(f"{api}/map"))["pictures"]
    assert ok(ana.get(f"{api}/map"))["pictures"] == {"Atlas": files["Atlas"]}
    assert ana.get(f"{api}/images/{files['Ghost']}").status_code == 404
    assert "Ghost" not in ana.get(api).text
    own = ana.get(f"{api}/images/{files['Atlas']}")
    assert (own.headers["content-type"], own.headers["cache-control"][:16]) == ("image/webp", "private, max-age")
    stranger = server.join(server.table(game="lancer"), "Bo")
    assert stranger.get(f"{api}/images/{files['Atlas']}").status_code == 401


def test_a_player_changes_only_their_own_picture(server, gm, table, api):
    ana = server.join(table, "Ana", ["Atlas"])
    refused = [
        ana.put(picture(gm, api, "Boreas"), content=saved()),
        ana.delete(picture(gm, api, "Boreas")),
        ana.put(picture(gm, api, "Ghost"), content=saved()),
        ana.put(f"{api}/map/image", content=saved()),
        ana.put(f"{api}/map", json={"text": ". ."}),
        ana.post(f"{api}/commands", json={"line": "map blank"}),
        ana.get("/api/maps"),
    ]
    assert [answer.status_code for answer in refused] == [403, 403, 404, 403, 403, 403, 401]


def test_a_bad_file_changes_nothing(gm, api, tmp_path):
    (tmp_path / "yard.png").write_bytes(saved())
    naming = f"game = 'lancer'\n[map]\nsize = [3, 3]\nimage = '{tmp_path / 'yard.png'}'"
    assert "only a scenario on disk" in gm.post("/api/tables", json={"scenario": naming}).text
    assert "only a scenario on disk" in gm.put(f"{api}/map", json={"text": naming}).text
    assert "row 1 has 1 cells" in gm.put(f"{api}/map", json={"text": ". .\n."}).text
    assert "not an image" in gm.put(f"{api}/map/image", content=b"%PDF-1.7").text
    assert gm.get(f"{api}/map").status_code == 404


def test_a_fight_exports_with_a_unit_that_arrived_where_its_first_map_had_no_cell(server, gm, api):
    ok(gm.put(f"{api}/map", json={"text": ". .\n. ."}))
    line(gm, api, "map resize 9 9")
    ok(gm.post(f"{api}/units", json={"name": "Late", "fields": {"max_hp": 5, "heat_cap": 5, "at": [7, 7]}}))
    line(gm, api, "paint wall at 7 7")
    copy = f"/api/tables/{server.table(scenario=gm.get(f'{api}/scenario').text)}"
    assert ok(gm.get(copy))["units"]["Late"]["at"] == [7, 7]
    assert ok(gm.get(f"{copy}/map")) == ok(gm.get(f"{api}/map"))
