"""Items of each sort: a talent, a weapon, a system, a trait, a core power and a core bonus."""

import pytest
from gear_kit import carrying, fight, holds, refused

NEAR = {"B": (6, 5), "C": (4, 5)}


def test_crack_shot_roots_the_mech_and_helps_only_a_rifle():
    unit, aim = carrying("t_crack_shot 1", "mw_thermal_rifle", "mw_shotgun"), 'A turn; A use "Crack Shot"; '
    holds(unit, aim + "A skirmish B with Thermal Rifle rolled 4 6 1", {"B.hp": 57, "immobilized": True})
    holds(unit, aim + "A skirmish B with Shotgun rolled 9", {"B.hp": 60})
    holds(unit, aim + "A turn; A skirmish B with Thermal Rifle rolled 9", {"B.hp": 60, "immobilized": False})


def test_brutal_maximises_only_a_natural_20_and_knocks_back_on_a_crit():
    holds(carrying("t_brutal 1", "mw_shotgun"), "A skirmish B rolled 20", {"B.hp": 54})
    holds(carrying("t_brutal 1", "mw_shotgun"), "A skirmish B accuracy 1 rolled 19 6 1 1", {"B.hp": 59})
    holds(carrying("t_brutal 2"), "A skirmish B with Blade rolled 20", {"B.at": (7, 5)}, at=NEAR)
    holds(carrying("t_brutal 2"), "A skirmish B with Blade rolled 19", {"B.at": (6, 5)}, at=NEAR)


def test_vanguard_helps_within_3():
    holds(carrying("t_vanguard 1", "mw_shotgun"), "A skirmish B rolled 4 6 1", {"B.hp": 59}, at={"B": (8, 5)})
    unit = carrying("t_vanguard 2", "mw_shotgun")
    holds(unit, "A skirmish B cover hard rolled 4 6 1", {"B.hp": 59}, at={"B": (8, 5)})
    holds(unit, "A skirmish B cover soft rolled 10 1", {"B.hp": 60}, at={"B": (9, 5)})


def test_centimane_acts_on_a_nexus_crit():
    unit = carrying("t_centimane 1", "mw_nexus_hunter_killer")
    holds(unit, "A skirmish B rolled 20 1 1 9", {"B.impaired": True, "B.slowed": True})
    holds(unit, "A skirmish B rolled 19 1", {"B.impaired": False})


def test_executioner_swings_on_for_half_unless_told_never():
    unit = carrying("t_executioner 1", "mw_heavy_melee_weapon")
    holds(unit, "A skirmish B rolled 10 1 1 10 3 3", {"B.hp": 57, "C.hp": 56}, at=NEAR)
    holds(unit, "A prefer Executioner never; A skirmish B rolled 10 1 1", {"C.hp": 60}, at=NEAR)


def test_catalytic_hammer_stuns_on_a_crit():
    holds(carrying("mw_catalytic_hammer"), "A skirmish B rolled 20 1 1 9", {"B.stunned": True})
    holds(carrying("mw_catalytic_hammer"), "A skirmish B rolled 19 1", {"B.stunned": False})


def test_annihilator_attacks_the_neighbour_once():
    at = {"B": (8, 5), "C": (9, 5)}
    holds(carrying("mw_annihilator"), "A skirmish B rolled 10 1 10 1", {"C.hp": 57, "heat": 2}, at=at)
    holds(carrying("mw_annihilator"), "A skirmish B rolled 9", {"C.hp": 60}, at=at)


def test_projected_shield_hinders_only_the_named_unit():
    unit, use = carrying("ms_type_3_projected_shield"), 'A turn; A use "Type-3 Projected Shield" at B; '
    holds(unit, use + "B turn; B skirmish A rolled 10 1 1", {"hp": 20})
    holds(unit, use + "C turn; C skirmish A rolled 10", {"hp": 16})
    refused(unit, 'A use "Type-3 Projected Shield"', "needs a target")


