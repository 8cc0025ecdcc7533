"""Damage, heat and spent gear: read from a save, and written as the state keys of a unit table."""

from typing import Any, get_args

from scramline.compcon import words
from scramline.compcon.assembly import Assembly
from scramline.compcon.build import Item, Wear
from scramline.compcon.node import Node
from scramline.lancer.equipment import FIGURE, DamageType, Gear, Weapon
from scramline.lancer.fields import LONGEST_TIMER
from scramline.lancer.sheet import Sheet

_STATUSES = {
    words.key(status): status
    for status in (
        *("engaged", "exposed", "hidden", "invisible", "prone", "shut down"),
        *("immobilized", "impaired", "jammed", "lock on", "shredded", "slowed", "stunned"),
    )
} | {"slow": "slowed"}
_DERIVED = {"dangerzone", "downandout"}
_COUNTDOWNS = {"reactor_meltdown": "retry_countdown", "self_destruct": "fixed_countdown"}
_GAUGES = {"hp": "max_hp", "structure": "max_structure", "stress": "max_stress", "repairs": "max_repairs"}


def saved_item(kind: Any, saved: Node, data: Node, uses_are_spent: bool = False) -> Item:
    item = Item(kind, saved.id, data, name=words.name(saved["flavorName"].text, ""))
    item.profile = saved["selectedProfile"].whole()
    item.damage_type = saved["customDamageType"].text
    item.max_uses = saved["maxUseOverride"].whole()
    item.broken = bool(saved["destroyed"])
    item.used = bool(saved["isUsed"] or saved["data"]["isUsed"]) or saved.first("loaded", "charged").value is False
    if "uses" not in saved or uses_are_spent or "itemID" in saved:  # an NPC's uses count up
        item.uses_spent = saved.first("currentUses", "uses").whole()
    else:
        item.uses_left = saved["uses"].whole()
    return item


def mech_wear(mech: Node) -> Wear:
    if "current_hp" not in mech:
        return _v3_wear(mech)
    wear = _v2_wear(mech, *(mech[f"current_{key}"] for key in ("hp", "structure", "stress", "heat")))
    wear.repairs = _given(mech["current_repairs"])
    wear.overcharge = mech["current_overcharge"].whole()
    wear.core_power = mech["current_core_energy"].whole(1) > 0
    return wear


def npc_wear(npc: Node) -> Wear:
    if "npcType" in npc:
        return _v3_wear(npc["combat_data"])
    return _v2_wear(npc, *(npc["currentStats"][key] for key in ("hp", "structure", "stress", "heatcap")))


def _v2_wear(unit: Node, hp: Node, structure: Node, stress: Node, heat: Node) -> Wear:
    wear = _common_wear(unit, unit)
    wear.hp, wear.structure, wear.stress, wear.heat = _given(hp), _given(structure), _given(stress), heat.whole()
    return wear


def _v3_wear(unit: Node) -> Wear:
    now, most = unit["stats"]["current"], unit["stats"]["max"]
    wear = _common_wear(unit, now)
    # A stored maximum may lack its bonuses, and a gauge that stands at it is full all the same.
    wear.hp, wear.structure, wear.stress, wear.repairs = (
        None if now[key].value == most[key].value else _given(now[key])
        for key in ("hp", "structure", "stress", "repairCapacity")
    )
    wear.heat, wear.overcharge = now["heatcap"].whole(), now["overcharge"].whole()
    wear.core_power = unit["corePower"].value is not False
    for effect in unit["timed_effects"]:
        if key := _COUNTDOWNS.get(effect["apply"]["other"].text):
            wear.countdowns[key] = min(LONGEST_TIMER, max(1, effect["round"].whole() - unit["round"].whole(1)))
    return wear


def _common_wear(unit: Node, figures: Node) -> Wear:
    wear = Wear(
        burn=figures["burn"].whole(),
        overshield=figures["overshield"].whole(),
        core_active=bool(unit.first("core_active", "coreActive")),
        destroyed=bool(unit.first("destroyed", "isDead")),
        melted_down=bool(unit.first("reactor_destroyed", "reactorDestroyed")),
        melting=bool(unit.first("meltdown_imminent", "isInSelfDestruct")),
        statuses=[entry.text or entry["status"].id for entry in (*unit["statuses"], *unit["conditions"])],
    )
    for entry in unit["resistances"]:
        kind, how = (entry.text or entry["type"].text).lower(), entry["condition"].text.lower() or "resist"
        kinds = [each for each in get_args(DamageType) if kind in (each, "all")]
        wear.resist += kinds if how.startswith("resist") else []
        wear.immune += kinds if how.startswith("immun") else []
    counters = unit["counters"] or unit
    custom = {counter.id: counter["name"].text for counter in counters["custom_counters"]}
    for counter in counters["counter_data"]:
        if "val" in counter:
            wear.counters[custom.get(counter.id) or counter.id] = counter["val"].whole()
    return wear


def _given(figure: Node) -> int | None:
    return None if figure.value in (None, "") else figure.whole()


