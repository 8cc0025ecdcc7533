import base64
import json
import re

import pytest
from saves import MULE_ID, PACK, homebrew, mech, pilot, v3_npc, worn, zipped
from serving import Server, ok


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def table(server):
    for pack in ok(server.gm.get("/api/packs")):
        ok(server.gm.delete(f"/api/packs/{pack['id']}"))
    return f"/api/tables/{server.table(game='lancer')}"


def body(*saves, **more):
    files = [
        {"content": base64.b64encode(each).decode()} if isinstance(each, bytes) else {"save": each} for each in saves
    ]
    return {"files": files} | more


def units(server, table):
    return {name: unit.get("fields", unit) for name, unit in ok(server.gm.get(table))["units"].items()}


def join(server, table, name="Ann"):
    return server.join(table.rsplit("/", 1)[1], name)


TWO_MECHS = pilot(mech("Spare"), mech("Atlas"), favorite_mech="id-Atlas")
MULE = pilot(mech("Mule", MULE_ID, **worn(5)))


def test_a_preview_offers_the_active_mech_first_and_changes_nothing(server, table):
    offers = ok(server.gm.post(f"{table}/imports/preview", json=body(TWO_MECHS, zipped(PACK))))["offers"]
    assert [(offer["name"], offer["proposed"]) for offer in offers] == [("Atlas", True), ("Spare", False)]
    assert (units(server, table), ok(server.gm.get("/api/packs"))) == ({}, [])


@pytest.mark.parametrize("name", ["atlas", "Atlas pilot"])
def test_an_upload_named_like_an_unrevealed_unit_tells_the_player_nothing_of_it(server, table, name):
    ok(server.gm.post(f"{table}/units", json={"name": name, "fields": {"frame": "Everest", "hidden": True}}))
    ann = join(server, table)
    outcome = ok(ann.post(f"{table}/imports", json=body(pilot(mech("Atlas")))))
    assert [sentence["text"] for sentence in outcome["entry"]["sentences"]] == ["Atlas joins the table."]
    assert (list(ok(ann.get(table))["units"]), len(ok(ann.get(f"{table}/log")))) == (["Atlas"], 1)
    assert list(units(server, table)) == [f"{name} 2", "Atlas"]


def test_an_import_takes_active_mechs_and_npcs_as_one_entry(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(TWO_MECHS, v3_npc())))
    assert list(units(server, table)) == ["Atlas", "Raider"]
    ok(server.gm.post(f"{table}/undo", json={}))
    assert units(server, table) == {}


def test_choices_pick_a_mech_and_copies_and_a_resend_applies_once(server, table):
    chosen = body(TWO_MECHS, v3_npc(), choices=[{"offer": 0}, {"offer": 2, "copies": 3}])
    for _ in range(2):
        ok(server.gm.post(f"{table}/imports", json=chosen, headers={"Idempotency-Key": "once"}))
    assert list(units(server, table)) == ["Spare", "Raider", "Raider 2", "Raider 3"]


def test_importing_again_updates_the_build_and_keeps_the_damage(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(pilot(mech(systems=["ms_manipulators"])))))
    for line in ("Atlas damage 4 kinetic", "Atlas heat 3", "Atlas set side rebels"):
        ok(server.gm.post(f"{table}/commands", json={"line": line}))
    levelled = pilot(mech(name="Atlas", **worn(13)) | {"name": "Renamed"}, level=1, mechSkills=[1, 0, 0, 0])
    ok(server.gm.post(f"{table}/imports", json=body(levelled)))
    (name, unit), *others = units(server, table).items()
    assert (name, others) == ("Atlas", [])
    assert (unit["max_hp"], unit["hp"], unit["heat"], unit["side"]) == (13, 9, 3, "rebels")
    assert "Manipulators" not in json.dumps(unit["gear"])


def test_an_unknown_frame_needs_its_pack_or_its_figures(server, table):
    refused = server.gm.post(f"{table}/imports", json=body(MULE))
    assert (refused.status_code, MULE_ID in refused.json()["error"]) == (400, True)
    given = [{"offer": 0, "fields": {"max_hp": "13", "heat_cap": 7, "armor": 2}}]
    ok(server.gm.post(f"{table}/imports", json=body(MULE, choices=given)))
    unit = units(server, table)["Mule"]
    assert (unit["max_hp"], unit["hp"], unit["heat_cap"], unit["armor"]) == (13, 5, 7, 2)


