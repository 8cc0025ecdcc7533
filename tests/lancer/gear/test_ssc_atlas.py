"""The Atlas, the Swallowtail's Ranger variant, the Viceroy and the Amber Phantom."""

from gear_kit import carrying, holds, refused

NEAR = {"B": (10, 5), "C": (10, 9)}
BESIDE = {"B": (6, 5), "C": (7, 5)}


def test_giantkiller():
    unit = carrying("mf_atlas.giantkiller")
    holds(unit, "A ram B rolled 10", {"B.prone": True})
    refused(unit, "A ram B", "larger|Size", B={"size": 2})
    holds(unit, "A move 10 5; C skirmish A rolled 12 1", {"at": (10, 5), "engaged": False, "hp": 6}, at=NEAR)
    refused(unit, "A move 10 5", "B", at=NEAR, B={"size": 0.5})


def test_jager_dodge():
    unit = carrying("mf_atlas.jger_dodge")
    holds(unit, "B skirmish A rolled 12", {"hp": 4}, says="move up to 3")
    holds(unit, "B skirmish A rolled 12", {"hp": 2}, B={"size": 0.5})


def test_finishing_blow():
    stabs = "B gain prone; A skirmish B with Blade rolled 10 1 3; A skirmish C with Blade rolled 10"
    holds(carrying("mf_atlas.finishing_blow"), stabs, {"B.hp": 53, "C.hp": 56})


def test_final_hunt():
    unit = carrying("mf_atlas.core")
    holds(unit, "A core power; A move 5 12; B skirmish A rolled 12 1", {"at": (5, 12), "hp": 6}, at=NEAR)
    holds(unit, "A core power; A hide; A skirmish B rolled 1 9 1", {"B.prone": True, "B.hp": 56}, at=NEAR)
    refused(unit, "A hide", "clear view", at=NEAR)


def test_kraul_rifle():
    unit, hit = carrying("mw_kraul_rifle"), "A turn; A skirmish B rolled 15 1 1; "
    holds(unit, hit + "B turn; B lock on A rolled 1", {"at": (9, 5), "B.prone": True}, at=NEAR, says="boosts")
    holds(unit, hit + "C turn; C lock on A", {"at": (5, 5)}, at=NEAR)


def test_terashima_blade():
    unit, stance = carrying("mw_terashima_blade"), 'A use "Terashima Blade" action "{} Stance"; '.format
    holds(unit, 'A turn choose "Troll Stance"; A skirmish B rolled 15 1 1', {"B.hp": 56}, B={"armor": 2})
    holds(unit, stance("Troll") + "A gain jammed; A clear jammed; A skirmish B rolled 10 1", {"B.hp": 59})
    holds(unit, stance("Storm") + "A skirmish B rolled 10 1", {"B.hp": 59, "C.hp": 58, "hp": 20}, at=BESIDE)
    lord = stance("Lord's") + "C skirmish A rolled 1; B skirmish A with Blade rolled 1 1"
    holds(unit, lord, {"B.hp": 58, "B.prone": True}, at=BESIDE)
    holds(unit, stance("Wind") + "A skirmish B rolled 1", {"B.hp": 58}, says="move up to 2")


def test_zip_line():
    unit, at = carrying("ms_multi_gear_maneuver_system", size=0.5), {"B": (9, 7)}
    strung = 'A turn; A use "Multi-Gear Maneuver System" at 13 5; '
    holds(unit, strung + "B turn; B move 9 5 rolled 1", {"B.prone": True}, at=at)
    holds(unit, strung + 'A turn; A take "Ride the Zip Line"', {"at": (13, 5)}, at=at)
    torn = strung + 'A turn; A take "Tear Down the Zip Line" rolled 10; B turn; B move 9 5'
    holds(unit, torn, {"B.prone": False}, at=at)
    refused(unit, strung + 'A take "Ride the Zip Line"', "nothing lets", at=at)


def test_jager_kunst_i():
    unit, wall = carrying("ms_jäger_kunst_i"), {"at": {}, "rows": ["." * 8 + "3" + "." * 11] * 20}
    log = holds(unit, 'A turn; A use "Jäger Kunst I"; A move 7 5 choose "7, 7"', {"at": (7, 7)}, **wall)
    assert log.count("moves from") == 2


