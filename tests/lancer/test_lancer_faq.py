"""What the publisher's tags and actions, and the community FAQ, add to the basic rules."""

import pytest
from lancer_table import BIG, NPC, gun, holds, play, refused
from playing import Played

from scramline.errors import RefusedError

HIDDEN = {"statuses": ["hidden"]}
ORDNANCE = gun("1 kinetic", tags=["Ordnance"])
CAVALIER = {"heat": 3, "gear": [{"name": "Nuclear Cavalier", "id": "t_nuclear_cavalier", "kind": "talent", "rank": 2}]}


def gear(item_id="", **more):
    return {"gear": [{"name": "Kit", "id": item_id, **more}]}


def test_ordnance_fires_before_anything_but_an_overcharge():
    refused("A turn; A move; A skirmish B", "Ordnance", A=ORDNANCE, B=BIG)
    refused("A turn; A overcharge; A skirmish B; A skirmish B", "Ordnance", A=ORDNANCE, B=BIG)
    holds("A turn; A overcharge; A skirmish B rolled 9; A move", {"B.hp": 49}, A=ORDNANCE, B=BIG)


def test_overwatch_passes_over_ordnance_when_no_weapon_is_named():
    both = {"weapons": [*ORDNANCE["weapons"], {"name": "Pistol", "damage": "2 kinetic"}]}
    holds("B turn; A overwatch B rolled 9", {"B.hp": 48}, A=both, B=BIG)


def test_other_tags():
    refused("A skirmish B", "Danger Zone", A=gun(tags=["Danger Zone"]), B=BIG)
    refused("A skirmish B", "Archaic", A=gun(tags=["Archaic"]), B={})
    holds("A skirmish B cover soft rolled 8 1", {"B.hp": 50}, A=gun(melee=True, tags=["Thrown 3"]), B=BIG)


@pytest.mark.parametrize(
    "line", ["A scan B", "A act Dodge reaction", "A damage 2 kinetic brace", "B save hull from A", "A use Kit at B"]
)
def test_hostile_actions_and_reactions_end_hidden(line):
    assert "hidden" not in play(line, A=HIDDEN | gear(actions=[{"name": "Jam"}]), B=BIG)["A"]["statuses"]


def test_a_hidden_unit_may_bolster_and_be_bolstered():
    holds("A bolster B", {"statuses": ("hidden",)}, A=HIDDEN, B=HIDDEN, says="Bolstered")


def test_a_unit_has_one_reaction_in_a_turn():
    refused("B turn; A overwatch B; A damage 1 kinetic brace", "no reaction left", A=gun(), B=BIG)
    holds("B turn; A act Dodge reaction; A damage 2 kinetic brace", {"hp": 9}, A=gear("mf_gorgon.gaze"), B=BIG)


def test_a_reaction_of_gear_goes_by_its_own_frequency():
    script, action = "B turn; A use Kit; C turn; A use Kit", {"name": "Sting", "activation": "reaction"}
    assert play(script, A=gear(actions=[action]), B=BIG, C=BIG).log.count("uses Kit") == 2
    refused(script, "once in a round", A=gear(actions=[action | {"frequency": "1/round"}]), B=BIG, C=BIG)


def test_a_reaction_comes_back_with_the_units_own_turn_from_the_second_round_on():
    units = {"A": gun("1 kinetic"), "B": BIG, "C": BIG}
    first = "B turn; A overwatch B rolled 9; A turn; C turn"
    refused(f"{first}; A overwatch C", "in this round", **units)
    refused(f"{first}; B turn; A overwatch B", "in this round", **units)
    holds(f"{first}; A turn; B turn; A overwatch B rolled 9", {"B.hp": 48}, **units)
    holds("B turn; A overwatch B rolled 9; B turn; A overwatch B rolled 9", {"B.hp": 48}, **units)


def test_damage_that_armor_stops_is_taken_all_the_same_unless_the_unit_is_immune():
    cooler = gear("ms_auto_cooler", actions=[{"name": "Cool"}]) | {"heat": 4}
    script = "A use Kit; A damage 1 kinetic; A turn"
    holds(script, {"heat": 4, "hp": 10}, A=cooler | {"armor": 2})
    holds(script, {"heat": 0}, A=cooler | {"immune": ["kinetic"]})


def test_a_mod_is_lost_with_its_weapon():
    modded = gun(mod={"name": "Wreath", "actions": [{"name": "Ignite"}]}) | {"broken": ["Gun"]}
    refused("A use Wreath", "is destroyed", A=modded)


def test_immunity_stops_paracausal_damage():
    paracausal = gun("4 kinetic", mod={"name": "Mod", "id": "wm_paracausal_mod"})
    holds("A skirmish B rolled 9", {"B.hp": 50}, A=paracausal, B=BIG | {"immune": ["kinetic"]})
    holds("A skirmish B rolled 9", {"B.hp": 6}, A=paracausal, B={"brace": "always ask", "armor": 2})


def test_an_npcs_full_tech_takes_two_different_options():
    refused("B turn; B full tech; B invade A; B invade A", "two different", B=NPC)
    holds("B turn; B full tech; B invade A rolled 9; B lock on A", {"heat": 2, "lock_on": True}, B=NPC)


