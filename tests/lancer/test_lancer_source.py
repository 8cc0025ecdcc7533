"""One test for each sentence of the heat rules, in their order."""

from lancer_table import gun, holds, play, refused

DOOMED = {"countdown": 1}
JETS = {"gear": [{"name": "Jets", "heat": 2, "actions": [{"name": "Jump"}]}]}

# Heat cap and stress


def test_heat_comes_from_tech_attacks_and_from_a_mechs_own_systems():
    holds("B invade A rolled 8; A use Jets", {"heat": 4}, A=JETS, B={})


def test_a_mech_overheats_only_past_its_cap():
    holds("A heat 6", {"heat": 6, "stress": 4})
    holds("A heat 6; A heat 1 rolled 5", {"stress": 3}, says="overheats")


def test_overheating_costs_one_stress_and_clears_the_heat():
    holds("A heat 1 rolled 5", {"heat": 0, "stress": 3}, A={"heat": 6}, options={"carry": "literal"})


def test_lost_stress_brings_a_roll_with_a_consequence():
    assert [play(f"A heat 7 rolled {face}")["A"]["exposed"] for face in (4, 5)] == [True, False]


def test_a_mech_has_four_stress_and_is_destroyed_with_none_left():
    holds("A heat 19 rolled 5 5 5 5 5 5", {"stress": 1, "destroyed": False})
    holds("A heat 25 rolled 5 5 5 5 5 5", {"stress": 0, "destroyed": True})


# Overheating


def test_the_mech_that_overheats_makes_the_check_whoever_plays_it():
    holds("A heat 7 rolled 5", {"stress": 3}, says="A makes an overheating check")
    holds("A heat 7 rolled 5", {"stress": 2}, A={"kind": "npc", "max_stress": 3}, says="A makes an overheating check")


def test_the_check_has_a_die_for_each_stress_lost_this_one_included():
    for stress, faces in ((4, "5"), (3, "5 6"), (2, "5 6 6")):
        holds(f"A heat 7 rolled {faces}", {"impaired": True}, A={"stress": stress})


def test_the_lowest_die_picks_the_row():
    holds("A heat 7 rolled 6 3 5", {"exposed": True, "impaired": False}, A={"stress": 2})


def test_several_ones_are_worse_than_one():
    holds("A heat 7 rolled 1 6 10", {"countdown": None}, A={"stress": 3})
    holds("A heat 7 rolled 1 1", {"countdown": 1}, A={"stress": 3})


def test_the_excess_heat_is_taken_after_the_check_and_can_overheat_again():
    holds("A heat 8 rolled 5", {"heat": 2, "stress": 3})
    holds("A heat 14 rolled 5 2 6", {"heat": 2, "stress": 2, "impaired": True, "exposed": True})


# Reactor meltdown


def test_overheating_can_end_in_a_meltdown():
    holds("A heat 7 rolled 1 1; A turn; end turn", {"melted_down": True}, A={"stress": 3})


def test_a_meltdown_is_immediate_or_follows_a_countdown_that_drops_as_the_turn_starts():
    holds("A meltdown", {"melted_down": True})
    holds("A turn", {"countdown": 1}, A={"countdown": 2})
    holds("A turn; A turn; end turn", {"melted_down": True}, A={"countdown": 2})


def test_a_meltdown_kills_the_pilot_inside_and_reaches_two_spaces():
    expected = {"pilot_dead": True, "destroyed": True, "B.hp": 6, "C.hp": 10}
    holds("A meltdown rolled 1 1 1 1 1", expected, A={"at": [0, 0]}, B={"at": [2, 2]}, C={"at": [3, 0]})


def test_no_wreck_is_left_and_those_who_fail_an_agility_save_take_4d6_energy():
    holds("A meltdown caught B rolled 1 2 3 3 7", {"B.hp": 1}, B={"agility": 2}, says="9 energy")
    refused("A meltdown; A repair wreck", "no wreck", A={"max_repairs": 4})


def test_those_who_pass_take_half():
    holds("A meltdown caught B rolled 1 2 3 3 8", {"B.hp": 5}, B={"agility": 2})


# Cooling


def test_stabilize_and_some_systems_clear_heat():
    holds("A stabilize", {"heat": 0}, A={"heat": 5})
    holds("A skirmish B rolled 1", {"heat": 0}, A=gun(id="mw_fuel_rod_gun") | {"heat": 4}, B={})


def test_a_rest_or_a_full_repair_clears_heat():
    for line in ("rest", "full repair"):
        holds(line, {"heat": 0}, A={"heat": 5})


# The overheating table


def test_a_five_or_six_impairs_until_the_end_of_the_next_turn():
    holds("A heat 7 rolled 5; A turn", {"impaired": True}, says="Emergency Shunt")
    holds("A heat 7 rolled 6; A turn; end turn", {"impaired": False})
    holds("A turn; A heat 7 rolled 6; end turn", {"impaired": True})


def test_two_to_four_destabilize_the_power_plant():
    for face in (2, 3, 4):
        holds(f"A heat 7 rolled {face}", {"exposed": True}, says="Destabilized Power Plant")


def test_the_exposed_take_double_kinetic_explosive_and_energy_until_that_is_cleared():
    holds("A heat 7 rolled 2; A turn; end turn; A damage 1 kinetic 1 energy 1 explosive 1 burn", {"hp": 3})
    holds("A heat 7 rolled 2; A stabilize; A damage 1 kinetic", {"hp": 9})


def test_one_1_with_three_or_more_stress_left_exposes():
    holds("A heat 7 rolled 1", {"exposed": True, "countdown": None})
    holds("A heat 7 rolled 1 2", {"exposed": True, "countdown": None}, A={"max_stress": 6, "stress": 5})


def test_one_1_with_two_stress_left_calls_for_an_engineering_check():
    holds("A heat 7 rolled 1 2 10", {"stress": 2}, A={"stress": 3}, says="Engineering check")


def test_a_pass_exposes_and_a_failure_starts_a_countdown_of_1d6_turns():
    holds("A heat 7 rolled 1 2 8", {"exposed": True, "countdown": None}, A={"stress": 3, "engineering": 2})
    holds("A heat 7 rolled 1 2 9 4", {"exposed": False, "countdown": 4}, A={"stress": 3}, says="the GM")


def test_a_retry_that_costs_no_action_can_stop_that_countdown():
    holds("A turn; A stabilize; A retry rolled 10; end turn", {"countdown": None, "melted_down": False}, A=DOOMED)


def test_one_1_with_one_stress_left_melts_down_at_the_end_of_the_next_turn():
    holds("A heat 7 rolled 1 2 2; A turn", {"melted_down": False}, A={"stress": 2})
    holds("A heat 7 rolled 1 2 2; A turn; end turn", {"melted_down": True}, A={"stress": 2})


def test_several_ones_melt_down_at_the_end_of_the_next_turn_with_no_retry():
    holds("A heat 7 rolled 1 1; A turn; end turn", {"melted_down": True}, A={"stress": 3})
    refused("A heat 7 rolled 1 1; A retry", "no countdown that can be retried", A={"stress": 3})
