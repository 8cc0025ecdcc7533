"""Answering and cancelling the questions that commands wait on."""

from collections.abc import Sequence

from msgspec.structs import replace

from scramline.chance import Faces
from scramline.errors import InputError, RefusedError, at
from scramline.game.live import check_faces, notation
from scramline.game.words import pick
from scramline.table import commands
from scramline.table.asking import extended, rolled
from scramline.table.caller import Caller, once
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.records import Attempt, Draw, Pick, Receipt, Waiting
from scramline.table.reports import Asked, Notice
from scramline.table.table import Table

NOTICES = 3  # the newest that a seat keeps


@once
def answer(
    caller: Caller,
    question_id: int,
    faces: Faces | None = None,
    total: int | None = None,
    choices: Sequence[str] | None = None,
) -> Receipt:
    """With nothing given, the dice are rolled here, or the usual choice is made."""
    table, waiting = caller.table, _waiting(caller, question_id)
    asked = caller.asked(waiting)
    if not asked.can_answer:
        raise ForbiddenError(f"{asked.waiting_for} has to answer this")
    if sum(given is not None for given in (faces, total, choices)) > 1:
        raise InputError("give only one of faces, total and choices")
    if asked.dice and choices is None:
        attempt = _with_dice(waiting, asked, faces, total)
    elif not asked.dice and faces is None and total is None:
        attempt = _with_choice(waiting, asked, choices)
    else:
        raise InputError(f"{asked.title} asks for {'dice: give faces' if asked.dice else 'a choice: give choices'}")
    sender = Caller(table, table.seat(attempt.seat) or table.header.gm)
    try:
        return commands.resume(sender, replace(waiting, attempt=attempt), caller.receipt_key)
    except (InputError, RefusedError, ForbiddenError) as error:
        _drop(table, waiting, f"the table changed while it waited, and {error}")
        why = f", and {error}" if caller.is_gm or caller.seat.id == attempt.seat else ""
        raise OutdatedError(f"the command is dropped: the table changed while it waited{why}") from None


@once
def cancel(caller: Caller, question_id: int) -> Receipt:
    waiting = _waiting(caller, question_id)
    if not caller.asked(waiting).can_cancel:
        raise ForbiddenError("only the GM can cancel somebody else's command, or one whose dice have been rolled")
    own = waiting.attempt.seat == caller.seat.id
    return _drop(caller.table, waiting, "" if own else "the GM cancelled it", caller.receipt_key)


def tell_dropped(table: Table, dropped: Sequence[Waiting], why: str) -> None:
    for waiting in dropped:
        notice = Notice(waiting.id, f"“{waiting.attempt.line}” did not happen: {why}.")
        table.notices[waiting.attempt.seat] = (*table.notices.get(waiting.attempt.seat, ()), notice)[-NOTICES:]


def _drop(table: Table, waiting: Waiting, why: str, request: str = "") -> Receipt:
    others = tuple(other for other in table.header.waiting if other.id != waiting.id)
    receipt = table.arrange(replace(table.header, waiting=others), request)
    tell_dropped(table, [waiting] if why else [], why)
    return receipt


def _waiting(caller: Caller, question_id: int) -> Waiting:
    for waiting in caller.table.header.waiting:
        if waiting.id == question_id:
            return waiting
    raise OutdatedError("that question is no longer waiting: it has been answered or cancelled")


def _with_dice(waiting: Waiting, asked: Asked, faces: Faces | None, total: int | None) -> Attempt:
    if total is not None:
        with at("", field="total"):
            faces = _adding_up_to(total, asked)
    elif faces is None:
        faces = rolled(asked.dice)
    with at("", field="faces"):
        check_faces(asked.title, asked.dice, faces)
    slot, draws = waiting.question.slot, {draw.slot: draw for draw in waiting.attempt.draws}
    draws[slot] = extended(draws.get(slot, Draw(slot)), asked.dice, faces, total is not None and len(faces) > 1)
    return replace(waiting.attempt, draws=tuple(draws.values()))


def _adding_up_to(total: int, asked: Asked) -> Faces:
    dice = asked.dice
    if not asked.by_total and len(dice) > 1:
        raise InputError(f"each die counts in {asked.title}: give the faces of {notation(dice)}, not their total")
    if not len(dice) <= total <= sum(dice):
        raise InputError(f"{notation(dice)} cannot total {total}: give {len(dice)} to {sum(dice)}, with no modifiers")
    faces, left = [], total - len(dice)
    for sides in dice:
        faces.append(1 + min(left, sides - 1))
        left -= faces[-1] - 1
    return tuple(faces)


def _with_choice(waiting: Waiting, asked: Asked, choices: Sequence[str] | None) -> Attempt:
    if choices is None:
        choices = asked.default
    with at("", field="choices"):
        if choices is None or (len(choices) != 1 and not asked.many):
            raise InputError(f"choose {'any' if asked.many else 'one'} of {', '.join(asked.options)}")
        named = {pick("choice", choice, asked.options) for choice in choices}
    question = waiting.question
    made = Pick(question.slot, question.options, tuple(option for option in question.options if option in named))
    return replace(waiting.attempt, picks=(*(p for p in waiting.attempt.picks if p.slot != made.slot), made))
