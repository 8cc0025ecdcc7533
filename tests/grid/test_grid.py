"""The geometry of hexes and squares."""

from itertools import pairwise, product
from math import dist

import pytest

from scramline.grid import GRIDS
from scramline.grid.shapes import cones, line

EVERY = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
CELLS = list(product(range(-2, 6), repeat=2))
WITHIN = {
    "hex": {1: (1, 6, 18, 36), 2: (3, 9, 24, 45), 3: (7, 12, 30, 54), 4: (12, 15, 36, 63)},
    "square": {1: (1, 8, 24, 48), 2: (4, 12, 32, 60), 3: (9, 16, 40, 72), 4: (16, 20, 48, 84)},
}


@EVERY
@pytest.mark.parametrize("flipped", [False, True])
def test_footprints_and_the_cells_around_them(grid, flipped):
    for size, (own, *near) in WITHIN[grid.name.split()[-1]].items():
        cells = grid.footprint((5, 5), size, flipped)
        assert len(cells) == own and (5, 5) in cells
        assert [len(grid.within(cells, radius)) - own for radius in (1, 2, 3)] == near
        assert len(grid.ring(cells)) == near[0]


def test_odd_rows_lie_to_the_right_and_odd_columns_lower():
    assert set(GRIDS["hex"].neighbours((1, 1))) == {(0, 1), (2, 1), (1, 0), (2, 0), (1, 2), (2, 2)}
    assert set(GRIDS["flat hex"].neighbours((1, 1))) == {(1, 0), (1, 2), (0, 1), (0, 2), (2, 1), (2, 2)}


@EVERY
def test_a_point_is_in_the_cell_that_is_drawn_round_it(grid):
    for cell in CELLS:
        x, y = grid.centre(cell)
        assert {grid.cell_at((0.02 * x + 0.98 * a, 0.02 * y + 0.98 * b)) for a, b in grid.corners(cell)} == {cell}
        assert min(dist((x, y), grid.centre(near)) for near in grid.neighbours(cell)) == pytest.approx(1)


@EVERY
@pytest.mark.parametrize("lean", [1, -1])
def test_a_line_steps_from_neighbour_to_neighbour(grid, lean):
    for start, end in product([(0, 0), (1, 1)], CELLS):
        cells = (start, *line(grid, start, end, lean=lean))
        assert cells[-1] == end and len(cells) == grid.distance(start, end) + 1
        assert all(grid.distance(*pair) == 1 for pair in pairwise(cells))


@EVERY
def test_cones_have_the_published_numbers_of_cells(grid):
    between = (7, 19, 35) if grid.name == "square" else (6, 15, 28)
    for length, along, other in zip((3, 5, 7), (5, 13, 25), between, strict=True):
        found = cones(grid, (9, 9), length)
        assert {len(cone) for cone in found} == {along, other}
        assert {max(grid.distance((9, 9), cell) for cell in cone) for cone in found} == {length}
