"""Harrison Armory, from the supplements. Each row is a script, and how things stand after it."""

import pytest
from gear_kit import carrying, holds, refused

NEAR, MID = {"B": (6, 5)}, {"B": (9, 5)}
PLAIN = {"max_hp": 20, "heat_cap": 10, "armor": 0, "evasion": 10, "size": 1}
sunzi = carrying(
    "mf_sunzi.safe_harbor", "mf_sunzi.anchor", "mf_sunzi.slip", "mf_sunzi.passive", "mf_sunzi.core", **PLAIN
)
enkidu = carrying(
    "mf_tokugawa_alt_enkidu.primal_fury",
    "mf_tokugawa_alt_enkidu.all_fours",
    "mf_tokugawa_alt_enkidu.bloodsense",
    "mf_tokugawa_alt_enkidu.core",
    **PLAIN,
)
worldkiller = carrying(
    "mf_genghis_alt_worldkiller_genghis_mk_i.tbk_munitions",
    "mf_genghis_alt_worldkiller_genghis_mk_i.passive",
    "mf_genghis_alt_worldkiller_genghis_mk_i.core",
    "mw_torch",
    **PLAIN,
)
gilgamesh = carrying(
    "mf_gilgamesh.locked_and_loaded", "mf_gilgamesh.passive", "mf_gilgamesh.core", "ms_spear_charges", **PLAIN
)
kutuzov = carrying(
    "mf_kutuzov.expulsion_zone",
    "mf_kutuzov.emergency_blinkfields",
    "mf_kutuzov.passive",
    "mf_kutuzov.core",
    "ms_stasis_bolt",
    brace="always ask",
    **PLAIN,
)
tagetes = carrying(
    "mf_sherman_alt_tagetes.fusilier",
    "mf_sherman_alt_tagetes.rank_discipline",
    "mf_sherman_alt_tagetes.eterane_construction",
    "mf_sherman_alt_tagetes.passive",
    "mf_sherman_alt_tagetes.core",
    **PLAIN,
)
module = carrying("ms_emergency_repair_module", brace="always ask", max_repairs=2)
FURY = "A turn; A heat 5; B turn; "
BIFURCATE = 'A turn; A heat 5; A core power; A use "Crush Limiter" at B'
ROCKET = 'A use "SPEAR Charges" at B rolled 1; '
PAYLOAD = 'A deploy "Loitering Payload" at 7 5; B turn; '
NEXUS = "A barrage B choose yes rolled 1; "
SECRET = 'A turn; A use "Final Secret" at B rolled '
ANCHOR = 'A use "Blink Anchor" action "Place Blink Anchor" at 6 5; '
BLINKER = {"mobility": ["teleport"]}

