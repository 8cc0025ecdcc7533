"""Where the publisher's data lacks a bonus that an item's text gives, or has it wrong.

These hold for every version of the data, so that a mech is the same from a v2 file, a v3 file and a typed build.
"""

from typing import Any

_GUNS = ["Rifle", "Cannon", "Launcher", "CQB", "Nexus"]

# By the item's id. Each takes the place of any bonus in the data that has its id.
BONUSES: dict[str, dict[str, Any]] = {
    "cb_auto_stabilizing_hardpoints": {"id": "mount_accuracy", "val": 1},
    "cb_gyges_frame": {"id": "hull", "accuracy": 1},
    "cb_kai_bioplating": {"id": "agility", "accuracy": 1},
    "cb_the_lesson_of_disbelief": {"id": "systems", "accuracy": 1},
    "mf_deaths_head.perfected_targeting": {"id": "attack", "val": 1, "weapon_types": _GUNS},
    "mf_drake.slow": {"id": "agility", "accuracy": -1},
    "mf_dusk_wing.fragile": {"id": "hull", "accuracy": -1},
    "mf_goblin.fragile": {"id": "hull", "accuracy": -1},
    "mf_goblin.liturgicode": {"id": "tech_attack", "accuracy": 1},
    # Version 4 gives these three a point of the skill, where their text gives Accuracy or Difficulty.
    "mf_barbarossa.slow": {"id": "agility", "accuracy": -1},
    "mf_mourning_cloak.biotic_components": {"id": "agility", "accuracy": 1},
    "mf_sherman.superior_reactor": {"id": "engineering", "accuracy": 1},
}
