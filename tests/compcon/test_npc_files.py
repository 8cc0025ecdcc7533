from saves import FLARE, HARDY, MANIFEST, PACK, RAIDER, RIVET_GUN, named, read, table, v3_npc, zipped

from scramline.compcon import expand

V2 = {
    "id": "v2",
    "name": "Old Hand",
    "class": "npcc_raider",
    "tier": 3,
    "side": "Ally",
    "templates": ["npct_boss"],
    "items": [{"itemID": RIVET_GUN["id"]}, {"itemID": HARDY["id"]}, {"itemID": FLARE["id"], "charged": False}],
    "stats": {
        "hp": 14,
        "evade": 10,
        "heatcap": 6,
        "structure": 1,
        "stress": 1,
        "armor": 1,
        "systems": 2,
        "bonuses": {"hp": 5, "structure": 1, "armor": 1},
        "overrides": {"hp": 0, "armor": 3},
    },
    "currentStats": {"hp": 7, "structure": 2, "stress": 1, "heatcap": 4},
}


def test_a_v2_npc_needs_no_pack_for_its_figures():
    unit = table(V2 | {"tier": "custom"})
    expected = {"kind": "npc", "max_hp": 19, "hp": 7, "armor": 3, "evasion": 10, "max_structure": 2, "heat": 4}
    assert {key: unit[key] for key in expected} == expected
    assert (unit["side"], unit["frame"], named(unit, "Rivet Gun")["unknown"]) == ("players", "Boss Raider", True)


def test_with_its_pack_a_v2_npc_gains_weapons_and_no_bonus_counts_twice():
    unit = table(V2, zipped(PACK))
    gun = named(unit, "Rivet Gun")
    assert (gun["damage"], gun["bonus"], gun["accuracy"], gun["reliable"]) == ("6 kinetic, 2 heat", 3, 1, 3)
    assert (unit["max_hp"], unit["spent"], gun["text"]) == (19, {"Flare": 1}, "On hit: Push 3 spaces.")


def test_a_v3_npc_takes_its_tiers_figures_and_bonuses():
    bonuses = [{"id": "hp", "val": "1/2/3"}, {"id": "armor", "val": [0, 2, 4]}]
    unit = table(v3_npc({"id": "npcf_x", "name": "X", "type": "Trait", "bonuses": bonuses}))
    assert (unit["max_hp"], unit["armor"], unit["evasion"], unit["max_structure"]) == (14, 3, 9, 1)


def test_a_stat_that_the_gm_changed_in_v3_is_kept():
    stats = {"max": {"hp": 17, "activations": 3, "structure": 2}, "current": {"hp": 17}}
    (found,) = read(v3_npc(HARDY, combat_data={"stats": stats}))
    assert (found.table["max_hp"], found.table["activations"], "hp" in found.table) == (17, 3, False)
    assert "Activations 3" in found.notes[0]


def test_an_encounter_gives_each_combatant_its_side_and_number():
    combatants = [
        {"actor": v3_npc(), "side": "enemy", "number": 1},
        {"actor": v3_npc(), "side": "ally", "number": 3, "reinforcement": True},
        {"actor": {"npcType": "doodad", "name": "Crate"}, "side": "neutral"},
    ]
    units = read({"itemType": "Encounter", "combatants": combatants})
    found = [(unit.name, unit.table.get("side"), unit.table.get("present")) for unit in units]
    assert found == [("Raider", None, None), ("Raider 3", "players", False)]


def test_an_npc_is_made_from_a_class_a_tier_and_templates(tmp_path):
    (tmp_path / "npcs.lcp").write_bytes(zipped(PACK))
    typed = {"pack": "npcs.lcp", "class": "raider", "tier": 2, "templates": ["Boss"], "gear": ["flare"]}
    unit, _ = expand(typed, tmp_path)
    assert (unit["max_hp"], unit["max_structure"], unit["evasion"], unit["frame"]) == (17, 2, 10, "Boss Raider")
    flare = named(unit, "Flare")
    assert (flare["recharge"], flare["bonus"], flare["actions"][0]["activation"]) == (5, 4, "quick tech")
    grunt, _ = expand(typed | {"templates": "Grunt"}, tmp_path)
    assert (grunt["kind"], grunt["max_hp"]) == ("grunt", 1)


def test_a_v3_pack_keeps_a_class_and_its_features_in_one_list(tmp_path):
    npc_class = {key: value for key, value in RAIDER.items() if not key.endswith("_features")}
    files = {
        "lcp_manifest.json": MANIFEST,
        "npcc_raider.json": [RIVET_GUN | {"base": True}, npc_class, FLARE],
        "npct_boss.json": [{"id": "npct_boss", "name": "Boss", "template": True}, HARDY | {"base": True}],
    }
    (tmp_path / "v3.lcp").write_bytes(zipped(files))
    unit, _ = expand({"pack": "v3.lcp", "class": "Raider", "templates": ["Boss"]}, tmp_path)
    assert [each["name"] for each in unit["weapons"] + unit["gear"]] == ["Rivet Gun", "Hardy"]


def test_a_v3_npc_with_no_class_whose_structure_was_left_at_0_is_no_wreck():
    stats = {"hp": 8, "structure": 0, "stress": 0}
    blank = {"class": {"id": "", "data": {}}, "combat_data": {"stats": {"max": stats, "current": stats}}}
    unit = table(v3_npc(**blank))
    assert (unit["max_hp"], unit["max_structure"], unit.get("fate"), unit["frame"]) == (8, 1, None, "")


def test_without_its_pack_a_feature_that_is_named_like_a_weapon_is_one():
    items = [{"itemID": f"npcf_{name}_raider"} for name in ("rivet_gun", "boarding_axe", "gun_drill")]
    (found,) = read(V2 | {"items": items})
    weapons = [(weapon["name"], weapon.get("melee", False)) for weapon in found.table["weapons"]]
    assert weapons == [("Rivet Gun", False), ("Boarding Axe", True)]
    assert "Rivet Gun is taken for a weapon by its name, and has no damage" in " ".join(found.notes)


def test_a_whole_number_that_is_written_with_a_point_is_whole():
    gun = RIVET_GUN | {"range": [{"type": "Range", "val": 10.0}]}
    assert table(v3_npc(gun, tier=2.0)) == table(v3_npc())


def test_a_v2_feature_has_a_tier_of_its_own():
    unit = table(V2 | {"tier": "custom", "items": [{"itemID": RIVET_GUN["id"], "tier": 2}]}, zipped(PACK))
    assert named(unit, "Rivet Gun")["damage"] == "5 kinetic, 1 heat"


def test_a_v2_npc_outside_a_mission_is_undamaged():
    assert ("hp" in table(V2 | {"active": False}), table(V2 | {"active": True})["hp"]) == (False, 7)


def test_several_npcs_that_were_exported_together_all_come():
    collection = {"type": "npc_collection", "item_count": 2, "data": [v3_npc(), v3_npc(name="Scout")]}
    assert [unit.name for unit in read(collection)] == ["Raider", "Scout"]
