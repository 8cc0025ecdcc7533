"""Damage, structure, turns, and attacks."""

from lancer_table import BIG, NPC, gun, holds, play, refused

from scramline.lancer.rules.turns import next_up

KIT = {
    "weapons": [
        {"name": "Gun", "damage": "1 kinetic", "mount": 1},
        {"name": "Dart", "damage": "2 kinetic", "mount": 1, "size": "auxiliary"},
        {"name": "Big", "size": "superheavy"},
    ],
    "gear": [{"name": "Jets", "limited": 1, "heat": 2, "actions": [{"name": "Jump"}]}],
}


def test_armor_counts_once_and_unresisted_types_first():
    holds("A damage 3 energy 1 kinetic", {"hp": 9}, A={"armor": 2, "resist": ["energy"]})


def test_ap_and_shredded_ignore_armor_but_not_immunity():
    holds(
        "A damage 3 energy ap; A gain shredded; A damage 2 energy 5 kinetic",
        {"hp": 5},
        A={"armor": 2, "immune": ["kinetic"]},
    )


def test_overshield_keeps_the_highest_and_ends_with_the_fight():
    holds("A overshield 4; A overshield 2; A damage 5 energy", {"hp": 9, "overshield": 0})
    holds("A overshield 4; end fight", {"overshield": 0}, says="COMP/CON: HP 10/10")


def test_the_excess_can_cost_more_structure():
    holds("A damage 21 kinetic rolled 5 6 6", {"hp": 9, "structure": 2})


def test_a_direct_hit_reads_the_structure_left():
    holds("A damage 10 kinetic rolled 1", {"stunned": True})
    holds("A damage 10 kinetic rolled 1 2 10", {"stunned": True, "destroyed": False}, A={"structure": 3})
    holds("A damage 10 kinetic rolled 1 2 9", {"destroyed": True, "structure": 2, "hp": 0}, A={"structure": 3})
    holds("A damage 20 kinetic rolled 1 1 2", {"destroyed": True})
    holds("A damage 10 kinetic rolled 1 2 2", {"destroyed": True}, A={"structure": 2})


def test_two_ones_are_a_crushing_hit():
    holds("A damage 10 kinetic rolled 1 1", {"destroyed": True}, A={"structure": 3})


def test_system_trauma_breaks_a_mount_or_a_system_or_else_is_a_direct_hit():
    holds("A damage 10 kinetic rolled 2 3", {"broken": ("Dart", "Gun")}, A=KIT)
    holds("A damage 10 kinetic rolled 2 4", {"broken": ("Jets",)}, A=KIT)
    holds("A damage 10 kinetic choose Big rolled 2 4", {"broken": ("Big",)}, A=KIT | {"spent": {"Jets": 1}})
    holds("A damage 10 kinetic rolled 2 4", {"stunned": True}, A=gun() | {"broken": ["Gun"]})
    holds("A damage 10 kinetic rolled 2 4", {"stunned": False}, says="no gear entered")


def test_burn_is_checked_before_timers_expire_and_is_resisted_only_once():
    holds(
        "A gain impaired turns 1; A damage 5 burn; A turn; end turn rolled 10 1",
        {"hp": 4, "burn": 3},
        A={"resist": ["burn"], "armor": 2},
    )
    holds("A turn; end turn rolled 10", {"burn": 0, "hp": 10}, A={"burn": 3})


def test_a_turn_with_no_activation_left_opens_a_round():
    assert play("A turn; A turn", A={"activations": 2}).world.round == 1
    assert play("A turn; B turn; A turn", B={}).world.round == 2


def test_sides_alternate_and_the_side_that_did_not_act_last_opens_the_round():
    scripts = ("", "A turn", "A turn; B turn", "A turn; B turn; C turn")
    assert [next_up(play(script, B=NPC, C={}).world)[0].name for script in scripts] == ["A", "B", "C", "B"]


def test_an_action_is_refused_in_another_turn_and_when_repeated():
    refused("B turn; A stabilize", "B's turn", B={})
    refused("A turn; A boost; A boost", "already")
    holds("A turn; A boost; A overcharge; A boost; A hide", {"statuses": ("hidden",)})


def test_a_plan_opens_turns_and_gives_empty_ones():
    holds(
        "",
        {"heat": 0, "B.countdown": 1},
        plan="A stabilize if countdown == 4; A overcharge if countdown == 5",
        A={"heat": 3, "countdown": 5},
        B={"countdown": 2},
    )


def test_an_attack_adds_grit_and_ties_hit():
    holds("A skirmish B rolled 6 3", {"B.hp": 47, "damage_dealt": 3}, A=gun() | {"grit": 2}, B=BIG)
    holds("A skirmish B rolled 11", {"B.hp": 50}, A=gun(smart=True), B=BIG | {"e_defense": 12})