def test_the_gms_pack_is_remembered_and_makes_npcs(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(zipped(PACK))))
    assert [pack["name"] for pack in ok(server.gm.get("/api/packs"))] == ["Scrapyard"]
    ok(server.gm.post(f"{table}/units", json={"name": "R", "copies": 2, "fields": {"class": "Raider", "tier": 3}}))
    assert [unit["max_hp"] for unit in units(server, table).values()] == [14, 14]


def test_a_bad_file_among_good_ones_changes_nothing(server, table):
    refused = server.gm.post(f"{table}/imports", json=body(pilot(), zipped(PACK), b'{"callsign": "W'))
    assert (refused.status_code, "cut short" in refused.json()["error"]) == (400, True)
    assert (units(server, table), ok(server.gm.get("/api/packs"))) == ({}, [])


def test_a_player_commands_the_mech_that_they_upload_and_their_pack_is_not_kept(server, table):
    ann = join(server, table)
    ok(ann.post(f"{table}/imports", json=body(MULE, zipped(PACK))))
    ok(ann.post(f"{table}/commands", json={"line": "Mule heat 1"}))
    ok(ann.post(f"{table}/imports", json=body(MULE | {"level": 2}, zipped(PACK))))
    assert [(unit["max_hp"], unit["heat"]) for unit in units(server, table).values()] == [(14, 1)]
    assert ok(server.gm.get("/api/packs")) == []


def test_a_players_upload_never_changes_anothers_mech(server, table):
    ok(join(server, table).post(f"{table}/imports", json=body(pilot())))
    ok(join(server, table, "Bo").post(f"{table}/imports", json=body(pilot(level=4))))
    assert {name: unit["max_hp"] for name, unit in units(server, table).items()} == {"Atlas": 10, "Atlas 2": 12}


def test_a_player_is_told_when_the_gm_has_brought_their_mech_already(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(pilot())))
    (offer,) = ok(join(server, table).post(f"{table}/imports/preview", json=body(pilot())))["offers"]
    assert "claim it first" in offer["notes"][0]


def test_a_player_brings_no_npc_and_sees_nothing_of_the_gms_packs(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(zipped(PACK))))
    ann = join(server, table)
    assert ann.post(f"{table}/imports/preview", json=body(v3_npc())).status_code == 400
    assert ann.get("/api/packs").status_code in (401, 403)
    panel = table.removeprefix("/api") + "/import"
    assert ("Raider" in server.gm.get(panel).text, "Raider" in ann.get(panel).text) == (True, False)


def test_names_in_a_file_stay_text_in_the_review(server, table):
    save = pilot(mech("<script>x</script>", systems=["ms_<img src=x>"]), callsign="<b>")
    html = server.gm.post(table.removeprefix("/api") + "/import", json=body(save)).text
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<img", "<b>"))


def test_a_traveller_table_refuses_an_import(server):
    table = server.table(game="traveller")
    assert server.gm.post(f"/api/tables/{table}/imports", json=body(pilot())).status_code == 400


def test_a_unit_that_comes_in_hidden_is_in_nothing_that_a_player_is_sent(server, table):
    ann = join(server, table)
    chosen = [{"offer": 0, "hidden": True, "side": "traitors"}, {"offer": 1, "copies": 2, "hidden": True}]
    ok(server.gm.post(f"{table}/imports", json=body(pilot(), v3_npc(), choices=chosen)))
    ok(server.gm.post(f"{table}/imports", json=body(v3_npc(name="Lurker"), hidden=True, side="neutral")))
    placed = [(unit["side"], unit["hidden"]) for unit in units(server, table).values()]
    assert placed == [("traitors", True), ("enemies", True), ("enemies", True), ("neutral", True)]
    page = table.removeprefix("/api")
    sent = "".join(ann.get(path).text for path in (table, f"{table}/log", page, f"{page}/import"))
    sent += ann.post(f"{page}/import", json=body(pilot(mech("Mine") | {"id": "id-Atlas"}))).text
    assert not [word for word in ("Atlas", "Raider", "Lurker", "traitors") if word in sent.replace("id-Atlas", "")]


