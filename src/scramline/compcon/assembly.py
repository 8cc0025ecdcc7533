"""Stats from a build: the frame, the pilot's skills and every bonus, added up into a sheet."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from scramline.compcon import words
from scramline.compcon.bonuses import SPELLINGS, Bonuses
from scramline.compcon.build import SKILLS, Build, Item
from scramline.compcon.content import Content
from scramline.compcon.items import LISTED, Fitter, item_name
from scramline.compcon.node import Node
from scramline.errors import InputError
from scramline.lancer.equipment import Gear, Weapon
from scramline.lancer.repairs import COSTS
from scramline.lancer.sheet import ITEMS, Pilot, Sheet

MAX_ARMOR = 4
_DEFAULTS = {field.name: field.default for field in msgspec.structs.fields(Sheet) if not field.required}
_LEAST = {"max_hp": 1, "max_structure": 1, "max_stress": 1, "size": 0.5}
_SIGNED = {*SKILLS, "grit", "tech_attack"}


@dataclass
class Assembly:
    sheet: Sheet
    fitted: list[tuple[Item, Weapon | Gear]]
    bonused: set[str]  # the figures that gear has changed
    notes: list[str]


def read_stats(stats: Node, tier: int = 0) -> dict[str, float]:
    """The figures that a frame, an NPC class or an NPC's save gives, under the sheet's names."""
    found = {field: stats.first(*spellings).at_tier(tier) for field, spellings in SPELLINGS.items()}
    # A class may offer several sizes.
    return {field: stat.pick(0).number() for field, stat in found.items() if stat.value not in (None, "", [])}


def assemble(build: Build, content: Content, taken: Iterable[str] = ()) -> Assembly:
    """`taken` are the names of items that the user has written out in full."""
    items = _with_integrated([*build.items, *_frame_items(build.frame)], content)
    base = _base_stats(build)
    bonuses = Bonuses({"ll": build.level, "level": build.level, "tier": build.tier} | base, build.tier)
    mods = [item.mod for item in items if item.mod]
    applied = {id(item): bonuses.add(item_name(item), item.data) for item in (*items, *mods, *build.pilot_gear)}

    stats = {field: bonuses.on(field, value) for field, value in base.items()} | build.final
    if build.kind == "mech":
        stats["armor"] = min(stats["armor"], MAX_ARMOR)
    else:
        stats["tech_attack"] = bonuses.on("tech_attack", stats["systems"])
    extra_uses = bonuses.on("limited uses", max(0, stats["engineering"]) // 2 if build.kind == "mech" else 0)

    fitter = Fitter(bonuses, int(extra_uses), words.Names([*taken, *COSTS]))
    fitted: list[tuple[Item, Weapon | Gear]] = []
    weapons, gear = [], []
    for item in items:
        if item.kind == "weapon":
            mod = fitter.gear(item.mod, applied[id(item.mod)]) if item.mod else None
            weapons.append(fitter.weapon(item, mod))
            fitted += [(item, weapons[-1]), *([(item.mod, mod)] if item.mod and mod else [])]
        else:
            gear.append(fitter.gear(item, applied[id(item)]))
            fitted.append((item, gear[-1]))

    figures: dict[str, Any] = {field: _in_range(field, value) for field, value in stats.items()}
    bonused = {field for field in stats if bonuses.touches(field)}
    if bonuses.overcharge_costs:
        figures["overcharge_costs"] = bonuses.overcharge_costs
        bonused.add("overcharge_costs")
    sheet = Sheet(
        kind=build.kind,
        frame=words.name(build.label, ""),
        source=build.source,
        level=build.level,
        tier=build.tier,
        weapons=tuple(weapons),
        gear=tuple(gear),
        pilot=_pilot(build, bonuses, int(stats["grit"])) if build.kind == "mech" else None,
        **figures,
    )
    notes = list(dict.fromkeys(fitter.notes))
    if missing := [f"{made.name} ({made.id})" for _, made in fitted if made.unknown]:
        notes.append(f"unknown gear, kept by name only: {', '.join(missing)}{asks_for(build)}")
    if bonuses.skipped:
        notes.append(f"bonuses skipped, for the table to apply: {', '.join(list(dict.fromkeys(bonuses.skipped))[:30])}")
    return Assembly(_checked(sheet), fitted, bonused, notes)


def asks_for(build: Build) -> str:
    return f". The file asks for {', '.join(build.packs[:20])}" if build.packs else ""


def _base_stats(build: Build) -> dict[str, float]:
    stats: dict[str, float] = {"max_hp": 1, "heat_cap": 0, "grit": 0} | {
        field: _DEFAULTS[field] for field in SPELLINGS if field in _DEFAULTS
    }
    if build.kind != "mech":
        return stats | {"max_structure": 1, "max_stress": 1} | build.stats
    frame = read_stats(build.frame["stats"])
    stats |= {field: value for field, value in frame.items() if value or field not in _LEAST} | build.stats
    hull, agility, systems, engineering = (stats[skill] for skill in SKILLS)
    grit = math.ceil(build.level / 2)
    gains = {
        "grit": grit,
        "max_hp": grit + 2 * hull,
        "max_repairs": hull // 2,
        "evasion": agility,
        "speed": agility // 2,
        "e_defense": systems,
        "tech_attack": systems,
        "heat_cap": engineering,
        "save_target": grit,
    }
    return {field: value + gains.get(field, 0) for field, value in stats.items()}


def _in_range(field: str, value: float) -> float:
    if field not in _SIGNED:
        value = max(value, _LEAST.get(field, 0))
    return value if field == "size" and value % 1 else math.ceil(value)


def _frame_items(frame: Node) -> Iterator[Item]:
    """A frame's traits and core system have no ids in the data, so they get theirs from the frame's."""

    def part(kind: Any, suffix: str, name: str, **data: Any) -> Item:
        return Item(kind, f"{frame.id[:140]}.{suffix[:50]}", Node({"name": name} | data), integrated=True)

    for trait in frame["traits"]:
        if name := trait["name"].text:
            parts = {key: trait[key].value for key in ("actions", "bonuses", "deployables", "counters", "integrated")}
            yield part("trait", words.slug(name), name, effect=trait["description"].value, **parts)
    if not (core := frame["core_system"]):
        return
    passive = {key: core[f"passive_{key}"].value for key in ("effect", "actions", "bonuses")}
    passive |= {"deployables": core["deployables"].value}
    brings = {"integrated": core["integrated"].value}
    brings["counters"] = [counter.value for counter in (*core["counters"], *frame["counters"])]
    if core["passive_name"] or any(passive.values()):
        yield part("core passive", "passive", core["passive_name"].text or core["name"].text, **passive)
    name = core["active_name"].text or "Core Power"
    protocol = any(tag.id == "tg_protocol" for tag in core["tags"])
    switch = {"name": name, "activation": core["activation"].text or ("protocol" if protocol else "quick")}
    effect = [core["active_effect"].value, *(action.value for action in core["active_actions"] if action["detail"])]
    bonuses = core["active_bonuses"].value
    yield part("core power", "core", name, effect=effect, actions=[switch], active_bonuses=bonuses, **brings)


def talent(data: Node, talent_id: str, rank: int) -> Item:
    """Ranks add up, but of those marked exclusive only the highest counts."""
    rank = min(3, max(1, rank))
    ranks = list(data["ranks"])[:rank]
    counted = [each for each in ranks if not each["exclusive"]] + [each for each in ranks if each["exclusive"]][-1:]
    merged: dict[str, Any] = {
        key: [entry.value for each in counted for entry in each[key].entries(LISTED)]
        for key in ("actions", "bonuses", "deployables", "counters", "integrated")
    }
    merged |= {"name": data["name"].value, "effect": [each.value for each in ranks if each["description"]]}
    return Item("talent", talent_id, Node(merged, data.path) if data else data, rank=rank)


def _with_integrated(items: list[Item], content: Content) -> list[Item]:
    """Add what frames, talents and other gear bring with them, unless the save already lists it."""
    have = {item.id for item in items}
    for item in items:  # grows as it goes
        if len(items) > ITEMS:
            raise InputError(f"it has more than {ITEMS} items of gear, which is the limit")
        for brought in (*item.data["integrated"], *(item.mod.data["integrated"] if item.mod else ())):
            if brought.id not in have:
                have.add(brought.id)
                weapon = content.get("weapons", brought.id)
                data = weapon or content.get("systems", brought.id)
                items.append(Item("weapon" if weapon else "system", brought.id, data, integrated=True))
    return items


def _pilot(build: Build, bonuses: Bonuses, grit: int) -> Pilot:
    on_foot = {field: getattr(Pilot(), field) for field in ("max_hp", "armor", "evasion", "e_defense", "speed")}
    on_foot["max_hp"] += grit
    figures: dict[str, Any] = {
        field: _in_range(field, bonuses.on(f"pilot {field}", value)) for field, value in on_foot.items()
    }
    fitter = Fitter(bonuses, 0, words.Names(COSTS))
    weapons = tuple(fitter.weapon(item, None) for item in build.pilot_gear if item.kind == "weapon")
    return Pilot(callsign=build.callsign, weapons=weapons, **figures)


def _checked(sheet: Sheet) -> Sheet:
    try:
        return msgspec.convert(msgspec.to_builtins(sheet), Sheet)
    except msgspec.ValidationError as error:
        raise InputError(f"a figure is out of range: {error}".replace("`", "").replace("$.", "")) from None
