"""Undo and redo. Each is a new entry that holds an earlier state whole, so nothing is rolled or worked out again."""

from scramline.errors import RefusedError
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.seats.caller import Caller, once
from scramline.table.store.records import COMPUTER, Draw, Entry, Kind, Receipt
from scramline.table.table import Table
from scramline.table.waiting.cues import cue_at
from scramline.table.waiting.dice import spare_after

DICE_KEPT = "Its dice stand: the same roll gets the same faces."


@once
def undo(caller: Caller, seen: int | None = None) -> Receipt:
    """The entry's dice are kept for their rolls. The GM's undo lets real ones be given again, to mend a wrong face."""
    if done := _overtaken(caller, "undo", seen):
        return done
    caller.need_nothing_waiting()
    table, head = caller.table, caller.table.head
    if len(table.history.done) < 2:
        raise RefusedError("there is nothing to undo")
    if caller.would_free_dice:
        raise ForbiddenError("dice have been rolled since that: ask the GM to undo it")
    if not caller.can_undo:
        raise ForbiddenError("the newest entry is not yours alone: ask the GM to undo it")
    spare = spare_after(table.spare, head.draws, _amended_dice(table, head))
    if caller.is_gm:
        spare = tuple(draw for draw in spare if not draw.real)
    notes = [DICE_KEPT] if any(draw in spare for draw in head.draws) else []
    receipt = _restore(caller, "undo", head, table.history.done[-2], spare, notes)
    if head.seat == COMPUTER.id or cue_at(table).command:
        table.pause_computer(caller.seat)
    return receipt


@once
def redo(caller: Caller, seen: int | None = None) -> Receipt:
    if done := _overtaken(caller, "redo", seen):
        return done
    caller.need_nothing_waiting()
    table = caller.table
    if not table.history.undone:
        raise RefusedError("there is nothing to redo")
    if not caller.can_redo:
        raise ForbiddenError("that is not yours to redo: ask the GM")
    entry = table.store.entry(table.history.undone[-1])
    spare = spare_after(table.spare, _amended_dice(table, entry), entry.draws)
    return _restore(caller, "redo", entry, entry.revision, spare, [])


def _amended_dice(table: Table, entry: Entry) -> tuple[Draw, ...]:
    return table.store.entry(entry.target).draws if entry.kind == "amend" else ()


def _overtaken(caller: Caller, kind: Kind, seen: int | None) -> Receipt | None:
    """Nobody may undo an entry that they have not seen. A double tap undoes one."""
    if seen is None or not (newest := next(caller.entries_since(seen), None)):
        return None
    if (newest.kind, newest.seat) == (kind, caller.seat.id):
        return Receipt(entry=newest.revision)
    raise OutdatedError(f"{newest.by} acted first: look at the log, and {kind} again if you still mean to")


def _restore(
    caller: Caller, kind: Kind, target: Entry, revision: int, spare: tuple[Draw, ...], notes: list[str]
) -> Receipt:
    table, world = caller.table, caller.table.world_at(revision)
    return table.append(
        kind, caller.seat, world, request=caller.receipt_key, notes=notes, target=target.revision, spare=spare
    )