@pytest.mark.parametrize("placing", [{"hidden": True}, {"side": "enemies"}])
def test_only_the_gm_hides_an_import_or_picks_its_side(server, table, placing):
    assert join(server, table).post(f"{table}/imports", json=body(pilot(), **placing)).status_code == 403


def test_mechs_and_allies_join_the_party_by_the_name_that_it_has(server, table):
    ok(server.gm.post(f"{table}/units", json={"name": "First", "fields": {"frame": "Everest", "side": "Party"}}))
    ok(join(server, table).post(f"{table}/imports", json=body(pilot())))
    ok(server.gm.post(f"{table}/imports", json=body(v3_npc(side="ally"))))
    assert [unit["side"] for unit in units(server, table).values()] == ["Party"] * 3


@pytest.mark.parametrize("placing", [{"side": "neutral"}, {"side": "traitors", "hidden": True}])
def test_a_stranger_who_came_first_does_not_give_the_party_its_side(server, table, placing):
    ok(server.gm.post(f"{table}/imports", json=body(pilot(mech("Stranger")), **placing)))
    ok(server.gm.post(f"{table}/imports", json=body(pilot())))
    assert [(unit["side"], unit["secret"]) for unit in units(server, table).values()] == [
        (placing["side"], True),
        ("players", False),
    ]


def test_a_second_import_of_an_unknown_frame_keeps_its_typed_figures(server, table):
    for fields in ({"max_hp": 13, "heat_cap": 7, "armor": 2, "evasion": 11}, {"max_hp": 15}):
        ok(server.gm.post(f"{table}/imports", json=body(MULE, choices=[{"offer": 0, "fields": fields}])))
    unit = units(server, table)["Mule"]
    assert (unit["max_hp"], unit["heat_cap"], unit["armor"], unit["evasion"]) == (15, 7, 2, 11)
    assert ok(server.gm.post(f"{table}/imports/preview", json=body(MULE)))["offers"][0]["figures"]["armor"] == 2


def test_two_files_with_one_mech_id_make_two_mechs_and_each_updates_its_own(server, table):
    wren, clone = pilot(), pilot(callsign="Clone", level=4)
    notes = ok(server.gm.post(f"{table}/imports", json=body(wren, clone)))["notes"]
    assert ["kept as separate mechs" in note for note in notes] == [True, True]
    ok(server.gm.post(f"{table}/imports", json=body(clone | {"level": 8}, wren | {"level": 2})))
    assert {name: unit["level"] for name, unit in units(server, table).items()} == {"Atlas": 2, "Atlas 2": 8}


def test_another_pilots_mech_with_the_same_id_never_takes_its_place_silently(server, table):
    ok(server.gm.post(f"{table}/imports", json=body(pilot())))
    other = pilot(mech("Brick") | {"id": "id-Atlas"}, callsign="Clone")
    assert "same id as Atlas" in ok(server.gm.post(f"{table}/imports", json=body(other)))["notes"][0]
    assert list(units(server, table)) == ["Atlas", "Brick"]
    assert "which Wren flew" in ok(server.gm.post(f"{table}/imports", json=body(pilot(callsign="Rook"))))["notes"][0]


def test_the_files_of_one_import_may_have_30_mb(server, table):
    files = [json.dumps(pilot(mech(name))).encode().ljust(10_000_000) for name in "ABC"]
    assert len(ok(server.gm.post(f"{table}/imports/preview", json=body(*files)))["offers"]) == 3
    assert "may have 30 MB" in server.gm.post(f"{table}/imports", json=body(*files, pilot())).json()["error"]


def test_the_review_and_its_errors_use_no_ids_or_keys(server, table):
    save = pilot(mech(systems=["oj__ms_grease_gun", homebrew({"id": "min_range", "val": 1})]), *MULE["mechs"])
    html = server.gm.post(table.removeprefix("/api") + "/import", json=body(save)).text
    assert not set("_`") & set(re.sub("<[^>]*>", "", html))
    chosen = [{"offer": 0, "fields": {"max_hp": 0, "heat_cap": 5}}]
    assert server.gm.post(f"{table}/imports", json=body(MULE, choices=chosen)).json()["error"].startswith("Mule: HP: ")
