import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saves import MULE, homebrew, mech, mount, named, pilot, read, table

from scramline.compcon.items import errata
from scramline.compcon.items.formulas import evaluate
from scramline.compcon.items.frames import frame_items
from scramline.compcon.packs import Content
from scramline.errors import InputError


def fitted(*bonuses):
    return pilot(mech(systems=[homebrew(*bonuses)]), level=5, mechSkills=[3, 0, 0, 0])


@pytest.mark.parametrize(
    ("bonus", "field"),
    [
        *[("hp", "max_hp"), ("heatcap", "heat_cap"), ("repcap", "max_repairs"), ("armor", "armor")],
        *[("evasion", "evasion"), ("edef", "e_defense"), ("save", "save_target"), ("speed", "speed")],
        *[("tech_attack", "tech_attack"), ("stress", "max_stress"), ("structure", "max_structure")],
    ],
)
def test_a_bonus_adds_to_its_figure_and_the_item_says_so(bonus, field):
    unit = table(fitted({"id": bonus, "val": 2}))
    assert unit[field] == table(fitted())[field] + 2
    assert named(unit, "Gadget")["applied"] == [f"{field} +2"]


@pytest.mark.parametrize(("val", "gain"), [("-{grit}", -3), ("{ll}/2", 3), ("({hull} + 1) * 2", 8), (0.5, 1)])
def test_arithmetic_is_rounded_up(val, gain):
    assert table(fitted({"id": "hp", "val": val}))["max_hp"] == 19 + gain


def test_the_highest_overwrite_wins_and_replace_becomes_the_base():
    add, replace = {"id": "hp", "val": 2}, {"id": "hp", "val": 5, "replace": True}
    overwrites = [{"id": "hp", "val": val, "overwrite": True} for val in (3, 9)]
    assert table(fitted(add, replace))["max_hp"] == 7
    assert table(fitted(add, replace, *overwrites))["max_hp"] == 9


def test_armor_is_at_most_four():
    assert table(fitted({"id": "armor", "val": 9}))["armor"] == 4


def test_overcharge_is_a_new_list_of_costs():
    assert table(fitted({"id": "overcharge", "val": [1, "d3", "2"]}))["overcharge_costs"] == ["1", "1d3", "2"]


def test_a_limited_bonus_reaches_every_limited_item():
    save = pilot(mech(systems=["ms_pattern_b_hex_charges", homebrew({"id": "limited_bonus", "val": 2})]))
    assert table(save)["gear"][0]["limited"] == 5


def test_a_core_systems_active_bonuses_wait_for_it():
    core = {"name": "Core", "active_name": "Surge", "passive_bonuses": [{"id": "speed", "val": 1}]}
    frame = {"name": "Odd", "stats": {"hp": 8, "speed": 4, "evasion": 8}}
    frame["core_system"] = core | {"active_bonuses": [{"id": "evasion", "val": 3}]}
    unit = table(pilot(mech(frame="odd", frameData=frame)))
    assert (unit["speed"], unit["evasion"], named(unit, "Surge")["while_active"]) == (5, 8, [["evasion", 3]])


@pytest.mark.parametrize(
    "bonus",
    [
        {"id": "luck", "val": 1},
        {"id": "hp", "val": 1, "weapon_types": ["Melee"]},
        {"id": "overcharge", "val": ["lots"]},
        *({"id": "hp", "val": val} for val in ("print(1)", "9**9**9", "1/0", "{mood}", [1], True, "(" * 199, "1()")),
    ],
)
def test_any_other_id_or_form_is_skipped_with_a_note(bonus):
    (found,) = read(fitted(bonus))
    assert found.table["max_hp"] == 19
    assert f"{bonus['id']} on Gadget".lower() in found.notes[0].lower()


@given(st.lists(st.sampled_from([*"0123456789+-*/(). {}e_", "{grit}", "**", "//", "..."])).map("".join) | st.text())
def test_any_formula_gives_a_small_number_or_a_refusal(formula):
    with suppress(InputError):
        assert abs(evaluate(formula, {"grit": 2})) <= 999


@given(st.integers(-20, 20), st.integers(1, 20), st.integers(0, 6))
def test_division_is_exact_before_it_is_rounded(top, bottom, grit):
    result = evaluate(f"({top} - {{grit}}) / {bottom} * 3", {"grit": grit})
    assert math.ceil(result) == math.ceil(Fraction(top - grit, bottom) * 3)


@pytest.mark.parametrize(
    ("bonus", "rolls"),
    [
        ({"id": "tech_attack", "accuracy": 1}, [["tech", 1]]),
        ({"id": "save", "accuracy": -1}, [["save", -1]]),
        ({"id": "accuracy", "val": 1}, [["attack", 1], ["check", 1], ["save", 1]]),
    ],
)
def test_accuracy_goes_to_its_rolls_and_not_to_a_figure(bonus, rolls):
    unit, plain = table(fitted(bonus)), table(fitted())
    assert (named(unit, "Gadget")["accuracy_on"], unit | {"gear": []}) == (rolls, plain | {"gear": []})


@pytest.mark.parametrize(
    ("bonus", "key", "rifle", "blade"),
    [
        ({"id": "attack", "val": 1, "weapon_types": ["Rifle"]}, "bonus", 1, None),
        ({"id": "melee", "accuracy": 1, "weapon_sizes": ["Main"]}, "accuracy", None, 1),
        ({"id": "damage", "val": "{grit}", "damage_types": ["energy"]}, "damage", "1d6 kinetic", "1d3+6 energy"),
        ({"id": "range", "val": 3, "range_types": ["Range"]}, "range", "range 13", "threat 1"),
        ({"id": "threat", "val": 1}, "range", "range 10", "threat 2"),
    ],
)
def test_a_weapon_bonus_reaches_only_the_weapons_that_it_names(bonus, key, rifle, blade):
    mounts = [mount("mw_assault_rifle"), mount("mw_charged_blade")]
    (found,) = read(pilot(mech(systems=[homebrew(bonus)], mounts=mounts), level=5))
    assert ([weapon.get(key) for weapon in found.table["weapons"]], found.notes) == ([rifle, blade], [])


def test_a_drone_bonus_reaches_drones_and_no_other_deployable():
    things = [{"name": "Bot", "type": "Drone"}, {"name": "Wall", "type": "Deployable"}]
    gadget = homebrew({"id": "drone_armor", "val": 1}, {"id": "deployable_hp", "val": 5}, deployables=things)
    bot, wall = named(table(pilot(mech(systems=[gadget]))), "Gadget")["deployables"]
    assert (bot.get("armor"), bot.get("max_hp"), wall.get("armor"), wall["max_hp"]) == (1, None, None, 15)


def test_a_published_trait_whose_data_gives_a_skill_point_is_accuracy_as_its_text_says():
    trait = {"name": "Slow", "bonuses": [{"id": "agility", "val": -1}]}
    carried = table(pilot(mech(frame="mf_barbarossa", frameData=MULE | {"traits": [trait]})))
    for unit in (carried, table(pilot(mech(frame="mf_barbarossa")))):
        assert (unit["agility"], named(unit, "Slow")["accuracy_on"]) == (0, [["agility", -1]])


def test_every_erratum_is_for_an_item_of_the_catalogue():
    content = Content()
    traits = {item.id for frame in content.all("frames") for item in frame_items(frame)}
    assert set(errata.BONUSES) <= traits | {bonus.id for bonus in content.all("core_bonuses")}
