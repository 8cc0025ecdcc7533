import pytest
from mech_fights import body, person, play, refused

from scramline.traveller.model.state import RESULTS

TABLE = {
    "front": "breach visor gun gun lights motor",
    "side": "breach gun motor motor fuel power",
    "rear": "breach fuel hatch power motor breach",
}
BREACH = "Kestrel fire Bastion rolled 6 6  1"
GUN = {"weapon": "gun"}


@pytest.mark.parametrize("facing", TABLE)
@pytest.mark.parametrize("face", range(1, 7))
def test_the_facing_and_one_die_give_the_result(facing, face):
    bastion = play(f"Kestrel fire Bastion {facing} rolled 6 6  {face}")["Bastion"]
    assert [result for result in RESULTS if bastion[f"{result}_hits"]] == [TABLE[facing].split()[face - 1]]


def test_hits_take_effect_only_at_the_end_of_the_round():
    assert play("Kestrel fire Bastion rolled 6 6  3", close=False)["Bastion"]["gun_hits"] == 0


def test_results_apply_unit_by_unit_in_table_order_and_then_in_the_order_rolled():
    script = (
        "Kestrel fire Bastion rolled 6 6  6  6 6  1; Bastion fire Kestrel rolled 6 6  6; end round rolled 1  4  3 3"
    )
    log = play(script, GUN).log
    assert log.index("Kestrel's left arm") < log.index("Bastion's right leg") < log.index("Bastion's armour")


def test_a_unit_that_has_left_takes_none_of_its_pending_hits():
    script = "Kestrel fire Bastion rolled 6 6  3; Bastion set present false; end round; Bastion set present true"
    assert play(f"{script}; end round")["Bastion"]["gun_hits"] == 0


def test_a_destroyed_mech_ignores_the_rest():
    played = play("Kestrel fire Bastion side rolled 6 6  6  6 6  1; end round rolled 1 1", GUN, {"power_hits": 1})
    assert (played["Bastion"]["destroyed"], played["Bastion"]["breach_hits"]) == (True, 0)


@pytest.mark.parametrize(
    ("result", "last", "shot"),
    [("fuel", 3, "side rolled 6 6 5"), ("gun", 2, "rolled 6 6 3"), ("hatch", 1, "rear rolled 6 6 3"),
     ("lights", 1, "rolled 6 6 5"), ("motor", 2, "rolled 6 6 6"), ("power", 2, "side rolled 6 6 6")],
)  # fmt: skip
def test_a_hit_beyond_the_last_listed_does_nothing_and_rolls_nothing(result, last, shot):
    played = play(f"Kestrel fire Bastion {shot}; end round", {}, {f"{result}_hits": last})
    assert played["Bastion"][f"{result}_hits"] == last
    assert played.log.endswith(f"Round 1 ends. Another {result.capitalize()} hit does nothing more to Bastion.")


def test_a_breach_throws_nothing_for_a_pilot_who_is_away_or_dead():
    for bastion in ({"aboard": False}, {"strength": 0, "dexterity": 0, "endurance": 0}):
        assert "pilot" not in play(BREACH, {}, bastion).log
    assert "throws for the pilot" in play(BREACH, {}, {"strength": 0}).log


def test_a_damaged_weapons_wounds_are_halved_twice_for_the_pilot():
    played = play(f"{BREACH}; end round rolled 1 1  4 4 4 4 4 3  1", {"gun_hits": 1})
    assert body(played["Bastion"]) == (2, 7, 7)


def test_a_weapon_counts_as_damaged_only_if_it_was_when_it_fired():
    script = f"{BREACH}; Bastion fire Kestrel rolled 6 6  3; end round rolled 1 1  2 2 2 2 2 2  1"
    assert body(play(script)["Bastion"]) == (1, 7, 7)


def test_a_pilots_later_wound_is_one_lump():
    script = "Kestrel fire Bastion rolled 6 6  1  6 6  1; end round rolled 1 1  1 1 1 1 1  1   1 1  2 2 2 2 2"
    assert body(play(script, GUN)["Bastion"]) == (5, 2, 7)


def test_the_second_fuel_hit_halves_again_and_the_third_prevents_refuelling():
    assert play("Kestrel fire Bastion rear rolled 6 6  2  6 6  2", GUN)["Bastion"]["pp"] == 12
    refused("three Fuel hits", "Kestrel refuel fuel", {"fuel_hits": 3, "pp": 0})
    script = "Kestrel repair fuel rolled 4 4; Kestrel refuel fuel"
    assert play(script, {"fuel_hits": 3, "pp": 0})["Kestrel"].items() >= {"pp": 50, "beaten": False}.items()


def test_a_damaged_weapon_still_earns_its_table_roll_and_a_disabled_one_does_not_fire():
    assert play("Kestrel fire Bastion rolled 6 6  5", {"gun_hits": 1})["Bastion"]["lights_hits"] == 1
    refused("laser is disabled", "Kestrel fire Bastion", {"gun_hits": 2})


def test_the_second_motor_hit_names_a_limb_too():
    log = play("Kestrel fire Bastion rolled 6 6  6; end round rolled 3", {}, {"motor_hits": 1}).log
    assert "left leg motor is damaged: it cannot move" in log


def test_a_pilot_who_has_climbed_out_lives_through_the_explosion():
    script = "Bastion dismount; Kestrel fire Bastion side rolled 6 6  6; end round rolled 1 1"
    bastion = play(script, {}, {"power_hits": 1})["Bastion"]
    assert (bastion["destroyed"], bastion["beaten"], body(bastion)) == (True, True, (7, 7, 7))


def test_a_later_visor_hit_is_a_breach_even_from_small_arms():
    script = "Kestrel fire Bastion rolled 6 6  2 2 3  2; end round rolled 1 1  3 3 3  3"
    bastion = play(script, person(skill=1), {"small_arms": 15, "visor_hits": 1})["Bastion"]
    assert (bastion["breach_hits"], body(bastion)) == (1, (7, 7, 3))


def test_a_jammed_hatch_takes_mechanical_eight_and_stays_jammed():
    jammed = {"hatch_hits": 1, "mechanical": 1, "missed_maintenance": 3}
    assert play("Kestrel dismount rolled 3 3", jammed)["Kestrel"]["aboard"]
    kestrel = play("Kestrel dismount rolled 3 4", jammed)["Kestrel"]
    assert (kestrel["aboard"], kestrel["hatch_hits"]) == (False, 1)


def test_the_hatch_allows_one_try_a_round():
    jammed = {"hatch_hits": 1}
    refused("tried the hatch this round", "Kestrel dismount rolled 1 1; Kestrel dismount", jammed)
    for later in ("end round", "wait 1m"):
        script = f"Kestrel dismount rolled 1 1; {later}; Kestrel dismount rolled 4 4"
        assert not play(script, jammed)["Kestrel"]["aboard"]
    assert play("", jammed, plan="Kestrel dismount rolled 1 1", rounds=3).log.count("a failure") == 3


def test_the_referee_forces_the_hatch_with_no_throw():
    played = play("force Kestrel dismount", {"hatch_hits": 1})
    assert not played["Kestrel"]["aboard"]
    assert "tries" not in played.log
