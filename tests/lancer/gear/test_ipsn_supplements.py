"""The Caliban, the Zheng and the Empakaai, with the gear of their licences."""

from gear_kit import carrying, holds, refused


def test_wrecking_ball():
    holds(carrying("mf_caliban.wrecking_ball"), "A ram B rolled 15", {"B.prone": True}, B={"size": 3})
    refused(carrying("mf_caliban"), "A ram B", "too big", B={"size": 4})


NEXT_TO = {"B": (6, 5)}
FLAYER = 'A skirmish B with "HHS-075 Flayer Shotgun" rolled '
EMPAKAAI = "mf_Empakaai_alt_blackbeard"


def test_pursue_prey():
    unit = carrying("mf_caliban.pursue_prey")
    holds(unit, "A ram B rolled 15", {}, at=NEXT_TO, says="A moves from 5, 5 to 6, 5")
    assert "A moves" not in holds(unit, "A gain immobilized; A ram B rolled 15", {}, at=NEXT_TO)
    holds(unit, "A ram B rolled 15", {}, says="may follow B")


def test_slam():
    unit = carrying("mf_caliban.slam")
    holds(unit, "lay area at 7 5 height 3; A ram B rolled 15 4 1", {"B.hp": 56, "B.impaired": True}, at=NEXT_TO)
    holds(unit, "A ram B rolled 15", {"B.hp": 60}, at=NEXT_TO)


def test_flayer():
    """mw_caliban_integrated"""
    unit = carrying("mf_caliban.core")
    holds(unit, FLAYER + "1 1 1", {"B.hp": 59}, at=NEXT_TO, says="B is pushed 1")
    holds(unit, FLAYER + "15 1 3", {"B.hp": 56})
    holds(unit, f"A core power; {FLAYER}9 1 3", {"B.hp": 55})
    refused(unit, 'A skirmish B profile "Autochoke Equipped"', "profile")


def test_cannibal():
    unit, shot = carrying("mw_hhs_155_cannibal"), "A skirmish B rolled 1 1; "
    both = 'A skirmish B profile "Both Barrels" rolled 15 1 1 2 2 2; '
    holds(unit, shot * 2 + "A stabilize; " + both, {"B.hp": 50})
    holds(unit, "A skirmish B rolled 1 1 1; A stabilize", {"B.hp": 55, "CANNIBAL barrels": 2}, at=NEXT_TO)
    refused(unit, shot * 3, "reload")
    refused(unit, both + shot, "reload")
    refused(unit, shot + both, "profile")


def test_hardpoint_reinforcement():
    unit = carrying("ms_hardpoint_reinforcement")
    holds(unit, "A turn; A damage 4 kinetic", {"hp": 18})
    holds(unit, "B turn; A damage 4 kinetic; A turn; A gain slowed; A damage 4 kinetic", {"hp": 12})


def test_spike_charges():
    unit, throw = carrying("ms_spike_charges"), 'A turn; A use "Spike Charges" at B rolled '
    holds(unit, throw + "1; end turn rolled 4", {"B.hp": 53}, says="B is pushed 3")
    holds(unit, throw + "20; end turn", {"B.hp": 60})
    shed = '1; A prefer "Spike Charges" never; B turn; B take "Shed Spikes" rolled 20; A prefer "Spike Charges" always'
    holds(unit, f"{throw}{shed}; end turn", {"B.hp": 60})
    holds(unit, 'A deploy "Spike Mine" at 6 5; B move 7 5 rolled 20 1', {}, at={"B": (9, 5)}, says="sticks to B")


def test_rapid_maneuver_jets():
    unit, at, large = carrying("ms_rapid_maneuver_jets"), {"B": (6, 4)}, {"size": 2}
    expected = {"overshield": 3, "heat": 1}
    holds(unit, 'A turn; A use "Rapid Maneuver Jets"; A boost 9 5', expected, at=at, B=large, says="to 9, 5")
    holds(unit, "A boost", {"overshield": 0})
    refused(unit, 'A gain slowed; A use "Rapid Maneuver Jets"', "cannot Boost")


def test_supermassive_mod():
    unit, hit = carrying("mw_chain_axe with wm_supermassive_mod"), "A skirmish B rolled 15 "
    holds(unit, hit + "1 4", {"B.hp": 56, "heat": 1}, at=NEXT_TO, says="pushed 1")
    holds(unit, f'A counter "Limiters off" 1; {hit}1 4', {"B.hp": 56, "heat": 0}, at=NEXT_TO, says="pushed 2")


def test_destructive_swings():
    unit, script = carrying("mf_zheng.destructive_swings"), "A turn; A skirmish B with {}; end turn"
    holds(unit, script.format("Blade rolled 1"), {}, at=NEXT_TO, says="puts rubble")
    assert "rubble" not in holds(unit, script.format("Gun rolled 1 1"), {}, at=NEXT_TO)


