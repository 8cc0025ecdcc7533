"""What a unit's side may see."""

from typing import Any

from scramline.game import Sight, Unit, World, fold


def sight_of(world: World[Any], unit: Unit) -> Sight:
    """A unit that the GM keeps secret knows its own side. Any other knows what its player would."""
    if not (unit.secret or unit.hidden):
        return Sight.of_player(world, {unit.id, unit.part_of or unit.id})
    side = fold(unit.side)
    return Sight.of_player(world, {other.id for other in world.units if fold(other.side) == side})
