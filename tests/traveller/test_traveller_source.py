"""One test for each sentence of the mech rules, in their order. A sentence that only credits or introduces has none."""

import pytest
from mech_fights import body, dms, person, play, refused

from scramline.errors import InputError, RefusedError

GUN = {"weapon": "gun"}
SHOT = "Kestrel fire Bastion"
PARKED = "Kestrel dismount; Bastion dismount"


def hit(where, bastion=None, then="", faces="", **more):
    """Bastion, after a laser hit with this facing and table die."""
    facing, die = where.split()
    script = f"{SHOT} {facing} rolled 6 6 {die}; end round {faces and 'rolled'} {faces}; {then}"
    return play(script, None, bastion, **more)["Bastion"]


# Basics


def test_a_mech_is_fought_with_the_vehicle_skill():
    assert dms(SHOT, {"skill": 2, "gunnery": 4}) - dms(SHOT) == 2


def test_a_usual_mech_weighs_ten_tons_and_stands_four_to_five_metres():
    kestrel = play("")["Kestrel"]
    assert (kestrel["tons"], kestrel["height"]) == (10, 4.5)


def test_it_makes_eighty_km_an_hour_on_all_but_the_worst_ground():
    assert [play(f"travel 1h {ground}")["Kestrel"]["km"] for ground in ("", "rough", "extreme")] == [80, 80, 40]


def test_it_has_one_pilot():
    assert play("")["Kestrel"]["crew"] == 1


def test_maintenance_is_due_weekly_and_after_a_fight_in_which_it_was_hit():
    assert [play(f"{PARKED}; wait {days}d")["Kestrel"]["maintenance_due"] for days in (6, 7)] == [False, True]
    assert hit("front 5", then="end fight")["maintenance_due"]


def test_maintenance_is_a_mechanical_throw_and_each_window_failed_or_skipped_is_minus_one():
    week = f"{PARKED}; wait 7d"
    assert play(f"{week}; Kestrel maintain rolled 3 4", {"mechanical": 1})["Kestrel"]["missed_maintenance"] == 0
    assert dms(f"{week}; Kestrel maintain rolled 3 4; wait 7d; Kestrel mount; {SHOT}") - dms(SHOT) == -2


# Power


def test_a_full_powerplant_holds_fifty_pp():
    assert play("")["Kestrel"]["pp"] == 50


def test_life_support_takes_one_pp_an_hour_and_more_in_extreme_temperatures():
    assert [play("wait 3h", options={"climate": more})["Kestrel"]["pp"] for more in (0, 2)] == [47, 41]


def test_travel_takes_one_pp_an_hour_or_two_on_rough_ground():
    for ground, cost in (("", 1), ("rough", 2)):
        played = play(f"Kestrel travel 1h {ground}")
        assert played["Bastion"]["pp"] - played["Kestrel"]["pp"] == cost


def test_moving_in_a_fight_takes_one_pp_and_up_to_three_more_buy_a_band_each():
    assert [play(f"Kestrel move -{bands}")["Kestrel"]["pp"] for bands in (1, 4)] == [49, 46]
    refused("4 bands", "Kestrel move -5")


def test_it_refuels_from_ships_fuel_or_more_slowly_from_water_or_ice():
    tanks = [play(f"Kestrel refuel {source} 1h", {"pp": 0})["Kestrel"]["pp"] for source in ("fuel", "water", "ice")]
    assert tanks == [50, 10, 5]


# Weapons


def test_the_laser_is_standard_and_a_mounted_fgmp_is_worse_near_better_far_and_a_die_stronger():
    assert play("")["Kestrel"]["weapon"] == "laser"
    for band, shift in ((2, -1), (3, 1)):
        assert dms(SHOT, {"weapon": "fgmp"}, {"band": band}) - dms(SHOT, person("fgmp"), {"band": band}) == shift
    assert play(f"{SHOT} rolled 6 6 {'1 ' * 17}", {"weapon": "fgmp"}, person(upp="FFF777"))["Bastion"]["beaten"]


def test_a_laser_that_is_taken_off_needs_a_mount_and_fixed_power():
    with pytest.raises(InputError, match="fixed power"):
        play("", person("laser"))
    assert dms(SHOT, person("laser", fixed_mount=True)) == dms(SHOT)


def test_more_power_turns_a_miss_into_a_hit():
    assert play(f"{SHOT} pp 1 rolled 5 5")["Bastion"]["lights_hits"] == 0
    assert play(f"{SHOT} pp 2 rolled 5 5 5")["Bastion"]["lights_hits"] == 1


def test_each_pp_after_the_first_is_plus_one():
    assert [dms(f"{SHOT} pp {pp}") - dms(SHOT) for pp in (1, 2, 7)] == [0, 1, 6]


def test_a_mech_may_carry_the_gun_instead():
    assert "fires the gun" in play(SHOT, GUN).log


def test_the_gun_takes_no_power_and_has_ten_rounds():
    ten = f"{SHOT} rolled 1 1 1 1; end round; " * 10
    assert play(ten, GUN)["Kestrel"]["pp"] == 50
    refused("out of ammunition", ten + SHOT, GUN)


def test_reloading_350_kg_takes_fifteen_minutes_and_lifting_gear():
    played = play("Kestrel reload", GUN | {"ammo": 0})
    assert (played.world.clock, played["Kestrel"]["ammo"]) == (15 * 60, 10)
    assert "350 kg" in played.log
    refused("lifting gear", "Kestrel reload", GUN | {"ammo": 0}, options={"lifting_gear": False})


