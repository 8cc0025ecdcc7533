"""What the map's templates draw with."""

from collections.abc import Iterable

from scramline.game.presentation import View
from scramline.grid import Cell
from scramline.lancer.map.model import Map
from scramline.lancer.view.cards import LancerView
from scramline.table import Table
from scramline.web.map import plane
from scramline.web.map.pings import Ping, pings_at
from scramline.web.map.terrain import Drawing, drawing_of


class Picture:
    def __init__(self, view: LancerView, ground: Map, table: Table) -> None:
        self.view, self.ground, self.grid, self._table = view, ground, ground.grid, table

    @property
    def terrain(self) -> Drawing:
        return drawing_of(self.ground)

    @property
    def pings(self) -> list[Ping]:
        return pings_at(self._table)

    def centre(self, *cells: Cell) -> tuple[int, int]:
        return plane.centre(self.grid, *cells)

    def outline(self, cells: Iterable[Cell]) -> str:
        return plane.outline(self.grid, cells)


def picture_of(view: View, table: Table) -> Picture | None:
    return Picture(view, view.ground, table) if isinstance(view, LancerView) and view.ground else None
