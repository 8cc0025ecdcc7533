"""Whole exports with every key that COMP/CON 3's serializers write. The content is our own."""

import json

from saves import zipped

SAVE = {"save": {"created": 1, "lastModified": 2, "deleteTime": 0}, "cloud": {}, "img": {"portrait": ""}}
NARRATIVE = {"narrative": {"textItems": [], "labels": [], "relationships": [], "clocks": [], "tables": []}}
BLANK = dict.fromkeys(("hp", "structure", "stress", "heat", "heatcap", "armor", "evasion", "edef", "speed"), 0)
BLANK |= dict.fromkeys(("hull", "agi", "sys", "eng", "overshield", "overcharge", "burn", "sensorRange"), 0)
BLANK |= {"activations": 1, "size": 1, "sizes": [0.5, 1, 2, 3], "saveTarget": 0}


def combat(most=None, now=None, **more):
    """What the combat controller writes, on a mech, a pilot and an NPC alike."""
    most = BLANK | (most or {})
    stats = {"max": most, "current": most | {"heatcap": 0} | (now or {}), "stat_version": 1, "user_added_keys": []}
    flags = ("overwatch", "braced", "prepared", "coreActive", "aiControl", "isInSelfDestruct", "reactorDestroyed")
    lists = ("statuses", "customStatuses", "resistances", "combat_history", "usedActions", "timed_effects")
    state = dict.fromkeys((*flags, "isDead"), False) | {key: [] for key in lists}
    state |= {"cover": "none", "mounted": True, "corePower": True, "round": 1, "turn": 1}
    return state | {"stats": stats, "counters": {"counter_data": [], "custom_counters": []}} | more


def carried(data, **more):
    return {"id": data["id"], "data": data} | more


def equipment(data, **more):
    state = {"note": "", "flavorName": "", "maxUses": 0, "currentUses": 0, "destroyed": False, "isUsed": False}
    return carried(data) | state | more


def mount(kind, *weapons, bonuses=()):
    slots = [{"size": "Main", "weapon": weapon} for weapon in weapons or [None]]
    return {"mount_type": kind, "lock": False, "slots": slots[:1], "extra": slots[1:], "bonus_effects": list(bonuses)}


HERON = {
    "id": "mf_heron",
    "name": "Heron",
    "source": "GMS",
    "mechtype": ["Striker"],
    "license_level": 0,
    "mounts": ["Main", "Flex"],
    "stats": {"size": 1, "structure": 4, "stress": 4, "armor": 1, "hp": 8, "evasion": 9, "edef": 8, "heatcap": 5}
    | {"repcap": 4, "sensor_range": 10, "tech_attack": -1, "save": 10, "speed": 5, "sp": 6},
    "traits": [{"name": "Stilts", "description": "Sure of foot.", "bonuses": [{"id": "agility", "accuracy": 1}]}],
    "core_system": {"name": "Plume", "active_name": "Take Wing", "active_effect": "It flies.", "activation": "Protocol"}
    | {"active_bonuses": [{"id": "attack", "accuracy": 1}, {"id": "evasion", "val": 2}]},
}
BEAK = {"id": "mw_beak", "name": "Beak", "mount": "Main", "type": "Melee", "license_level": 0}
BEAK |= {"damage": [{"type": "Kinetic", "val": "1d6+{grit}"}], "range": [{"type": "Threat", "val": 1}]}
BARB = {"id": "wm_barb", "name": "Barb", "sp": 1, "allowed_types": ["Melee"], "tags": [{"id": "tg_limited", "val": 1}]}
BARB |= {"on_hit": {"detail": "It bursts.", "activation": "Free", "damage": [{"type": "Explosive", "val": 2}]}}
STEADY = {"id": "cb_steady", "name": "Steady Hand", "bonuses": [{"id": "mount_accuracy", "val": 1}]}


def pilot(callsign, mech_name, level=3, now=None):
    beak = equipment(BEAK, selectedProfile=0, maxUseOverride=0, mod=carried(BARB, note=""))
    loadout = {"id": "l", "name": "Primary", "systems": [], "integratedSystems": [], "integratedMounts": []}
    loadout["mounts"] = [mount("Main", beak, bonuses=[STEADY]), mount("Flex")]
    loadout |= {key: mount("Flex") for key in ("improved_armament", "integratedWeapon", "superheavy_mounting")}
    mech = {"id": f"mech-{callsign}", "name": mech_name, "notes": "", "frame": HERON["id"], "frameData": HERON}
    mech |= {"img": SAVE["img"], "loadouts": [loadout], "active_loadout_index": 0}
    mech |= combat({"hp": 14, "structure": 4, "stress": 4, "heatcap": 6, "repairCapacity": 5}, now)
    saved = {"itemType": "pilot", "id": f"pilot-{callsign}", "is_instance": False, "level": level, "status": "Active"}
    saved |= {"callsign": callsign, "name": f"{callsign} Marsh", "mechs": [mech], "favorite_mech": mech["id"]}
    saved |= {"skills": [], "talents": [], "mechSkills": [2, 1, 1, 1], "core_bonuses": [STEADY], "licenses": []}
    saved |= {"reserves": [], "orgs": [], "brews": [], "active_index": 0}
    saved["loadouts"] = [{"id": "p", "name": "Primary", "armor": [], "weapons": [], "gear": []}]
    return saved | SAVE | combat()


