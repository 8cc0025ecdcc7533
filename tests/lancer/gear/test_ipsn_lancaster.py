"""The Lancaster, with the gear of its licence."""

from gear_kit import carrying, holds, refused

BESIDE = {"F": (4, 5)}


def test_combat_repair():
    unit, frail = carrying("mf_lancaster.combat_repair", max_repairs=5), {"max_structure": 1}
    expected = {"F.destroyed": False, "F.hp": 1, "F.stress": 1, "repairs": 1}
    holds(unit, 'F damage 30 kinetic; A use "Combat Repair"', expected, F=frail)
    refused(unit, 'A use "Combat Repair"', "no wreck")


def test_redundant_systems():
    unit, spent = carrying("mf_lancaster.redundant_systems", max_repairs=5), {"max_repairs": 2, "repairs": 0, "hp": 3}
    borrow = 'F turn; F take "Borrow a Repair"; '
    holds(unit, borrow + "F stabilize repair; B turn", {"F.hp": 20, "repairs": 4}, F=spent, at=BESIDE)
    holds(unit, borrow + "B turn", {"F.repairs": 0, "repairs": 5}, F=spent, at=BESIDE)
    holds(unit, borrow + "F stabilize repair", {"F.repairs": 5, "repairs": 4}, F={"hp": 3}, at=BESIDE)
    holds(unit, borrow + "B turn", {"F.repairs": 5, "repairs": 5}, at=BESIDE)
    refused(unit, borrow, "nothing lets", F=spent, at={})


def test_latch_drone():
    """mw_lancaster_integrated"""
    unit, use = carrying("mf_lancaster", max_repairs=5), 'A use "Latch Drone" at F rolled '
    holds(unit, use + "8", {"F.hp": 13, "repairs": 4}, F={"hp": 3})
    holds(unit, use + "7", {"F.hp": 3, "repairs": 5}, F={"hp": 3})
    behind = "lay area at 10 5 height 1; " + use + "8 1 1"
    holds(unit, behind, {"F.hp": 3}, F={"hp": 3}, at={"F": (11, 5)}, says="hard cover")
    refused(unit, 'A skirmish B with "Latch Drone"', "makes no attacks")


def test_supercharger():
    unit, on = carrying("mf_lancaster.core"), "A core power at F; "
    expected = {"B.hp": 56, "F.impaired": False, "heat": 1}
    holds(unit, on + "F skirmish B rolled 9 1; B invade F rolled 19; A turn", expected)
    holds(unit, on + "A gain stunned; B invade F rolled 19; A turn", {"F.impaired": True, "heat": 0})
    at = {"F": (10, 5), "B": (11, 5)}
    holds(unit, on + "B grapple F rolled 15", {"F.grappled": True, "F.immobilized": False}, at=at)
    refused(unit, on + 'A use "Latch Drone" at F', "busy")


def test_plasma_torch():
    unit = carrying("mw_cutter_mkii_plasma_torch")
    holds(unit, "lay area at 6 5 height 1; A skirmish at 6 5 rolled 10", {}, at={}, says="levelled")
    holds(unit, "A skirmish B rolled 10", {"B.hp": 58})


def test_cable_winch():
    unit, tie, at = carrying("ms_cable_winch_system", speed=8), 'A use "Cable Winch System" at B rolled ', {"B": (4, 5)}
    holds(unit, tie + "1; A move 12 5", {"slowed": True}, at=at, says="B is pulled 3")
    holds(unit, tie + "20; A move 12 5", {"slowed": False}, at=at)
    holds(unit, tie + '1; B take "Cut the Cable" rolled 15; A move 12 5', {"slowed": False}, at=at)
    holds(unit, "A turn; " + tie + "1; A move choose yes", {"slowed": True})
    refused(unit, tie + "1; A move 12 5", "too heavy", at={"B": (2, 5)}, B={"size": 3})


def test_restock_drone():
    unit, drop = carrying("ms_restock_drone"), 'A turn; A deploy "Restock Drone"; '
    expected = {"F.heat": 1, "F.slowed": False, "A Restock Drone.destroyed": True}
    holds(unit, f"F heat 5; F gain slowed; {drop}F turn; F take Restock rolled 4", expected)
    refused(unit, drop + "A take Restock", "nothing lets")
    refused(unit, drop + "B turn; B take Restock", "nothing lets")


def test_mule_harness():
    unit, ride, at = carrying("ms_mule_harness", size=2), 'F take "Climb On"; A move 8 5; ', BESIDE | {"B": (15, 5)}
    holds(unit, ride + "B skirmish F rolled 10 1", {"F.hp": 20}, at=at, says="soft cover")
    holds(unit, ride + "A gain stunned", {"F.prone": True}, at=at)
    holds(unit, ride + "F move 11 5; A gain stunned", {"F.prone": False}, at=at)
    refused(carrying("ms_mule_harness"), ride, "nothing lets", at=at)


def test_whitewash():
    unit, use = carrying("ms_whitewash_sealant_spray"), 'A use "Whitewash Sealant Spray" '
    holds(unit, f"F damage 3 burn; {use}at F", {"F.burn": 0, "F.slowed": True})
    holds(unit, f"B damage 3 burn; {use}at B rolled 1", {"B.burn": 0, "B.slowed": True})
    holds(unit, f"B damage 3 burn; {use}at B rolled 20", {"B.burn": 3, "B.slowed": False})
    script = f'lay area at 7 5 dangerous burn; {use}action "Spray the Ground" at 7 5; A move 7 5'
    holds(unit, script, {"hp": 20}, at={}, says="(4 spaces)")


def test_aceso_stabilizer():
    unit, use = carrying("ms_aceso_stabilizer", grit=1), 'A use "Aceso Stabilizer" at F; '
    holds(unit, use + "F gain jammed", {"F.overshield": 5, "F.jammed": False})
    holds(unit, use + "F damage 5 kinetic; F overshield 2; F gain jammed", {"F.jammed": True})
    holds(unit, use + "F overshield 9; F gain jammed", {"F.jammed": True})
    holds(unit, "F overshield 2; " + use + "F gain jammed", {"F.jammed": False})
