"""Changing who is at the table. Each change is one entry, which can be undone like any other."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any

from msgspec.structs import replace

from scramline import limits
from scramline.errors import InputError, RefusedError
from scramline.game import Event, fold
from scramline.scenario import roster
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.table import commands
from scramline.table.caller import Caller, once
from scramline.table.errors import ForbiddenError
from scramline.table.events import NextFight, UnitAdded, UnitEdited, UnitRemoved, UnitRenamed
from scramline.table.questions import tell_dropped
from scramline.table.records import Kind, Receipt


@once
def edit(caller: Caller, change: Callable[[AnyWorld], tuple[AnyWorld, Sequence[str]]]) -> Receipt:
    """Make one entry of a change to the units. New ones need ids from `table.next_id`, and are a player's own."""
    if caller.sight.unknown:
        _make_way(caller, change(caller.world.draft())[0])
    return _record(caller.again(), *change(caller.table.world.draft()))


def _make_way(caller: Caller, wanted: AnyWorld) -> None:
    """An unrevealed unit gives up a name that a player brings. A refusal or a number would tell them of it."""
    table, names = caller.table, {fold(unit.name) for unit in wanted.units}
    world, unknown = table.world, (unit for unit in table.world.units if unit.name in caller.sight.unknown)
    for unit_id in sorted({unit.part_of or unit.id for unit in unknown if fold(unit.name) in names}):
        name = world.by_id(unit_id).name
        taken = names | {fold(unit.name) for unit in world.units}
        world = roster.edit_unit(
            caller.game, world, name, {}, next(_numbered(name[: limits.NAME_LENGTH - 4], taken, 2))
        )
    _record(Caller(table, table.header.gm), world)


def _numbered(name: str, taken: Collection[str], first: int = 1) -> Iterator[str]:
    return (f"{name} {number}" for number in count(first) if fold(f"{name} {number}") not in taken)


@once
def add(caller: Caller, name: str, fields: Mapping[str, Any], copies: int = 1) -> Receipt:
    """Several copies are numbered, going on from those that are there."""
    caller.need_gm("add a unit by hand")
    world = caller.table.world.draft()
    notes: list[str] = []
    numbered = _numbered(name, {fold(unit.name) for unit in world.units})
    for each in islice(numbered, copies) if copies > 1 and name.strip() else [name]:
        world, notes = roster.add_unit(caller.game, world, each, fields, first_id=caller.table.next_id)
    return _record(caller, world, notes)


@once
def change(caller: Caller, unit_id: int, fields: Mapping[str, Any], name: str = "") -> Receipt:
    caller.need_gm("edit a unit")
    return _record(caller, roster.edit_unit(caller.game, caller.table.world, caller.unit(unit_id).name, fields, name))


@once
def remove(caller: Caller, unit_id: int) -> Receipt:
    caller.need_gm("remove a unit")
    return _record(caller, roster.remove_unit(caller.game, caller.table.world, caller.unit(unit_id).name))


@once
def next_fight(caller: Caller, keep: Collection[int] | None = None) -> Receipt:
    """End the fight, and clear away all but these units: unless told, the players' units and their sides."""
    caller.need_gm("start the next fight")
    table = caller.table
    leaders = [unit for unit in table.world.units if unit.part_of is None]
    if keep is None:
        party = {unit.side for unit in leaders if table.holder(unit).role == "player"}
        keep = [unit.id for unit in leaders if (unit.side in party if party else not unit.secret) or unit.hidden]
    staying = {caller.unit(unit_id).id for unit_id in keep}
    try:
        ending = commands.send(Caller(table, caller.seat), "end fight")
    except RefusedError:
        pass  # no fight is going on
    else:
        if ending.question:
            return Receipt(question=ending.question.id, notes=("Answer this, then start the next fight.",))
    world = table.world
    for unit in leaders:
        if unit.id not in staying:
            world = roster.remove_unit(caller.game, world, unit.name)
    return _record(caller, world, kind="fight")


def differences(game: AnyGame, before: AnyWorld, after: AnyWorld) -> Iterator[Event]:
    old, new = ({unit.id: unit for unit in world.units} for world in (before, after))
    yield from (UnitRemoved(unit.name) for unit in old.values() if unit.id not in new and unit.part_of is None)
    for unit in new.values():
        if not (was := old.get(unit.id)):
            yield from [UnitAdded(unit.name)] if unit.part_of is None else []
        elif was != unit and (unit.present or unit.part_of is None):
            if was.name != unit.name:
                yield UnitRenamed(unit.name, was.name)
            fields = [field for field in game.fields_of(unit) if field.settable]
            if names := tuple(f.name for f in fields if not f.applies(was) or f.get(was) != f.get(unit)):
                yield UnitEdited(unit.name, names)


def _record(caller: Caller, world: AnyWorld, notes: Sequence[str] = (), kind: Kind = "edit") -> Receipt:
    table, before = caller.table, caller.table.world
    if world == before and kind == "edit":
        return Receipt(notes=tuple(notes))
    header, old, new = table.header, {unit.id: unit for unit in before.units}, {unit.id: unit for unit in world.units}
    added = tuple(unit.id for unit in world.units if unit.id not in old and unit.part_of is None)
    assert min(added, default=table.next_id) >= table.next_id, "an id must never be used twice"
    if not caller.is_gm:
        if any(new.get(unit.id) != unit and not caller.holds(unit) for unit in old.values()):
            raise ForbiddenError("that would change a unit that is not yours: ask the GM")
        seat = replace(caller.seat, units=caller.seat.units + added)
        if sum(unit_id in new for unit_id in seat.units) > limits.UNITS_OF_A_SEAT and added:
            raise InputError(f"too many units: a player may bring {limits.UNITS_OF_A_SEAT}, so ask the GM to add more")
        header = replace(header, seats=tuple(seat if other.id == seat.id else other for other in header.seats))
    # A waiting command names its units, and could come to mean others.
    recast = kind == "fight" or any(unit.id not in new or new[unit.id].name != unit.name for unit in old.values())
    dropped = header.waiting if recast else ()
    events = [*([NextFight("")] if kind == "fight" else []), *differences(caller.game, before, world)]
    receipt = table.append(
        kind,
        caller.seat,
        world,
        events,
        header=replace(header, waiting=()) if recast else header,
        request=caller.receipt_key,
        notes=notes,
        base=table.history.head,
    )
    tell_dropped(table, dropped, "a unit was removed or renamed")
    return receipt
