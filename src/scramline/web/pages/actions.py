"""What a seat's buttons say and do, from the commands that its game declares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from inspect import getdoc
from typing import Any
from urllib.parse import urlencode

from scramline.errors import InputError
from scramline.game import Command, Refusal, Unit
from scramline.game.commands import parameters
from scramline.game.words import pick
from scramline.scenario.offers import offers
from scramline.scenario.steps import refusal_of, targets_of
from scramline.table import Caller


@dataclass(frozen=True)
class Action:
    verb: str
    caption: str
    help: str
    refusal: str
    line: str  # "" if it cannot be sent without its form
    form: str  # the panel that asks for its arguments; "" if it has none
    caution: str
    risky: bool
    command: Command[Any] | None = None
    find_examples: Callable[[], list["Action"]] = field(default=list, compare=False)

    @property
    def examples(self) -> list["Action"]:
        return self.find_examples()


def actions_of(caller: Caller, unit: Unit | None) -> dict[str, Action]:
    """By verb, what the seat may do with a unit or, with None, with the table."""
    found = offers(caller.game, caller.table.world, unit)
    return {kind.verb: _offered(caller, kind, unit, refusal) for kind, refusal in found if caller.may(kind, unit)}


def command_named(caller: Caller, verb: str, subject: str) -> type[Command[Any]]:
    """One of the commands that the seat may give to this unit or side; with "", to the table."""
    subjects = ("unit", "group") if subject else ("none", "group")
    kinds = {kind.verb: kind for kind in caller.game.commands if kind.subject in subjects}
    kind = kinds[pick("command", verb, kinds)]
    if kind.subject == "unit":
        caller.world.unit(subject)  # so that an unrevealed unit is as unknown as one that is not there
    if not caller.may(kind, subject):
        raise InputError(f"that `{kind.verb}` is not yours to send: ask the GM")
    return kind


def exactly(
    caller: Caller, command: Command[Any], form: str = "", examples: Callable[[], list[Action]] = list
) -> Action:
    """The button for one command with all its arguments."""
    world, kind = caller.table.world, type(command)
    refusal = refusal_of(command, world)
    impossible = refusal and refusal.firm
    return Action(
        kind.verb,
        kind.title() if impossible else caller.veil(command.caption(world)),
        help_of(kind),
        caller.veil(refusal.reason) if refusal else "",
        str(command),
        form,
        "" if refusal else caller.veil(command.caution(world)),
        kind.risks is not Command.risks,
        command,
        examples,
    )


def _offered(caller: Caller, kind: type[Command[Any]], unit: Unit | None, refusal: Refusal | None) -> Action:
    def examples() -> list[Action]:
        found = kind.examples(caller.table.world, unit)
        return [exactly(caller, each) for each in found if caller.sight.unknown.isdisjoint(targets_of(each))]

    form = _form(kind, unit.id if unit else None)
    if not any(parameter.required for parameter in parameters(kind)):
        return exactly(caller, kind(unit=unit.name if unit else ""), form, examples)
    reason = caller.veil(refusal.reason) if refusal else ""
    return Action(kind.verb, f"{kind.title()}…", help_of(kind), reason, "", form, "", False, None, examples)


@cache
def _form(kind: type[Command[Any]], unit_id: int | None) -> str:
    if not parameters(kind) and kind.subject != "group":
        return ""
    return "command?" + urlencode({"verb": kind.verb} | ({} if unit_id is None else {"unit": unit_id}))


@cache
def help_of(kind: type[Command[Any]]) -> str:
    return " ".join((getdoc(kind) or "").partition("\n\n")[0].replace("`", "").split())
