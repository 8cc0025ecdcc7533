"""The Drake, the Raleigh and the Tortuga, with the gear of their licences."""

from gear_kit import carrying, holds, refused

PLAIN = {"armor": 0, "max_hp": 20, "evasion": 10}
BOMB = {"weapons": [{"name": "Bomb", "damage": "4 explosive, 2 heat", "range": "range 10, blast 1"}]}
MAUL = {"weapons": [{"name": "Maul", "damage": "1 kinetic", "melee": True, "tags": ["Knockback 2"]}]}
MUSKET = [{"name": "Musket", "damage": "4 kinetic", "range": "range 10", "loading": True}]


def test_heavy_frame():
    unit, at = carrying("mf_drake.heavy_frame"), {"B": (4, 5)}
    holds(unit, "B skirmish A rolled 15", {}, at=at, B=MAUL, says="does not budge")
    holds(unit, "B skirmish A rolled 15", {}, at={"B": (3, 5)}, B=MAUL | {"size": 2}, says="A is pushed 2")
    holds(unit, "B ram A rolled 15", {"prone": True}, at=at, B={"gear": ["ms_synthetic_muscle_netting"]})


def test_blast_plating():
    unit = carrying("mf_drake.blast_plating", **PLAIN)
    holds(unit, "B skirmish A rolled 15", {"hp": 18, "heat": 1}, B=BOMB)
    holds(unit, "B skirmish A rolled 15", {"hp": 16})


def test_guardian():
    unit = carrying("mf_drake.guardian")
    holds(unit, "B skirmish F rolled 10 6 6", {"F.hp": 20}, at={"F": (4, 5), "B": (10, 5)}, says="hard cover")
    holds(unit, "B skirmish F rolled 10", {"F.hp": 16}, at={"F": (4, 5), "B": (1, 5)})


def test_fortress():
    unit, on = carrying("mf_drake.core", brace="always ask", **PLAIN), "A turn; A core power; B turn; "
    holds(unit, on + "B skirmish A rolled 10 1 1", {"hp": 20, "immobilized": True})
    holds(unit, on + "B skirmish A rolled 19 1 1 choose brace; A turn; A stabilize", {"hp": 18})
    holds(unit, on + "B ram F rolled 15", {"F.prone": False}, at={"F": (7, 5), "B": (8, 5)}, says="fortress wall")
    holds(unit, on + "B ram F rolled 15", {"F.prone": True}, at={"F": (12, 5), "B": (13, 5)})
    holds(unit, on + 'A turn; A use "Fortress Protocol"', {"immobilized": False}, at={}, says="is gone")


def test_spinning_cannons():
    unit, spin = carrying("mw_assault_cannon"), 'A use "Assault Cannon" action "Spin Up"; '
    holds(unit, spin + "A skirmish B rolled 1", {"B.hp": 57, "slowed": True})
    holds(
        unit,
        spin + 'A use "Assault Cannon" action "Cease Spin-Up"; A skirmish B rolled 1',
        {"B.hp": 60, "slowed": False},
    )
    unit, spin = (
        carrying("mw_leviathan_heavy_assault_cannon"),
        'A use "Leviathan Heavy Assault Cannon" action "Spin Up"; ',
    )
    holds(unit, f"A skirmish B rolled 10 3; {spin}A barrage B rolled 10 1 1 1 1", {"B.hp": 49, "heat": 2})
    refused(unit, spin + "A skirmish B", "Superheavy")
    refused(unit, 'A barrage B profile "Spin-Up Mode"', "profile")


def test_concussion_missiles():
    holds(carrying("mw_concussion_missiles"), "A skirmish B rolled 10 1 9", {"B.impaired": True})
    holds(carrying("mw_concussion_missiles"), "A skirmish B rolled 10 1 10", {"B.impaired": False})


def test_argonaut_shield():
    unit, cover, at = carrying("ms_argonaut_shield"), 'A use "Argonaut Shield" at F; ', {"F": (6, 5), "B": (12, 5)}
    holds(unit, cover + "B skirmish F rolled 10", {"F.hp": 18, "hp": 18}, at=at)
    holds(unit, cover + "F move 8 5; F move 6 5; B skirmish F rolled 10", {"F.hp": 16, "hp": 20}, at=at)


def test_aegis_shield_generator():
    unit, script = carrying("ms_aegis_shield_generator"), 'A deploy "Aegis Shield Generator" at 4 5; '
    shot = "B skirmish A rolled 10"
    holds(unit, script + f"{shot} 3; " * 3 + shot, {"hp": 13, "Aegis dice": 0}, at={"B": (12, 5)})
    holds(unit, script + "B skirmish F rolled 10", {"F.hp": 16}, at={"F": (9, 9), "B": (12, 5)})


def test_portable_bunker():
    unit, at = carrying("ms_portable_bunker"), {"B": (14, 6)}
    inside = 'A turn; A deploy "Portable Bunker" at 6 5; A move 7 6; '
    holds(unit, inside + "B turn; B skirmish A rolled 10", {"hp": 16}, at=at)
    holds(unit, inside + "A turn; B turn; B skirmish A rolled 10 1 1", {"hp": 20}, at=at, says="hard cover")
    holds(unit, inside + "A turn; B turn; B skirmish A rolled 19 1 1", {"hp": 16}, at=at)


def test_full_metal_jacket():
    unit, shot = carrying("mf_raleigh.full_metal_jacket", weapons=MUSKET), "A turn; A skirmish B with Musket rolled 1; "
    assert "reloads" not in holds(unit, shot + "B turn", {})
    holds(unit, shot + "A turn; B turn", {}, says="reloads its Musket")


