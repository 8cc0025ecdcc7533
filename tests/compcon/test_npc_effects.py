"""What an NPC feature's data spells out is played, and the rest is marked."""

import pytest
from gear_kit import holds, refused
from saves import FLARE, RIVET_GUN, named, table, v3_npc

from scramline.lancer.gear.standing import application, left_to_table
from scramline.lancer.model.homebrew import with_homebrew_of
from scramline.lancer.roster import read_sheet

SLOWED = {"id": "slowed", "duration": "next_turn_end_target"}
SHOCK = {"type": "Energy", "val": "2/4/6"}


def npc(*features):
    return table(v3_npc(*features)) | {"side": "players"}


def gun(**more):
    return RIVET_GUN | {"tags": [], "damage": [{"type": "Kinetic", "val": 5}], "on_hit": None} | more


def system(**action):
    action = {"name": "Pulse", "activation": "Quick", "detail": "Words."} | action
    return {"id": "npcf_pulse", "name": "Pulse", "type": "System", "actions": [action]}


def test_a_weapons_save_and_status_on_a_hit():
    unit = npc(gun(on_hit={"detail": "Words.", "save": "agi", "add_status": [SLOWED, "prone"]}))
    holds(unit, "A skirmish B rolled 15 10", {"B.hp": 55, "B.statuses": ("prone", "slowed 1")})
    holds(unit, "A skirmish B rolled 15 11", {"B.statuses": ()})
    holds(unit, "A skirmish B rolled 1", {"B.statuses": ()})


def test_a_weapons_damage_on_a_crit_is_by_tier_and_meets_armor_once():
    unit = npc(gun(on_crit={"detail": "Words.", "damage": [SHOCK]}))
    holds(unit, "A skirmish B rolled 18", {"B.hp": 53}, B={"armor": 2})
    holds(unit, "A skirmish B rolled 17", {"B.hp": 57}, B={"armor": 2})


def test_an_actions_area_save_halves_its_damage():
    area = [{"type": "Range", "val": 8}, {"type": "Blast", "val": 1}]
    unit = npc(system(range=area, damage=[SHOCK | {"save": {"stat": "eng"}, "save_half": True}]))
    holds(unit, "A use Pulse at B C rolled 10 11", {"B.hp": 56, "C.hp": 58})
    holds(unit, "A use Pulse at 9 5 rolled 1", {"B.hp": 56, "C.hp": 60}, at={"B": (10, 5)})


def test_a_tech_attacks_saved_damage_waits_for_the_save():
    damage = [{"type": "Heat", "val": 2}, SHOCK | {"save": "sys"}]
    unit = npc(system(activation="Quick Tech", attack="tech", damage=damage))
    holds(unit, "A use Pulse at B rolled 15 1", {"B.heat": 2, "B.hp": 56})
    holds(unit, "A use Pulse at B rolled 15 20", {"B.heat": 2, "B.hp": 60})
    holds(unit, "A use Pulse at B rolled 1", {"B.heat": 0, "B.hp": 60})


def test_a_status_for_itself_ends_when_its_data_says():
    unit = npc(system(add_status=[{"id": "invisible", "target": "self", "duration": "next_turn_start_self"}]))
    holds(unit, "A turn; A use Pulse; B turn", {"invisible": True})
    holds(unit, "A turn; A use Pulse; A turn", {"invisible": False})


@pytest.mark.parametrize(
    "action",
    [
        {"add_status": ["stunned"], "save": "hull"},
        {"add_status": [SLOWED]},
        {"damage": [SHOCK], "condition": "If it rains."},
        {"damage": [SHOCK], "save": "luck"},
        {"damage": [SHOCK], "attack": "melee"},
        {"add_status": 7, "save": [], "damage": "much"},
    ],
)
def test_what_the_data_leaves_open_is_not_guessed(action):
    assert not named(npc(system(**action)), "Pulse").get("effects")


def test_an_actions_name_is_only_a_name():
    holds(npc(system(name='Pulse: "wide"; far', damage=[SHOCK])), "A use Pulse at B", {"B.hp": 56})


def test_prose_is_marked_as_the_tables():
    trait = {"id": "npcf_odd", "name": "Odd", "type": "Trait", "effect": "Words."}
    unit = npc(RIVET_GUN, system(damage=[SHOCK]), trait)
    items = read_sheet({key: unit[key] for key in ("max_hp", "heat_cap", "weapons", "gear")}).items
    assert [application(item) for item in items] == ["partly", "partly", "by hand"]
    assert "its text" in left_to_table(items[1])


def test_a_later_import_at_another_tier_replaces_the_packs_effects():
    old, new = (table(v3_npc(system(damage=[SHOCK]), tier=tier)) for tier in (1, 2))
    old, new = (read_sheet({key: unit[key] for key in ("max_hp", "heat_cap", "gear")}) for unit in (old, new))
    assert with_homebrew_of(old, new) == new != old


def test_recharge_is_rolled_as_each_of_its_turns_starts():
    flare = "A turn; A use Flare at B rolled 6"
    holds(npc(FLARE), f"{flare}; A turn rolled 5; A use Flare at B rolled 6", {}, says="+4")
    refused(npc(FLARE), f"{flare}; A turn rolled 4; A use Flare at B", "echarge")
