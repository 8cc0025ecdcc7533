import re
from pathlib import Path

import pytest
from mech_fights import dms, person, play, refused

from scramline.errors import InputError
from scramline.traveller.model.weapons import BOOK_1

SHEET = Path(__file__).parents[3] / "shared/rules/traveller.md"
ROW = {"armour": [1, 1, 1, 1, 1, 1, 2], "range": ["no", 0, 3, 1, "no"], "wounds": "2D"}
ARMOURS = ("none", "jack", "mesh", "cloth", "reflec", "ablat", "combat")


@pytest.mark.parametrize(("weapon", "row"), [("laser", (4, 3, 2, 2, -6, -5, -5)), ("gun", (8, 7, 1, 0, 6, 3, -1))])
def test_each_armour_has_its_dm(weapon, row):
    found = [dms("Kestrel fire Bastion", {"weapon": weapon}, person(armour=worn, band=20)) for worn in ARMOURS]
    assert [dm - (weapon == "laser") for dm in found] == list(row)


@pytest.mark.parametrize(
    ("band", "laser", "gun"), [(0, -1, -1), (1, 2, 3), (2, 2, 3), (3, 2, 3), (10, 2, 3), (11, 1, 0), (-20, 1, 0)]
)
def test_each_range_has_its_dm(band, laser, gun):
    assert dms("Kestrel fire Bastion", {}, {"band": band}) == laser - 5
    assert dms("Kestrel fire Bastion", {"weapon": "gun"}, {"band": band}) == gun - 1


@pytest.mark.skipif(not SHEET.exists(), reason="the rules sheet is not beside the checkout")
def test_the_small_arms_are_those_of_the_rules_sheet():
    rows = [line.strip("| ").split(" | ") for line in SHEET.read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if len(row) == 15 and row[0].startswith("`")]
    assert len(rows) == len(BOOK_1)
    for name, *figures, wounds, dex in rows:
        weapon = BOOK_1[name.split("`")[1]]
        assert [*weapon.armour, *weapon.range] == [dm if dm == "no" else int(dm) for dm in figures]
        assert (f"{weapon.wounds}D", weapon.automatic) == (wounds, "automatic" in name)
        assert weapon.dex == tuple(map(int, re.findall(r"[-+]?\d+", dex)))


def test_battle_dress_is_combat_armour_and_a_vacc_suit_is_cloth():
    assert dms("Kestrel fire Bastion", {}, person(armour="Battle-Dress")) == -5 + 2
    assert dms("Kestrel fire Bastion", {}, person(armor="vacc suit")) == 2 + 2


@pytest.mark.parametrize(("upp", "dm"), [("757777", -2), ("767777", 0), ("777777", 0), ("787777", 1), ("7f7777", 1)])
def test_dex_gives_a_dm_at_or_below_one_value_and_at_or_above_another(upp, dm):
    assert dms("Kestrel fire Bastion", person(upp=upp)) == -5 + dm


def test_dex_counts_as_in_the_upp_however_wounded():
    assert dms("Kestrel set dexterity 1; Kestrel fire Bastion", person(upp="787777")) == -4


def test_no_weapon_on_a_mech_has_a_dex_dm():
    assert dms("Kestrel fire Bastion", {"weapon": "rifle", "upp": "7F7777"}) == -5


@pytest.mark.parametrize(
    ("weapon", "carried", "mounted", "dice"), [("pgmp", [4, 4, 3], [3, 5, 4], 13), ("fgmp", [7, 6, 6], [6, 7, 7], 17)]
)
def test_a_mounted_high_energy_weapon_is_worse_near_and_better_far_with_one_more_die(weapon, carried, mounted, dice):
    for firer, row in ((person(weapon), carried), ({"weapon": weapon}, mounted)):
        assert [dms("Kestrel fire Bastion", firer, {"band": band}) for band in (2, 10, 20)] == row
    assert play(f"Kestrel fire Bastion rolled 6 6 {'1 ' * dice}", {"weapon": weapon}, person())["Bastion"]["beaten"]


def test_a_mounted_fgmp_takes_power_like_the_laser():
    assert play("Kestrel fire Bastion pp 3", {"weapon": "fgmp"})["Kestrel"]["pp"] == 47
    assert dms("Kestrel fire Bastion pp 3", {"weapon": "fgmp"}) == 8


@pytest.mark.parametrize("weapon", ["laser-rifle", "missile", "gun"])
def test_other_weapons_on_a_mech_take_no_power_and_gain_nothing_from_it(weapon):
    assert play("Kestrel fire Bastion pp 5", {"weapon": weapon})["Kestrel"]["pp"] == 50
    assert dms("Kestrel fire Bastion pp 5", {"weapon": weapon}) == dms("Kestrel fire Bastion", {"weapon": weapon})


def test_a_weapon_cannot_fire_at_a_range_marked_no():
    refused("cannot fire at short range", "force Kestrel fire Bastion", person("pgmp"), {"band": 0})
    refused("cannot fire at long range", "Kestrel fire Bastion", person("body-pistol"), {"band": 3})


