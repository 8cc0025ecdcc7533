import pytest
from mech_fights import person, play, refused

from scramline.errors import InputError

HIT = "Bastion fire Kestrel rolled 6 6  5; end fight"
PARKED = {"aboard": False}


def kestrel(*args, **more):
    return play(*args, **more)["Kestrel"]


def test_life_support_is_one_pp_an_hour_and_the_meter_takes_only_whole_ones():
    assert [kestrel(f"wait {time}")["pp"] for time in ("59m", "1h", "119m")] == [50, 49, 49]


def test_splitting_a_journey_changes_nothing():
    worn = {"breach_hits": 1, "motor_hits": 1}
    assert kestrel("Kestrel travel 10m rough; " * 18, worn) == kestrel("Kestrel travel 3h rough", worn)


def test_a_fights_length_is_charged_when_it_ends():
    fight = "wait 59m; Kestrel move +1; " + "end round; " * 3
    assert kestrel(f"{fight}end fight")["pp"] == 49
    assert kestrel(f"{fight}end round")["pp"] == 49
    assert kestrel(f"{fight}end round; end fight")["pp"] == 48
    assert kestrel(f"{fight}Bastion evade; end fight")["pp"] == 48


def test_an_unpowered_or_parked_mech_draws_nothing_whatever_the_climate():
    for state in ({"power_hits": 2}, {"breach_hits": 2, **PARKED}):
        assert kestrel("wait 5h", state, options={"climate": 2})["pp"] == 50


@pytest.mark.parametrize(("terrain", "km", "pp"), [("", 240, 44), ("rough", 240, 41), ("extreme", 120, 41)])
def test_only_extreme_terrain_slows_a_mech_and_rough_costs_more(terrain, km, pp):
    assert kestrel(f"travel 3h {terrain}").items() >= {"km": km, "pp": pp}.items()


def test_halvings_of_speed_multiply():
    crippled = {"motor_hits": 1, "lights_hits": 1}
    assert kestrel("Kestrel travel 1h extreme", crippled, options={"dark": True})["km"] == 10


def test_a_damaged_plant_doubles_the_cost_of_travel():
    assert kestrel("Kestrel travel 1d", {"power_hits": 1}).items() >= {"km": 1000, "pp": 0}.items()


def test_km_may_be_fractional():
    assert kestrel("Kestrel travel 1m")["km"] == 4 / 3
    assert kestrel("Kestrel travel 1d rough")["km"] == 4000 / 3


def test_a_group_travels_at_its_slowest_mechs_speed_until_one_runs_dry():
    played = play("travel 10h", {"motor_hits": 1}, {"pp": 8})
    assert [(played[name]["km"], played[name]["pp"]) for name in ("Kestrel", "Bastion")] == [(160, 36), (160, 0)]


def test_with_no_unit_named_every_mech_that_can_move_travels_and_the_rest_wait():
    played = play("travel 2h", {}, {"motor_hits": 2}, others={"Scout": person()})
    assert [played[name]["km"] for name in ("Kestrel", "Bastion", "Scout")] == [160, 0, 0]
    assert played["Bastion"]["pp"] == 48


def test_a_side_travels_together():
    played = play("red travel 1h", {"side": "red"}, {"side": "blue"}, others={"Mule": {"side": "Red"}})
    assert [played[name]["km"] for name in ("Kestrel", "Bastion", "Mule")] == [80, 0, 80]


@pytest.mark.parametrize(
    "line",
    ["wait 1h", "travel 1h", "Kestrel maintain", "Kestrel reload", "Kestrel refuel ice 1h", "Kestrel repair hatch"],
)
def test_what_takes_time_and_maintenance_are_refused_during_a_fight(line):
    refused("in a fight", f"Bastion evade; {line}", {"weapon": "gun", "hatch_hits": 1, "missed_maintenance": 1})


def test_maintaining_mounting_and_dismounting_take_no_time():
    assert play("Kestrel dismount; Kestrel mount; Kestrel maintain", {"missed_maintenance": 1}).world.clock == 0


def test_parking_spares_a_tank_and_leaves_each_pilot_as_they_were():
    played = play("wait 7d parked", {"pp": 10}, PARKED)
    assert (played["Kestrel"]["pp"], played["Kestrel"]["aboard"], played["Bastion"]["aboard"]) == (10, True, False)


def test_a_pilot_who_cannot_get_out_is_said_to_stay_aboard():
    played = play("wait 2h parked rolled 1 1", {"hatch_hits": 1})
    assert "Kestrel's pilot stays aboard, as the hatch is jammed." in played.log
    assert (played["Kestrel"]["pp"], played["Bastion"]["pp"]) == (48, 50)


def test_reloading_takes_fifteen_minutes_and_lifting_gear():
    empty = {"weapon": "gun", "ammo": 0}
    played = play("Kestrel reload", empty)
    assert (played["Kestrel"]["ammo"], played.world.clock) == (10, 15 * 60)
    assert "about 350 kg" in played.log
    refused("no lifting gear", "Kestrel reload", empty, options={"lifting_gear": False})
    refused("no weapon whose ammunition", "Kestrel reload")