def test_tenacity_and_ingenuity():
    unit, use = carrying("mf_zheng.passive", "mf_zheng.core"), """A use "Xiaoli's Tenacity" """
    refused(unit, f"A turn; {use}; {use}", "once in a turn", at=NEXT_TO)
    holds(unit, f"A turn; A core power; {use}; {use}; {use}; end turn", {"B.hp": 54, "Xiaoli Die": 5}, at=NEXT_TO)
    script = f'lay area at 6 5 height 1; {use} choose stay "6, 5" rolled 4'
    holds(unit, script, {"B.hp": 56, "C.hp": 60}, at={"B": (7, 5)}, says="B is pushed 1")


def test_combat_sheathe():
    unit = carrying("mw_xiaoli_combat_sheathe", "mw_chain_axe")
    holds(unit, "A gain jammed; A skirmish B C rolled 10 10 1", {"B.hp": 57, "C.hp": 57})
    refused(unit, 'A gain jammed; A skirmish B with "Chain Axe"', "Jammed")


def test_d_d_288():
    unit, charge = carrying("mw_d_d_288"), 'A turn; A use "D/D 288"; '
    holds(unit, charge + "A turn; A barrage B rolled 10 1 1 1 1", {"B.hp": 48, "heat": 2, "slowed": False})
    holds(unit, charge + "A turn; A barrage B rolled 1", {"B.hp": 52, "slowed": True})
    holds(unit, "A skirmish B rolled 10 4", {"B.hp": 56})
    script = f"lay area at 7 5 height 3; {charge}A turn; A barrage at 7 5 rolled 10 1 1 1 1 5"
    holds(unit, script, {"B.hp": 55}, at={"B": (8, 5)}, says="levelled")
    refused(unit, charge + "A skirmish B", "Superheavy")


def test_molten_wreathe():
    unit, at = carrying("mw_chain_axe with wm_molten_wreathe"), {"B": (6, 5), "C": (8, 7)}
    expected = {"B.hp": 50, "C.hp": 58, "heat": 1}
    holds(unit, 'A turn; A skirmish B rolled 10 4 choose yes "7, 6"; A free; A skirmish B rolled 10 4', expected, at=at)
    holds(unit, "A skirmish B rolled 1", {"B.hp": 58, "heat": 0}, at=at)


def test_total_strength_suite_i():
    unit, use, at = carrying("ms_total_strength_suite_i"), 'A use "Total Strength Suite I" at B rolled ', {"B": (9, 5)}
    holds(unit, use + "4 1", {"B.hp": 56}, at=at, says="B is pushed 1")
    holds(unit, use + "4 20", {"B.hp": 60}, at=at, says="puts rubble")


def test_total_strength_suite_ii():
    unit, use = carrying("ms_total_strength_suite_ii"), 'A use "Total Strength Suite II" at B rolled 4'
    holds(unit, f"A grapple B rolled 15; {use}", {"B.hp": 56}, at=NEXT_TO)
    refused(unit, use, "not in a Grapple", at=NEXT_TO)


def test_total_strength_suite_iii():
    unit, at = carrying("ms_total_strength_suite_iii"), {"B": (6, 5), "C": (8, 5)}
    throw = 'A grapple B rolled 15; A use "Total Strength Suite III" at B choose "11, 5" rolled '
    holds(unit, throw + "1", {"B.prone": True, "C.prone": True, "B.hp": 60, "grappled": False}, at=at, says="to 11, 5")
    holds(unit, f"lay area at 10 5 height 3; {throw}4 1 20", {"B.hp": 56, "B.stunned": True, "C.prone": False}, at=at)


def test_untenable_power():
    unit = carrying("mf_Empakaai_alt_blackbeard.untenable_power", "mw_concussion_missiles", save_target=10)
    shot = 'A skirmish {} with "Concussion Missiles" rolled 15 1 10'
    holds(unit, f"A turn; {shot.format('B')} 1; A free; {shot.format('C')}", {"B.impaired": True, "C.impaired": False})


def test_indomitable_force():
    unit = carrying("mf_Empakaai_alt_blackbeard.indomitable_force", armor=0, max_hp=20)
    hit = "B skirmish A with Blade rolled 15"
    holds(unit, f"{hit}; A grapple B rolled 15; {hit}", {"hp": 14}, at={"B": (4, 5)})


def test_marrow_anchors():
    unit, at = carrying("mf_Empakaai_alt_blackbeard.core", "mw_impact_lance"), {"B": (0, 5)}
    script = 'A heat 3; A turn; A core power; A skirmish B with "Impact Lance" rolled 15 4 15; end turn'
    holds(unit, script, {"B.hp": 53, "B.immobilized": True, "immobilized": False}, at=at, B={"size": 3})
    holds(unit, 'A skirmish B with "Impact Lance" rolled 15 4', {"B.grappled": False}, at={"B": (2, 5)})


def test_termo_unguis():
    """mw_empakaai_alt_blackbeard_integrated"""
    unit, at = carrying(EMPAKAAI), {"B": (1, 5), "C": (1, 6)}
    script = "A gain jammed; A barrage B rolled 1 1 20 1"
    holds(unit, script, {"B.grappled": True, "C.grappled": False}, at=at)
