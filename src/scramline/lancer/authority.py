"""Whose moment it is, and what a player may not do even with a unit of their own."""

from collections.abc import Callable, Hashable

from scramline.game import Command
from scramline.lancer.commands.turns import Turn
from scramline.lancer.state import Fight, Mech


def moment(world: Fight) -> Hashable:
    return world.round, world.active, sum(unit.turns_taken for unit in world.units)


def overreach(world: Fight, command: Command[Fight], holds: Callable[[Mech], bool]) -> str:
    if isinstance(command, Turn) and world.acting and not holds(world.acting):
        return f"it is {world.acting.name}'s turn: wait for it to end"
    return ""