def test_accuracy_and_difficulty_cancel_and_only_the_highest_die_counts():
    holds(
        "A skirmish B cover hard rolled 11 2 3 1",
        {"B.hp": 49},
        A=gun() | {"statuses": ["engaged"]},
        B=BIG | {"statuses": ["prone"]},
    )


def test_a_stunned_target_has_evasion_5_and_an_invisible_one_is_missed_half_the_time():
    holds(
        "A skirmish B rolled 3; A skirmish B rolled 4 5 2",
        {"B.hp": 48},
        A=gun(),
        B=BIG | {"statuses": ["stunned", "invisible"]},
    )


def test_a_critical_keeps_the_best_half_of_twice_the_dice():
    holds("A skirmish B rolled 20 1 6 2 5", {"B.hp": 39}, A=gun("2d6 energy"), B=BIG)


def test_skirmish_and_barrage_count_mounts():
    holds("A skirmish B with Gun Dart rolled 10 10", {"B.hp": 47}, A=KIT, B=BIG)
    refused("A skirmish B with Big", "not Superheavy", A=KIT, B=BIG)
    refused("A barrage B with Big Gun", "one Superheavy", A=KIT, B=BIG)


def test_an_area_rolls_damage_once_and_halves_the_bonus():
    holds("A skirmish B C bonus 3 energy rolled 10 20 2 5", {"B.hp": 46, "C.hp": 43}, A=gun(area=True), B=BIG, C=BIG)


def test_invade_heats_and_hinders():
    holds("A invade B rolled 8", {"B.heat": 2, "B.impaired": True, "B.slowed": True}, B=BIG)
    holds("B invade A rolled 8", {"impaired": True, "slowed": False}, B=BIG)


def test_lock_on_and_bolster_are_spent_by_one_roll():
    holds("A lock on B; A skirmish B rolled 2 6 1", {"B.hp": 49, "B.lock_on": False}, A=gun(), B=BIG)
    holds(
        "A bolster B; B check hull damage 1 heat rolled 4 1 6; B check hull damage 1 heat rolled 9", {"B.heat": 1}, B={}
    )


def test_reliable_deals_its_least_on_a_miss_too_and_armor_applies():
    holds(
        "A skirmish B rolled 1; A skirmish B rolled 10 1",
        {"B.hp": 46, "heat": 2},
        A=gun(reliable=3, heat=1),
        B=BIG | {"armor": 1},
    )


def test_overkill_rerolls_each_1_for_a_heat():
    holds("A skirmish B rolled 10 1 4 1 3", {"B.hp": 43, "heat": 2}, A=gun("2d6 kinetic", overkill=True), B=BIG)


def test_loading_limited_and_recharge_hold_a_weapon_back():
    for tag, reason in (("loading", "reload"), ("limited", "no uses"), ("recharge", "not recharged")):
        refused("A skirmish B; A skirmish B", reason, A=gun(**{tag: tag == "loading" or 1}), B=BIG)
    holds("A turn rolled 5", {"spent": ()}, A=gun(recharge=5) | {"spent": {"Gun": 1}})


def test_brace_halves_an_attack_and_leaves_one_quick_action():
    holds("B skirmish A choose brace rolled 10", {"hp": 4, "heat": 2}, B=BIG | gun("12 energy, 3 heat"))
    refused("A damage 2 energy brace; A turn; A overcharge", "one quick action")


def test_overwatch_is_once_a_round_and_never_when_jammed():
    refused("B turn; A overwatch B; A overwatch B", "this round", A=gun(), B=BIG)
    refused("A gain jammed; A overwatch B", "Jammed", A=gun(), B=BIG)


def test_the_gm_calls_a_save_from_a_side():
    holds(
        "players save agility against 12 damage 1d6 energy half gain prone rolled 5 12 11",
        {"hp": 7, "prone": False, "B.hp": 5, "B.prone": True},
        B={},
    )


def test_ram_and_search_make_their_rolls():
    holds("A ram B rolled 8; B hide; A search B rolled 9 9", {"B.statuses": ("prone",)}, B=BIG)


def test_a_system_costs_its_heat_and_uses():
    holds("A use Jets", {"heat": 2, "spent": (("Jets", 1),)}, A=KIT)


def test_core_power_is_spent_once_between_full_repairs():
    refused("A core power; rest; A core power", "no Core Power")


def test_a_drone_is_a_small_unit_with_no_turn():
    refused(
        "A deploy Eye; A Eye turn", "takes no turns", A={"gear": [{"name": "Nest", "deployables": [{"name": "Eye"}]}]}
    )


def test_a_unit_keeps_named_counters_and_saved_attacks():
    holds("A counter Luck to 3; A counter luck -1", {"counters": (("Luck", 2),)})
    holds(
        "A remember Zap with Gun accuracy 1 bonus 2 energy self heat 1; A attack B with zap rolled 2 6 1",
        {"B.hp": 47, "heat": 1},
        A=gun(),
        B=BIG,
    )
