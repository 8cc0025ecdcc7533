"""Putting a unit somewhere, with no rule of movement."""

from scramline.grid import Cell
from scramline.lancer.map import engagement
from scramline.lancer.model.state import LancerWorld, Mech


def relocate(world: LancerWorld, unit: Mech, at: Cell | None, altitude: int = 0) -> None:
    """The one way in which a rule changes where a unit is. With None it leaves the map."""
    unit.at, unit.altitude = at, altitude
    engagement.refresh(world)


def supposing(world: LancerWorld, unit: Mech, at: Cell, altitude: int = 0) -> LancerWorld:
    """A draft in which the unit is there already, so that any question can be asked from a cell not yet moved to."""
    draft = world.draft()
    relocate(draft, draft.by_id(unit.id), at, altitude)
    return draft
