"""Harrison Armory: what an item does after its owner is lost, across a dome, and with other gear."""

import pytest
from gear_kit import carrying, holds, refused

NEAR, MID, FAR = {"B": (6, 5)}, {"B": (9, 5)}, {"B": (15, 5)}
LOST = "A damage 99 kinetic; "
FRAIL = {"max_structure": 1}
HEX = "ms_pattern_b_hex_charges"
BARRIER = 'A use "Stasis Barrier" action "Raise Stasis Barrier" at 6 5; '
HARDLIGHT = 'A use "Hardlight Defense System"; '
GAUNTLET = 'A use "Plasma Gauntlet" at B rolled 2 2 2 2 '
UTILITY = 'A deploy "Utility Drone" at 7 5; A recall "Utility Drone"'
UPGRADE = 'A heat 4; F gain impaired; A use "Redundant Systems Upgrade"'
REPULSE = 'A deploy "Explosive Mine"; A use "Repulser Field" choose done '
repulser = carrying("ms_repulser_field", HEX)


def test_a_stasis_barrier_takes_no_harm():
    unit, gunner = carrying("ms_stasis_barrier"), {"weapons": ["mw_siege_cannon"]}
    refused(unit, BARRIER + "B skirmish at 6 5", "no solid that can be shot down", at=MID)
    refused(unit, BARRIER + "B barrage at 8 5; B move 7 5; B move 6 5", "barrier", at={"B": (11, 5)}, B=gunner)
    refused(unit | FRAIL, BARRIER + LOST + "B move 6 5", "barrier", at=MID)


def test_a_plasma_gauntlet_needs_the_danger_zone_and_heats_by_what_it_deals():
    unit = carrying("ms_plasma_gauntlet")
    refused(unit, "A heat 4; " + GAUNTLET + "1", "Danger Zone")
    holds(unit, "A heat 5; " + GAUNTLET + "1", {"B.hp": 56, "heat": 9}, B={"resist": ["energy"]})
    holds(unit, "A heat 5; " + GAUNTLET + "15", {"B.hp": 56, "heat": 7, "stunned": True})


@pytest.mark.parametrize(
    ("key", "script", "expected", "at"),
    [
        ("ms_clamp_bombs", 'A use "Clamp Bombs" at B rolled 1; $B turn; end turn rolled 3', {"B.hp": 54}, MID),
        ("ms_havok_charges", 'A deploy "HAVOK Mine" at 6 5; $B move 7 5 rolled 1', {"B.burn": 4}, MID),
        (
            "ms_grounding_charges",
            'A use "Grounding Charges" action "Gravity Grenade" at B rolled 1; $B turn; end turn',
            {"B.slowed": False},
            None,
        ),
        (
            "ms_tesseract",
            'A use Tesseract action "Pinpoint Focus" at B rolled 1; $B turn; end turn',
            {"B.altitude": 0, "B.hp": 60},
            MID,
        ),
        ("ms_stasis_generator", 'A use "Stasis Generator" at B rolled 1; $B damage 5 kinetic', {"B.hp": 60}, None),
        ("mw_plasma_thrower", "A barrage B as line rolled 1; $B move 8 5 rolled 3", {"B.hp": 57}, MID),
    ],
)
def test_what_an_item_has_left_behind_outlives_its_owner(key, script, expected, at):
    holds(carrying(key, **FRAIL), script.replace("$", LOST), expected, at=at)


def test_a_storm_with_no_map_does_not_burn_for_ever_once_its_maker_is_lost():
    script = 'A turn; A core power; A turn; A turn; A barrage B with "Apocalypse Rail" rolled 1; '
    holds(carrying("mf_barbarossa.core", **FRAIL), script + LOST + "B turn", {"B.burn": 0})


def test_a_zone_burns_one_who_enters_once_in_a_round():
    unit, script = carrying("ms_hardlight_defense_system"), "A turn; " + HARDLIGHT + "B turn; B move 8 5; B move 9 5"
    holds(unit, script, {"B.burn": 2}, at=MID)
    holds(unit, HARDLIGHT + "B move 8 5; B move 9 5", {"B.burn": 4}, at=MID)


