"""The forms that add and edit a unit, made from its game's fields."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from scramline.game import Field, Unit
from scramline.game.fields import COMMON_FIELDS
from scramline.scenario.games import AnyGame
from scramline.web.pages.controls import Control, bounds_of
from scramline.web.pages.screen import Screen

SECRECY = [field.name for field in COMMON_FIELDS]
WIDE = ("many", "rows", "group")  # controls that take a row of their own, and so come last


class UnitForm(NamedTuple):
    sheet: list[Control]
    state: list[Control]
    secrecy: list[Control]


def needed_figures(game: AnyGame) -> dict[str, float]:
    """The numbers that no unit can be added without, each at its lowest."""
    needed = (field for field in msgspec.structs.fields(game.sheet_type) if field.required)
    return {field.name: bounds[0] for field in needed if (bounds := bounds_of(field.type))}


def add_form(screen: Screen) -> UnitForm:
    game = screen.game
    kind = next(field.default for field in msgspec.structs.fields(game.sheet_type) if field.name == "kind")
    starts, needed = {"kind": kind, **game.presentation.new_unit}, needed_figures(game)

    def blank(field: Field[Unit]) -> Control:
        control = screen.forms.value(f"fields.{field.name}", field.kind, starts.get(field.name), field.help)
        placeholder = "needed" if field.name in needed else control.placeholder
        return replace(control, placeholder=placeholder, always_sent=field.name in starts)

    return _arranged(screen, (blank(field) for field in game.fields.values() if field.settable))


def edit_form(screen: Screen, unit: Unit) -> UnitForm:
    lists = screen.game.presentation.lists(unit)

    def filled(field: Field[Unit]) -> Control:
        control = screen.forms.value(f"fields.{field.name}", field.kind, field.get(unit), field.help)
        if field.bounds:
            return replace(control, kind="stepper", bounds=field.bounds(unit))
        return control.ticked(lists[field.name], field.get(unit)) if field.name in lists else control

    controls = (filled(field) for field in screen.game.fields_of(unit) if field.settable)
    return _arranged(screen, (control for control in controls if control.options or control.kind != "many"))


def _arranged(screen: Screen, controls: Iterable[Control]) -> UnitForm:
    presentation, world = screen.game.presentation, screen.caller.world
    choices, suggestions = presentation.choices(world), presentation.suggestions(world)
    places = {name: place for place, name in enumerate(presentation.leading)}
    form = UnitForm([], [], [])
    for control in sorted(controls, key=lambda each: (places.get(each.field, len(places)), each.kind in WIDE)):
        name = control.field
        group = form.secrecy if name in SECRECY else form.sheet if screen.game.field(name).on_sheet else form.state
        group.append(
            control.among(choices[name]) if name in choices else replace(control, suggestions=suggestions.get(name, ()))
        )
    return form