def test_the_gun_is_automatic_and_can_hit_twice_and_hit_neighbours():
    played = play(f"{SHOT} also Wasp rolled 6 6 3 6 6 3 6 6 5", GUN, others={"Wasp": {"band": 2}})
    assert (played["Bastion"]["gun_hits"], played["Wasp"]["lights_hits"]) == (2, 1)


def test_a_mech_has_one_weapon_unless_the_referee_gives_it_more():
    refused("carries no gun", f"{SHOT} with gun")
    assert play(f"{SHOT} with gun", {"weapon": ["laser", "gun"]})["Kestrel"]["ammo"] == 9


def test_the_referee_may_mount_small_arms_or_book_4_weapons():
    for weapon in ("rifle", "missile"):
        assert f"fires the {weapon}" in play(SHOT, {"weapon": weapon}).log


# Defences


def test_a_hit_from_small_arms_does_little():
    played = play(f"{SHOT} dm 1 rolled 6 6 6 6 6", person())
    assert played["Bastion"] == play("")["Bastion"] | {"small_arms": 18}


def test_a_mech_wears_combat_armour():
    assert dms(SHOT, person()) == dms(SHOT, person(), person(armour="combat"))


def test_every_twenty_from_small_arms_is_one_roll_on_the_table():
    bastion = play(f"{SHOT} dm 1 rolled 6 6 6 6 6 5", person(), {"small_arms": 2})["Bastion"]
    assert (bastion["small_arms"], bastion["lights_hits"]) == (0, 1)


def test_small_arms_can_harm_only_the_gun_the_visor_and_the_lights():
    harmed = set()
    for facing in ("front", "side", "rear"):
        for die in range(1, 7):
            bastion = play(f"{SHOT} {facing} dm 1 rolled 6 6 1 1 1 {die}", person(), {"small_arms": 19})["Bastion"]
            harmed |= {field for field, value in bastion.items() if field.endswith("_hits") and value}
    assert harmed == {"gun_hits", "visor_hits", "lights_hits"}


def test_weapons_made_for_armour_roll_on_the_whole_table():
    assert play(f"{SHOT} side rolled 6 6 6", person("missile", upp="787777"))["Bastion"]["power_hits"] == 1


# The damage table


def test_a_breach_cracks_the_armour_and_life_support_costs_one_more():
    bastion = hit("front 1", then="end fight; wait 2h", faces="3 3")
    assert (bastion["pressurised"], bastion["pp"]) == (False, 46)


def test_pressure_returns_half_an_hour_after_a_patch():
    waits = [play(f"Kestrel patch; wait {minutes}m", {"breach_hits": 1}) for minutes in (29, 30)]
    assert [played["Kestrel"]["pressurised"] for played in waits] == [False, True]


def test_on_a_two_a_breach_hits_the_pilot_for_half_the_weapons_wounds():
    assert body(hit("front 1", faces="1 2")) == (7, 7, 7)
    assert body(hit("front 1", faces="1 1 2 2 2 2 2 1 1")) == (2, 7, 7)


def test_a_fuel_hit_loses_half_of_what_is_left():
    assert hit("side 5", {"pp": 30})["pp"] == 15


def test_the_third_fuel_hit_leaves_it_unpowered():
    assert [hit("side 5", {"fuel_hits": hits})["powered"] for hits in (1, 2)] == [True, False]


def test_a_gun_hit_halves_the_weapons_wounds():
    played = play(f"{SHOT} rolled 6 6 2 2 2 2 2 2; end round rolled 1", {"gun_hits": 1}, person())
    assert body(played["Bastion"]) == (1, 7, 7)


def test_the_second_gun_hit_disables_it():
    with pytest.raises(RefusedError, match="disabled"):
        hit("front 3", {"gun_hits": 1}, then="Bastion fire Kestrel")


def test_a_hatch_hit_jams_it_until_a_mechanical_throw_or_force_opens_it():
    tries = ("Bastion dismount rolled 3 4", "Bastion dismount rolled 4 4", "force Bastion dismount")
    assert [hit("rear 3", then=line)["aboard"] for line in tries] == [True, False, False]


def test_losing_its_lights_slows_a_mech_that_has_no_night_vision():
    for sees, km in ((False, 40), (True, 80)):
        assert hit("front 5", {"night_vision": sees}, "end fight; travel 1h", options={"dark": True})["km"] == km


def test_a_motor_hit_in_a_random_limb_halves_movement():
    assert "left leg" in play(f"{SHOT} rolled 6 6 6; end round rolled 3").log
    assert hit("front 6", then="end fight; Bastion travel 1h")["km"] == 40


def test_the_second_motor_hit_stops_it_until_a_repair():
    refused("two damaged motors", "Kestrel move +1", {"motor_hits": 2})
    assert play("Kestrel repair motor rolled 4 4; Kestrel move +1", {"motor_hits": 2})["Kestrel"]["band"] == 1


def test_a_power_hit_doubles_every_cost():
    assert hit("side 6", then="Bastion move +1; Bastion fire Kestrel rolled 1 1; end fight; wait 1h")["pp"] == 44


def test_the_second_power_hit_disables_the_plant_and_brings_a_throw():
    bastion = hit("side 6", {"power_hits": 1}, faces="1 2")
    assert (bastion["powered"], bastion["destroyed"]) == (False, False)


def test_on_a_two_the_plant_explodes():
    assert hit("side 6", {"power_hits": 1}, faces="1 1")["destroyed"]


def test_a_visor_hit_is_minus_two_to_hit():
    assert hit("front 2")["visor_hits"] == 1
    assert dms(SHOT, {"visor_hits": 1}) - dms(SHOT) == -2


def test_later_visor_hits_are_breaches():
    bastion = hit("front 2", {"visor_hits": 1}, faces="3 3")
    assert (bastion["visor_hits"], bastion["breach_hits"]) == (1, 1)