def test_a_dome_hides_a_unit_and_keeps_a_reaction_from_crossing():
    unit = carrying("ms_hardlight_defense_system")
    holds(unit, HARDLIGHT + "A hide", {}, says="A is Hidden", at=MID)
    refused(unit, "A hide", "clear view", at=MID)
    saladin, at = carrying("mf_saladin.warp_shield", "ms_hardlight_defense_system"), {"F": (11, 5), "B": (15, 5)}
    assert "Warp Shield" in holds(saladin, "B skirmish F", {}, at=at)
    assert "Warp Shield" not in holds(saladin, HARDLIGHT + "B skirmish F", {}, at=at)


def test_a_breach_blocks_sight_for_tech_too():
    unit, breach = carrying("ms_distort"), 'A use "Realspace Breach" at 8 5; A lock on B'
    refused(unit, breach, "blocks sight", at={"B": (11, 5)})
    holds(unit, breach, {"B.lock on": True}, at={"B": (5, 9)})


def test_a_utility_drone_moves_but_is_never_taken_back():
    refused(carrying("ms_utility_drone"), UTILITY, "not recalled", at={})
    holds(carrying("ms_utility_drone"), UTILITY + " at 9 9", {}, says="is at 9, 9", at={})


def test_redundant_systems_can_clear_an_allys_condition():
    unit = carrying("ms_redundant_systems_upgrade")
    holds(unit, UPGRADE + ' choose "impaired from adjacent F"', {"F.impaired": False, "heat": 0}, at={"F": (5, 6)})
    holds(unit, UPGRADE, {"F.impaired": True, "heat": 0}, at={})


def test_a_repulser_field_sets_off_a_mine_with_no_map():
    holds(repulser, REPULSE + "yes B done rolled 3 3 1 1", {"B.hp": 54, "hp": 20})
    assert "goes off" not in holds(repulser, REPULSE + "no", {})


def test_a_stasis_bolt_has_the_accuracy_of_sentinel():
    script = 'A use "Stasis Bolt"; B skirmish A'
    assert "Sentinel +1" in holds(carrying("mf_tortuga.sentinel", "ms_stasis_bolt"), script, {})
    assert "Sentinel" not in holds(carrying("ms_stasis_bolt"), script, {})


def test_a_warp_rifle_counts_the_damage_that_a_brace_leaves():
    mech = {"kind": "mech", "brace": "always ask"}
    script = "A skirmish B choose brace rolled 15 3 1"
    holds(carrying("mw_warp_rifle"), script, {"B.hp": 58}, says="up to 2 spaces", B=mech)


def test_a_final_secret_can_be_its_users_own():
    holds(carrying("ms_unravel"), 'A use "Final Secret" at A; A damage 1 kinetic', {}, says="up to 4 spaces")


def test_its_user_may_resist_its_own_accelerator():
    script = 'A use Accelerate at 6 5 choose "10, 5"; A move 6 5'
    assert "pulled" in holds(carrying("ms_accelerate"), script, {}, at={})
    assert "pulled" not in holds(carrying("ms_accelerate"), script + " choose yes rolled 15", {}, at={})


def test_colossus_is_hard_cover_only_for_an_ally_beside_it():
    unit = carrying("mf_barbarossa.colossus")
    holds(unit, "B skirmish F", {}, says="hard cover", at={"F": (4, 6), "B": (12, 6)})
    assert "hard cover" not in holds(unit, "B skirmish F", {}, at={"F": (12, 12), "B": (12, 6)})


def test_an_aegis_leaves_a_shield_and_bars_another_system():
    unit = carrying("mf_napoleon.core", "ms_stasis_bolt", "ms_flak_launcher")
    holds(unit, 'A turn; A core power; A use "Stasis Bolt"', {}, says="uses")
    refused(unit, 'A turn; A core power; A use "Flak Launcher" at B', "Aegis")
