"""The parts that a map adds to a unit and to the world. Each is small, so that the odds read only what they need."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scramline import game
from scramline.game.world import U
from scramline.grid import Cell
from scramline.lancer.map.model import Map


@dataclass(kw_only=True)
class OnMap(game.Unit):
    at: Cell | None = None
    altitude: int = 0  # of its feet, over the highest terrain under it
    flipped: bool = False  # on hexes, an even Size has two ways to lie


@dataclass(kw_only=True)
class MapWorld(game.World[U]):
    sections = ("map",)

    map: Map | None = None
    battered: tuple[tuple[Cell, int], ...] = ()  # the damage that each solid has taken, sorted

    def aftermath(self) -> tuple[Callable[[Any], None], ...]:
        if not self.map:
            return ()
        from scramline.lancer.map.registry import AFTERMATH  # the rules import the state

        return AFTERMATH
