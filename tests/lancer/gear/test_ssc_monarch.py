"""The Monarch, the Mourning Cloak and the Swallowtail, with their licences' gear."""

from gear_kit import carrying, holds, refused

NEAR = {"B": (10, 5), "C": (10, 9)}


def test_avenger_silos():
    holds(carrying("mf_monarch.avenger_silos"), "A skirmish B rolled 20", {"B.hp": 56, "C.hp": 57}, at=NEAR)
    holds(carrying("mf_monarch.avenger_silos"), "A skirmish B rolled 19", {"C.hp": 60}, at=NEAR)


def test_seeking_payload():
    unit, tough = carrying("mf_monarch.seeking_payload", "mw_sharanga_missiles"), {"armor": 2}
    both = "A lock on B; A skirmish B C cover hard rolled 9 1 19 1 1"
    holds(unit, both, {"B.hp": 57, "C.hp": 59, "B.lock on": False}, B=tough, C=tough)
    holds(carrying("mf_monarch.seeking_payload"), "A lock on B; A skirmish B rolled 9 1", {"B.hp": 58}, B=tough)


def test_divine_punishment():
    wall = {"at": {}, "rows": ["." * 10 + "9" + "." * 9] * 20}
    holds(
        carrying("mf_monarch.core"), "A core power at B C rolled 2 1 10", {"B.hp": 54, "C.hp": 57, "F.hp": 20}, **wall
    )


def test_stabilizer_mod():
    unit = carrying("mw_burst_launcher with wm_stabilizer_mod")
    holds(unit, "A skirmish B rolled 10 1 1", {"B.hp": 59}, at={"A": (0, 0)})
    refused(unit, "A overwatch B", "Ordnance")


def test_pinaka_missiles():
    unit = carrying("mw_pinaka_missiles")
    holds(unit, 'A barrage B choose two "10, 9" rolled 10 10 1 1', {"B.hp": 58, "C.hp": 58, "heat": 2}, at=NEAR)
    delayed = "A turn; A barrage B choose one yes; A turn"
    holds(unit, delayed, {"B.hp": 60, "slowed": True}, at=NEAR)
    holds(unit, delayed + "; A turn rolled 10 1 1 1", {"B.hp": 57, "C.hp": 60}, at=NEAR)


def test_javelin_rockets():
    unit, rockets = carrying("ms_javelin_rockets"), 'A turn; A use "Javelin Rockets" at 9 5; '
    holds(unit, rockets + "B turn; B move 9 5; B move 10 5; B move 9 5", {"B.hp": 57}, at=NEAR)
    holds(unit, rockets + "A turn; B turn; B move 9 5", {"B.hp": 60}, at=NEAR)
    holds(unit, 'A turn; A use "Javelin Rockets"; B turn; B move choose yes', {"B.hp": 57})


def test_tlaloc():
    unit, protocol = carrying("ms_tlaloc_class_nhp"), 'A turn; A use "TLALOC-Class NHP"; '
    holds(unit, protocol + "A skirmish B rolled 1 10", {"C.hp": 56, "immobilized": True, "heat": 2}, at=NEAR)
    holds(unit, protocol + "A skirmish B rolled 1 1", {"B.hp": 60, "C.hp": 60}, at=NEAR)
    holds(unit, protocol + "A turn; A skirmish B rolled 1", {"C.hp": 60, "immobilized": False}, at=NEAR)


def test_hunter():
    unit, stab = carrying("mf_mourning_cloak.hunter"), "A skirmish B with Blade rolled 10"
    holds(unit, stab + " 3", {"B.hp": 53}, at={"B": (6, 5)})
    holds(unit, stab, {"B.hp": 56}, at={"B": (6, 5), "C": (7, 5)})
    holds(unit, "A skirmish B rolled 10", {"B.hp": 56})


def test_blinkspace_jump():
    unit, jump = carrying("mf_mourning_cloak.passive"), 'A turn; A use "Blinkspace Jump" rolled '
    holds(unit, jump + '4 4 1 choose "14, 5"', {"at": (14, 5)}, at={})
    holds(unit, jump + "2 2 2", {"present": False}, at={})
    holds(unit, jump + "2 2 2; end fight; rest", {"present": True})


def test_stabilize_singularity():
    unit, wall = carrying("mf_mourning_cloak.core"), {"at": {}, "rows": ["." * 7 + "9" + "." * 12] * 20}
    holds(unit, "A core power; A move 9 5", {"at": (9, 5)}, says="teleports", **wall)
    holds(unit, "A core power; A move 4 5", {}, says="teleports", **wall)
    refused(unit, "A move 9 5", "climb", **wall)


