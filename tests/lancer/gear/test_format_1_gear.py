"""Format 1 stored neither a weapon's types nor the weapon that a core bonus was picked for."""

import msgspec

from scramline.lancer.gear.standing import is_left_out
from scramline.lancer.model.sheet import Sheet
from scramline.migrations import Migration

RIFLE, SHOTGUN = {"name": "Rifle", "id": "mw_assault_rifle"}, {"name": "Shotgun", "id": "mw_shotgun"}
CALIBER = {"name": "Overpower Caliber", "id": "cb_overpower_caliber", "kind": "core bonus"}
VANGUARD = {"name": "Vanguard", "id": "t_vanguard", "kind": "talent", "rank": 1}


def opened(weapons, *gear):
    weapons = [weapon | {"damage": "4 kinetic"} for weapon in weapons]
    sheet = {"max_hp": 10, "heat_cap": 6, "weapons": weapons, "gear": list(map(dict, gear))}
    return msgspec.convert(Migration("lancer", 1).unit({"sheet": sheet})["sheet"], Sheet)


def test_official_weapons_get_their_types():
    assert [weapon.types for weapon in opened([RIFLE, SHOTGUN]).weapons] == [("rifle",), ("cqb",)]


def test_a_packs_weapon_is_left_out_only_if_a_talent_needs_its_type():
    odd = {"name": "Odd Gun", "id": "pack_odd_gun"}
    assert is_left_out(opened([odd], VANGUARD).weapons[0])
    assert not is_left_out(opened([odd]).weapons[0])


def test_a_pick_is_filled_in_only_where_it_is_certain():
    sure, unsure = opened([RIFLE], CALIBER), opened([RIFLE, SHOTGUN], CALIBER)
    assert (sure.weapons[0].fitted, is_left_out(sure.gear[0])) == (("cb_overpower_caliber",), False)
    assert (unsure.weapons[0].fitted, is_left_out(unsure.gear[0])) == ((), True)
