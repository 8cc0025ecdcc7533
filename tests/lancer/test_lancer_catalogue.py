"""The rules find their items under the ids that the catalogue gives them."""

import json
from importlib.resources import files

import pytest
from playing import Played

from scramline.game import GM
from scramline.lancer import view
from scramline.lancer.gear import load_all
from scramline.lancer.gear.standing import application
from scramline.lancer.triggers.rules import RULES

CATALOGUE = json.loads(files("scramline.compcon").joinpath("catalogue.json").read_text("utf-8"))
GEAR = [
    *("Heatfall Coolant System", "Superior by Design", "Adaptive Reactor", "Stasis Shielding", "Auto-Cooler"),
    *("Armory-Sculpted Chassis", "Universal Compatibility", "Reactor Stabilizer", "Deep Well Heat Sink"),
    *("AGNI-Class NHP", "Explosive Vents", "Redundant Systems Upgrade", "Nuclear Cavalier", "Custom Paint Job"),
    *("Armament Redundancy", "Rapid Burst Jump Jet System"),
]
LOADED = {"frame": "Everest", "gear": GEAR, "weapons": ["Fuel Rod Gun", "Assault Rifle with Thermal Charge"]}


def test_every_id_and_trait_that_a_rule_names_is_in_the_catalogue():
    frames = [Played("lancer", {"A": {"frame": frame["id"]}}).world.unit("A") for frame in CATALOGUE["frames"]]
    ids = {item.id for unit in frames for item in unit.sheet.items}
    ids |= {item["id"] for kind, items in CATALOGUE.items() if kind != "packs" for item in items}
    listed = (item for kind, items in CATALOGUE.items() if kind != "packs" for item in items)
    ids |= {f"{item['id']}/{each['name']}" for item in listed for each in item.get("deployables", ())}
    ids |= {each.rpartition(".")[2] for each in ids}
    load_all()
    named = [name for rule in RULES for name in (*rule.ids, *rule.traits) if not name.startswith("test_")]
    assert [name for name in named if name not in ids] == []


def test_each_item_says_who_applies_it_and_a_report_lists_the_rest():
    gear = ["Auto-Cooler", "Emi Theater", {"name": "Odd Gadget", "special": True}]
    played = Played("lancer", {"Atlas": {"frame": "Everest", "gear": gear}})
    sheet = played.world.unit("Atlas").sheet
    names = ("Auto-Cooler", "Emi Theater", "Odd Gadget")
    assert [application(sheet.item(name)) for name in names] == ["applied", "partly", "by hand"]
    (note,) = played.run.game.left_out(played.world)
    assert "Odd Gadget" in note
    assert "Auto-Cooler" not in note


@pytest.mark.parametrize(
    ("key", "name", "state"),
    [
        ("weapons", "Assault Rifle", "applied"),
        ("weapons", "Anti-Materiel Rifle", "applied"),
        ("weapons", "Catalytic Hammer", "applied"),
        ("weapons", "Autopod", "applied"),
        ("weapons", "Leviathan Heavy Assault Cannon", "applied"),
        ("gear", "OSIRIS-Class NHP", "partly"),
        ("gear", "Sloped Plating", "applied"),
        ("gear", "The Lesson of the Open Door", "applied"),
    ],
)
def test_an_item_is_called_applied_only_if_the_rules_cover_all_that_it_does(key, name, state):
    sheet = Played("lancer", {"Atlas": {"frame": "Everest", key: [name]}}).world.unit("Atlas").sheet
    assert application(sheet.item(name)) == state


def test_optional_charges_do_not_limit_plain_attacks():
    units = {"Atlas": {"frame": "Everest", "weapons": ["Legionnaire Battle Rifle"]}, "Post": {"frame": "Drake"}}
    assert Played("lancer", units, "Atlas skirmish Post")["Atlas"]["spent"] == ()


def test_a_protocol_must_open_the_turn():
    played = Played("lancer", {"Atlas": LOADED}, plan="Atlas boost\nAtlas use Auto-Cooler")
    assert "a protocol must open the turn" in played.log


def test_sides_with_no_plan_fight_it_out_players_first():
    units = {
        "Hornet": {"kind": "npc", "max_hp": 5, "heat_cap": 6},
        "Atlas": {"frame": "Everest", "weapons": ["Mortar"]},
    }
    played = Played("lancer", units, rounds=20)
    assert played.log.startswith("Atlas's turn begins. Atlas fires Mortar at Hornet")
    assert played["Hornet"]["destroyed"]


def test_a_card_shows_the_solidcore_as_it_is_charged():
    world = Played("lancer", {"Atlas": {"frame": "Sherman"}}, "Atlas stabilize").world
    (solidcore,) = view.LancerView(world, GM).cockpit(world.unit("Atlas").id).weapons
    assert (solidcore.item.damage, solidcore.item.range) == ("2d6 energy", "line 8")
