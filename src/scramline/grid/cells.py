"""The three grids: how their cells lie, neighbour one another, and are drawn. A grid has no edge."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from typing import ClassVar, Literal

Cell = tuple[int, int]
Offset = tuple[int, int]  # in axial coordinates, where one offset is the same step from every cell
Point = tuple[float, float]  # in the plane: y runs down, cell 0, 0 is centred on 0, 0, and cells are 1 apart
GridName = Literal["hex", "flat hex", "square"]


class Grid(ABC):
    name: ClassVar[GridName]
    steps: ClassVar[tuple[Offset, ...]]  # to each neighbour, going round
    # Stretched by `1 / stretch`, the plane has every centre and corner at whole numbers, so that sight can be exact.
    stretch: ClassVar[Point]
    outline: ClassVar[tuple[tuple[int, int], ...]]  # a cell's corners from its centre, stretched, clockwise

    @abstractmethod
    def axial(self, cell: Cell) -> Offset: ...

    @abstractmethod
    def cell(self, axial: Offset) -> Cell: ...

    @abstractmethod
    def length(self, q: int, r: int) -> int:
        """The steps that an offset takes."""

    @abstractmethod
    def lattice(self, cell: Cell) -> tuple[int, int]:
        """Its centre, stretched."""

    @abstractmethod
    def cell_at(self, point: Point) -> Cell: ...

    @abstractmethod
    def shape(self, size: int, flipped: bool) -> list[Offset]:
        """The offsets of a body so many cells across, from the cell where it is said to be."""

    def distance(self, one: Cell, other: Cell) -> int:
        (q, r), (other_q, other_r) = self.axial(one), self.axial(other)
        return self.length(other_q - q, other_r - r)

    def gap(self, cells: Iterable[Cell], others: Iterable[Cell]) -> int:
        """The distance between the nearest two."""
        far = list(map(self.axial, others))
        return min(self.length(q - other_q, r - other_r) for q, r in map(self.axial, cells) for other_q, other_r in far)

    def around(self, cell: Cell, offsets: Iterable[Offset]) -> tuple[Cell, ...]:
        q, r = self.axial(cell)
        return tuple([self.cell((q + by_q, r + by_r)) for by_q, by_r in offsets])

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return _neighbours(self, cell)

    def offset(self, start: Cell, end: Cell) -> Offset:
        (q, r), (end_q, end_r) = self.axial(start), self.axial(end)
        return end_q - q, end_r - r

    def disc(self, radius: int) -> list[Offset]:
        span = range(-radius, radius + 1)
        return [(q, r) for r in span for q in span if self.length(q, r) <= radius]

    def footprint(self, at: Cell, size: int, flipped: bool = False) -> tuple[Cell, ...]:
        return (at,) if size == 1 else self.around(at, self.shape(size, flipped))

    def within(self, cells: Iterable[Cell], radius: int) -> frozenset[Cell]:
        """The cells themselves too."""
        disc = self.disc(radius)
        return frozenset(near for cell in cells for near in self.around(cell, disc))

    def ring(self, cells: Iterable[Cell], radius: int = 1) -> frozenset[Cell]:
        cells = tuple(cells)
        return self.within(cells, radius) - self.within(cells, radius - 1)

    def squeezed(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """The two cells between which a diagonal step passes. Any other step has none."""
        return ()

    def centre(self, *cells: Cell) -> Point:
        """Of one cell, or the middle of several."""
        xs, ys = zip(*map(self.lattice, cells), strict=True)
        return sum(xs) * self.stretch[0] / len(cells), sum(ys) * self.stretch[1] / len(cells)

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        (x, y), (wide, tall) = self.lattice(cell), self.stretch
        return tuple(((x + by_x) * wide, (y + by_y) * tall) for by_x, by_y in self.outline)

    def extent(self, columns: int, rows: int) -> tuple[Point, Point]:
        """The top left and bottom right of the box that holds so many cells."""
        rim = [(column % columns, row % rows) for column in (0, -2, -1) for row in (0, -2, -1)]
        xs, ys = zip(*(corner for cell in rim for corner in self.corners(cell)), strict=True)
        return (min(xs), min(ys)), (max(xs), max(ys))


class Squares(Grid):
    """A diagonal step counts 1. A large body is where its top left square is."""

    name = "square"
    steps = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
    stretch = (0.5, 0.5)
    outline = ((-1, -1), (1, -1), (1, 1), (-1, 1))

    def axial(self, cell: Cell) -> Offset:
        return cell

    def cell(self, axial: Offset) -> Cell:
        return axial

    def length(self, q: int, r: int) -> int:
        return max(abs(q), abs(r))

    def lattice(self, cell: Cell) -> tuple[int, int]:
        return 2 * cell[0], 2 * cell[1]

    def cell_at(self, point: Point) -> Cell:
        return round(point[0]), round(point[1])

    def shape(self, size: int, flipped: bool) -> list[Offset]:
        return [(q, r) for r in range(size) for q in range(size)]

    def squeezed(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        return ((start[0], end[1]), (end[0], start[1])) if start[0] != end[0] and start[1] != end[1] else ()


class Hexes(Grid):
    """A point at the top, and odd rows half a cell to the right.

    A body of odd size is where its middle is. One of even size is built round a triangle: its own cell, the next in
    the row and the one under both; or, flipped, its own cell and the two under that.
    """

    name: ClassVar[GridName] = "hex"
    steps = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
    stretch = (0.5, sqrt(3) / 6)
    outline = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

    def axial(self, cell: Cell) -> Offset:
        return cell[0] - (cell[1] >> 1), cell[1]

    def cell(self, axial: Offset) -> Cell:
        return axial[0] + (axial[1] >> 1), axial[1]

    def length(self, q: int, r: int) -> int:
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def lattice(self, cell: Cell) -> tuple[int, int]:
        return 2 * cell[0] + (cell[1] & 1), 3 * cell[1]

    def cell_at(self, point: Point) -> Cell:
        r = point[1] * 2 / sqrt(3)
        q = point[0] - r / 2
        whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
        # The three must add up to 0, so the one that was rounded furthest gives way.
        if off_q > max(off_r, off_s):
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        return self.cell((whole_q, whole_r))

    def shape(self, size: int, flipped: bool) -> list[Offset]:
        core = [(0, 0)] if size % 2 else [(0, 0), (-1, 1) if flipped else (1, 0), (0, 1)]
        return sorted({(q + by_q, r + by_r) for q, r in core for by_q, by_r in self.disc((size - 1) // 2)})


class FlatHexes(Hexes):
    """A side at the top, and odd columns half a cell down: `Hexes` with columns and rows exchanged."""

    name = "flat hex"
    stretch = (sqrt(3) / 6, 0.5)
    outline = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))

    def axial(self, cell: Cell) -> Offset:
        return cell[1] - (cell[0] >> 1), cell[0]

    def cell(self, axial: Offset) -> Cell:
        return axial[1], axial[0] + (axial[1] >> 1)

    def lattice(self, cell: Cell) -> tuple[int, int]:
        return 3 * cell[0], 2 * cell[1] + (cell[0] & 1)

    def cell_at(self, point: Point) -> Cell:
        return super().cell_at((point[1], point[0]))


GRIDS: dict[GridName, Grid] = {grid.name: grid for grid in (Hexes(), FlatHexes(), Squares())}


@lru_cache(maxsize=65536)
def _neighbours(grid: Grid, cell: Cell) -> tuple[Cell, ...]:
    return grid.around(cell, grid.steps)
