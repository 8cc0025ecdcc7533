"""What a form would come to, asked while it is filled in."""

from typing import Any

from msgspec import Struct, field

from scramline.errors import InputError
from scramline.game import Command, Scope, fold
from scramline.game.values import is_scalar, spoken
from scramline.scenario import roster
from scramline.scenario.language import compose
from scramline.table import Caller
from scramline.web.pages.buttons import button_for, command_named
from scramline.web.pages.unit_forms import needed_figures


class CommandDraft(Struct):
    """A command's form, as far as it is filled in."""

    verb: str = ""
    unit: str = ""
    arguments: dict[str, str | list[str]] = field(default_factory=dict)


class UnitDraft(Struct):
    name: str = ""
    fields: dict[str, Any] = field(default_factory=dict)


class UnitPreview(Struct):
    usual: dict[str, str]  # by field, what a blank would come to
    arrival: str


def preview_command(caller: Caller, draft: CommandDraft) -> dict[str, str]:
    """The line that would be sent, and what stands against it. Nothing, if it cannot be sent."""
    try:
        button = button_for(caller, _composed(caller, draft))
    except InputError:
        return {}
    return {"line": button.line, "refusal": button.refusal}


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