def test_an_npc_braces_only_if_its_sheet_says_when():
    holds("B damage 8 kinetic brace", {"B.hp": 46}, B=BIG | {"brace": "auto"})


def test_a_willing_ally_is_invaded_with_no_roll_and_no_heat():
    hacker = gear(actions=[{"name": "Puppet", "activation": "invade"}])
    holds("A use Kit at B willing", {"B.heat": 0}, A=hacker, B={})
    refused("A use Kit at B C", "one target", A=hacker, B=NPC, C=NPC)
    refused("A use Kit at B willing", "only an ally", A=hacker, B=NPC)
    refused("A use Kit at B willing", "Jammed", A=hacker, B={"statuses": ["jammed"]})


def test_a_larger_unit_cannot_be_rammed_without_gear_for_it():
    refused("A ram B", "too big", B=BIG | {"size": 2})
    holds("A ram B rolled 9", {"B.prone": True}, A=gear("ms_synthetic_muscle_netting"), B=BIG | {"size": 2})


def test_being_shut_down_by_another_cools_too():
    holds("A gain shut down", {"heat": 0, "exposed": False}, A={"heat": 4, "exposed": True})


def test_a_pilot_attacks_with_one_weapon_as_a_full_action_unless_it_is_a_sidearm():
    weapons = [{"name": name, "damage": "1 kinetic", "loading": True} for name in ("Rifle", "Pistol")]
    weapons[1]["tags"] = ["Sidearm"]
    units, out = {"A": {"pilot": {"weapons": weapons}}, "B": BIG}, "A dismount; A pilot turn; A pilot"
    refused(f"{out} boost; A pilot skirmish B with Rifle", "only a quick action", **units)
    refused(f"{out} barrage B with Rifle Pistol", "one weapon", **units)
    script = f"{out} skirmish B with Rifle; A pilot turn; A pilot skirmish B with Pistol; A pilot reload Rifle"
    holds(script, {"A pilot.unloaded": ("Pistol",)}, **units)


def test_a_pilot_jockeys_with_grit_against_hull():
    units = {"A": {"grit": 1}, "B": BIG | {"hull": 2}}
    holds("A dismount; A pilot jockey B rolled 9 10", {"B.hp": 46}, **units)
    holds("A dismount; A pilot jockey B rolled 9 9", {"B.hp": 50}, **units)
    holds("A dismount; A pilot jockey B shred riding", {"B.heat": 2}, **units)
    holds("A dismount; A pilot jockey B distract rolled 1 20", {"B.impaired": True, "B.slowed": True}, **units)
    with pytest.raises(RefusedError, match="only a pilot"):
        play("A jockey B", **units)


def test_with_no_turn_open_each_command_is_a_turn_of_its_own():
    pair = {"weapons": [{"name": name, "damage": "1 kinetic"} for name in ("Gun", "Cannon")]}
    barrage = "A barrage B rolled 9 6 9"
    for script in (f"{barrage}; {barrage}", f"A turn; {barrage}; A turn; {barrage}"):
        holds(script, {"B.hp": 34, "B.heat": 4}, A=pair | CAVALIER, B=BIG)


def test_with_no_rounds_kept_gear_for_once_a_round_acts_once_in_each_command():
    units = {"A": gear("ms_explosive_vents") | {"at": [0, 0]}, "B": BIG | {"at": [1, 0]}}
    holds("A heat 13 rolled 5  5 5; A clear heat", {"B.burn": 4}, **units)


@pytest.mark.parametrize(
    ("frame", "line", "says"),
    [
        ("Lycan", "A damage 4 energy", "halved by Slag Carapace"),
        ("Barbarossa", "A damage 4 explosive", "halved by Pressure Plating"),
        ("Kobold", "A check engineering", "Exposed Reactor -1"),
        ("Zheng", "A save systems", "Weak Computer -1"),
        ("Drake", "A save agility", "Slow -1"),
        ("Saladin", "A gain shredded", "ignores Shredded"),
        ("Chomolungma", "A set structure 3\nA repair structure", "for 1 of its Repairs"),
    ],
)
def test_a_trait_works_on_every_frame_that_has_it(frame, line, says):
    assert says in Played("lancer", {"A": {"frame": frame}}, line).log


def test_listed_accuracy_goes_to_its_kind_of_roll_and_is_counted_once():
    sharp = gear(accuracy_on=[["tech", 1], ["save", -1]]) | gun("1 kinetic")
    holds("A invade B rolled 7 1; A skirmish B rolled 8; A check hull rolled 9", {"B.heat": 2}, A=sharp, B=BIG)
    holds("A save hull damage 1 kinetic rolled 10 1", {"hp": 9}, A=sharp)
    sherman = gear("mf_sherman.superior_reactor", accuracy_on=[["engineering", 1]])
    holds("A check engineering rolled 9 1", {}, A=sherman, says="a pass")


def test_a_unit_that_is_written_out_gets_its_tech_attack_and_repairs():
    holds("", {"tech_attack": 2, "repairs": 6, "B.repairs": 0}, A={"systems": 2, "hull": 3}, B=NPC)
    holds("", {"tech_attack": 0, "repairs": 0}, A={"systems": 2, "tech_attack": 0, "max_repairs": 0})
