"""Whose go it is, at a table where the computer plays a side."""

from functools import lru_cache
from typing import Any, NamedTuple

from scramline.errors import InputError
from scramline.game import Command
from scramline.game.decisions import Cue
from scramline.table import secrecy
from scramline.table.table import Table
from scramline.table.waiting import moments


class Moment(NamedTuple):
    """The open turn or round."""

    began: int  # the entry that ended the last one
    sent: list[Command[Any]]  # the commands from that entry on


def open_moment(table: Table) -> Moment:
    sent = []
    for revision in reversed(table.history.done):
        if revision in table.history.standing and (command := _command_of(table, revision)):
            sent.append(command)
            if command.ends_moment:
                return Moment(revision, sent)
    return Moment(0, sent)


def cue_at(table: Table) -> Cue:
    """It is worked out from the units that players know of, so that it tells nothing of any other."""
    computer = table.header.computer
    if not computer.sides:
        return Cue()
    moment, world = open_moment(table), table.world
    held = tuple(unit for seat in table.seats for unit in seat.units)
    known = secrecy.known_world(world, secrecy.sight_now(world, held))
    done = {seat for seat, began in computer.done if began == moment.began}
    cue = table.game.cue(known, table.computer_plays, moment.sent)
    if not cue.once_done:
        return cue
    awaited = tuple(name for name in cue.awaited if table.holder(world.unit(name)).id not in done)
    return cue._replace(awaited=awaited, command=None if awaited else cue.once_done)


@lru_cache(maxsize=1024)
def _command_of(table: Table, revision: int) -> Command[Any] | None:
    entry = table.store.entry(revision)
    try:
        return moments.line_of(table, entry.line, table.world_at(entry.base)).command if entry.line else None
    except InputError:  # a line of an older release
        return None
