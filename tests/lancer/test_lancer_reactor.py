"""The rulings on heat, countdowns and the blast, and actions on the reactor."""

import pytest
from lancer_table import NPC, holds, play, refused

from scramline.errors import InputError
from scramline.game import Sight

ERRATA = {"edition": "errata"}
DOOMED = {"countdown": 1}


def test_the_last_stress_takes_the_carry_and_cuts_it_to_the_cap():
    holds("A heat 30", {"stress": 0, "heat": 6, "hp": 0, "destroyed": True, "melted_down": False}, A={"stress": 1})
    holds(
        "A heat 8; A heat 9",
        {"stress": 0, "heat": 6, "countdown": 1, "destroyed": False},
        A={"stress": 1},
        options=ERRATA,
    )


def test_an_option_set_alone_overrides_the_edition():
    holds("A heat 7", {"destroyed": True}, A={"stress": 1}, options=ERRATA | {"last_stress": "destroyed"})


def test_only_resistance_lessens_heat_and_not_when_shredded():
    holds("A heat 3", {"heat": 3, "overshield": 5}, A={"armor": 2, "exposed": True, "overshield": 5})
    holds("A heat 3 self; A gain shredded; A heat 3", {"heat": 5}, A={"resist": ["heat"]})


def test_even_a_grunt_with_no_heat_cap_takes_heat_as_energy():
    holds("A heat 3", {"hp": 8, "danger_zone": False}, A={"kind": "grunt", "heat_cap": 0, "armor": 1})


def test_a_grunt_survives_only_its_own_heat():
    holds("A heat 9 self", {"heat": 6, "exposed": True, "destroyed": False}, A={"kind": "grunt"})
    holds("A heat 1", {"destroyed": True}, A={"kind": "grunt"})


def test_an_npc_with_more_stress_rolls_like_a_mech():
    holds("A heat 7 rolled 1", {"stress": 1, "countdown": 1}, A=NPC | {"max_stress": 2})


def test_a_countdown_fires_at_the_end_of_the_turn_in_which_it_stands_at_0():
    holds("A turn", {"countdown": 0, "destroyed": False}, A=DOOMED)
    holds(
        "A turn; A shutdown; end turn", {"melted_down": True, "pilot_dead": True, "hp": 0, "countdown": None}, A=DOOMED
    )


def test_a_retry_needs_a_pilot_who_is_not_stunned_and_a_standing_mech():
    refused("A eject; A retry", "no pilot", A=DOOMED)
    refused("A shutdown; A retry", "Shut Down", A=DOOMED)
    refused("A damage 10 kinetic; A retry", "destroyed", A=DOOMED | {"structure": 1})


def test_with_no_turn_open_retries_are_not_counted():
    holds("A retry rolled 9; A retry rolled 10", {"countdown": None, "exposed": True}, A=DOOMED, options=ERRATA)


def test_a_wreck_takes_turns_only_to_run_a_countdown():
    refused("A heat 7; A turn", "destroyed", A={"stress": 1})
    holds("A heat 7; A turn; A eject; end turn", {"melted_down": True, "pilot_dead": False}, A=DOOMED | {"stress": 1})


def test_the_blast_uses_the_melting_mechs_save_target_and_halves_before_armor():
    holds(
        "A meltdown caught C B rolled 1 2 2 2 12 11",
        {"B.hp": 7, "C.hp": 3},
        A={"save_target": 12},
        B={"armor": 1},
        C={},
    )


def test_the_errata_blast_is_explosive():
    holds("A meltdown caught B rolled 2 2 2 2 1", {"B.hp": 6}, B={"resist": ["explosive"]}, options=ERRATA)


def test_a_stunned_unit_fails_the_save_without_a_roll():
    holds("B shutdown; A meltdown caught B rolled 1 1 1 1", {"B.hp": 6}, B={})


def test_distance_is_between_the_nearest_spaces():
    holds(
        "A meltdown rolled 1 1 1 1 1 1",
        {"B.hp": 6, "C.hp": 6, "D.hp": 10},
        A={"at": [0, 0], "size": 2},
        B={"at": [3, 3]},
        C={"at": [-4, 0], "size": 3},
        D={"at": [-3, 0]},
    )


def test_the_gm_is_asked_who_is_caught_unless_all_have_a_position():
    with pytest.raises(InputError, match="caught"):
        play("", plan="A heat 0", A=DOOMED | {"at": [0, 0]}, B={})


def test_an_ejected_pilot_is_clear_unless_placed_or_named():
    holds("A eject; A meltdown", {"A pilot.hp": 6, "pilot_dead": False})
    holds("A eject; A meltdown caught A pilot rolled 1 1 1 1 1", {"A pilot.hp": 2})
    holds("A eject; A pilot set at 1 1; A meltdown rolled 6 6 6 6 1 1", {"pilot_dead": True}, A={"at": [0, 0]})


def test_a_mech_wrecked_by_a_blast_runs_its_own_countdown():
    holds(
        "A turn; B turn caught B rolled 6 6 6 6 1; end turn",
        {"B.melted_down": True},
        A=DOOMED,
        B=DOOMED | {"structure": 1},
    )


def test_overcharge_makes_the_next_quick_action_free():
    holds("A turn; A stabilize; A overcharge; A shutdown", {"stunned": True})
    refused("A turn; A stabilize; A shutdown", "no action left")


def test_npcs_neither_overcharge_nor_eject():
    refused("A overcharge", "only a player", A=NPC)
    refused("A eject", "only a player", A=NPC)


