"""The map as the fight has left it."""

from functools import lru_cache

from msgspec import structs

from scramline.grid import Cell
from scramline.lancer.map.model import Map
from scramline.lancer.model.state import LancerWorld

SECTION_HP = 10  # of each space of a solid's height


def ground_of(world: LancerWorld) -> Map:
    """What every rule goes by, where `world.map` is what was drawn. Ask only where there is a map."""
    assert world.map, "a fight with no map has no ground"
    return _lowered(world.map, world.battered) if world.battered else world.map


@lru_cache(maxsize=64)
def _lowered(drawn: Map, battered: tuple[tuple[Cell, int], ...]) -> Map:
    heights = {cell: max(0, drawn[cell].height - damage // SECTION_HP) for cell, damage in battered if cell in drawn}
    return drawn.painted({cell: structs.replace(drawn[cell], height=height) for cell, height in heights.items()})