def test_ricochet_blades():
    unit, wall = carrying("ms_ricochet_blades"), {"rows": ["." * 8 + "3" + "." * 11] * 20}
    throw = 'A use "Ricochet Blades" at B'
    holds(unit, throw + ' choose "5, 8" rolled 2 1', {"B.hp": 58, "C.hp": 55}, at={"B": (7, 5), "C": (6, 7)}, **wall)
    holds(unit, throw, {"B.hp": 58, "C.hp": 60}, at={"B": (7, 5), "C": (6, 7)})


def test_jager_kunst_ii():
    unit, stab = carrying("ms_jäger_kunst_ii"), "A skirmish B with Blade rolled 10 "
    holds(unit, stab + "15 5 3 choose yes", {"B.hp": 53, "B.prone": True, "prone": False})
    holds(unit, stab + "15 5 7 7 choose yes yes", {"B.hp": 54, "B.prone": False}, says="tie")
    holds(unit, 'A prefer "Jäger Kunst II" always; A skirmish B rolled 10', {"B.hp": 56})


def test_scout_battlefield():
    unit = carrying("mf_swallowtail_alt_swallowtail_ranger_variant.scout_battlefield")
    scout = 'A turn choose "soft cover" "10, 5"; A skirmish B rolled 10 1'
    holds(unit, scout, {"B.hp": 60}, at={"B": (12, 5)}, says="B has soft cover")
    refused(unit, 'A turn; A use "Scout Battlefield"', "works once", at=NEAR)


def test_invigorating_scanners():
    unit = carrying("mf_swallowtail_alt_swallowtail_ranger_variant.invigorating_scanners")
    holds(unit, 'A lock on B choose yes yes "9, 7"', {"F.at": (9, 7)}, at={"F": (5, 7), "B": (12, 5)})
    holds(unit, "A scan B", {"F.at": (5, 7)}, at={"F": (5, 7), "B": (12, 5)})


def test_weathering():
    mud = {"at": {}, "rows": ["~" * 20] * 20}
    holds(carrying("mf_swallowtail_alt_swallowtail_ranger_variant.weathering"), "A move 11 5", {"at": (11, 5)}, **mud)
    refused(carrying(speed=6), "A move 11 5", "difficult", **mud)


def test_grounded_and_guerrilla_warfare():
    unit = carrying(
        "mf_swallowtail_alt_swallowtail_ranger_variant.passive", "mf_swallowtail_alt_swallowtail_ranger_variant.core"
    )
    at, smoke = NEAR | {"F": (5, 6)}, "A turn; A core power; F turn; B turn"
    holds(unit, smoke, {"invisible": True, "F.invisible": True}, at=at)
    holds(unit, smoke + "; A turn; A skirmish B rolled 1", {"invisible": False, "F.invisible": True}, at=at)
    holds(unit, smoke + "; F turn; F move 5 9", {"F.invisible": False}, at=at)
    holds(unit, "A turn; B turn", {"invisible": False}, at=at)


def test_near_threat_targeting_processor():
    unit = carrying("mf_micro_monarch.near_threat_targeting_processor", "mw_sharanga_missiles")
    holds(unit, "A overwatch B rolled 10", {"B.hp": 57}, at={"B": (8, 5)})
    refused(carrying("mf_micro_monarch.near_threat_targeting_processor"), "A overwatch B", "Threat", at={"B": (8, 5)})


def test_vigilante_launchers():
    unit, at = (
        carrying("mf_micro_monarch.vigilante_omnidirectional_launchers"),
        {"B": (12, 5), "C": (5, 8), "F": (5, 4)},
    )
    holds(unit, "A skirmish B rolled 20", {"C.hp": 58, "C.at": (5, 9), "F.hp": 20}, at=at)
    holds(unit, "A skirmish B rolled 19", {"C.hp": 60}, at=at)


def test_heavens_downpour():
    unit, at = carrying("mf_micro_monarch.core"), {"B": (8, 5), "C": (5, 8), "F": (5, 4)}
    expected = {"B.hp": 54, "B.prone": True, "B.lock on": False, "C.hp": 57, "C.prone": False, "F.hp": 20}
    holds(unit, "A lock on B; A core power rolled 3 11", expected, at=at)
    holds(unit, 'A core power choose before "1, 1"', {"at": (1, 1), "B.hp": 60}, at=at | {"F": (9, 9)})