def test_hex_charges_throw_a_grenade_and_lay_a_mine():
    unit = carrying("ms_pattern_b_hex_charges")
    holds(unit, 'A use "Pattern-B HEX Charges" at B C rolled 5 9 10', {"B.hp": 55, "C.hp": 57})
    refused(unit, 'A use "Pattern-B HEX Charges" at B', "Range 5", at={})
    mine = 'A turn; A deploy "Explosive Mine" at 6 5; A move 1 5; B turn; B move 7 5 rolled 3 3 9'
    holds(unit, mine, {"B.hp": 54}, at={"B": (9, 5)})


def test_stable_structure_helps_only_against_prone():
    holds(carrying("ms_stable_structure"), "A save hull gain prone rolled 9 1", {"prone": False})
    holds(carrying("ms_stable_structure"), "A save hull gain jammed rolled 9", {"jammed": True})


def test_sentinel_helps_only_a_reaction():
    holds(carrying("mf_tortuga.sentinel"), "A overwatch B rolled 9 1", {"B.hp": 56})
    holds(carrying("mf_tortuga.sentinel"), "A skirmish B rolled 9", {"B.hp": 60})


def test_shrike_armor_pricks_within_3():
    script = "B skirmish A rolled 1; C skirmish A rolled 1"
    holds(carrying("mf_vlad.shrike_armor"), script, {"B.hp": 59, "C.hp": 60}, at={"B": (8, 5), "C": (1, 5)})


def test_the_banner_lasts_until_its_owners_next_turn_ends():
    raised = "A turn; A core power; F turn; F damage 6 energy; "
    holds(carrying("mf_sagarmatha.core"), raised + "A turn; F damage 2 energy", {"F.hp": 16})
    holds(carrying("mf_sagarmatha.core"), raised + "A turn; end turn; F damage 2 energy", {"F.hp": 15})


def test_a_core_bonus_goes_to_the_weapon_that_was_picked():
    weapons = ("mw_shotgun", "mw_charged_blade with cb_overpower_caliber with cb_auto_stabilizing_hardpoints")
    unit = carrying("mf_standard_pattern_i_everest", *weapons, "cb_overpower_caliber", "cb_auto_stabilizing_hardpoints")
    holds(unit, "A skirmish B with Charged Blade rolled 9 1 1 6", {"B.hp": 50}, says="Overpower Caliber")
    holds(unit, "A skirmish B with Shotgun rolled 10 1", {"B.hp": 59})


@pytest.mark.parametrize(
    ("key", "skill", "sign"),
    [
        ("mf_blackbeard.exposed_reactor", "engineering", "-"),
        ("mf_drake.slow", "agility", "-"),
        ("mf_goblin.fragile", "hull", "-"),
        ("mf_caliban.weak_computer", "systems", "-"),
        ("mf_mourning_cloak.biotic_components", "agility", "+"),
        ("mf_sherman.superior_reactor", "engineering", "+"),
        ("mf_tokugawa_alt_enkidu.brute_strength", "hull", "+"),
        ("cb_gyges_frame", "hull", "+"),
        ("cb_the_lesson_of_disbelief", "systems", "+"),
    ],
)
def test_an_edge_on_one_skill(key, skill, sign):
    holds(carrying(key), f"A check {skill} rolled 10 3", {}, says=f"10, {sign}3 ")
    holds(carrying(key), f"A check {'hull' if skill == 'agility' else 'agility'} rolled 10", {}, says="a pass")


@pytest.mark.parametrize(
    ("key", "kind", "other", "hp"),
    [
        ("mf_black_witch.repulsor_field", "kinetic", "energy", 18),
        ("mf_barbarossa.pressure_plating", "explosive", "energy", 18),
        ("mf_manticore.slag_carapace", "energy", "kinetic", 18),
        ("mf_lancaster.insulated", "burn", "energy", 20),
    ],
)
def test_protection_from_one_type(key, kind, other, hp):
    holds(carrying(key, max_hp=20, armor=0), f"A damage 4 {kind}", {"hp": hp})
    holds(carrying(key, max_hp=20, armor=0), f"A damage 4 {other}", {"hp": 16})