def test_fold_knife_and_variable_sword():
    holds(carrying("mw_fold_knife"), "A skirmish B rolled 20 1 1 1", {}, says="teleport up to 2")
    assert "teleport" not in holds(carrying("mw_fold_knife"), "A skirmish B rolled 10 1 1", {})
    holds(
        carrying("mw_variable_sword"),
        "A skirmish B rolled 20 1 2 4; A skirmish C rolled 10 1",
        {"B.hp": 53, "C.hp": 57},
    )


def test_hunter_logic_suite():
    unit, logic = carrying("ms_hunter_logic_suite"), 'A use "Hunter Logic Suite" action '
    stalk = logic + '"Stalk Prey" at B rolled 10; B skirmish A rolled 3; B skirmish A rolled 4 10; '
    holds(unit, stalk + "B skirmish A rolled 10; C skirmish A rolled 10", {"hp": 8})
    terrify = logic + "Terrify at B rolled 10; "
    refused(unit, terrify + "B move 9 5", "Terrified", at=NEAR)
    holds(unit, terrify + "B move 11 5", {"B.impaired": True}, at=NEAR)


def test_singularity_motivator():
    unit = carrying("ms_singularity_motivator")
    holds(unit, 'B skirmish A rolled 10 3 choose yes "2, 5"', {"at": (2, 5)}, at=NEAR)
    holds(unit, "B skirmish A rolled 1", {"at": (5, 5)}, at=NEAR)


def test_fade_cloak():
    unit, fade = carrying("ms_fade_cloak"), 'A turn; A use "FADE Cloak"; '
    for line in ("A skirmish B", "B turn; B skirmish A", "B turn; B lock on A"):
        refused(unit, fade + line, "intangible")
    holds(unit, fade + "B turn; B skirmish F rolled 10", {"F.hp": 16})
    refused(carrying("ms_fade_cloak", "ms_lotus_projector"), fade + 'A deploy "Lotus Projector"', "intangible")
    blast = {"weapons": [{"name": "Mortar", "damage": "4 explosive", "range": "range 10, blast 1"}]}
    holds(unit, fade + "B turn; B skirmish F rolled 10", {"hp": 20, "F.hp": 16}, at=NEAR | {"F": (5, 6)}, B=blast)
    holds(unit, fade + "A turn rolled 3; B turn; B skirmish A rolled 10", {"hp": 16})
    holds(unit, fade + "A turn rolled 3; A turn rolled 4; A damage 3 kinetic", {"hp": 20})
    holds(unit, fade + 'A use "FADE Cloak" action Deactivate; B turn; B skirmish A rolled 10', {"hp": 16})
    holds(unit, fade + "A move 8 5", {"at": (8, 5), "B.engaged": False}, at={"B": (7, 5)})


def test_integrated_cloak():
    unit = carrying("mf_swallowtail.integrated_cloak")
    holds(unit, "A turn; B turn", {"invisible": True})
    for script in ("A move; B turn", "B turn; A overwatch B rolled 1", "B turn; A turn"):
        holds(unit, "A turn; " + script, {"invisible": False})


def test_prophetic_scanners():
    script = "A turn; A full tech; A lock on B; A lock on C"
    holds(carrying("mf_swallowtail.prophetic_scanners"), script, {"B.shredded": True, "C.shredded": False})


def test_tactical_simulation():
    unit = carrying("mf_swallowtail.core")
    holds(unit, "A core power; B skirmish F rolled 10 4", {"F.hp": 18}, says="teleport up to 3")
    holds(unit, "A core power; B skirmish F rolled 10 3", {"F.hp": 16}, says="teleport up to 6")
    holds(unit, "B skirmish F rolled 10", {"F.hp": 16})


def test_lotus_projector():
    unit, drone = carrying("ms_lotus_projector"), 'A deploy "Lotus Projector" at 8 5; '
    holds(unit, drone + "B gain invisible; A skirmish B rolled 10", {"B.hp": 56}, at=NEAR, says="Evasion 10")
    holds(unit, drone + "C gain invisible; A skirmish C rolled 3", {"C.hp": 60}, at=NEAR)
    holds(unit, "B gain hidden; " + drone + "B turn; C turn", {}, says="Hidden ends for B", at=NEAR)
    refused(unit, drone + "B gain invisible; B turn; B hide", "cannot Hide", at=NEAR)