def test_shielded_magazines():
    unit = carrying("mf_raleigh.shielded_magazines")
    holds(unit, "A gain jammed; A skirmish B with Gun rolled 10", {"B.hp": 56})
    refused(unit, "A gain jammed; A skirmish B with Blade", "Jammed")


def test_mjolnir():
    """mw_raleigh_integrated"""
    unit, at = carrying("mf_raleigh", weapons=MUSKET), {"B": (9, 5)}
    holds(unit, "A skirmish B with Musket rolled 1; A stabilize rolled 10", {"B.hp": 56}, at=at)
    holds(unit, "A stabilize", {"B.hp": 60}, at=at)


def test_thunder_god():
    unit, on = carrying("mf_raleigh.core"), "A turn; A core power; A turn; "
    shot = 'A skirmish B with "M35 Mjolnir" rolled 10; end turn'
    holds(unit, on + shot, {"B.hp": 53, "B.shredded": False, "Chambered rounds": 0}, B={"armor": 1})
    holds(unit, on + "A turn; " * 3 + shot, {"B.hp": 36, "B.shredded": True}, B={"armor": 1})


def test_breach_charges():
    unit, use = carrying("ms_bb_breach_blast_charges"), 'A use "BB Breach/Blast Charges" action '
    wall, at = "lay area at 7 6 height 2; ", {"B": (8, 5)}
    holds(unit, f'{wall}{use}"Thermal Grenade" at 8 5 rolled 6 20', {"B.hp": 57}, at=at, says="deals 10")
    mine = 'A deploy "Breaching Charge" at 6 5; B move 7 5; '
    holds(unit, mine, {"B.hp": 60}, at=at)
    holds(unit, f"{wall}{mine}{use}Detonate rolled 3 3 20 1", {"B.hp": 54, "hp": 17}, at=at, says="levelled")
    refused(unit, use + "Detonate", "no Breaching Charge")


def test_a_breaching_charge_goes_on_a_wall_and_catches_those_behind_it():
    unit, wall = carrying("ms_bb_breach_blast_charges", "ms_spike_charges"), "lay area at 6 5 height 3; "
    script = 'A deploy "Breaching Charge" at 6 5; A move 2 5; '
    script += 'A use "BB Breach/Blast Charges" action Detonate rolled 3 3 1'
    holds(unit, wall + script, {"B.hp": 54, "hp": 20}, at={"B": (7, 5)}, says="levelled")
    refused(unit, wall + 'A deploy "Spike Mine" at 6 5', "beyond its reach", at={})


def test_roland_chamber():
    unit = carrying("ms_roland_chamber", weapons=MUSKET)
    holds(unit, "A skirmish B rolled 10", {"B.hp": 56, "B.prone": False})
    holds(unit, "A skirmish B rolled 1; A stabilize; A skirmish B rolled 10 5 1", {"B.hp": 51, "B.prone": True})


def test_uncle():
    unit, free = (
        carrying("mw_chain_axe with wm_uncle_class_comp_con"),
        'A use "UNCLE-Class Comp/Con" at B rolled 15 1 1 4; ',
    )
    holds(unit, f"A turn; {free}A turn; A skirmish B rolled 10 4", {"B.hp": 52})
    refused(unit, f"A turn; {free}A skirmish B", "UNCLE's")
    refused(unit, f"A turn; A skirmish B rolled 1; {free}", "has been used")


def test_hyper_reflex_mode():
    unit, watch = carrying("mf_tortuga.core"), "A overwatch B with Gun rolled 10 1; "
    on, at = "A turn; A core power; B turn; ", {"B": (9, 5)}
    holds(unit, f"{on}{watch}C turn; {watch}", {"B.hp": 52, "B.immobilized": True}, at=at)
    refused(unit, f"{on}{watch}C turn; {watch}F turn; {watch}", "in this round", at=at)
    refused(unit, f"B turn; {watch}", "Threat", at=at)


def test_daisy_cutter():
    unit, shot = carrying("mw_daisy_cutter"), "A turn; A skirmish B rolled 10 1 1 1; "
    holds(unit, shot + "F turn; F skirmish B rolled 10 1", {"B.hp": 57}, at={"B": (8, 5), "F": (8, 14)})
    holds(unit, shot + "A turn; F turn; F skirmish B rolled 10", {"B.hp": 53}, at={"B": (8, 5), "F": (8, 14)})


def test_siege_ram():
    unit = carrying("ms_siege_ram")
    holds(unit, "A ram B rolled 15; A grapple C rolled 15", {"B.hp": 58, "C.hp": 60})
    holds(unit, 'lay area at 6 5 height 1; A use "Siege Ram" at 6 5 rolled 10', {}, at={}, says="levelled")


def test_hyperdense_armor():
    unit, on = carrying("ms_hyperdense_armor"), 'A use "HyperDense Armor"; '
    shots = "B skirmish A rolled 10; A skirmish B rolled 10"
    holds(unit, on + shots, {"hp": 18, "B.hp": 58, "slowed": True}, at={"B": (9, 5)})
    holds(unit, on + shots, {"hp": 16, "B.hp": 56}, at={"B": (8, 5)})
    holds(unit, on + 'A use "HyperDense Armor" action "Deactivate HyperDense Armor"', {"slowed": False})


def test_throughbolt_rounds():
    unit, at = carrying("mw_impaler_nailgun with wm_throughbolt_rounds"), {"B": (13, 5), "C": (8, 5)}
    wall = "lay area at 7 5 height 3; "
    holds(unit, wall + 'A use "Throughbolt Rounds"; A skirmish B rolled 15 3 20', {"B.hp": 56, "C.hp": 58}, at=at)
    refused(unit, "A skirmish B", "Range 5", at=at)
