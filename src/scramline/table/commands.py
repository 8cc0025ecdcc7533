"""Sending a command: who may, whether it has been overtaken, and the entry or the question that it leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as changed
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from scramline import limits
from scramline.errors import InputError, RefusedError, at
from scramline.game import ENEMY, Command, Group, Scope
from scramline.game.commands import parameters
from scramline.game.values import read_keys
from scramline.game.words import pick
from scramline.scenario.games import AnyWorld
from scramline.scenario.language import Line, compose, parse_head, parse_line, written
from scramline.scenario.steps import aimed, attempt, refusal_of, targets_of
from scramline.table import secrecy
from scramline.table.asking import ScriptPlay, TablePlay, Unanswered
from scramline.table.caller import Caller, once
from scramline.table.errors import ForbiddenError, OutdatedError
from scramline.table.records import Attempt, Entry, Receipt, Waiting
from scramline.table.serialization import pack_events

RECENT = 50  # how many entries back a command can be found to repeat another


class Form(NamedTuple):
    """A command as a button or a form gives it."""

    verb: str
    unit: str
    arguments: Mapping[str, str | Sequence[str]]


@once
def send(
    caller: Caller, order: str | Form, *, force: bool = False, amend: bool = False, seen: int | None = None
) -> Receipt:
    """Play a line on the newest state. `seen` is the revision that its sender was looking at."""
    table = caller.table
    since = [] if seen is None else list(islice(caller.entries_since(seen), RECENT))
    if amend and since:
        raise OutdatedError(f"{since[0].by} acted first, so that is no longer the last command")
    amended = _amended(caller) if amend else None
    ground = _ground(caller, amended)
    line = read(caller, order if isinstance(order, str) else _composed(caller, order, ground), ground)
    if force and not line.forced:
        line = read(caller, f"force {line.text}", ground)
    for waiting in table.header.waiting:
        if waiting.attempt.line == line.text and (caller.is_gm or waiting.attempt.seat == caller.seat.id):
            return Receipt(question=waiting.id)
    if seen and since and (done := _overtaken(caller, line, seen, since)):
        return done
    sent = _first_attempt(caller, line)
    if amended:
        sent = replace(sent, amends=amended.revision, draws=amended.draws, picks=amended.picks)
    try:
        return run(caller, line, sent, caller.receipt_key)
    except RefusedError as error:
        if not (others := [entry.by for entry in since if entry.seat != caller.seat.id]):
            raise
        outdated = OutdatedError(f"{others[0]} acted first, and now {error.cause}")
        outdated.forceable = error.forceable
        raise outdated from None


def send_scripted(caller: Caller, line: Line) -> None:
    if not line.condition or line.condition.holds(caller.table.world):
        with at(line.place):
            run(caller, line, _first_attempt(caller, line), kind=ScriptPlay)


def resume(sender: Caller, waiting: Waiting, request: str) -> Receipt:
    """Run a waiting command again on the newest state, with one more answer."""
    amends = waiting.attempt.amends
    if amends and amends != sender.table.history.head:
        raise OutdatedError(f"{sender.table.head.by} has acted since, so that is no longer the last command")
    line = read(sender, waiting.attempt.line, _ground(sender, sender.table.head if amends else None))
    return run(sender, line, waiting.attempt, request, answered=waiting.id)


def read(caller: Caller, text: str, ground: AnyWorld) -> Line:
    """Parse a line against what its sender knows, and check that it is theirs to send."""
    known = _known(caller, ground)
    if not caller.is_gm and (head := parse_head(text, caller.game, known)):
        _check_may(caller, *head)  # before an argument's hint can list an NPC's weapons
    if not (line := parse_line(text, caller.game, known)):
        raise InputError("the line is empty: write a unit and a verb", field="line")
    if caller.is_gm:
        return line
    if line.forced:
        caller.need_gm("force a command")
    if line.condition:
        view = caller.view()
        for unit, field in line.condition.readings():
            if field and field.name not in view.get(unit, ()):
                raise ForbiddenError(f"{unit}'s {field.name} is not known to you, so a condition cannot use it")
    if ENEMY not in targets_of(line.command):
        return line
    if not (enemy := known.enemy_of(known.unit(line.command.unit))):
        raise RefusedError("no enemy is left standing")
    return changed(line, command=aimed(line.command, enemy.name))


def run(
    sender: Caller, line: Line, sent: Attempt, request: str = "", answered: int = 0, kind: type[TablePlay] = TablePlay
) -> Receipt:
    table, amended = sender.table, sender.table.head if sent.amends else None
    play = kind(_ground(sender, amended).draft(), sender, sent, first_run=not answered)
    others = tuple(waiting for waiting in table.header.waiting if waiting.id != answered)
    if line.condition and not line.condition.holds(play.world):
        raise RefusedError("the condition does not hold")
    try:
        play.run(attempt, line)
    except Unanswered as stopped:
        if sum(waiting.attempt.seat == sent.seat for waiting in others) >= limits.QUESTIONS:
            raise InputError(f"{limits.QUESTIONS} of your commands are waiting: answer or cancel some") from None
        waiting = Waiting(table.header.last_question + 1, play.so_far(), stopped.question, pack_events(play.events))
        header = replace(table.header, waiting=(*others, waiting), last_question=waiting.id)
        return table.arrange(header, request, Receipt(question=waiting.id))
    except RefusedError as error:
        error.cause, error.forceable = sender.veil(error.cause), error.forceable and sender.is_gm
        raise
    notes, kept = play.finish(), play.so_far()
    return table.append(
        "amend" if amended else "line",
        sender.seat,
        play.world,
        play.events,
        header=replace(table.header, waiting=others) if answered else None,
        request=request,
        notes=notes,
        base=amended.base if amended else table.history.head,
        target=sent.amends,
        line=written(line, (), ()),
        played=written(line, play.answers, play.faces),
        draws=kept.draws,
        picks=kept.picks,
    )


def _composed(caller: Caller, form: Form, ground: AnyWorld) -> str:
    scope, kinds = Scope(_known(caller, ground), None, caller.game), {kind.verb: kind for kind in caller.game.commands}
    with at("", field="verb"):
        kind = kinds[pick("command", form.verb, kinds)]
    subject = ""
    with at("", field="unit"):
        if kind.subject == "unit":
            scope = scope._replace(unit=scope.world.unit(form.unit))
            subject = scope.unit.name
        elif kind.subject == "group" and form.unit:
            subject = pick("unit or side", form.unit, Group().options(scope))
    _check_may(caller, kind, subject)
    with at("", field="arguments"):
        arguments = read_keys(form.arguments, [parameter.name for parameter in parameters(kind)])
    return compose(kind, subject, arguments, scope).text


def _first_attempt(caller: Caller, line: Line) -> Attempt:
    return Attempt(seat=caller.seat.id, line=line.text, faces=line.faces or (), answers=line.answers)


def _overtaken(caller: Caller, line: Line, seen: int, since: list[Entry]) -> Receipt | None:
    """The entry that a double tap already made. Somebody else's, or a button that now means more, outdates it."""
    table, command, text = caller.table, line.command, written(line, (), ())
    for entry in since:
        if entry.line == text and entry.revision in table.history.standing:
            if entry.seat == caller.seat.id:
                return Receipt(entry=entry.revision)
            if caller.told(entry.revision):
                raise OutdatedError(f"{entry.by} has just done that: send it again if it should happen twice")
    others, then = [entry.by for entry in since if entry.seat != caller.seat.id], table.world_at(seen)
    names = {*targets_of(command), command.unit} - {""}
    comparable = others and command.subject == "unit" and names <= {unit.name for unit in then.units}
    if comparable and not refusal_of(command, table.world) and not refusal_of(command, then):
        was, now = command.caption(then), command.caption(table.world)
        if was != now:
            raise OutdatedError(caller.veil(f"{others[0]} acted first, and {was} is now {now}: send it again to go on"))
    return None


def _amended(caller: Caller) -> Entry:
    head = caller.table.head
    if not head.line:
        raise RefusedError("the newest entry is not a command, so there is nothing to amend")
    if not caller.amendable:
        raise ForbiddenError(f"the last command is {head.by}'s: ask the GM to amend it")
    return head


def _ground(caller: Caller, amended: Entry | None) -> AnyWorld:
    """The state that a command is played on."""
    return caller.table.world_at(amended.base) if amended else caller.table.world


def _known(caller: Caller, world: AnyWorld) -> AnyWorld:
    return world if caller.is_gm else secrecy.known_world(world, secrecy.sight_now(world, caller.seat.units))


def _check_may(caller: Caller, kind: type[Command[Any]], subject: str) -> None:
    if not caller.may(kind, subject):
        raise ForbiddenError(f"that `{kind.verb}` is not yours: you command only your own units, so ask the GM")
