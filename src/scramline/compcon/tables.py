"""Builds as unit tables: the keys and values of a scenario's `[units.NAME]`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from scramline import limits
from scramline.compcon import LISTS, words
from scramline.compcon.assembly import Assembly, asks_for, assemble
from scramline.compcon.bonuses import SPELLINGS
from scramline.compcon.build import Build
from scramline.compcon.content import Content
from scramline.compcon.effort import bounded
from scramline.compcon.files import FILES, File
from scramline.compcon.packs import Pack
from scramline.compcon.wear import state
from scramline.errors import InputError, at
from scramline.lancer import GAME
from scramline.lancer.sheet import Sheet

Table = dict[str, Any]
UNIT_BYTES = 250_000  # a small file can name one wordy item many times over
IMPORT_BYTES = 5_000_000

# What an unknown frame leaves to be read off COMP/CON's sheet. The first two are needed.
FIGURES = {
    "max_hp": "HP",
    "heat_cap": "Heat cap",
    "armor": "Armor",
    "evasion": "Evasion",
    "e_defense": "E-Defense",
    "tech_attack": "Tech attack",
    "save_target": "Save target",
    "max_repairs": "Repair cap",
    "speed": "Speed",
    "size": "Size",
}


@dataclass
class Found:
    """A unit in a file. It has no table while its frame or class is unknown."""

    name: str
    build: Build
    table: Table | None
    notes: list[str]


@dataclass
class Imported:
    units: list[Found] = field(default_factory=list)
    packs: list[Pack] = field(default_factory=list)  # those among the files; nothing has remembered them yet
    notes: list[str] = field(default_factory=list)


@bounded()
def read_files(files: Sequence[File], packs: Sequence[Pack]) -> Imported:
    """Every unit of every file, in order. Packs among the files serve them all. One bad file refuses them all."""
    if len(files) > FILES:
        raise InputError(f"too many files: import {FILES} at a time")
    imported = Imported(packs=[file.pack() for file in files if file.is_pack])
    content, names = Content([*packs, *imported.packs]), words.Names()
    size = 0
    for file in files:
        for build in () if file.is_pack else file.builds(content, imported.notes):
            if len(imported.units) == limits.UNITS:
                raise InputError(f"too many units: import {limits.UNITS} at a time")
            with at(file.name), at(build.name):
                table, notes = unit_table(build, content) if build.complete else (None, [what_is_missing(build)])
            if (size := size + len(msgspec.json.encode(table))) > IMPORT_BYTES:
                raise InputError(f"the units come to more than {IMPORT_BYTES // 10**6} MB: import fewer at a time")
            imported.units.append(Found(names.claim(build.name), build, table, notes))
    return imported


def what_is_missing(build: Build) -> str:
    what = "frame" if build.kind == "mech" else "class"
    return f"its {what}, {build.frame_id or 'unnamed'}, is in no pack here{asks_for(build)}"


def unit_table(build: Build, content: Content) -> tuple[Table, list[str]]:
    assembly = assemble(build, content)
    saved, notes = saved_state(build, assembly)
    return sheet_table(assembly.sheet) | saved, assembly.notes + notes


def saved_state(build: Build, assembly: Assembly) -> tuple[Table, list[str]]:
    """What a file says of a unit besides its build."""
    notes = list(build.notes)
    table = state(build.wear, assembly, notes)
    if build.side:
        table["side"] = build.side
    if build.arriving:
        table["present"] = False
        notes.append("a reinforcement: set `present` when it arrives")
    return table, notes


def refit_keys(table: Table) -> Table:
    """What a new build changes of a mech that is at a table: neither its damage, nor what the GM sets there."""
    return {key: value for key, value in GAME.sort_keys(table)[0].items() if key not in ("resist", "immune", "side")}


def sheet_table(sheet: Sheet) -> Table:
    """All that a build decides, defaults too: they differ between kinds, and a refit must put back what it lost."""
    keys = ("kind", "frame", "source", "level", "tier", "grit", *SPELLINGS, "overcharge_costs", *LISTS, "pilot")
    table = {key: value for key in keys if (value := getattr(sheet, key)) is not None}
    if len(written := msgspec.json.encode(table)) > UNIT_BYTES:
        raise InputError(f"its gear comes to more than {UNIT_BYTES // 1000} kB, which is the limit: carry less")
    return msgspec.json.decode(written, type=Table)
