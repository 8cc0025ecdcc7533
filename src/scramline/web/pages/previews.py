"""What a form would come to, asked while it is filled in and just before it is sent."""

from typing import Any

from msgspec import Struct, field

from scramline.errors import InputError
from scramline.game import Command, Scope, fold
from scramline.game.legality import refusal_of
from scramline.game.values import is_scalar, spoken
from scramline.scenario import roster
from scramline.scenario.language import compose, parse_head, parse_line
from scramline.table import Caller
from scramline.web.pages.buttons import button_for, caution_of, command_named, with_enemy_named
from scramline.web.pages.unit_forms import needed_figures


class CommandDraft(Struct):
    """A typed `line`, or a command's form as far as it is filled in."""

    line: str = ""
    verb: str = ""
    unit: str = ""
    arguments: dict[str, str | list[str]] = field(default_factory=dict)
    force: bool = False


class UnitDraft(Struct):
    name: str = ""
    fields: dict[str, Any] = field(default_factory=dict)


class UnitPreview(Struct):
    usual: dict[str, str]  # by field, what a blank would come to
    arrival: str


def preview_command(caller: Caller, draft: CommandDraft) -> dict[str, str]:
    """The line that would be sent, and what stands against it. Nothing, if it cannot be sent."""
    try:
        command, forced = _typed(caller, draft.line) if draft.line else (_composed(caller, draft), False)
    except InputError:
        return {}
    button = button_for(caller, command)
    goes_ahead = not button.refusal
    if caller.is_gm and (forced or draft.force):
        goes_ahead = not refusal_of(command, caller.table.world, forced=True)
    return {
        "line": button.line,
        "refusal": button.refusal,
        "caution": caution_of(caller, command) if goes_ahead else "",
    }


def _typed(caller: Caller, text: str) -> tuple[Command[Any], bool]:
    head = parse_head(text, caller.game, caller.world)
    if not (head and caller.may(*head) and (line := parse_line(text, caller.game, caller.world))):
        raise InputError("that is not a command of yours")
    return with_enemy_named(line.command, caller.world), line.forced


def _composed(caller: Caller, draft: CommandDraft) -> Command[Any]:
    kind = command_named(caller, draft.verb, draft.unit)
    unit = caller.world.unit(draft.unit) if kind.subject == "unit" else None
    return compose(kind, draft.unit, draft.arguments, Scope(caller.world, unit, caller.game)).command


def preview_unit(caller: Caller, draft: UnitDraft) -> UnitPreview:
    """What a unit would be if it were added now. Figures that are still to be typed count as their lowest."""
    caller.need_gm("add a unit by hand")
    game, given = caller.game, {name: value for name, value in draft.fields.items() if value != ""}
    world = caller.table.world
    taken = {fold(unit.name) for unit in world.units}
    name = draft.name if fold(draft.name) not in ("", *taken) else "its own"
    try:
        unit = roster.add_unit(game, world, name, needed_figures(game) | given)[0].unit(name)
    except InputError:
        return UnitPreview({}, "")
    figures = [each for each in game.fields_of(unit) if each.on_sheet and is_scalar(each.kind)]
    usual = {each.name: spoken(each.get(unit)) for each in figures if each.name not in needed_figures(game)}
    seen = "Players see it, but not its figures." if unit.secret else "Players see it and its figures."
    if unit.hidden or not unit.present:
        seen = "Players are not told of it."
    return UnitPreview(usual, f"It joins the side “{unit.side}”. {seen}")
