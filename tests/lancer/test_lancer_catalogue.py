"""The hooks find their items under the ids that the catalogue gives them."""

from playing import Played

from scramline.game import GM
from scramline.lancer import view
from scramline.lancer.hooks import RULES, application, rules_of

FRAMES = ("Everest", "Blackbeard", "Genghis", "Sherman", "Tokugawa", "Manticore")
GEAR = [
    *("Heatfall Coolant System", "Superior by Design", "Adaptive Reactor", "Stasis Shielding", "Auto-Cooler"),
    *("Armory-Sculpted Chassis", "Universal Compatibility", "Reactor Stabilizer", "Deep Well Heat Sink"),
    *("AGNI-Class NHP", "Explosive Vents", "Redundant Systems Upgrade", "Nuclear Cavalier", "Custom Paint Job"),
    *("Armament Redundancy", "Rapid Burst Jump Jet System"),
]
LOADED = {"frame": "Everest", "gear": GEAR, "weapons": ["Fuel Rod Gun", "Assault Rifle with Thermal Charge"]}


def test_every_rule_but_an_npcs_finds_its_item():
    world = Played("lancer", {name: {"frame": name} for name in FRAMES} | {"Loaded": LOADED}).world
    found = {type(rule) for unit in world.units for rule in rules_of(unit.sheet)}
    assert [rule.__name__ for rule in RULES if rule not in found] == ["Legendary"]


def test_each_item_says_who_applies_it_and_a_report_lists_the_rest():
    played = Played("lancer", {"Atlas": LOADED})
    sheet = played.world.unit("Atlas").sheet
    names = ("Auto-Cooler", "AGNI-Class NHP", "Rapid Burst Jump Jet System")
    assert [application(sheet.item(name)) for name in names] == ["applied", "partly", "by hand"]
    (note,) = played.run.game.left_out(played.world)
    assert "Rapid Burst" in note
    assert "Auto-Cooler" not in note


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
    (solidcore,) = view.build(world, GM).cockpit(world.unit("Atlas").id).weapons
    assert (solidcore.item.damage, solidcore.item.range) == ("2d6 energy", "line 8")