def test_hyperawareness():
    unit = carrying("mf_amber_phantom.hyperawareness")
    holds(unit, "B turn; B skirmish A rolled 12 1; A turn; C turn; C skirmish A rolled 12", {"hp": 4})


def test_battle_oracle():
    unit = carrying("mf_amber_phantom.battle_oracle")
    holds(unit, 'B skirmish A rolled 1 1 choose yes C 2 "10, 11"', {"C.at": (10, 11)}, at=NEAR)
    holds(unit, "B skirmish A rolled 19 1", {"C.at": (10, 9)}, at=NEAR)


def test_possibility_mapping():
    unit = carrying("mf_amber_phantom.passive")
    holds(unit, "A turn; A barrage B rolled 10 3 10", {"B.hp": 49, "heat": 0})
    holds(unit, "F turn; A turn; A skirmish B rolled 10", {"B.hp": 56})
    holds(unit, "F turn; A turn; A skirmish B rolled 10 2 3 choose yes", {"B.hp": 53, "heat": 2})


def test_convergence_point():
    unit = carrying("mf_amber_phantom.core")
    now = "A turn choose 2; A core power at F choose now; F skirmish B rolled 10; A turn; A skirmish C rolled 10 3"
    holds(unit, now, {"B.hp": 56, "C.hp": 53, "core_power": False}, says="turn goes on")
    holds(unit, "A turn; A core power at F; end turn; end fight", {"core_power": True})
    refused(unit, "F turn; A turn; A core power at F", "no turn left")


def test_exposed_reactor():
    unit = carrying("mf_atlas.exposed_reactor")
    assert "Exposed Reactor" in holds(unit, "A check engineering rolled 10 1", {})
    assert "Exposed Reactor" not in holds(unit, "A check hull rolled 10", {})


def test_pressure_plating():
    unit = carrying("mf_micro_monarch.pressure_plating", max_hp=20, armor=0)
    holds(unit, "A damage 4 explosive; A damage 4 kinetic", {"hp": 14})


def test_giantkiller_passes_through_a_larger_enemy():
    corridor = {"rows": ["9" * 20] * 5 + ["." * 20] + ["9" * 20] * 14}
    at = {"B": (7, 5), "C": (19, 5), "F": (0, 5)}
    holds(carrying("mf_atlas.giantkiller"), "A move 10 5", {"at": (10, 5)}, at=at, **corridor)


def test_final_hunt_stays_hidden_in_the_open():
    refused(carrying("mf_atlas.core"), "A core power; A hide; B move 9 5; A move 5 7; B skirmish A", "Hidden", at=NEAR)


def test_jager_kunst_i_needs_its_protocol():
    wall = {"at": {}, "rows": ["." * 8 + "3" + "." * 11] * 20}
    assert "Kunst" not in holds(carrying("ms_jäger_kunst_i"), "A turn; A move 7 5", {"at": (7, 5)}, **wall)


def test_grounded_ends_for_allies_when_the_swallowtail_is_destroyed():
    unit = carrying("mf_swallowtail_alt_swallowtail_ranger_variant.core", max_structure=1)
    script = "A turn; A core power; F turn; B turn; A damage 30 kinetic"
    holds(unit, script, {"destroyed": True, "F.invisible": False}, at=NEAR | {"F": (5, 6)})


def test_guerrilla_warfare_lays_no_smoke_out_of_range():
    unit = carrying("mf_swallowtail_alt_swallowtail_ranger_variant.core")
    refused(unit, "A core power at 15 15", "beyond", at={})
    assert holds(unit, "A core power at 9 5", {}, at={}).count("around 9, 5") == 1


def test_hyperawareness_helps_saves_only_before_its_turn():
    unit = carrying("mf_amber_phantom.hyperawareness")
    assert "Hyperawareness" in holds(unit, "B turn; A save hull against 10 rolled 10 1", {})
    assert "Hyperawareness" not in holds(unit, "A turn; B turn; A save hull against 10 rolled 10", {})