def test_stabilize_cools_or_repairs_and_clears_one_thing_only_when_told():
    holds("A heat 7 rolled 6; A stabilize", {"heat": 0, "stress": 3, "impaired": True})
    holds(
        "A stabilize repair clear burn",
        {"hp": 10, "repairs": 0, "heat": 2, "burn": 0},
        A={"max_repairs": 1, "hp": 1, "heat": 2, "burn": 2},
    )
    holds("A stabilize clear jammed from B", {"B.jammed": False}, B={"statuses": ["jammed"]})


def test_shut_down_ends_what_tech_caused_and_boot_waits_for_other_stuns():
    holds(
        "A shutdown; A boot",
        {"statuses": ("slowed 1",)},
        A={"statuses": ["impaired 1 tech", "slowed 1", "slowed 2 tech", "exposed"]},
    )
    refused("A shutdown; A gain stunned; A boot", "Stunned")


def test_eject_impairs_and_is_spent_until_a_full_repair():
    holds("A shutdown; A eject; rest", {"impaired": True, "stunned": False})
    refused("A eject; A mount; A eject", "again")
    holds("A eject; full repair; A overcharge", {"impaired": False, "pilot_status": "aboard"})


def test_self_destruct_cannot_be_retried():
    holds("A self-destruct 3", {"fixed_countdown": 3, "retry_countdown": None})


def test_repairs_buy_hp_structure_stress_and_a_wreck():
    holds(
        "A repair hp; A repair structure; A repair stress",
        {"hp": 10, "structure": 3, "stress": 3, "repairs": 0},
        A={"max_repairs": 5, "hp": 1, "structure": 2, "stress": 2},
    )
    holds(
        "A repair wreck", {"hp": 10, "structure": 1, "stress": 1, "repairs": 0}, A={"max_repairs": 4, "fate": "wreck"}
    )


def test_a_full_repair_restores_wrecks_of_the_players_but_no_melted_mech():
    holds(
        "full repair",
        {"destroyed": False, "B.destroyed": True, "C.hp": 1},
        A={"fate": "wreck"},
        B={"fate": "melted down"},
        C=NPC | {"hp": 1},
    )


def test_there_is_no_respite_in_a_turn_or_under_any_countdown():
    for line in ("rest", "full repair", "end fight"):
        refused(f"A turn; {line}", "turn is open")
        refused(line, "countdown", B=NPC | DOOMED)


def test_a_concealed_countdown_reaches_no_player():
    played = play("A heat 7 rolled 1 2 3 5; A turn", A={"stress": 3, "concealed": ["countdown"]})
    sight = Sight.of_player(played.world, [1])
    heard = " ".join(text for passage in played.run.passages for text in passage.sentences(sight))
    assert "melt down" in heard and "5" not in heard and "stands at" not in heard
    assert not [name for name in played.run.game.view(played.world, sight)["A"] if "countdown" in name]


def test_a_player_rolls_the_dice_of_self_inflicted_heat():
    holds("A heat 1d6 self rolled 3", {"heat": 3}, says="A rolls Heat (Self)")


def test_under_the_errata_one_burst_can_take_every_stress_and_leaves_one_turn():
    holds("A heat 40 rolled 5 5 5 5 5 5", {"stress": 0, "heat": 6, "countdown": 1}, options=ERRATA)


def test_a_retry_leaves_the_countdown_that_cannot_be_retried():
    script = "A turn; A heat 7 rolled 1 1 2; A retry rolled 10; end turn"
    holds(script, {"countdown": 1, "exposed": True, "melted_down": False}, A=DOOMED | {"stress": 2})


def test_of_two_countdowns_the_earlier_fires():
    holds("A self destruct 3; A turn; end turn", {"melted_down": True}, A=DOOMED)


def test_a_stunned_pilot_can_eject_but_not_overcharge():
    holds("A damage 10 kinetic rolled 1; A turn; A eject", {"pilot_status": "on foot"})
    refused("A damage 10 kinetic rolled 1; A turn; A overcharge", "Stunned")


def test_a_mech_with_no_pilot_takes_no_action_but_mount():
    refused("A dismount; A stabilize", "no pilot")
    holds("A dismount; A mount; A overcharge", {"heat": 1, "impaired": False})


def test_mount_dismount_and_boot_are_full_actions():
    for script in ("A turn; A boost; A dismount", "A turn; A eject; A mount", "A turn; A shutdown; A boot"):
        refused(script, "only a quick action")


def test_force_lifts_the_limits_on_actions():
    holds("A turn; A overcharge; force A overcharge rolled 2", {"heat": 3}, says="lifts the limits")
    holds("force rest", {"heat": 0, "countdown": 1}, A=DOOMED | {"heat": 2})


def test_set_triggers_no_rule_and_keeps_to_the_range():
    holds("A set heat 6; A set stress 1; A set hp 1", {"countdown": None, "impaired": False, "structure": 4})
    for line in ("hp 0", "hp 11", "structure 0", "stress 0", "stress 5", "heat 7", "heat -1", "overcharge 4"):
        with pytest.raises(InputError, match=line.split()[0]):
            play(f"A set {line}")


def test_a_plans_first_action_opens_a_new_turn_after_one_that_the_script_left_open():
    holds("A turn; A overcharge", {"overcharge": 2, "countdown": 1}, plan="A overcharge", A={"countdown": 3})
