"""Lancer as scenarios, analysis and tables see it."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import Any

from scramline.game import Command, Game, fold
from scramline.lancer import (
    authority,
    gear,  # noqa: F401  (it plugs the items into the hooks)
    roster,
    turns,
)
from scramline.lancer.actions import Action
from scramline.lancer.commands import COMMANDS
from scramline.lancer.equipment import FIGURE
from scramline.lancer.fields import COUNTDOWNS, FIELDS
from scramline.lancer.hooks import application
from scramline.lancer.options import Options
from scramline.lancer.sheet import Sheet
from scramline.lancer.state import Fight, Mech, Play, adding
from scramline.lancer.summary import one_line


class Lancer(Game[Fight, Mech]):
    name = "lancer"
    title = "Lancer"
    world_type = Fight
    options_type = Options
    sheet_type = Sheet
    own_fields = FIELDS
    own_commands = COMMANDS

    def read_sheet(self, world: Fight, table: Mapping[str, Any]) -> Sheet:
        return roster.read_sheet(table)

    def enlist(self, world: Fight, unit_id: int, name: str, sheet: Sheet) -> tuple[Mech, ...]:
        return roster.enlist(unit_id, name, sheet)

    def refit(self, world: Fight, unit: Mech, sheet: Sheet) -> None:
        roster.refit(world, unit, sheet)

    def dismiss(self, world: Fight, unit: Mech) -> None:
        roster.dismiss(world, unit)

    def sort_keys(self, table: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        sheet, state = super().sort_keys(table)
        for name in ("spent", "counters"):  # a file writes these as tables
            if isinstance(state.get(name), Mapping):
                state[name] = list(state[name].items())
        return sheet, state

    def change(self, world: Fight, unit: Mech, table: Mapping[str, Any]) -> None:
        """Fields that depend on one another are kept in step."""
        before = unit.pilot_status, unit.present
        super().change(world, unit, table)
        others = tuple(name for name in unit.concealed if name not in COUNTDOWNS)
        unit.concealed = adding(others, *COUNTDOWNS) if "countdown" in unit.concealed else others
        if (unit.pilot_status, unit.present) != before and (pilot := world.pilot_of(unit)):
            pilot.present, pilot.ejected = unit.present and unit.pilot_status == "on foot", unit.ejected
        if world.acting and not world.acting.present:
            world.close_turn()

    def moment(self, world: Fight) -> Hashable:
        return authority.moment(world)

    def overreach(self, world: Fight, command: Command[Fight], holds: Callable[[Mech], bool]) -> str:
        return authority.overreach(world, command, holds)

    def summary(self, unit: Mech) -> str:
        return one_line(unit)

    def default_plan(self, world: Fight) -> str:
        """The sides alternate, players first. Each unit retries a countdown, cools if Exposed, or else attacks."""
        sides = turns.sides_in_order(world)
        fighters = [unit for unit in world.present() if unit.sheet.activations and unit.part_of is None]
        queues = [
            [
                unit
                for turn in range(10)
                for unit in fighters
                if fold(unit.side) == side and turn < unit.sheet.activations
            ]
            for side in sides
        ]
        caught = "" if all(unit.at for unit in world.present()) else " caught nobody"
        lines = []
        for unit in filter(None, chain.from_iterable(zip_longest(*queues))):
            name = self.as_subject(unit)
            lines += [
                f"{name} turn{caught}",
                f"{name} retry if retry_countdown >= 0",
                f"{name} stabilize if exposed",
                f"{name} attack enemy if not destroyed",
            ]
        return "\n".join([*lines, f"end turn{caught}"])

    def dummies(self, world: Fight, names: Collection[str]) -> Iterator[Fight]:
        for defense in (0, FIGURE):
            draft = world.draft()
            draft.units = tuple(roster.dummy(unit, defense) if unit.name in names else unit for unit in draft.units)
            yield draft

    def left_out(self, world: Fight) -> list[str]:
        notes = []
        for unit in world.present():
            states = [(item.name, application(item)) for item in unit.sheet.items]
            if items := [name + " (in part)" * (state == "partly") for name, state in states if state != "applied"]:
                notes.append(f"{unit.name}: {', '.join(items)}")
        units = world.present()
        if len(world.sides()) > 1 and not all(u.at for u in units) and any(u.sheet.max_stress > 1 for u in units):
            notes.append("a meltdown's blast, unless a line says who is `caught` or every unit has an `at`")
        return notes

    def open_round(self, play: Play) -> None:
        turns.open_plan_round(play)

    def before_planned(self, play: Play, command: Command[Fight]) -> None:
        if isinstance(command, Action) and command.opens_turn(play.world):
            turns.open_planned_turn(play, play.world.unit(command.unit))

    def close_round(self, play: Play) -> None:
        turns.close_plan_round(play)
