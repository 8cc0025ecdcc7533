"""What a unit should do now, in a fight under way."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from scramline import limits
from scramline.analysis.reports.solution import Solution, Value
from scramline.analysis.solving import Goal, solve
from scramline.errors import InputError, RefusedError
from scramline.game import Command, Unit
from scramline.scenario.alternatives import Pass, deed_of
from scramline.scenario.file import Scenario, parse_plan
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.scenario.language import Line
from scramline.scenario.running import Run


class Ranked(NamedTuple):
    command: Command[Any] | None  # None is to do nothing more in this turn or round
    value: Value


class Advice(NamedTuple):
    ranked: list[Ranked]  # the best first
    solution: Solution  # for its words and assumptions


def advise(
    game: AnyGame, world: AnyWorld, unit: Unit, goal: Goal, *, rounds: int = 0, more: int = 1,
    among: Sequence[Command[Any]] | None = None,
) -> Advice:  # fmt: skip
    """Ranks a unit's present options, or those `among`, by the goal's value.

    The unit then takes the best of its options up to `more` times, and its turn or round ends.
    Units that decide at the same time follow the default plan, as do all for a further so many `rounds`.
    """
    decisions = game.decisions(world)
    if not (own := next((decision for decision in decisions if decision.units == (unit.name,)), None)):
        raise RefusedError(f"{unit.name} has nothing to decide now")
    commands = [command for command in (own.options if among is None else among) if not command.ends_moment]
    if not commands:
        raise RefusedError(f"{unit.name} has nothing to decide now: start its turn, or end it")
    if len(commands) >= limits.ALTERNATIVES:
        raise InputError(f"{unit.name} has too many options to rank: pick fewer than {limits.ALTERNATIVES}")
    others = {name for decision in decisions if decision is not own for name in decision.units}
    usual = parse_plan(game.default_plan(world), game, world) if others else ()
    closing = [_line(command) for command in own.options if command.ends_moment]
    ending = (*(line for line in usual if line.command.unit in others), *closing)
    idle, goal = Pass(unit=unit.name), goal._replace(chooser=unit.name)

    def solved(*forks: Line) -> Solution:
        return solve(Scenario(game, world, (*forks, *ending), rounds=rounds), goal, explain=False)

    first = _fork(commands)
    later = [idle, *_later_options(game, world, unit, commands)] if more and among is None else [idle, *commands]
    solution = solved(first, *(_fork(later) for _ in range(more)))
    values = {each.text: each.value for each in solution.policy.first.options} if solution.policy.first else {}
    if len(commands) == 1:
        values = {deed_of(first.alternatives[0]): solution.policy.value}
    ranked = [Ranked(None, solved(_fork([idle])).policy.value)]
    ranked += [Ranked(line.command, value) for line in first.alternatives if (value := values.get(deed_of(line)))]
    return Advice(sorted(ranked, key=lambda each: each.value.number, reverse=goal.maximize), solution)


def _later_options(game: AnyGame, world: AnyWorld, unit: Unit, commands: list[Command[Any]]) -> list[Command[Any]]:
    """These, and those that one of them opens when played once, as an Overcharge does a second Skirmish."""
    found = dict.fromkeys(commands)
    for command in commands:
        trial = Run(game, world.draft(), Random(0))
        trial.line(_line(command))
        for decision in game.decisions(trial.world):
            if decision.units == (unit.name,):
                found |= dict.fromkeys(option for option in decision.options if not option.ends_moment)
    return list(found)


def _line(command: Command[Any]) -> Line:
    return Line(str(command), command, optional=True)


def _fork(commands: list[Command[Any]]) -> Line:
    options = tuple(map(_line, commands))
    return replace(options[-1], text=" | ".join(option.text for option in options), alternatives=options)
