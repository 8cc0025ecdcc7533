"""A cache in front of a call's tree: the columns that the call has ever read lead to its leaf in one lookup."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from scramline.analysis.engine.cells import Cell
from scramline.analysis.engine.memo import Call
from scramline.analysis.engine.rows import KEY_BITS, Ints, Rows, hashed

SLOT_BITS = 13
MOST_COLUMNS = 16


class Layout(NamedTuple):
    """How the columns that a call reads are packed into one key."""

    columns: tuple[int, ...]
    shifts: tuple[int, ...]


class Shortcut:
    """Each key has one slot, which it may lose to another. It is then found in the tree again."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.columns, self.factors = np.array(layout.columns), np.left_shift(1, layout.shifts, dtype=np.int64)
        self.keys, self.leaves = np.full(1 << SLOT_BITS, -1), np.zeros(1 << SLOT_BITS, np.intp)

    def keys_of(self, rows: Rows, which: Ints) -> Ints:
        keys: Ints = np.matmul(rows.take(which, axis=0)[:, self.columns], self.factors)
        return keys

    def recall(self, keys: Ints) -> tuple[Ints, Ints]:
        """A leaf for each key, and the places of the keys that have none."""
        slots = hashed(keys, SLOT_BITS)
        return self.leaves.take(slots), (self.keys.take(slots) != keys).nonzero()[0]

    def keep(self, keys: Ints, leaves: Ints) -> None:
        slots = hashed(keys, SLOT_BITS)
        self.keys[slots] = keys
        won = self.keys.take(slots) == keys
        self.leaves[slots[won]] = leaves[won]


def layout_of(call: Call) -> Layout | None:
    """None if its tree is too shallow to be worth it, or it reads too much for one key."""
    cells = {cell.column: cell for cell in _cells(call) if cell.column}
    if not 2 < len(cells) <= MOST_COLUMNS:
        return None
    room = KEY_BITS // len(cells)  # an even share, so that a few more values do not change the layout
    widths = [(len(cell.values) - 1).bit_length() for cell in cells.values()]
    if max(widths) <= room:
        widths = [room] * len(widths)
    return Layout(tuple(cells), tuple(accumulate(widths[:-1], initial=0))) if sum(widths) <= KEY_BITS else None


def _cells(call: Call) -> Iterator[Cell]:
    for source in call.sources:
        if isinstance(source, Call):
            yield from _cells(source)
        else:
            yield source
