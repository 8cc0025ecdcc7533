"""A unit table that names a file, a frame, an NPC class or gear, written out in full."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from scramline.compcon import LISTS, is_written_out, words
from scramline.compcon.assembly import assemble, talent
from scramline.compcon.build import SKILLS, Build, Item
from scramline.compcon.content import Content
from scramline.compcon.effort import bounded
from scramline.compcon.files import File
from scramline.compcon.mounts import seat
from scramline.compcon.node import Node
from scramline.compcon.npcs import feature, from_class
from scramline.compcon.packs import Shelf
from scramline.compcon.tables import Table, saved_state, sheet_table, what_is_missing
from scramline.compcon.wear import kept
from scramline.errors import InputError, at, unknown
from scramline.game.values import read_value, whole_number
from scramline.game.words import key as spelled
from scramline.lancer.sheet import ITEMS, Sheet

_OWN_KEYS = ("import", "mech", "pack", "class", "templates", *LISTS)
_GEAR = {"systems": "system", "talents": "talent", "core_bonuses": "core bonus", "npc_features": "trait"}
_Names = Annotated[tuple[str, ...], msgspec.Meta(max_length=ITEMS)]


def entries(table: Mapping[str, Any], key: str) -> list[Any]:
    """The items under `weapons` or `gear`. One alone stands for a list of one, and commas part names."""
    value = table.get(key, [])
    with at(key, field=key):
        listed = [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value
        if not isinstance(listed, list | tuple):
            return [listed]
        if len(listed) > ITEMS:
            raise InputError(f"the list is too long: it may have {ITEMS} items")
        return list(listed)


def write_out(table: Table, folder: Path | None) -> tuple[Table, list[str]]:
    notes: list[str] = []
    packs = Shelf().packs(notes) + [_file(folder, "pack", path).pack() for path in _names(table, "pack")]
    return _written_out(table, folder, Content(packs), notes)


@bounded()
def _written_out(table: Table, folder: Path | None, content: Content, notes: list[str]) -> tuple[Table, list[str]]:
    if "import" in table:
        build = _choose(_file(folder, "import", _text(table, "import")).builds(content, notes), table, notes)
    elif "mech" in table:
        raise InputError("mech: it picks a mech of a pilot's file, so add `import`; or did you mean frame?")
    else:
        build = Build("")
    full, more = adapt(build, table, content)
    return full, notes + more


def adapt(saved: Build, table: Table, content: Content) -> tuple[Table, list[str]]:
    """A build with what the user wrote laid over it. Skills and level count towards the figures; figures are final."""
    notes: list[str] = []
    build = _rebased(saved, table, content)
    typed = {
        key: value for key, value in table.items() if key not in _OWN_KEYS and not (key == "frame" and build.frame)
    }
    if saved.source and not build.complete:
        if not _gives_figures(table):
            raise InputError(f"{saved.name}: {what_is_missing(saved)}. Add the pack, or give max_hp and heat_cap")
        notes.append(f"{what_is_missing(saved)}. Its traits are left out, and figures not given are guesses")
        build.final = {"max_repairs": max(0, saved.wear.repairs or 0)}

    build.items = _fitted(build, table, content, notes)
    listed = {key: entries(table, key) for key in LISTS}
    taken = [words.name(str(name)) for key in LISTS for item in listed[key] for name in _name_of(item)]
    assembly = assemble(build, content, taken)
    full = sheet_table(assembly.sheet)
    if saved.source:
        # Damage is measured against the unit as it was saved, and then carried over to this one.
        sheet = _with_figures(assembly.sheet, typed)
        as_saved = assemble(saved if saved.complete else replace(saved, final=_figures(sheet)), content)
        worn, remarks = saved_state(saved, as_saved)
        full |= kept(worn, sheet)
        notes += remarks
    elif not build.complete:  # a stat line, to which gear adds only what it changes
        full = {key: full[key] for key in (*LISTS, *sorted(assembly.bonused - {"max_hp", "heat_cap"}))}
    for key in LISTS:  # named items were made first; put those that were written out back among them
        made = iter(full[key])
        full[key] = [next(made) if isinstance(entry, str) else entry for entry in listed[key]] + list(made)
    return full | typed, notes + assembly.notes


def _gives_figures(table: Table) -> bool:
    return "max_hp" in table and "heat_cap" in table


def _rebased(saved: Build, table: Table, content: Content) -> Build:
    build = replace(saved)
    if "templates" in table and "class" not in table:
        raise InputError("templates: they need a class: add one", field="templates")
    if "class" in table:
        build = _npc(table, content)
    elif "frame" in table and not is_written_out(table):
        name = _text(table, "frame")
        if content.find("frames", name) or not _gives_figures(table):  # else it is only a label
            with at("frame", field="frame"):
                build.frame = content.need("frames", name, "frame")
            build.label, build.source = build.frame["name"].text, saved.source or build.frame.id
    if not (saved.source or build.complete) and spelled(str(table.get("kind", "mech"))) != "mech":
        build.kind = "npc"
        build.tier = max(1, _whole(table, "tier", 0, 3)) if "tier" in table else 1
    if build.kind == "mech":
        build.stats = saved.stats | {skill: _whole(table, skill, -20, 20) for skill in SKILLS if skill in table}
        build.level = _whole(table, "level", 0, 12) if "level" in table else saved.level
    if "gear" in table or (saved.frame and build.frame is not saved.frame):
        # What the frame and the talents bring is worked out afresh.
        build.items = [item for item in build.items if not item.integrated]
    return build


def _npc(table: Table, content: Content) -> Build:
    with at("class", field="class"):
        if "import" in table or "frame" in table:
            raise InputError("a unit with a class has no import and no frame: keep one of them")
        if not content.all("npc_classes"):
            raise InputError("NPC classes come from packs of your own, and there is none: import one, or add `pack`")
        npc_class = content.need("npc_classes", _text(table, "class"), "NPC class")
    with at("templates", field="templates"):
        templates = [content.need("npc_templates", name, "template") for name in _names(table, "templates")]
    tier = _whole(table, "tier", 1, 3) if "tier" in table else 1
    return from_class(npc_class, tier, list({template.id: template for template in templates}.values()), content)


def _fitted(build: Build, table: Table, content: Content, notes: list[str]) -> list[Item]:
    """A list replaces a saved unit's own, but adds to what an NPC's class gives."""
    named: dict[str, list[Item]] = {}
    for key, read in zip(LISTS, (_weapon, _gear), strict=True):
        names = [name for name in entries(table, key) if isinstance(name, str)]
        with at(key, field=key):
            named[key] = [read(name, build, content) for name in names]
    if build.frame:
        notes += seat(named["weapons"], build.frame)
    items = [*named["weapons"], *named["gear"]]
    if "class" in table:
        return items + [item for item in build.items if item.id not in {each.id for each in items}]
    return items + [
        item for item in build.items if item.integrated or ("weapons" if item.kind == "weapon" else "gear") not in table
    ]


def _weapon(typed: str, build: Build, content: Content) -> Item:
    for kind in _kinds(build, ["weapons", "npc_features", "pilot_gear"]):
        data = _find(kind, typed, build, content)
        if data and (kind == "weapons" or data["type"].text.lower() == "weapon"):
            return Item("weapon", data.id, data)
    name, *mod = re.split(r"\s+with\s+", words.line(typed[:200]), maxsplit=1, flags=re.IGNORECASE)
    if not mod:
        raise _not_found("weapon", typed, content.names(["weapons"]))
    weapon, data = _weapon(name, build, content), content.need("mods", mod[0], "mod")
    weapon.mod = Item("mod", data.id, data)
    return weapon


def _gear(typed: str, build: Build, content: Content) -> Item:
    for kind in _kinds(build, list(_GEAR)):
        if data := _find(kind, typed, build, content):
            if kind == "talents":
                return talent(data, data.id, 1)
            if kind == "npc_features":
                return feature(data, content)
            return Item("system" if kind == "systems" else "core bonus", data.id, data)
    ranked = re.fullmatch(r"(.*?) (?:rank )?([123]|I{1,3})", words.line(typed[:200]), re.IGNORECASE)
    if ranked and (data := content.find("talents", ranked[1])):
        return talent(data, data.id, int(ranked[2]) if ranked[2].isdecimal() else len(ranked[2]))
    if content.find("weapons", typed) or content.find("mods", typed):
        raise InputError(f"{typed!r} goes under weapons, where a mod is written as 'Pistol with Thermal Charge'")
    raise _not_found("gear", typed, content.names(_GEAR))


def _kinds(build: Build, kinds: list[str]) -> list[str]:
    """An NPC's Assault Rifle is not a player's."""
    return sorted(kinds, key=lambda kind: (kind == "npc_features") == (build.kind == "mech"))


def _find(kind: str, typed: str, build: Build, content: Content) -> Node:
    """Many NPC classes have a feature of one name, so its own class's and templates' come first."""
    own = (content.get(kind, item_id) for item_id in build.options)
    return next(
        (data for data in own if data and words.key(data["name"].text) == words.key(typed)), content.find(kind, typed)
    )


def _not_found(what: str, typed: str, known: list[str]) -> InputError:
    error = unknown(what, typed, known)
    if "did you mean" not in error.cause:
        error.cause = f'no {what} {typed[:80]!r}: import its pack, or write it out as {{name = "..."}}'
    return error


def _choose(builds: list[Build], table: Table, notes: list[str]) -> Build:
    names = words.Names()
    by_name = {names.claim(build.name): build for build in builds}
    if not builds:
        raise InputError(f"import: there is no unit in the file. {'. '.join(notes)}".strip(), field="import")
    if "mech" not in table:
        name, build = next((pair for pair in by_name.items() if pair[1].active), next(iter(by_name.items())))
        if len(builds) > 1:
            notes.append(f"{name} is taken, of {', '.join(list(by_name)[:12])}: choose another with `mech`")
        return build
    wanted = _text(table, "mech")
    for same in (lambda name: name == words.name(wanted), lambda name: words.key(name) == words.key(wanted)):
        if found := next(filter(same, by_name), None):
            return by_name[found]
    with at("mech", field="mech"):
        raise unknown("mech", wanted, by_name)


def _file(folder: Path | None, key: str, path: str) -> File:
    with at(key, field=key):
        if folder is None:
            raise InputError("only a scenario on disk can name a file: upload the file itself")
        return File.read(folder / path.replace("\\", "/"))


def _figures(sheet: Sheet) -> dict[str, float]:
    return {key: getattr(sheet, key) for key in ("max_hp", "heat_cap", "max_repairs", "max_structure", "max_stress")}


def _with_figures(sheet: Sheet, typed: Table) -> Sheet:
    return msgspec.structs.replace(
        sheet, **{key: _whole(typed, key, 0, 999) for key in _figures(sheet) if key in typed}
    )


def _name_of(item: object) -> Iterator[object]:
    if isinstance(item, Mapping):
        yield from (value for key, value in item.items() if spelled(str(key)) == "name")


def _text(table: Table, key: str) -> str:
    with at(key, field=key):
        return str(read_value(table[key], Annotated[str, msgspec.Meta(max_length=1000)]))


def _names(table: Table, key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    with at(key if key == "pack" else ""):
        return tuple(read_value([value] if key == "pack" and isinstance(value, str) else value, _Names))


def _whole(table: Table, key: str, low: int, high: int) -> int:
    with at(key, field=key):
        return whole_number(table[key], low, high)