def test_markerlight():
    unit, light = carrying("ms_markerlight"), "A turn; A use Markerlight at B rolled 10; F turn; "
    holds(unit, light + "F skirmish B cover soft rolled 9 1", {"B.heat": 2, "B.hp": 56}, says="a critical hit")
    holds(unit, light + "F skirmish B rolled 1 1; C turn; F overwatch B cover soft rolled 10 1", {"B.hp": 60})


def test_retractable_profile():
    unit, small = carrying("ms_retractable_profile"), 'A turn; A use "Retractable Profile"; '
    holds(unit, small + "B turn; B barrage A rolled 10 1 10", {"hp": 16, "slowed": True})
    holds(unit, small + "A hide; B turn; B search A rolled 10 10 1", {}, says="9 against 10, a failure")
    refused(unit, small + "A skirmish B", "cannot attack")
    holds(unit, small + 'A use "Retractable Profile" action Deactivate; A skirmish B rolled 10', {"slowed": False})


def test_athena():
    unit, model = carrying("ms_athena_class_nhp"), 'A use "ATHENA-Class NHP" at 10 3; '
    shots = model + "A skirmish B cover hard rolled 10; A skirmish C cover hard rolled 10 1 1"
    holds(unit, shots, {"B.hp": 56, "C.hp": 60}, at=NEAR, says="B's weapons")
    holds(
        unit,
        "B gain invisible; " + model + "B turn; C turn; F turn",
        {"B.lock on": True, "B.invisible": False, "C.lock on": False},
        at=NEAR,
    )
    holds(unit, 'A use "ATHENA-Class NHP" choose B; B gain invisible', {"B.invisible": False})


def test_cloaking_field():
    unit, at = carrying("ms_lb_oc_cloaking_field"), {"F": (7, 5), "B": (5, 7)}
    field = 'A turn; A use "LB/OC Cloaking Field"; '
    holds(unit, field, {"invisible": True, "slowed": True, "F.invisible": True, "B.invisible": False}, at=at)
    holds(unit, field + "F turn; F move 8 5", {"invisible": True, "F.invisible": False}, at=at)
    for end in (
        "A damage 1 kinetic",
        "A gain stunned",
        'A use "LB/OC Cloaking Field" action Deactivate',
        "A turn; B turn",
    ):
        holds(unit, field + end, {"invisible": False, "slowed": False, "F.invisible": False, "heat": 2}, at=at)


def test_sharanga_missiles():
    unit = carrying("mw_sharanga_missiles")
    holds(unit, "A skirmish B C rolled 10 10", {"B.hp": 57, "C.hp": 57})
    refused(unit, "A skirmish B C F", "target")


def test_biotic_components():
    unit = carrying("mf_mourning_cloak.biotic_components")
    assert "Biotic" in holds(unit, "A check agility rolled 10 1", {})
    assert "Biotic" not in holds(unit, "A check hull rolled 10", {})


def test_pinaka_counts_cover_from_each_blasts_own_centre():
    unit, rows = carrying("mw_pinaka_missiles"), ["." * 20] * 8 + ["." * 9 + "111" + "." * 8] + ["." * 20] * 11
    holds(unit, 'A barrage B choose two "10, 10" rolled 10 10 1 1', {"C.hp": 58}, at=NEAR, rows=rows)
    delayed = "B gain soft cover; A turn; A barrage B choose one yes; A turn; A turn rolled 10 1"
    holds(unit, delayed, {"B.hp": 60}, at=NEAR, says="soft cover")


def test_tlaloc_rerolls_in_the_profile_that_missed():
    ways = [{"name": name, "damage": f"{n} kinetic", "range": "range 10"} for name, n in (("Low", 1), ("High", 7))]
    unit = carrying("ms_tlaloc_class_nhp", weapons=[{"name": "Gun", "profiles": ways}])
    holds(unit, 'A turn; A use "TLALOC-Class NHP"; A skirmish B profile High rolled 1 10', {"C.hp": 53}, at=NEAR)


def test_what_a_destroyed_system_kept_up_ends():
    trauma = "B turn; A damage 20 kinetic rolled 3 6"
    holds(carrying("ms_retractable_profile"), 'A turn; A use "Retractable Profile"; ' + trauma, {"slowed": False})
    model = 'A turn; A use "ATHENA-Class NHP" at 10 3; '
    holds(carrying("ms_athena_class_nhp"), model + trauma + " 10; C turn", {"B.lock on": False}, at=NEAR)


def test_seeking_payload_leaves_an_aimed_system_alone():
    unit = carrying("mf_monarch.seeking_payload", "ms_ferrous_lash")
    refused(unit, 'B gain lock on; A use "Ferrous Lash" at B', "beyond", at={"B": (15, 5)})