PLAYS = [
    (sunzi, "B ram A rolled 15", {"prone": True, "engaged": True}, NEAR),
    (sunzi, "A core power; B turn choose yes", {"Art of War": 5, "B.engaged": False}, NEAR),
    (sunzi, "B turn", {"Art of War": 6, "B.engaged": True}, NEAR),
    (sunzi, 'A use Slip choose "7, 5"', {"engaged": True}, {"B": (8, 5)}),
    (enkidu, FURY + "B move 7 5 rolled 10 1", {"B.hp": 57, "B.immobilized": True}, MID),
    (enkidu, FURY + "B move 8 6", {"B.hp": 60}, {"B": (8, 5)}),
    (enkidu, "A turn; B turn; B move 7 5", {"B.hp": 60}, MID),
    (enkidu, "A heat 5; A turn; A move 11 5", {"engaged": True}, {"B": (12, 5)}),
    (enkidu, "B damage 53 kinetic; " + BIFURCATE + "; A boost; A stabilize", {"B.destroyed": True}, None),
    (enkidu, BIFURCATE + "; end turn; end fight", {"B.hp": 59, "core_power": True}, None),
    (worldkiller, "A heat 5; B skirmish A rolled 10 1", {"hp": 20}, None),
    (worldkiller, "B skirmish A rolled 10", {"hp": 16}, None),
    (
        worldkiller,
        "A core power; A heat 11 rolled 4 1 6",
        {"B.hp": 56, "B.immobilized": True, "C.hp": 60},
        {"B": (7, 5)},
    ),
    (
        gilgamesh,
        ROCKET * 3 + 'A use "Exoframe Engineering"; A core power; A skirmish B rolled 1 10',
        {"B.hp": 38, "Arsenal Die": 6},
        None,
    ),
    (gilgamesh, ROCKET + "A skirmish B rolled 1", {"B.hp": 54, "Arsenal Die": 5}, None),
    (gilgamesh, 'A damage 15 kinetic; A use "Exoframe Engineering"; rest A', {"hp": 15}, None),
    (gilgamesh, "A damage 15 kinetic; rest A", {"hp": 20}, None),
    (
        gilgamesh,
        "A gain stunned; A turn; A core power; B turn; B lock on A",
        {"stunned": False, "lock on": False, "overshield": 4},
        None,
    ),
    (gilgamesh, "A turn; A core power; A turn; B turn; B lock on A", {"lock on": True, "overshield": 0}, None),
    (gilgamesh, PAYLOAD + "B move 8 5 rolled 3 3 1", {"B.hp": 54, "B.immobilized": False}, {"B": (10, 5)}),
    (gilgamesh, PAYLOAD + "B move 9 5", {"B.hp": 60}, {"B": (10, 5)}),
    (
        module,
        "A damage 19 kinetic; B skirmish A choose brace yes rolled 15",
        {"hp": 20, "structure": 3, "repairs": 1, "impaired": False},
        None,
    ),
    (module, "B skirmish A rolled 15", {"hp": 16, "repairs": 2}, None),
    (kutuzov, 'A use "Stasis Bolt" choose yes B done', {"B.engaged": False}, NEAR),
    (kutuzov, "A gain shredded; B skirmish A choose brace rolled 15", {"shredded": False, "hp": 18}, None),
    (kutuzov, "A stabilize choose yes", {"F.soft cover": True}, None),
    (kutuzov, "A hide", {"F.soft cover": False}, None),
    (kutuzov, "A core power at F B; C skirmish F rolled 10; end fight", {"F.hp": 16, "core_power": True}, None),
    (tagetes, "A use Fusilier; A skirmish B rolled 10", {"Rifle: Gun": 1}, None),
    (tagetes, "A gain impaired; A damage 2 burn; A stabilize clear burn", {"burn": 0, "impaired": False}, None),
    (
        tagetes,
        "A use Fusilier; B gain lock on; A skirmish B with Gun rolled 9 1",
        {"B.hp": 56, "B.lock on": False},
        {"B": (18, 5)},
    ),
    (
        tagetes,
        'A stabilize choose yes; A heat 5; A take "Disperse Heat" rolled 2',
        {"heat": 2, "core_power": False},
        None,
    ),
    (carrying("mw_warp_rifle"), "A skirmish B rolled 15 1 2 1", {"B.hp": 57, "B.engaged": False}, NEAR),
    (carrying("mw_warp_rifle"), "A skirmish B rolled 15 1 2 15", {"B.engaged": True}, NEAR),
    (
        carrying("mw_legionnaire_battle_rifle"),
        'A skirmish B choose yes "Reliable +4, push 1" rolled 1; A skirmish B rolled 1',
        {"B.hp": 56},
        None,
    ),
    (carrying("mw_superthermal_blade"), "A skirmish B choose yes rolled 10 1", {"B.heat": 4, "heat": 4}, None),
    (carrying("mw_superthermal_blade"), "A skirmish B rolled 10 1", {"B.heat": 1, "heat": 1}, None),
    (
        carrying("mw_legion_nexus"),
        NEXUS + 'A use "Legion Nexus" rolled 1; A barrage B rolled 9 1 1 1 1',
        {"B.hp": 55, "B.impaired": True},
        MID,
    ),
    (carrying("mw_legion_nexus"), "A barrage B rolled 10 1 1 1", {"B.hp": 57}, None),
    (carrying("ms_blink_charges"), 'A deploy "Blink Mine" at 6 5; B move 7 5 rolled 1', {"B.jammed": True}, MID),
    (carrying("ms_blink_charges"), 'A use "Blink Charges" at B rolled 15', {"B.engaged": True}, NEAR),
    (carrying("ms_blink_charges"), 'A use "Blink Charges" at B rolled 1', {"B.engaged": False}, NEAR),
    (carrying("ms_unravel"), SECRET + "1; B damage 1 kinetic", {"B.engaged": False}, NEAR),
    (carrying("ms_unravel"), SECRET + "15; B damage 1 kinetic", {"B.engaged": True}, NEAR),
    (
        carrying("ms_blinkspace_tunneler"),
        'A use "Blinkspace Tunneler" at 6 5; A move 2 5; B move 6 5 choose "3, 5"',
        {"engaged": True},
        MID,
    ),
    (
        carrying("ms_blinkspace_tunneler"),
        'A use "Blinkspace Tunneler" at 6 5; A move 2 5; B move 6 5',
        {"engaged": False},
        MID,
    ),
    (carrying("ms_accelerate"), 'A use Accelerate at 10 5 choose "6, 5"; B move 10 5 rolled 1', {"engaged": True}, MID),
    (
        carrying("ms_accelerate"),
        'A use Accelerate at 10 5 choose "6, 5"; B move 10 5 rolled 15',
        {"engaged": False},
        MID,
    ),
    (
        carrying("ms_distort"),
        'A use "Realspace Breach" at 8 5; B move 9 5 choose "6, 5"',
        {"engaged": True},
        {"B": (10, 5)},
    ),
]
REFUSALS = [
    (enkidu, "A heat 5; A skirmish B with Gun", "all fours", None),
    (enkidu, 'A core power; A use "Crush Limiter" at B', "Danger Zone", None),
    (worldkiller, "A heat 5; B overwatch A", "cannot react", NEAR),
    (gilgamesh, PAYLOAD, "enemy in it", MID),
    (kutuzov, "A core power at F B; B skirmish F", "parts the two", None),
    (tagetes, "A use Fusilier; A skirmish B with Gun", "need Lock On", {"B": (18, 5)}),
    (tagetes, "A turn; A use Fusilier", "between fights", None),
    (tagetes, "A core power", "Stabilizes", None),
    (carrying("ms_distort"), 'A use "Realspace Breach" at 8 5; A skirmish B with Gun', "blocks sight", {"B": (11, 5)}),
]