def group(*pilots):
    listed = [{"id": each["id"], "index": index} for index, each in enumerate(pilots)]
    about = {"id": "g", "name": "Waders", "description": "", "history": "", "pilots": listed, "expanded": True} | SAVE
    return {"EXPORT_TYPE": "Pilot Group", "data": json.dumps({"groupData": about, "pilotData": pilots}, indent=2)}


POACHER = {"id": "npcc_poacher", "name": "Poacher", "role": "striker", "info": {"flavor": "", "tactics": ""}}
POACHER["stats"] = {"hp": [10, 12, 14], "heatcap": [6] * 3, "evasion": [8, 9, 10], "edef": [8] * 3, "armor": [0] * 3}
POACHER["stats"] |= {"saveTarget": [10, 11, 12], "sensorRange": [10] * 3, "speed": [4] * 3, "sizes": [[1, 2]] * 3}
POACHER["stats"] |= {"hull": [1, 2, 3], "agi": [0] * 3, "sys": [0, 1, 2], "eng": [0] * 3, "activations": [1] * 3}
POACHER["stats"] |= {"structure": [1] * 3, "stress": [1] * 3}
PUNT_GUN = {"id": "npcf_punt_gun", "name": "Punt Gun", "type": "Weapon", "origin": POACHER["id"], "base": True}
PUNT_GUN |= {"weapon_type": "Heavy Cannon", "attacks": [1, 2, 2], "attack_bonus": [1, 2, 3], "tags": []}
PUNT_GUN |= {"damage": [{"type": "Kinetic", "val": [3, 4, 5], "reliable": [1, 2, 3]}]}
PUNT_GUN |= {"range": [{"type": "Range", "val": 8}]}
CHOKE = {"id": "npcf_choke", "name": "Choke", "type": "Weapon", "origin": POACHER["id"], "mod": PUNT_GUN["id"]}
CHOKE |= {"weapon_type": "", "damage": [{"type": "Kinetic", "val": 1}], "range": [{"type": "Range", "val": 2}]}
DUCK = {"id": "npcf_duck", "name": "Duck", "type": "Reaction", "origin": POACHER["id"], "trigger": "It is hit."}
DUCK |= {"effect": "It drops.", "tags": [{"id": "tg_round", "val": 1}]}
WARDEN = {"id": "npct_warden", "name": "Warden", "template": True, "description": ""}
OILSKIN = {"id": "npcf_oilskin", "name": "Oilskin", "type": "Trait", "origin": WARDEN["id"], "base": True}
OILSKIN["bonuses"] = [{"id": "hp", "val": "2/4/6"}, {"id": "immunity", "val": ["burn", "prone"]}]
OILSKIN["bonuses"] += [{"id": "sizes", "val": 3}, {"id": "activations_pct", "val": 5}]


def npc(name="Poacher", features=(PUNT_GUN,), templates=(), now=None):
    """A tier 2 NPC."""
    most = {key: tiers[1] for key, tiers in POACHER["stats"].items()} | {"attackBonus": 2, "techAttack": 0}
    saved = {"npcType": "unit", "id": f"npc-{name}", "is_instance": True, "instanceId": "i", "originId": "o"}
    saved |= {"name": name, "tag": "Mech", "note": "", "config": None, "folder": {"folder": ""}, "brews": []}
    saved |= {"class": carried(POACHER), "tier": 2, "templates": [carried(each) for each in templates]}
    saved |= {"features": [carried(each | {"isUsed": False}) for each in features], "combat_data": combat(most, now)}
    return saved | SAVE | NARRATIVE


def combatant(actor, kind="unit", **more):
    placed = {"id": actor["id"], "index": 0, "type": kind, "actor": actor, "side": "enemy", "number": 1}
    placed |= {"playerCount": 1, "reinforcement": False, "reinforcementTurn": 0, "deployables": []}
    return placed | {"status": "OPERATIONAL", "pilotStatus": "ACTIVE", "mechStatus": "OPERATIONAL"} | more


def encounter(*combatants, sitrep="BASIC COMBAT"):
    about = {"itemType": "Encounter", "id": "e", "name": "Salt Marsh", "note": "", "folder": {"folder": ""}}
    about |= {"sitrep": {"name": sitrep, "description": ""}, "environment": {"name": "No Environmental Effects"}}
    return about | {"combatants": list(combatants)} | SAVE | NARRATIVE


def npc_pack(files=None, **manifest):
    about = {"name": "Marsh Folk", "author": "Scramline", "version": "1.2.0", "item_prefix": "mf", "v3": True}
    lists = {"npcc_poacher.json": [POACHER, PUNT_GUN, CHOKE, DUCK], "npct_warden.json": [WARDEN, OILSKIN]}
    return zipped({"lcp_manifest.json": about | manifest} | lists | (files or {}))