def test_ships_fuel_fills_the_tank_in_fifteen_minutes():
    played = play("wait 45m; Kestrel refuel fuel", {"pp": 3})
    assert (played["Kestrel"]["pp"], played["Bastion"]["pp"]) == (50, 49)


def test_water_gives_ten_pp_an_hour_and_ice_five_up_to_a_full_tank():
    low = {"pp": 10, **PARKED}
    assert [kestrel(f"Kestrel refuel {how}", low)["pp"] for how in ("water 2h", "ice 2h", "water 9h")] == [30, 20, 50]
    assert kestrel("Kestrel refuel ice 10m; " * 6, low)["pp"] == 15


def test_life_support_runs_while_refuelling_unless_the_mech_began_dry():
    assert [kestrel("Kestrel refuel water 2h", {"pp": pp})["pp"] for pp in (10, 1, 0)] == [28, 19, 20]


def test_refuelling_goes_on_until_the_tank_is_full_unless_a_time_is_given():
    played = play("Kestrel refuel ice", {"pp": 10})
    assert (played["Kestrel"]["pp"], played.world.clock) == (50, 10 * 3600)
    refused("would never fill", "Kestrel refuel ice", {"pp": 10}, options={"climate": 4})


def test_the_rates_of_refuelling_and_repair_are_table_options():
    options = {"fuel_minutes": 30, "water_pp": 20, "ice_pp": 1, "repair_minutes": 90}
    script = "Kestrel refuel water 1h; Kestrel refuel ice 1h; Bastion refuel fuel; Bastion repair lights"
    played = play(script, {"pp": 0, **PARKED}, {"lights_hits": 1}, options=options)
    assert (played["Kestrel"]["pp"], played.world.clock) == (21, 4 * 3600)


@pytest.mark.parametrize(("faces", "left"), [("3 3", 2), ("3 4", 1)])
def test_a_repair_is_mechanical_eight_and_one_hour_for_one_hit(faces, left):
    stopped = {"motor_hits": 2, "mechanical": 1, "missed_maintenance": 2}
    assert kestrel(f"Kestrel repair motor rolled {faces}", stopped).items() >= {"motor_hits": left, "pp": 49}.items()


def test_there_must_be_something_to_repair_or_patch():
    refused("no Motor hit", "force Kestrel repair motor")
    refused("no breach", "force Kestrel patch")


def test_a_patch_removes_one_breach_and_its_cost():
    assert kestrel("Kestrel patch; wait 1h", {"breach_hits": 2}).items() >= {"breach_hits": 1, "pp": 48}.items()


def test_pressure_returns_thirty_minutes_after_the_last_patch():
    script = "Kestrel patch; wait 1h; Kestrel patch; wait {}m"
    assert [kestrel(script.format(time), {"breach_hits": 2})["pressurised"] for time in (29, 30)] == [False, True]


def test_a_window_opens_seven_days_after_play_began():
    assert [kestrel(f"wait {time}")["maintenance_due"] for time in ("167h", "7d")] == [False, True]


def test_a_window_opens_after_a_fight_in_which_the_mech_was_hit_even_harmlessly():
    assert kestrel("Bastion fire Kestrel rolled 6 6  1 1 1; end fight", {}, person(skill=1))["maintenance_due"]
    assert not kestrel("Bastion fire Kestrel rolled 1 1; end fight")["maintenance_due"]
    assert not kestrel(f"{HIT}; Kestrel maintain rolled 6 6; Bastion evade; end fight")["maintenance_due"]


def test_the_week_runs_from_when_the_last_window_opened():
    script = f"wait 5d parked; {HIT}; wait 2d parked; Kestrel maintain rolled 6 6; wait {{}}d"
    assert [kestrel(script.format(days))["maintenance_due"] for days in (4, 5)] == [False, True]


def test_a_window_still_open_when_a_fight_begins_is_missed_before_the_first_shot():
    played = play(f"{HIT}; Kestrel fire Bastion rolled 5 6")
    assert "-1 missed maintenance = 7" in played.log
    assert played["Kestrel"].items() >= {"missed_maintenance": 1, "maintenance_due": False}.items()


def test_a_window_still_open_when_the_next_opens_is_missed():
    assert kestrel(f"{HIT}; wait 7d").items() >= {"missed_maintenance": 1, "maintenance_due": True}.items()
    assert kestrel("wait 3000d")["missed_maintenance"] == 3000 // 7 - 1


def test_maintenance_needs_an_open_window_or_a_penalty():
    refused("not due", "Kestrel maintain")


def test_a_pass_clears_the_small_arms_total():
    script = "Kestrel maintain rolled {}"
    worn = {"small_arms": 9, "maintenance_due": True}
    assert [kestrel(script.format(faces), worn)["small_arms"] for faces in ("4 4", "3 4")] == [0, 9]


def test_untrained_maintenance_is_minus_five():
    clumsy = {"mechanical": "untrained", "maintenance_due": True}
    assert kestrel("Kestrel maintain rolled 6 6", clumsy)["missed_maintenance"] == 1


