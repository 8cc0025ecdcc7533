"""Scenarios that the browser tests start from."""

DUEL = """
game = "lancer"

[units.Atlas]
max_hp = 10
heat_cap = 6
weapons = [{ name = "Rifle", damage = "1d6 kinetic" }, { name = "Blade", damage = "1d3 kinetic", melee = true }]

[units.Brick]
max_hp = 14
heat_cap = 8

[units.Hornet]
kind = "npc"
max_hp = 23
heat_cap = 5
"""

MECH = """
[units."{}"]
frame = "{}"
level = 2
weapons = ["Assault Rifle", "Heavy Machine Gun", "Pistol"]
gear = ["Custom Paint Job", "Pattern-B HEX Charges"]
"""
NPC = """
[units."Assault {}"]
kind = "npc"
max_hp = 15
heat_cap = 8
statuses = ["prone", "impaired"]
weapons = [{{ name = "Heavy Rifle", damage = "6 kinetic", bonus = 1 }}]
"""
PARTY = {"Atlas": "Everest", "Cinder": "Genghis", "Longshot": "Sherman", "Red Tide": "Blackbeard"}
TWELVE = 'game = "lancer"\n' + "".join([*map(MECH.format, PARTY, PARTY.values()), *map(NPC.format, range(1, 9))])
