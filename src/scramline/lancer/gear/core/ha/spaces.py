"""Who and what is near a unit, and which cells are free, for the gear of Harrison Armory."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from scramline.game import Refusal
from scramline.grid import Cell
from scramline.lancer.gear.auras import is_character
from scramline.lancer.map.attacks.targeting import Limit, spot_refusal, unit_refusal
from scramline.lancer.map.bodies import body_of, cells_of, hostile, is_revealed, placed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import named
from scramline.lancer.map.movement.board import Leg
from scramline.lancer.map.movement.travel import meet
from scramline.lancer.map.placing import free_cells, nearest_room, pick_cell, relocate
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.combat.areas import distance, is_within
from scramline.lancer.triggers.dispatch import ask_of
from scramline.lancer.triggers.kinds import (
    AfterUse,
    Query,
    TargetQuery,
)

IN_SIGHT = Limit(None, "its sight")


def world_of(query: Query[Any]) -> LancerWorld:
    world = query.play.world if query.play else query.world
    assert world, "this query is never asked without a world"
    return world


def is_near(play: Play, mech: Mech, unit: Mech, spaces: int, in_sight: bool = False) -> bool:
    if unit is mech:
        return True
    if play.world.map and unit_refusal(play.world, mech, unit, Limit(spaces, ""), in_sight):
        return False
    return is_within(play, mech, unit, spaces)


def guards(play: Play, mech: Mech, unit: Mech, spaces: int, in_sight: bool = False) -> bool:
    """Whether the unit is the mech itself, or an ally within so many spaces that no dome cuts off."""
    if (
        hostile(mech, unit)
        or not is_character(unit)
        or (unit is not mech and ask_of(play.world, TargetQuery(unit, mech)))
    ):
        return False
    return is_near(play, mech, unit, spaces, in_sight)


def known_characters(world: LancerWorld) -> list[Mech]:
    return [unit for unit in world.units if is_character(unit) and is_revealed(world, unit)]


def may_be_within(world: LancerWorld, mech: Mech, spaces: int) -> list[Mech]:
    """The others that a player could pick. With no map, that takes in all who have no position."""
    others = (unit for unit in known_characters(world) if unit is not mech and (unit.at or not world.map))
    return [unit for unit in others if (distance(world, mech, unit) or 0) <= spaces]


def cells_around(world: LancerWorld, cells: Sequence[Cell], spaces: int) -> list[Cell]:
    """The nearest first."""
    if not (world.map and cells):
        return []
    grid = world.map.grid
    return sorted(filter(world.map.__contains__, grid.within(cells, spaces)), key=lambda c: (grid.gap(cells, [c]), c))


def unoccupied(world: LancerWorld, cells: Iterable[Cell]) -> list[Cell]:
    """As far as the players know."""
    taken = {
        cell
        for unit in placed(world)
        if is_revealed(world, unit) and not unit.destroyed
        for cell in cells_of(world, unit)
    }
    return [cell for cell in cells if cell not in taken]


def aimed_cell(play: Play, mech: Mech, use: AfterUse, reach: int) -> Cell | None:
    """If the line named none, its owner picks a free one. With no map there is none."""
    world = play.world
    if use.cell or not (world.map and mech.at):
        return use.cell
    cells = [cell for cell in free_cells(world, mech, reach) if not spot_refusal(world, mech, cell, reach)]
    return pick_cell(play, mech, f"{use.action}: at which cell?", cells)


def taken_cell_refusals(world: LancerWorld, use: AfterUse) -> Iterator[Refusal]:
    if world.map and use.cell and not unoccupied(world, [use.cell]):
        yield Refusal(f"{named(use.cell)} is not free")


def set_on_ground(play: Play, unit: Mech) -> None:
    """It lands unharmed."""
    if unit.altitude and unit.at and play.world.map:
        before, unit.altitude, unit.fallen = body_of(ground_of(play.world), unit), 0, None
        cell = nearest_room(play.world, unit, unit.at) or unit.at
        relocate(play.world, unit, cell)
        meet(play, unit, before, Leg(cell, 0), voluntary=False)


def is_too_close(mech: Mech, query: TargetQuery, spaces: int) -> bool:
    """With no position to go by, the table judges."""
    world = world_of(query)
    if query.cell and world.map and mech.at:
        return world.map.grid.gap(cells_of(world, mech), [query.cell]) <= spaces
    return (apart := distance(world, mech, query.target)) is not None and apart <= spaces
