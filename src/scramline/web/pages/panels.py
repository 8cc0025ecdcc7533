"""The panels that open over a table. Each function gives its template what it needs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from jinja2 import Undefined

from scramline.errors import InputError
from scramline.game import Command, Scope, Unit
from scramline.game.commands import parameters
from scramline.game.fields import describe
from scramline.game.values import whole_number
from scramline.game.words import pick
from scramline.scenario.language import parse_line
from scramline.web.pages.actions import command_named, help_of
from scramline.web.pages.controls import Control
from scramline.web.pages.screen import Screen
from scramline.web.pages.templating import exists
from scramline.web.site import Site

Context = dict[str, Any]
Query = Mapping[str, str]
NO_UNIT = Undefined("this panel is about a unit: pick one first", exc=InputError)  # type: ignore[arg-type]


def panel(name: str, screen: Screen, site: Site, query: Query) -> str:
    piece = screen.piece(query.get("unit"))
    if "unit" in query and not piece:
        raise InputError("that unit is no longer at the table")
    context: Context = {
        "unit": piece or NO_UNIT,
        "query": defaultdict(str, query),
        "site": site,
        "actions": screen.actions(piece),
    }
    if exists(own := f"{screen.game.name}/panels/{name}.html"):
        if piece and not piece.mine:
            raise InputError(f"{piece.name} is not yours to command")
        return screen.render(own, **context)
    known = PANELS | (GM_PANELS if screen.is_gm else {})
    name = pick("panel", name, known)
    unit = screen.caller.world.by_id(piece.id) if piece else None
    return screen.render(f"panels/{name}.html", **context | known[name](screen, unit, query))


def _command(screen: Screen, unit: Unit | None, query: Query) -> Context:
    kind = command_named(screen.caller, query.get("verb", ""), unit.name if unit else "")
    form = _command_form(screen, kind, unit, None)
    # The button that opened it may have settled some arguments, such as which system is used.
    settled = {f"arguments.{name}": query[name] for name, *_ in parameters(kind) if name in query}
    controls = [control for control in form.pop("controls") if control.name not in settled]
    return form | {"controls": controls, "settled": settled}


def _amend(screen: Screen, unit: Unit | None, query: Query) -> Context:
    world = screen.caller.world
    if not (line := parse_line(screen.caller.amendable, screen.game, world)):
        raise InputError("there is no command of yours to amend: only the newest one can be")
    command = line.command
    return _command_form(screen, type(command), command.actor(world), command) | {"line": line}


def _command_form(screen: Screen, kind: type[Command[Any]], unit: Unit | None, given: Command[Any] | None) -> Context:
    world = screen.caller.world
    controls = screen.forms.arguments(kind, Scope(world, unit, screen.game), given)
    if kind.subject == "group":
        groups = dict.fromkeys([*world.sides(), *(each.name for each in world.present())])
        options = [(name, name or "As usual") for name in ("", *groups) if screen.caller.may(kind, name)]
        picked = [given.unit if given else unit.name if unit else ""]
        controls.insert(
            0, Control("unit", "Who", kind="one", options=options, picked=picked, leading=True, required=True)
        )
    subject = unit.name if unit and kind.subject == "unit" else ""
    return {"verb": kind.verb, "title": kind.title(), "help": help_of(kind), "subject": subject, "controls": controls}


def _add(screen: Screen, unit: Unit | None, query: Query) -> Context:
    sheet = {each.name: each for each in msgspec.structs.fields(screen.game.sheet_type)}
    controls = []
    for field in (field for field in screen.game.fields.values() if field.settable):
        usual = sheet[field.name].default if field.on_sheet else msgspec.NODEFAULT
        control = screen.forms.value(
            f"fields.{field.name}", field.kind, usual if field.name == "kind" else None, field.help
        )
        if control.leading and control.bounds and field.on_sheet:
            control = replace(control, placeholder="needed" if usual is msgspec.NODEFAULT else str(usual))
        controls.append((field.on_sheet, control))
    return _sorted(screen, controls)


def _edit(screen: Screen, unit: Unit | None, query: Query) -> Context:
    if not unit:
        raise InputError("pick a unit to edit")
    lists = screen.viewer.lists(unit) if hasattr(screen.viewer, "lists") else {}
    controls = []
    for field in screen.game.fields_of(unit):
        if field.settable:
            control = screen.forms.value(f"fields.{field.name}", field.kind, field.get(unit), field.help)
            if field.bounds:
                control = replace(control, kind="stepper", bounds=field.bounds(unit))
            if field.name in lists:
                control = control.ticked(lists[field.name], field.get(unit))
            if control.options or control.kind != "many":
                controls.append((field.on_sheet, control))
    return _sorted(screen, controls)


def _sorted(screen: Screen, controls: list[tuple[bool, Control]]) -> Context:
    choices = screen.viewer.choices(screen.caller.world) if hasattr(screen.viewer, "choices") else {}
    controls = [(on_sheet, c.among(choices[c.field]) if c.field in choices else c) for on_sheet, c in controls]
    order = {name: place for place, name in enumerate(screen.forms.leading)}
    controls.sort(key=lambda pair: (order.get(pair[1].field, len(order)), pair[1].kind in ("many", "rows", "group")))
    seen = [control for _, control in controls if control.field in SECRECY]
    rest = [(on_sheet, control) for on_sheet, control in controls if control.field not in SECRECY]
    return {
        "sheet": [control for on_sheet, control in rest if on_sheet],
        "state": [control for on_sheet, control in rest if not on_sheet],
        "secrecy": seen,
    }


def _options(screen: Screen, unit: Unit | None, query: Query) -> Context:
    options = screen.table.world.options
    return {
        "controls": [
            screen.forms.value(each.name, each.type, getattr(options, each.name), describe(each.type))
            for each in msgspec.structs.fields(options)
        ]
    }


def _commands(screen: Screen, unit: Unit | None, query: Query) -> Context:
    kinds = [kind for kind in screen.game.commands if screen.is_gm or not kind.gm_only]
    return {"commands": sorted((kind.verb, kind.usage(), help_of(kind)) for kind in kinds)}


def _history(screen: Screen, unit: Unit | None, query: Query) -> Context:
    return {"entries": screen.caller.log(HISTORY_ENTRIES, whole_number(query.get("before", "")))[::-1]}


def _question(screen: Screen, unit: Unit | None, query: Query) -> Context:
    for asked in screen.questions:
        if str(asked.id) == query.get("id"):
            return {"asked": asked}
    raise InputError("that has been answered already")


def _nothing_more(screen: Screen, unit: Unit | None, query: Query) -> Context:
    return {}


HISTORY_ENTRIES = 200
SECRECY = ("present", "hidden", "secret", "concealed")
Builder = Callable[[Screen, Unit | None, Query], Context]
PANELS: dict[str, Builder] = {
    "command": _command,
    "amend": _amend,
    "commands": _commands,
    "history": _history,
    "seat": _nothing_more,
}
GM_PANELS: dict[str, Builder] = {
    "add": _add,
    "edit": _edit,
    "options": _options,
    "question": _question,
    "seats": _nothing_more,
    "fight": _nothing_more,
}