@pytest.mark.parametrize(("unit", "script", "expected", "at"), PLAYS)
def test_an_item_acts_as_its_text_says(unit, script, expected, at):
    holds(unit, script, expected, at=at)


@pytest.mark.parametrize(("unit", "script", "reason", "at"), REFUSALS)
def test_an_item_refuses_what_its_text_forbids(unit, script, reason, at):
    refused(unit, script, reason, at=at)


def test_a_sunzi_draws_teleports_to_its_anchor_and_allies_to_itself():
    spent, at = "Blink Anchor charges spent", {"B": (15, 5), "F": (15, 15)}
    holds(sunzi, ANCHOR + "B move 17 5 teleport", {spent: 1}, at=at, B=BLINKER, says="draws the teleport")
    holds(sunzi, ANCHOR + "C move 18 18", {spent: 0}, at=at)
    holds(sunzi, 'F move 17 15 teleport choose "4, 4"', {}, at=at, F=BLINKER, says="F teleports to 4, 4")


def test_bloodsense_names_those_at_half_hp():
    holds(enkidu, "B damage 30 kinetic; C damage 29 kinetic; A use Bloodsense", {}, says="finds B at half")


def test_tbk_munitions_ignore_resistance_to_burn_only():
    holds(worldkiller, "A skirmish B rolled 10 4", {"B.hp": 55, "B.burn": 3}, B={"resist": ["burn", "energy"]})


def test_rank_discipline_needs_an_ally_alongside():
    assert "Rank Discipline" in holds(tagetes, "A check hull", {}, at={"F": (5, 6)})
    assert "Rank Discipline" not in holds(tagetes, "A check hull", {}, at={})


def test_a_utility_drone_sways_rolls_within_2():
    unit, script = carrying("ms_utility_drone"), 'A deploy "Utility Drone" at 7 5; '
    log = holds(unit, script + "A check hull; B check hull; C check hull", {}, at=MID)
    assert (log.count("Utility Drone +1"), log.count("Utility Drone -1")) == (1, 1)
