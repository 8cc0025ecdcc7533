"""One test for each item that bends the rules."""

import pytest
from lancer_table import holds, play, refused

from scramline.errors import InputError


def fitted(item, rank=0, **more):
    return {
        "gear": [{"name": "Item", "id": item, "rank": rank}],
        "weapons": [{"name": "Gun", "damage": "2 kinetic"}],
        **more,
    }


def core(frame, **more):
    return {"gear": [{"name": "Item", "id": f"{frame}.core", "kind": "core power"}], **more}


EVEREST = "mf_standard_pattern_i_everest"


def test_heatfall_caps_overcharge():
    holds("A overcharge rolled 2", {"heat": 2}, A=fitted("cb_heatfall_coolant_system", overcharge=3), says="Item")


def test_superior_by_design_is_never_impaired():
    holds("A heat 7 rolled 6; A eject", {"impaired": False}, A=fitted("cb_superior_by_design"), says="Item")


def test_adaptive_reactor_buys_stress():
    holds(
        "A stabilize choose yes",
        {"stress": 3, "repairs": 0},
        A=fitted("cb_adaptive_reactor", stress=2, max_repairs=2),
        says="Item",
    )


def test_stasis_shielding_resists_until_the_next_turn():
    holds(
        "A heat 7 rolled 6; A damage 4 energy; A turn; A damage 4 energy",
        {"hp": 4},
        A=fitted("cb_stasis_shielding"),
        says="Item",
    )


def test_armory_sculpted_chassis_helps_engineering_and_covers_an_overcharge():
    holds(
        "A overcharge; A retry rolled 4 6",
        {"statuses": ("exposed", "soft cover 1 start")},
        A=fitted("cb_armory_sculpted_chassis", countdown=2),
        says="Item",
    )


def test_universal_compatibility_refills_and_may_refund():
    holds(
        "A core power rolled 20",
        {"hp": 10, "heat": 0, "core_power": True},
        A=fitted("cb_universal_compatibility", hp=1, heat=3),
        says="Item",
    )


def test_reactor_stabilizer_rerolls_unless_broken():
    holds("A heat 7 rolled 1 6", {"exposed": False}, A=fitted("ms_reactor_stabilizer"), says="Item")
    holds("A heat 7 rolled 1", {"exposed": True}, A=fitted("ms_reactor_stabilizer", broken=["Item"]))


def test_deep_well_resists_for_one_turn():
    holds("A turn; A heat 2; end turn; A heat 2", {"heat": 6}, A=fitted("ms_deep_well_heat_sink", heat=3), says="Item")


def test_auto_cooler_cools_unless_interrupted():
    holds("A use Item; A turn", {"heat": 0}, A=fitted("ms_auto_cooler", heat=3), says="Item")
    holds("A use Item; A move; A turn", {"heat": 3}, A=fitted("ms_auto_cooler", heat=3))


def test_agni_vents_at_the_end_of_the_turn():
    holds(
        "A turn; A use Item; end turn choose B rolled 9",
        {"heat": 0, "B.burn": 2},
        A=fitted("ms_agni_class_nhp", heat=3),
        B={},
        says="Item",
    )


def test_explosive_vents_blow_once_a_round():
    holds(
        "A turn; A heat 7 rolled 6; A stabilize",
        {"B.heat": 2, "B.burn": 2},
        A=fitted("ms_explosive_vents", at=[0, 0]),
        B={"at": [1, 1]},
        says="Item",
    )


def test_redundant_systems_stabilize():
    holds("A use Item", {"heat": 0}, A=fitted("ms_redundant_systems_upgrade", heat=3), says="Item")


def test_custom_paint_job_works_once():
    holds(
        "A damage 30 energy rolled 6; A damage 1 energy rolled 5",
        {"structure": 3, "hp": 10},
        A=fitted("ms_custom_paint_job"),
        says="Item",
    )


def test_armament_redundancy_keeps_the_weapons():
    holds("A damage 10 energy rolled 2 1", {"broken": ()}, A=fitted("ms_armament_redundancy"), says="Item")


def test_an_nhp_cascades_on_a_1():
    holds(
        "A heat 7 rolled 2 1",
        {"statuses": ("cascading", "exposed")},
        A={"gear": [{"name": "Item", "ai": True}]},
        says="Item",
    )


def test_legendary_keeps_the_better_result():
    holds(
        "A heat 7 rolled 5 1",
        {"exposed": False},
        A=fitted("npcf_legendary_ultra", kind="npc", max_stress=4),
        says="Item",
    )


def test_nuclear_cavalier_boosts_the_first_attack():
    holds(
        "A turn; A skirmish B rolled 10 4; A overcharge; A skirmish B rolled 10",
        {"B.hp": 3, "B.heat": 2},
        A=fitted("t_nuclear_cavalier", 2, heat=3),
        B={"resist": ["kinetic"]},
        says="Item",
    )


def test_fuel_rod_gun_clears_4_heat():
    holds(
        "A skirmish B rolled 1",
        {"heat": 1},
        A={"heat": 5, "weapons": [{"name": "Item", "id": "mw_fuel_rod_gun"}]},
        B={},
        says="Item",
    )


def test_initiative_frees_one_quick_action_a_fight():
    refused(
        "A turn; A stabilize; A use Item; A boost; A use Item",
        "once in a fight",
        A=fitted("mf_standard_pattern_i_everest.initiative"),
    )


