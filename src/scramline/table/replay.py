"""A fight as a scenario that `scramline run` plays to the same state.

Commands are written with the faces and answers that they had, and the GM's edits as `set`. Each draft is played before
it is given out. If the fight cannot be written from its start (a timer runs on from an earlier fight, or a rule has
been mended since), the scenario starts earlier or later, and says so.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace as changed
from typing import Any

import msgspec
import tomli_w

from scramline.errors import ScramlineError
from scramline.game import Unit, fold, quote
from scramline.game.commands import parameters
from scramline.game.overrides import Value
from scramline.scenario.file import build, parse_source
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.scenario.language import parse_line, written
from scramline.scenario.roster import add_unit, empty_world
from scramline.scenario.running import run
from scramline.scenario.steps import targets_of
from scramline.table.fights import fight_entries
from scramline.table.records import Entry
from scramline.table.table import Table

EARLY = "# It starts with the earlier fights, as what they left behind cannot be written as keys.\n"
LATE = "# It starts after entry {}, as what came before cannot be played again as it was.\n"
ROUGH = "# This is how the fight ended. Its commands, turns and timers cannot be written as a scenario.\n"
TRIES = 4  # of later starts


def scenario_text(table: Table, fight: int | None = None) -> str:
    revisions = fight_entries(table, fight)
    title = f"# {table.name}, as played at the table.\n"
    edits = [n for n, revision in enumerate(revisions) if table.store.entry(revision).kind == "edit"]
    earlier = sorted(revision for revision in table.history.standing if revision < revisions[0])
    starts = [("", revisions), *([(EARLY, earlier + revisions)] if earlier else [])]
    starts += [(LATE.format(revisions[n]), revisions[n:]) for n in (*edits[-TRIES:], len(revisions) - 1)]
    for remark, played in starts:
        try:
            draft = _Draft(table, played)
            if draft.replays(text := title + remark + draft.text()):
                return text
        except ScramlineError:
            continue
    return title + ROUGH + _Draft(table, revisions[-1:]).text()


class _Draft:
    def __init__(self, table: Table, revisions: list[int]) -> None:
        self.table, self.game = table, table.game
        self.entries = [table.store.entry(revision) for revision in revisions]
        self.start, self.end = table.world_at(revisions[0]), table.world_at(revisions[-1])
        self.arrivals: dict[int, Unit] = {}  # each unit as it first was; its pilot and drones come with it
        self.names: dict[int, str] = {}  # and as it was last called
        for world in (self.start, *(table.world_at(entry.revision) for entry in self.entries if not entry.line)):
            for unit in (unit for unit in world.units if unit.part_of is None):
                self.arrivals.setdefault(unit.id, unit)
                self.names[unit.id] = unit.name
        self.spares: dict[str, dict[str, Any]] = {}  # absent units, which hold what a line cannot spell
        called = Counter(map(fold, self.names.values()))
        for gone in self.names.keys() - {unit.id for unit in self.end.units if unit.part_of is None}:
            if called[fold(self.names[gone])] > 1:  # it gives way to a later unit of the same name
                self.names[gone] = f"{self.names[gone][:45]} ({gone})"

    def text(self) -> str:
        first = {unit.id for unit in self.start.units if unit.part_of is None}
        units = {
            self.names[unit.id]: unit_table(self.game, self.start, unit)
            | ({} if unit.id in first else {"present": False})
            for unit in self.arrivals.values()
        }
        script = "".join(f"{line}\n" for entry in self.entries[1:] for line in self._lines(entry))
        tables = {"game": self.game.name, "options": _plain(self.start.options), "units": units | self.spares}
        play = tomli_w.dumps({"play": {"script": script}}, multiline_strings=True)
        return f"{tomli_w.dumps(tables)}\n{play}"

    def replays(self, text: str) -> bool:
        played = self.game.view(run(build(parse_source(text)), seed=0, close=False).world)
        return all(played.get(name) == fields for name, fields in self.game.view(self.end).items())

    def _name(self, unit: Unit, world: AnyWorld) -> str:
        leader = world.by_id(unit.part_of or unit.id)
        return unit.name.replace(leader.name, self.names[leader.id], 1)

    def _lines(self, entry: Entry) -> Iterator[str]:
        before = self.table.world_at(entry.base)
        if entry.line:
            yield self._renamed(entry.played, before)
            return
        after = self.table.world_at(entry.revision)
        old, new = ({unit.id: unit for unit in world.units} for world in (before, after))
        world = before.draft()  # follows the lines, as one `set` can bring about another
        for unit in world.units:
            unit.name = new[unit.id].name if unit.id in new else unit.name
        for unit in after.units:
            if (unit.part_of or unit.id) not in old:
                yield from [self._set(unit, after, "present", "true")] if unit.present and not unit.part_of else []
            elif unit != old.get(unit.id):
                for field, value in _settings(self.game, world, world.unit(unit.name), unit):
                    yield self._set(unit, after, field, _words(value) or self._like(unit, after, entry))
        yield from (
            self._set(u, before, "present", "false") for u in before.present() if u.id not in new and not u.part_of
        )

    def _set(self, unit: Unit, world: AnyWorld, field: str, words: str) -> str:
        return f"{quote(self._name(unit, world), ['set'])} set {field} {words}"

    def _like(self, unit: Unit, world: AnyWorld, entry: Entry) -> str:
        name = f"{unit.name[:30].rstrip()} ({unit.id}) at entry {entry.revision}"
        self.spares[name] = unit_table(self.game, world, unit) | {"present": False}
        return f"like {quote(name)}"

    def _renamed(self, played: str, world: AnyWorld) -> str:
        names = {unit.name: name for unit in world.units if (name := self._name(unit, world)) != unit.name}
        if not names or not (line := parse_line(played, self.game, world)):
            return played
        named = {*targets_of(line.command), line.command.unit}

        def now(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(now, value))
            return names.get(value, value) if value in named else value

        keys = ["unit", *(parameter.name for parameter in parameters(type(line.command)))]
        command = msgspec.structs.replace(line.command, **{key: now(getattr(line.command, key)) for key in keys})
        return written(changed(line, command=command), [names.get(a, a) for a in line.answers], line.faces or ())


def unit_table(game: AnyGame, world: AnyWorld, unit: Unit) -> dict[str, Any]:
    """A unit's keys in a scenario: its sheet, and whatever differs from a fresh one."""
    sheet = _plain({field.name: field.get(unit) for field in game.fields_of(unit) if field.on_sheet})
    blank = empty_world(game)
    blank.options = world.options
    usual = {
        field.name: _plain(field.default)
        for field in msgspec.structs.fields(game.sheet_type)
        if field.default is not msgspec.NODEFAULT
    }
    brief = {name: value for name, value in sheet.items() if usual.get(name) != value}
    with suppress(ScramlineError):  # a default may depend on another key, so the brief form has to be tried
        sheet = brief if game.read_sheet(blank, brief) == unit.sheet else sheet
    blank = add_unit(game, blank, unit.name, sheet)[0]
    state = _settings(game, blank, blank.units[0], unit)
    return sheet | {name: "null" if value is None else value for name, value in state}  # type: ignore[no-any-return]


def _settings(game: AnyGame, world: AnyWorld, unit: Unit, wanted: Unit) -> Iterator[tuple[str, Any]]:
    """Make a draft's unit like another, a field at a time. A value that only the rules can reach is left to follow."""
    for field in game.fields_of(wanted):
        if field.settable and (not field.applies(unit) or field.get(unit) != field.get(wanted)):
            with suppress(ScramlineError):
                game.change(world, unit, {field.name: (value := _plain(field.get(wanted)))})
                yield field.name, value


def _plain(value: Any) -> Any:
    """As TOML can hold it, which has no null."""
    value = msgspec.to_builtins(value)
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items() if item is not None}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _words(value: Any) -> str:
    """Nothing, if it is too deep for a line."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return ""
    return Value().write(tuple("null" if item is None else str(item) for item in items), ()) or "[]"
