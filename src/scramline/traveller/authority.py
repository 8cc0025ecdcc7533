"""Whose moment it is, and what a player may not do even with a unit of their own."""

from collections.abc import Callable, Hashable

from scramline.game import Command
from scramline.traveller.model.state import Combatant, TravellerWorld


def moment(world: TravellerWorld) -> Hashable:
    return world.round, world.fighting


def overreach(world: TravellerWorld, command: Command[TravellerWorld], holds: Callable[[Combatant], bool]) -> str:
    if getattr(command, "dm", 0) > 0:
        return "a DM in your favour is the referee's to give"
    return ""
