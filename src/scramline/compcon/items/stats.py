"""The many ways in which COMP/CON spells a unit's figures."""

import re

from scramline.compcon.document import Json
from scramline.lancer.build.model import Stats

# For each figure of a sheet, its spellings in frames, NPCs, bonuses and formulas. Of two in one table, the first wins.
_SPELLINGS = {
    "max_hp": ("hp",),
    "heat_cap": ("heatcap", "heatcapacity"),
    "max_repairs": ("repcap", "repaircapacity"),
    "max_structure": ("structure",),
    "max_stress": ("stress",),
    "armor": ("armor",),
    "evasion": ("evasion", "evade"),
    "e_defense": ("edef", "edefense"),
    "save_target": ("save", "savetarget"),
    "speed": ("speed",),
    "sensors": ("sensorrange", "sensor", "sensors"),
    "tech_attack": ("techattack",),
    "size": ("size",),
    "activations": ("activations",),
    "hull": ("hull",),
    "agility": ("agility", "agi"),
    "systems": ("systems", "sys"),
    "engineering": ("engineering", "eng"),
}
FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings}


def squashed(key: str) -> str:
    """A key as COMP/CON compares it: `tech_attack` and `techAttack` are one."""
    return re.sub(r"[\s_-]", "", key).lower()


def read_stats(stats: Json, tier: int = 0) -> Stats:
    """The figures that a frame, an NPC class or an NPC's save gives, under the sheet's names."""
    given = {squashed(key): stat.at_tier(tier) for key, stat in stats.pairs()}
    given = {key: stat for key, stat in given.items() if stat.value not in (None, "", [])}
    for usual, other in (("heatcap", "heat"), ("size", "sizes")):  # as a class may spell them
        if given.get(other):
            given.setdefault(usual, given[other])
    # Where a class offers several sizes, the first is taken.
    return {FIELDS[key]: given[key].pick(0).number() for key in reversed(FIELDS) if key in given}
