"""Undo and redo. Each is a new entry that holds an earlier state whole, so nothing is rolled or worked out again."""

from msgspec.structs import replace

from scramline.errors import RefusedError
from scramline.table.caller import Caller, once
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.questions import tell_dropped
from scramline.table.records import Kind, Receipt


@once
def undo(caller: Caller, seen: int | None = None) -> Receipt:
    if done := _overtaken(caller, "undo", seen):
        return done
    history = caller.table.history
    if len(history.done) < 2:
        raise RefusedError("there is nothing to undo")
    if not caller.can_undo:
        raise ForbiddenError("the newest entry is not yours: ask the GM to undo it")
    return _restore(caller, "undo", history.head, history.done[-2])


@once
def redo(caller: Caller, seen: int | None = None) -> Receipt:
    if done := _overtaken(caller, "redo", seen):
        return done
    history = caller.table.history
    if not history.undone:
        raise RefusedError("there is nothing to redo")
    if not caller.can_redo:
        raise ForbiddenError("somebody else undid that: ask the GM to redo it")
    return _restore(caller, "redo", history.undone[-1], history.undone[-1])


def _overtaken(caller: Caller, kind: Kind, seen: int | None) -> Receipt | None:
    """Nobody may undo an entry that they have not seen. A double tap undoes one."""
    if seen is None or not (newest := next(caller.entries_since(seen), None)):
        return None
    if (newest.kind, newest.seat) == (kind, caller.seat.id):
        return Receipt(entry=newest.revision)
    raise OutdatedError(f"{newest.by} acted first: look at the log, and {kind} again if you still mean to")


def _restore(caller: Caller, kind: Kind, target: int, revision: int) -> Receipt:
    table, dropped = caller.table, caller.table.header.waiting
    header = replace(table.header, waiting=())
    receipt = table.append(
        kind, caller.seat, table.world_at(revision), header=header, request=caller.receipt_key, target=target
    )
    tell_dropped(table, dropped, f"{caller.seat.name} used {kind}")
    return receipt