@pytest.mark.parametrize(
    ("key", "field", "more"),
    [
        ("ms_personalizations", "max_hp", 2),
        ("cb_reinforced_frame", "max_hp", 5),
        ("cb_sloped_plating", "armor", 1),
        ("cb_full_subjectivity_sync", "evasion", 2),
    ],
)
def test_a_bonus_in_the_figures(key, field, more):
    base = {"max_hp": 10, "armor": 0, "evasion": 8}
    holds(carrying("mf_standard_pattern_i_everest", key), "", base | {field: base[field] + more})


def test_nuclear_cavalier_by_rank():
    holds(carrying("t_nuclear_cavalier 1", heat=5), "A skirmish B rolled 10", {"B.heat": 2, "B.hp": 56})
    holds(carrying("t_nuclear_cavalier 2", heat=5), "A skirmish B rolled 10 3", {"B.heat": 2, "B.hp": 53})
    holds(carrying("t_nuclear_cavalier 2", heat=4), "A skirmish B rolled 10", {"B.heat": 0, "B.hp": 56})
    holds(carrying("t_nuclear_cavalier 3", heat=4), "A skirmish B with Fuel Rod Gun rolled 1", {"heat": 0})


def test_mods_change_only_their_own_weapon():
    hard = {"armor": 2, "evasion": 15}
    shot = "A skirmish B with Shotgun rolled "
    holds(carrying("mw_shotgun with wm_paracausal_mod"), shot + "15 4", {"B.hp": 56}, B=hard)
    holds(carrying("mw_shotgun with wm_nanocomposite_adaptation"), shot + "10 4", {"B.hp": 58}, B=hard)
    unit = carrying("mw_tactical_knife with wm_thermal_charge", "mw_shotgun")
    holds(unit, "A skirmish B with Tactical Knife rolled 10 1 6", {"B.hp": 52})
    holds(unit, shot + "10 4", {"B.hp": 56})


def test_sharanga_missiles_have_two_targets():
    holds(carrying("mw_sharanga_missiles"), "A skirmish B C rolled 10 10", {"B.hp": 57, "C.hp": 57})
    refused(carrying("mw_sharanga_missiles"), "A skirmish B C F", "no weapon is left")


def test_gaze_allows_a_second_reaction_in_a_turn():
    script = "B turn; A act One reaction; A act Two reaction"
    holds(carrying("mf_gorgon.gaze"), script, {}, says="Two")
    refused(carrying("mf_gorgon.gaze"), script + "; A act Three reaction", "no reaction left")


def test_reinforced_frame_is_never_shredded():
    holds(carrying("mf_saladin.reinforced_frame"), "A gain shredded; A gain prone", {"shredded": False, "prone": True})


def test_ammo_feeds_and_hardpoints_are_in_the_figures():
    def uses(*keys):
        sheet = fight(carrying(*keys, "ms_pattern_b_hex_charges"), "").world.unit("A").sheet
        return sheet.item("Pattern-B HEX Charges").limited

    plain = uses("mf_standard_pattern_i_everest")
    assert uses("mf_standard_pattern_i_everest", "cb_integrated_ammo_feeds") == plain + 2
    assert uses("mf_gilgamesh.load_bearing_hardpoints") == plain + 1


def test_system_link_toughens_drones():
    def drone_hp(frame):
        return (
            fight(carrying(frame, "ms_turret_drones"), "")
            .world.unit("A")
            .sheet.item("Turret Drones")
            .deployables[0]
            .max_hp
        )

    assert drone_hp("mf_hydra.system_link") == drone_hp("mf_standard_pattern_i_everest") + 5


def test_relentless_stacks_misses_until_a_hit():
    misses = "A skirmish B rolled 1; A skirmish B rolled 1 1; "
    holds(carrying("t_brutal 3"), misses + "A skirmish B rolled 4 1 6", {"B.hp": 56, "Brutal Die": 0})
    holds(carrying("t_brutal 3"), "A skirmish B rolled 10; A skirmish B rolled 9", {"B.hp": 56, "Brutal Die": 1})
