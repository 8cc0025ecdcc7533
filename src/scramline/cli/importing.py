"""`scramline import`: COMP/CON's files as units."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scramline.cli.terminal import print_json, say
from scramline.errors import InputError, at

if TYPE_CHECKING:
    from scramline.compcon.importing import Imported

PATH = click.Path(path_type=Path)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, type=PATH)
@click.option("--pack", "packs", multiple=True, type=PATH, help="A content pack to use this once.")
@click.option("--packs", "listing", is_flag=True, help="List the remembered packs.")
@click.option("--forget", metavar="NAME", help="Forget a remembered pack.")
@click.option("--json", "as_json", is_flag=True, help="Print every unit's fields as JSON.")
def import_files(
    files: tuple[Path, ...], packs: tuple[Path, ...], listing: bool, forget: str | None, as_json: bool
) -> None:
    """Read pilots, NPCs and encounters from COMP/CON.

    A content pack (.lcp) among the files is remembered for later imports, scenarios and tables.

    \b
    Examples:
      scramline import pilot.json
      scramline import pilot.json --pack homebrew.lcp --json
      scramline import npcs.lcp
    """
    from scramline.compcon.importing import read_files
    from scramline.compcon.packs import PackStore
    from scramline.compcon.saves.files import File

    if not (files or listing or forget):
        raise InputError("no file to import: name one, as in `scramline import pilot.json`")
    store = PackStore()
    notes: list[str] = []
    once = [File.read(path).pack() for path in packs]
    imported = read_files([File.read(path) for path in files], store.packs(notes) + once)
    notes += [note for pack in once for note in imported.content.notes_on(pack)]
    notes += imported.notes + _unit_notes(imported)
    units = {unit.name: _fields(unit.name, unit.table) for unit in imported.units if unit.table}
    if files and not units and not imported.packs:
        cause = "; ".join(notes) or "there is no unit in it"
        raise InputError(f"{', '.join(map(str, files))}: nothing could be imported: {cause}")

    for pack in imported.packs:
        store.remember(pack)
        notes.append(f"The pack {pack.name} is remembered ({pack.summary})")
    if forget:
        notes.append(f"The pack {store.forget(forget).name} is forgotten")
    if listing:
        notes += [f"{pack.name} {pack.version} ({pack.summary})" for pack in store.packs()] or ["No pack is remembered"]

    if as_json:
        print_json({"units": units, "notes": notes})
        return
    for name, unit in units.items():
        _show(name, unit)
    for note in notes:
        say(note)


def _unit_notes(imported: "Imported") -> list[str]:
    fix = "Add the pack with --pack, or give max_hp and heat_cap beside `import` in a scenario"
    return [
        f"{unit.name}: {note}" if unit.table else f"{unit.name} is not imported: {note}. {fix}"
        for unit in imported.units
        for note in unit.notes
    ]


def _fields(name: str, table: dict[str, Any]) -> dict[str, Any]:
    """The unit as the rules see it, with every field."""
    import msgspec

    from scramline.scenario.games import game_named
    from scramline.scenario.roster import add_unit, empty_world

    game = game_named("lancer")
    with at(name):
        world, _ = add_unit(game, empty_world(game), name, table)
    fields: dict[str, Any] = msgspec.to_builtins(game.view(world)[world.units[0].name])
    return fields


def _show(name: str, unit: dict[str, Any]) -> None:
    say(f"{name}: {unit['frame']}", bold=True)
    say(
        f"  {unit['hp']}/{unit['max_hp']} HP, {unit['heat']}/{unit['heat_cap']} heat, "
        f"{unit['structure']}/{unit['max_structure']} structure, {unit['stress']}/{unit['max_stress']} stress, "
        f"armor {unit['armor']}, Evasion {unit['evasion']}, E-Defense {unit['e_defense']}"
    )
    for key in ("weapons", "gear"):
        if unit[key]:
            say(f"  {key}: {', '.join(item['name'] for item in unit[key])}")
    say()
