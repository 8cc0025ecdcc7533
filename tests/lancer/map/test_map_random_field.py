"""Random battlefields are fair, connected, and made of features."""

import pytest

from scramline.grid import GRIDS
from scramline.lancer.map.file import read_map, write_map
from scramline.lancer.map.random_field import random_field, twin

SIZES = [(30, 20), (25, 17), (12, 31), (9, 9), (1, 1), (2, 40)]
FIELDS = [(layout, *size, seed) for layout in GRIDS for seed, size in enumerate(SIZES)]


@pytest.mark.parametrize("asked", FIELDS, ids=str)
def test_a_field_is_the_same_from_either_end_and_its_level_ground_is_connected(asked):
    field = random_field(*asked)
    assert all(field[twin(field, cell)] == field[cell] for cell in field.cells())
    level, reached = {cell for cell in field.cells() if not field[cell].height}, {(0, 0)}
    while more := field.grid.ring(reached) & level:
        reached |= more
    assert reached == level
    assert read_map(write_map(field)) == field


def test_a_seed_gives_one_field_with_cover_and_room_to_move():
    fields = [random_field("hex", 30, 20, seed) for seed in (0, 1, 2, 3, 0)]
    assert fields[0] == fields[-1] and len(set(fields)) == 4
    for field in fields:
        assert 0.1 < len(field.features) / 600 < 0.45
        assert len({terrain.name for terrain in field.features.values()}) >= 4