def state(wear: Wear, assembly: Assembly, notes: list[str]) -> dict[str, Any]:
    """Only what differs from a fresh unit."""
    gauges = {key: value for key in _GAUGES if (value := getattr(wear, key)) is not None}
    gone = wear.destroyed or wear.melted_down
    if not gone and (wear.hp, wear.structure, wear.stress) == (0, 0, 0):
        notes.append("saved with no HP, structure or stress, yet not destroyed: imported as fresh")
        gauges = {}
    elif gone or gauges.get("structure", 1) <= 0 or gauges.get("stress", 1) <= 0:
        gauges["fate"] = "melted down" if wear.melted_down else "wreck"
        gauges.pop("hp", None)
    countdowns = {} if "fate" in gauges else wear.countdowns
    if wear.melting and not countdowns and "fate" not in gauges:
        notes.append("saved with a meltdown under way, but not with its countdown: it has 1 turn, so check `countdown`")
        countdowns = {"retry_countdown": 1}

    keys = [words.key(status) for status in wear.statuses]
    statuses = list(dict.fromkeys(_STATUSES[key] for key in keys if key in _STATUSES))
    if strange := [key[:40] for key in keys if key and key not in _STATUSES and key not in _DERIVED]:
        notes.append(f"statuses left out: {', '.join(strange[:20])}")
    table: dict[str, Any] = gauges | {key: getattr(wear, key) for key in ("heat", "overcharge", "burn", "overshield")}
    table = clamped(table, assembly.sheet)
    if wear.heat > assembly.sheet.heat_cap:
        notes.append(f"saved with {wear.heat} heat, which is over its cap: imported at the cap")
    untouched = not table
    marks = {
        "exposed": "exposed" in statuses,
        "statuses": [status for status in statuses if status != "exposed"],
        "resist": list(dict.fromkeys(wear.resist)),
        "immune": list(dict.fromkeys(wear.immune)),
        "core_active": wear.core_active,
        "broken": [made.name for item, made in assembly.fitted if item.broken],
        "unloaded": [made.name for item, made in assembly.fitted if item.used and _loads(made)],
        "spent": {made.name: uses for item, made in assembly.fitted if (uses := _spent(item, made, untouched))},
        "counters": _counters(wear, assembly),
    }
    table |= countdowns | {key: value for key, value in marks.items() if value}
    return table if wear.core_power or assembly.sheet.kind != "mech" else table | {"core_power": False}


def clamped(table: dict[str, Any], sheet: Sheet) -> dict[str, Any]:
    """State brought into the ranges of this sheet, without the figures that a fresh unit has."""
    ranges = {key: (key != "repairs", getattr(sheet, most), getattr(sheet, most)) for key, most in _GAUGES.items()}
    if "fate" in table:  # only a unit that is gone can have none left
        ranges |= {key: (False, *ranges[key][1:]) for key in ("structure", "stress")}
    ranges |= {"heat": (False, sheet.heat_cap, 0), "overcharge": (False, len(sheet.overcharge_costs) - 1, 0)}
    ranges |= {"burn": (False, FIGURE, 0), "overshield": (False, FIGURE, 0)}
    kept = {}
    for key, value in table.items():
        if key in ranges:
            least, most, fresh = ranges[key]
            if (value := max(int(least), min(most, value))) == fresh:
                continue
        kept[key] = value
    return kept


def kept(table: dict[str, Any], sheet: Sheet) -> dict[str, Any]:
    """A table whose state was another sheet's: in range, and without marks on gear that is gone."""
    items = {item.name: item for item in sheet.items}
    table = clamped(table, sheet)
    for key in ("broken", "unloaded"):
        table[key] = [name for name in table.get(key, ()) if name in items]
    most = {name: item.limited or int(bool(item.recharge)) for name, item in items.items()}
    table["spent"] = {name: min(uses, most[name]) for name, uses in table.get("spent", {}).items() if most.get(name)}
    return {key: value for key, value in table.items() if value or key not in ("broken", "unloaded", "spent")}


def _loads(made: Weapon | Gear) -> bool:
    return isinstance(made, Weapon) and any(mode.loading for mode in (made, *made.profiles))


def _spent(item: Item, made: Weapon | Gear, untouched: bool) -> int:
    if not made.limited:
        return int(bool(made.recharge) and item.used)
    spent = item.uses_spent
    if item.uses_left is not None:
        printed = next((tag["val"].text for tag in item.data["tags"] if tag.id == "tg_limited"), "")
        unrolled = not printed.isdecimal() and not item.max_uses
        # v2 fits an item with its printed uses, and adds the bonus only at a Full Repair.
        new = untouched and printed == str(item.uses_left)
        spent = 0 if unrolled or new else made.limited - item.uses_left
    return max(0, min(made.limited, spent))


def _counters(wear: Wear, assembly: Assembly) -> dict[str, int]:
    brought = {counter.id: counter for item, _ in assembly.fitted for counter in item.data["counters"]}
    found = {}
    for key, value in list(wear.counters.items())[:30]:
        counter = brought.get(key, Node())
        stale = not counter and key.startswith("ctr_")  # its item is no longer fitted
        if not stale and value != counter["default_value"].value:
            found[words.name(counter["name"].text or key)] = max(-FIGURE, min(FIGURE, value))
    return found