def test_a_mech_with_a_penalty_may_try_once_a_day_at_no_further_cost():
    worn, failure = {"missed_maintenance": 2}, "Kestrel maintain rolled 1 1"
    refused("next is in 1 h", f"{failure}; wait 23h; {failure}", worn)
    assert kestrel(f"{failure}; wait 1d; {failure}", worn)["missed_maintenance"] == 2
    assert kestrel(f"{failure}; wait 1d; Kestrel maintain rolled 4 4", worn)["missed_maintenance"] == 0


def test_a_windows_one_throw_is_also_that_days_try():
    refused("try for the day", f"{HIT}; Kestrel maintain rolled 1 1; Kestrel maintain")


def test_no_windows_open_in_storage():
    stored = kestrel("Kestrel set stored true; wait 30d")
    assert (stored["maintenance_due"], stored["missed_maintenance"], stored["pp"]) == (False, 0, 50)
    refused("in storage", "Kestrel travel 1h", {"stored": True})


def test_a_stored_mech_keeps_its_open_window_while_others_fight():
    stored = kestrel("Bastion evade; end fight", {"stored": True, "maintenance_due": True})
    assert (stored["maintenance_due"], stored["missed_maintenance"]) == (True, 0)


def test_a_failed_maintenance_says_when_to_try_again():
    assert "tried again in a day" in play("Kestrel maintain rolled 1 1", {"maintenance_due": True}).log


@pytest.mark.parametrize(
    ("length", "km", "minutes"),
    [("300km", 300, 225), ("1,000 km", 1000, 750), ("1h30m", 120, 90), ("1 hour 30 min", 120, 90), ("1km", 1, 0.75)],
)
def test_a_journey_is_of_a_time_or_a_distance(length, km, minutes):
    played = play(f"Kestrel travel {length}")
    assert (played["Kestrel"]["km"], played.world.clock) == (km, minutes * 60)


def test_a_journey_of_a_distance_ends_where_a_tank_runs_dry():
    played = play("Kestrel travel 900km", {"pp": 4})
    assert (played["Kestrel"]["km"], played["Kestrel"]["pp"], played.world.clock) == (160, 0, 2 * 3600)


@pytest.mark.parametrize("length", ["2.5km", "300", "300 miles", "0km", "1h30"])
def test_what_is_no_time_or_distance_is_an_error(length):
    with pytest.raises(InputError, match=r"no time or distance|out of range"):
        play(f"travel {length}")


def test_the_log_says_who_stays_behind():
    played = play("red travel 1h", {"side": "red"}, {"side": "red", **PARKED})
    assert "Bastion stays behind: Bastion has no pilot aboard." in played.log


def test_mechs_refuel_together_until_the_last_tank_is_full():
    played = play("Kestrel refuel water with Bastion", {"pp": 41}, {"pp": 14})
    assert (played["Kestrel"]["pp"], played["Bastion"]["pp"], played.world.clock) == (50, 50, 4 * 3600)
    refused("Bastion's tank holds nothing", "Kestrel refuel fuel with Bastion", {}, {"fuel_hits": 3, "pp": 0})
    refused("Scout is a person", "Kestrel refuel fuel with Scout", others={"Scout": person()})


@pytest.mark.parametrize("worker", [{"mechanical": 3}, person(mechanical=3)])
def test_work_on_anothers_mech_takes_the_workers_skill(worker):
    hurt = {"motor_hits": 1, "breach_hits": 1, "maintenance_due": True, "mechanical": "untrained", "strength": 0}
    script = (
        "Kestrel repair motor on Bastion rolled 2 3; Kestrel patch on Bastion; Kestrel maintain on Bastion rolled 2 3"
    )
    played = play(script, worker, hurt)
    mended = {"motor_hits": 0, "breach_hits": 0, "maintenance_due": False, "missed_maintenance": 0}
    assert played["Bastion"].items() >= mended.items()
    assert "Kestrel works on Bastion's Motor hit: 2+3, +3 Mechanical" in played.log


def test_only_a_mechs_own_pilot_patches_it_in_a_fight():
    refused("in a fight", "Bastion evade; Kestrel patch on Bastion", {}, {"breach_hits": 1})


def test_ending_a_fight_leaves_nothing_of_it_but_damage_and_positions():
    script = (
        "Kestrel close Scout; Mule dismount rolled 1 1; Bastion evade; "
        "Scout fire Kestrel rolled 6 6  1 1 1  6 6  1 1 1; "
        "Kestrel fire Scout pp 9 rolled 6 6  1 1 1 1 1 1; Mule fire Bastion pp 20 rolled 6 6  5; "
        "Bastion set present false; end fight"
    )
    others = {"Scout": person("smg", skill=9), "Mule": {"hatch_hits": 1}}
    world = play(script, others=others).world
    assert (world.round, world.phase, world.hatch_tries) == (1, "between fights", ())
    for unit in world.units:
        left = (unit.moved, unit.fired, unit.pending, unit.touching, unit.wounded, unit.was_hit)
        assert left == ("", False, (), None, False, False), unit.name
