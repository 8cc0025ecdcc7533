"""Straight lines through a field of prisms, each of which is a cell between two heights.

Points are in a grid's stretched plane (`Grid.lattice`), where every centre and corner is at whole numbers.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import hypot
from typing import NamedTuple

from scramline.grid.cells import Cell, Grid, Point

HAIR = 1e-7  # how far a segment is moved aside, to tell a graze from a seam
LEVEL = 1e-5  # heights that are this close are the same: above what a hair can change, and below any real difference
NOTHING = 1e-13  # of a segment's length: what rounding can leave of a touch

Corner = tuple[int, int]


class Prism(NamedTuple):
    x: int
    y: int
    top: float
    cell: Cell
    bottom: float = 0


class Segment(NamedTuple):
    start: Point
    end: Point
    start_height: float
    end_height: float


def prism(grid: Grid, cell: Cell, top: float, bottom: float = 0) -> Prism:
    return Prism(*grid.lattice(cell), top, cell, bottom)


def points_of(grid: Grid, cells: Iterable[Cell]) -> list[Corner]:
    """The centres of these cells, and then their corners, each once."""
    centres = list(map(grid.lattice, cells))
    return centres + list(dict.fromkeys((x + by_x, y + by_y) for x, y in centres for by_x, by_y in grid.outline))


def middle(grid: Grid, cells: Sequence[Cell]) -> Point:
    xs, ys = zip(*map(grid.lattice, cells), strict=True)
    return sum(xs) / len(cells), sum(ys) / len(cells)


def near(grid: Grid, prisms: Iterable[Prism], cells: Sequence[Cell], others: Sequence[Cell]) -> list[Prism]:
    """All the prisms that a segment from some cells to the others could touch, and few besides."""
    centres = [grid.lattice(cell) for cell in (*cells, *others)]
    by_x, by_y = centres[-1][0] - centres[0][0], centres[-1][1] - centres[0][1]
    asides, xs = [by_x * y - by_y * x for x, y in centres], [x for x, _ in centres]
    margin = 2 * max(by_x * y - by_y * x for x, y in grid.outline)
    width = 2 * max(x for x, _ in grid.outline)
    low, high, left, right = min(asides) - margin, max(asides) + margin, min(xs) - width, max(xs) + width
    return [each for each in prisms if left <= each[0] <= right and low <= by_x * each[1] - by_y * each[0] <= high]


def touches(grid: Grid, segment: Segment, solid: Prism) -> bool:
    """A graze is a touch."""
    heights = _heights_in(grid, segment, solid, -NOTHING)
    return heights is not None and heights[0] <= solid.top + LEVEL and heights[1] >= solid.bottom - LEVEL


def cut(grid: Grid, segment: Segment, prisms: Sequence[Prism]) -> list[Prism]:
    """Those that it runs through, or along the top of. Grazing a side does not count, but a seam between two does."""
    found: list[Prism] = []
    for aside in _beside(grid, segment):
        if not (met := [each for each in prisms if touches(grid, aside, each)]):
            return []
        found += met
    return found


def any_clear(
    grid: Grid, starts: Sequence[Corner], start_height: float, ends: Sequence[Corner], end_height: float,
    solids: Sequence[Prism],
) -> bool:  # fmt: skip
    """Whether any segment from a start to an end is clear of solids that stand on the ground.

    Grazing is clear, but a seam between two solids is not. No point may be inside a solid.
    """
    solids, highest = list(solids), max(start_height, end_height)
    half = grid.outline[: len(grid.outline) // 2]
    for x, y in starts:
        for end_x, end_y in ends:
            by_x, by_y = end_x - x, end_y - y
            # How far a cell reaches to the side of this direction, and how far along it the corner that does so is.
            reach, along = 0, 0
            for corner_x, corner_y in half:
                if abs(side := by_x * corner_y - by_y * corner_x) > abs(reach):
                    reach, along = side, by_x * corner_x + by_y * corner_y
            if not reach:
                continue
            segment = Segment((x, y), (end_x, end_y), start_height, end_height)
            width, length, met = abs(reach), by_x * by_x + by_y * by_y, []
            for index, solid in enumerate(solids):
                off_x, off_y = solid[0] - x, solid[1] - y
                if not -width <= (aside := by_x * off_y - by_y * off_x) <= width:
                    continue
                # Most segments that fail go straight through something tall, which needs no clipping to tell.
                through = abs(aside) < width and 0 < by_x * off_x + by_y * off_y - along * aside / reach < length
                if through and (solid[2] > highest or _under_top(grid, segment, solid)):
                    solids[0], solids[index] = solid, solids[0]  # it will most likely stop the next one too
                    break
                met.append(solid)
            else:
                if not all(any(_under_top(grid, moved, solid) for solid in met) for moved in _beside(grid, segment)):
                    return True
    return False


def _under_top(grid: Grid, segment: Segment, solid: Prism) -> bool:
    heights = _heights_in(grid, segment, solid, NOTHING)
    return heights is not None and heights[0] < solid.top - LEVEL


def _beside(grid: Grid, segment: Segment) -> list[Segment]:
    """The segment a hair to its left and to its right, at right angles to it in the plane as it is drawn."""
    ((x, y), (end_x, end_y), *heights), (wide, tall) = segment, grid.stretch
    by_x, by_y = (end_x - x) * wide, (end_y - y) * tall
    scale = HAIR / (hypot(by_x, by_y) or 1)
    shifts = [(-by_y * side * scale / wide, by_x * side * scale / tall) for side in (1, -1)]
    return [Segment((x + dx, y + dy), (end_x + dx, end_y + dy), *heights) for dx, dy in shifts]


def _heights_in(grid: Grid, segment: Segment, solid: Prism, least: float) -> tuple[float, float] | None:
    """Its lowest and highest while it is over the cell; None unless more than the `least` share of it is."""
    (x, y), (end_x, end_y), height, end_height = segment
    by_x, by_y, off_x, off_y = end_x - x, end_y - y, x - solid[0], y - solid[1]
    enters, leaves = 0.0, 1.0
    for normal_x, normal_y, bound in _slabs(grid):
        start, rate = normal_x * off_x + normal_y * off_y, normal_x * by_x + normal_y * by_y
        if rate < 0:
            start, rate = -start, -rate
        if rate > HAIR:
            enters, leaves = max(enters, (-bound - start) / rate), min(leaves, (bound - start) / rate)
        elif abs(start) > bound:
            return None
    if leaves - enters <= least:
        return None
    first, last = height + (end_height - height) * enters, height + (end_height - height) * leaves
    return (first, last) if first < last else (last, first)


@cache
def _slabs(grid: Grid) -> list[tuple[int, int, int]]:
    """A cell is where `|normal . point| <= bound`, for each pair of its opposite sides."""
    sides = zip(grid.outline[: len(grid.outline) // 2], grid.outline[1:], strict=False)
    return [(next_y - y, x - next_x, abs(x * next_y - y * next_x)) for (x, y), (next_x, next_y) in sides]
