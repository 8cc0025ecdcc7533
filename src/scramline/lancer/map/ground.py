"""The map as the fight has left it."""

from functools import lru_cache

from msgspec import structs

from scramline import limits
from scramline.grid import Cell
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.model import Map, Terrain
from scramline.lancer.model.state import LancerWorld

SECTION_HP = 10  # of each space of a solid's height


def ground_of(world: LancerWorld) -> Map:
    """What every rule goes by, where `world.map` is what was drawn. Ask only where there is a map."""
    return _lowered(built_of(world), world.battered) if world.battered else built_of(world)


def built_of(world: LancerWorld) -> Map:
    """What was drawn, under the areas that lie on it, and before any damage."""
    assert world.map, "a fight with no map has no ground"
    return _overlaid(world.map, world.areas) if world.areas else world.map


@lru_cache(maxsize=64)
def _overlaid(drawn: Map, areas: tuple[Area, ...]) -> Map:
    changes: dict[Cell, Terrain] = {}
    for area in areas:
        over = area.terrain
        for cell in filter(drawn.__contains__, area.cells):
            under = changes.get(cell, drawn[cell])
            changes[cell] = structs.replace(
                under,
                name=under.name if under.height and not over.height else area.name,
                height=min(limits.MAP_HEIGHT, under.height + over.height),
                difficult=under.difficult or over.difficult,
                dangerous=over.dangerous or under.dangerous,
                soft=under.soft or over.soft,
                armor=max(under.armor, over.armor),
                ground=under.ground or over.ground,
            )
    return drawn.painted(changes)


@lru_cache(maxsize=64)
def _lowered(drawn: Map, battered: tuple[tuple[Cell, int], ...]) -> Map:
    heights = {cell: max(0, drawn[cell].height - damage // SECTION_HP) for cell, damage in battered if cell in drawn}
    return drawn.painted({cell: structs.replace(drawn[cell], height=height) for cell, height in heights.items()})
