import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from saves import MANIFEST, MULE, MULE_ID, PACK, mech, pilot, worn, zipped

from scramline.cli.main import main
from scramline.compcon import expand
from scramline.compcon.packs import Content
from scramline.compcon.saves.files import File
from scramline.scenario.games import game_named
from scramline.scenario.roster import add_unit, empty_world

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="other people's files are not part of the project")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCRAMLINE_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    Path("wren.json").write_text(json.dumps(pilot(mech(**worn(4, heat=3)), mech("Mule", MULE_ID))))
    Path("mule.json").write_text(json.dumps(pilot(mech("Mule", MULE_ID), brews=[{"LcpName": "Scrapyard"}])))
    Path("scrap.lcp").write_bytes(zipped(PACK))


def shell(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def imported(*words):
    result = shell("import", *words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_a_pilot_is_shown_as_a_stat_line():
    assert "4/10 HP, 3/6 heat" in shell("import", "wren.json").stdout


def test_json_gives_every_field_and_an_unknown_frame_is_only_noted():
    result = imported("wren.json")
    expected = {"frame": "Everest", "hp": 4, "stress": 4, "repairs": 5, "max_repairs": 5, "overcharge": 0}
    expected |= {"side": "players", "exposed": False, "danger_zone": True, "destroyed": False, "countdown": None}
    assert {key: result["units"]["Atlas"][key] for key in expected} == expected
    assert list(result["units"]) == ["Atlas"]
    assert MULE_ID in result["notes"][0]


def test_with_nothing_to_import_it_exits_2_and_names_the_pack():
    result = shell("import", "mule.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mule.json" in result.stderr
    assert "asks for Scrapyard" in result.stderr


def test_a_pack_option_serves_once_and_an_imported_pack_is_remembered_until_forgotten():
    assert imported("mule.json", "--pack", "scrap.lcp")["units"]["Mule"]["max_hp"] == 13
    assert shell("import", "mule.json").exit_code == 2
    assert "remembered" in shell("import", "scrap.lcp").stdout
    assert "Mule" in imported("mule.json")["units"]
    assert expand({"class": "Raider"}, None)[0]["max_hp"] == 10
    assert "Scrapyard 1.0" in shell("import", "--packs").stdout
    shell("import", "--forget", "scrapyard")
    assert shell("import", "mule.json").exit_code == 2


def test_a_newer_pack_takes_the_place_of_the_older_even_zipped_with_its_folder():
    frame = MULE | {"stats": MULE["stats"] | {"hp": 20}}
    newer = {"Scrap/lcp_manifest.json": MANIFEST | {"version": "2"}, "Scrap/license_mule.json": [frame]}
    Path("newer.lcp").write_bytes(zipped(newer))
    shell("import", "scrap.lcp")
    shell("import", "newer.lcp")
    assert imported("mule.json")["units"]["Mule"]["max_hp"] == 21
    assert len(imported("--packs")["notes"]) == 1


def test_one_bad_file_changes_nothing():
    Path("cut.json").write_text('{"callsign": "Wr')
    assert shell("import", "scrap.lcp", "cut.json").exit_code == 2
    assert not Path("data").exists()


def test_a_damaged_remembered_pack_does_not_stop_an_import():
    Path("data/packs").mkdir(parents=True)
    Path("data/packs/bad.lcp").write_bytes(b"PK")
    assert "bad.lcp was left out" in imported("wren.json")["notes"][0]


def test_a_scenario_imports_a_file_beside_it():
    Path("fight.toml").write_text('game = "lancer"\n[units.A]\nImport = "wren.json"\nmech = "atlas"\nstress = 2\n')
    unit = json.loads(shell("run", "fight.toml", "--json").stdout)["units"]["A"]
    assert (unit["hp"], unit["heat"], unit["stress"]) == (4, 3, 2)


def enlist(table):
    game = game_named("lancer")
    return add_unit(game, empty_world(game), "A", table)[0].units[0]


def test_what_json_prints_reads_back_as_the_same_unit():
    printed = imported("wren.json")["units"]["Atlas"]
    assert enlist(printed) == enlist(expand({"import": "wren.json", "secret": False}, Path())[0])


def assert_everything_can_be_fitted(content, **pack):
    tables = [{"frame": frame.id} for frame in content.all("frames")]
    tables += [{"frame": "Everest", "weapons": weapon.id} for weapon in content.all("weapons")]
    tables += [{"frame": "Everest", "weapons": f"Pistol with {mod.id}"} for mod in content.all("mods")]
    tables += [
        {"frame": "Everest", "gear": each.id} for kind in ("systems", "core_bonuses") for each in content.all(kind)
    ]
    tables += [{"frame": "Everest", "gear": f"{talent.id} 3"} for talent in content.all("talents")]
    for table in tables:
        sheet = enlist(expand(table | pack, Path())[0]).sheet
        assert not any(item.unknown for item in (*sheet.weapons, *sheet.gear)), table


def test_every_item_of_the_catalogue_can_be_fitted():
    assert_everything_can_be_fitted(Content())


@needs_samples
def test_every_sample_pilot_agrees_with_the_expected_maxima():
    with (SAMPLES / "expected.tsv").open(encoding="utf-8") as rows:
        expected = list(csv.DictReader(rows, delimiter="\t"))
    for name in sorted({row["file"] for row in expected}):
        known = [row for row in expected if row["file"] == name and row["max_hp"].isdigit()]
        if not known:
            assert shell("import", SAMPLES / name).exit_code == 2
            continue
        for unit, row in zip(imported(SAMPLES / name)["units"].values(), known, strict=True):
            for key in ("max_hp", "heat_cap", "max_repairs"):
                assert unit[key] == int(row[key]), (name, key)
            assert unit["hp"] == (int(row["stored_hp"] or 0) or unit["max_hp"])


@needs_samples
def test_the_sample_npc_imports():
    unit = imported(SAMPLES / "npcs" / "v2-01.json")["units"]["Opfor"]
    assert (unit["max_hp"], unit["max_structure"], unit["e_defense"], unit["activations"]) == (17, 4, 16, 2)
    assert len(unit["weapons"]) == 1


@needs_samples
@pytest.mark.parametrize("name", ["ceebees.lcp", "reticulum.lcp"])
def test_every_item_of_a_sample_pack_can_be_fitted(name):
    class OnlyThePack:
        def all(self, kind):
            return File.read(SAMPLES / "packs" / name).pack().items[kind].values()

    assert_everything_can_be_fitted(OnlyThePack(), pack=str(SAMPLES / "packs" / name))