def test_replaceable_parts_are_cheap():
    holds(
        "A repair structure",
        {"repairs": 0, "structure": 4},
        A=fitted("mf_standard_pattern_i_everest.replaceable_parts", structure=3, max_repairs=1),
        says="Item",
    )


def test_power_up_adds_accuracy():
    holds("A core power; A retry rolled 4 6", {"countdown": None}, A=core(EVEREST, countdown=2), says="Item +1")


def test_exposed_reactor_hinders_engineering():
    holds("A retry rolled 10 1", {"countdown": 2}, A=fitted("mf_blackbeard.exposed_reactor", countdown=2), says="Item")


def test_insulated_ignores_burn():
    holds("A damage 3 burn", {"hp": 10, "burn": 0}, A=fitted("mf_genghis.insulated"), says="Item")


def test_emergency_vent_cools_on_structure_damage():
    holds("A damage 10 energy rolled 6", {"heat": 0}, A=fitted("mf_genghis.emergency_vent", heat=3), says="Item")


def test_expose_power_cells_averts_one_overheat():
    holds("A core power; A heat 9; A heat 7 rolled 6", {"stress": 3, "heat": 1}, A=core("mf_genghis"), says="Item")


def test_superior_reactor_helps_engineering():
    holds("A retry rolled 9 1", {"countdown": None}, A=fitted("mf_sherman.superior_reactor", countdown=2), says="Item")


def test_mathur_stop_holds_the_danger_zone():
    holds("A stabilize choose yes", {"heat": 3}, A=fitted("mf_sherman.mathur_stop", heat=6), says="Item")


def test_vent_heat_gives_cover():
    holds("A stabilize", {"statuses": ("soft cover 1 start",)}, A=fitted("mf_sherman.vent_heat"), says="Item")


def test_the_solidcore_rolls_its_charges_and_coreburn_adds_three():
    armed = core("mf_sherman", weapons=[{"name": "ZF4", "id": "mw_sherman_integrated"}])
    holds(
        "A stabilize; A skirmish B rolled 10 1 1; A core power; A skirmish B rolled 10 1 1 1 1",
        {"B.hp": 4},
        A=armed,
        B={},
        says="ZF4 fires",
    )


def test_limit_break_adds_energy_while_exposed():
    holds(
        "A skirmish B rolled 10",
        {"B.hp": 7},
        A=fitted("mf_tokugawa.limit_break", exposed=True),
        B={"resist": ["energy"]},
        says="Item",
    )


def test_plasma_sheath_turns_bonus_damage_to_burn():
    armed = fitted("mf_tokugawa.plasma_sheath", heat=3, weapons=[{"name": "Gun", "damage": "1 energy"}])
    holds("A skirmish B bonus 2 kinetic rolled 10", {"B.burn": 2}, A=armed, B={}, says="Item")


def test_overclock_exposes_for_a_turn():
    holds("A use Item", {"statuses": ("exposed 1",)}, A=fitted("mf_tokugawa.passive"), says="Item")


def test_slag_carapace_resists():
    holds("A damage 4 energy 2 burn", {"hp": 7}, A=fitted("mf_manticore.slag_carapace"), says="Item")


def test_unstable_system_melts_the_wreck():
    holds("A damage 10 energy", {"countdown": 1}, A=fitted("mf_manticore.unstable_system", structure=1), says="Item")


def test_castigation_explodes_at_once():
    armed = fitted("mf_manticore.castigate_the_enemies_of_the_godhead", structure=1)
    holds(
        "A use Item; A damage 10 energy choose B rolled 1 1 1 1 1 1 1 1 1",
        {"pilot_dead": True, "B.hp": 2},
        A=armed,
        B={},
        says="Item",
    )


def test_charged_exoskeleton_arcs():
    holds("A heat 1 choose B", {"B.hp": 8}, A=fitted("mf_manticore.passive"), B={"armor": 2}, says="Item")


def test_the_charge_die_discharges_at_6():
    holds(
        "A core power;" + "A heat 2;" * 4 + "A heat 2 choose B rolled 1 1 1 1 1 1 10",
        {"heat": 5, "B.hp": 7},
        A={"gear": [{"name": "Item", "id": "mf_manticore.core", "kind": "core power"}]},
        B={},
        says="Item",
    )


def modded(**more):
    mod = {"name": "Item", "damage": "1d6 explosive", **more}
    return {"weapons": [{"name": "Gun", "damage": "2 kinetic", "mod": mod}, {"name": "Knife", "damage": "1 kinetic"}]}


def test_a_mod_adds_its_damage_to_hits_of_its_own_weapon():
    holds("A barrage B with Gun Knife rolled 10 4 10", {"B.hp": 3}, A=modded(), B={}, says="Item adds 1d6 explosive")


def test_a_limited_mod_spends_a_use_only_on_a_hit_and_if_the_player_agrees():
    once = modded(limited=1)
    holds("A skirmish B rolled 1; A skirmish B choose no rolled 10", {"B.hp": 8, "spent": ()}, A=once, B={})
    holds("A skirmish B rolled 10 3; A skirmish B rolled 10", {"B.hp": 3, "spent": (("Item", 1),)}, A=once, B={})


def test_reactor_stabilizer_offers_no_reroll_of_the_best_row():
    with pytest.raises(InputError, match="nothing asks"):
        play("A heat 7 choose yes rolled 6", A=fitted("ms_reactor_stabilizer"))
