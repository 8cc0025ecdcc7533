"""What a unit, or the table, may do now: the source of buttons and of the legal actions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scramline.game import Command, Refusal, Unit
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.scenario.steps import refusal_of


class Offer(NamedTuple):
    kind: type[Command[Any]]
    refusal: Refusal | None  # whatever the arguments


def offers(game: AnyGame, world: AnyWorld, unit: Unit | None) -> Iterator[Offer]:
    """The buttons of a unit's card; with None, of the table."""
    for kind in game.commands:
        if (kind.subject == "unit") == (unit is not None) and kind.offered(world, unit):
            yield Offer(kind, next(kind.barred(world, unit), None))


def legal_commands(game: AnyGame, world: AnyWorld, unit: Unit | None) -> Iterator[Command[Any]]:
    """The usual forms of each command that would not be refused."""
    for kind, refusal in offers(game, world, unit):
        if not refusal:
            yield from (command for command in kind.examples(world, unit) if not refusal_of(command, world))