def test_a_laser_off_its_mech_needs_a_mount_and_a_fixed_supply():
    with pytest.raises(InputError, match="needs a mount and a fixed power supply"):
        play("", person("laser"))
    assert play("Kestrel fire Bastion rolled 6 6  5", person("laser", fixed_mount=True))["Bastion"]["lights_hits"] == 1


def test_a_mech_is_ten_tons_with_one_pilot_one_weapon_and_fifty_pp_unless_the_referee_says_otherwise():
    played = play("", {}, {"tons": 25, "height": 7, "crew": 2, "max_pp": 80})
    keys = ("tons", "height", "crew", "pp", "weapon", "extra_weapons")
    assert [played["Kestrel"][key] for key in keys] == [10, 4.5, 1, 50, "laser", ()]
    assert [played["Bastion"][key] for key in keys[:4]] == [25, 7, 2, 80]


def test_of_several_weapons_one_fires_each_round():
    both = {"weapon": ["laser", "gun"]}
    kestrel = play("Kestrel fire Bastion with gun", both)["Kestrel"]
    assert (kestrel["ammo"], kestrel["pp"]) == (9, 50)
    refused("fired already", "Kestrel fire Bastion; Kestrel fire Bastion with gun", both)
    refused("carries no rifle", "Kestrel fire Bastion with rifle", both)


def test_gun_hits_take_several_weapons_in_order():
    both = {"extra_weapons": ["gun"]}
    kestrel = play("Kestrel fire Bastion", both | {"gun_hits": 2})["Kestrel"]
    assert (kestrel["ammo"], kestrel["beaten"]) == (9, False)
    refused("laser is disabled", "Kestrel fire Bastion with laser", both | {"gun_hits": 2})
    assert play("Bastion fire Kestrel rolled 6 6  3", both | {"gun_hits": 3})["Kestrel"]["beaten"]


def test_the_referee_adds_a_row_with_its_flags_in_the_scenario():
    options = {"weapons": {"Rail Gun": ROW | {"automatic": True, "anti-armor": True, "powered": True, "rounds": 3}}}
    played = play("Kestrel fire Bastion pp 2 rolled 1 1  3  1 1  5", {"weapon": "rail-gun"}, options=options)
    assert (played["Kestrel"]["pp"], played["Kestrel"]["ammo"]) == (48, 2)
    assert (played["Bastion"]["gun_hits"], played["Bastion"]["lights_hits"]) == (1, 1)


def test_the_referee_adds_or_rewrites_a_row_at_the_table():
    row = "add weapon Sling armour 0 0 0 0 0 0 {} range no +1 -1 no no wounds 1 dex 5 -2 7 +1"
    script = f"{row.format(-9)}; Kestrel set weapon sling; {row.format(-2)}; Kestrel fire Bastion with SLING"
    assert dms(script, person()) == -2 - 1 + 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"Laser": ROW}, "a standard weapon has this name"),
        ({"a": ROW | {"armour": [1, 2]}}, "a: armour: expected 7 values"),
        ({"a": ROW | {"range": ["no"] * 5}}, "cannot fire at any range"),
        ({"a": ROW | {"wounds": 0}}, "out of range"),
        ({"a": ROW, "A": ROW}, "given twice"),
        ({"a": 3}, "expected a table"),
        ("a", "expected a table for each row"),
    ],
)
def test_a_bad_row_is_an_error_that_names_it(rows, message):
    with pytest.raises(InputError, match=message):
        play("", options={"weapons": rows})


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"weapon": "lazer"}, "did you mean laser"),
        ({"kind": "person"}, "weapon is missing"),
        ({"upp": "777"}, "is not a UPP"),
        ({"armour": "cloth"}, "a mech has no armour"),
        (person(pp=3), "not the kind of unit"),
        ({"pp": 51}, "from 0 to 50"),
        ({"weapon": "gun", "ammo": 11}, "from 0 to 10"),
        ({"fuel_hits": 4}, "from 0 to 3"),
        ({"gun_hits": 3}, "from 0 to 2"),
        ({"visor_hits": 2}, "from 0 to 1"),
        ({"beaten": True}, "only reported"),
    ],
)
def test_a_bad_unit_is_an_error_that_names_the_key(unit, message):
    with pytest.raises(InputError, match=message):
        play("", unit)


def test_a_new_sheet_keeps_wounds_and_what_was_spent():
    script = "Kestrel set strength 4; Kestrel set upp 977777; Kestrel set max_pp 60"
    kestrel = play(script, {"weapon": "gun", "ammo": 3, "pp": 20})["Kestrel"]
    assert (kestrel["strength"], kestrel["ammo"], kestrel["pp"]) == (6, 3, 20)


def test_a_unit_can_change_its_kind():
    script = "Kestrel set weapon rifle; Kestrel set kind person; Kestrel move +2"
    assert play(script, {"motor_hits": 2, "gun_hits": 2})["Kestrel"].items() >= {"band": 2, "beaten": False}.items()
