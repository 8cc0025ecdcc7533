"""Weighted fights as rows of an array: column 0 is a fight's continuation, and the others index its parts' values."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.uint32]
Ints = NDArray[np.intp]
Weights = NDArray[np.float64]
ROW_TYPE = np.dtype("<u4")  # a row's bytes are then those of its state
KEY_BITS = 62
MIXER = np.int64(0x2545F4914F6CDD1D)


class Batch(NamedTuple):
    rows: Rows
    weights: Weights

    @property
    def size(self) -> int:
        return len(self.weights)

    def picked(self, which: Ints) -> "Batch":
        return Batch(self.rows.take(which, axis=0), self.weights[which])

    def distinct(self, sizes: Mapping[int, int]) -> tuple[Ints, Ints]:
        """As `distinct`, by these columns. Knowing how many values each has, it packs them into few words."""
        words, room = [np.zeros(self.size, np.int64)], KEY_BITS
        for column, size in sizes.items():
            if (bits := (size - 1).bit_length()) > room:
                words.append(np.zeros(self.size, np.int64))
                room = KEY_BITS
            words[-1] <<= bits
            words[-1] |= self.rows[:, column]
            room -= bits
        return distinct(np.stack(words, axis=1))

    def merged(self, sizes: Sequence[int]) -> "Batch":
        """Equal rows as one."""
        firsts, groups = self.distinct(dict(enumerate(sizes[: self.rows.shape[1]])))
        weights = np.bincount(groups, self.weights, len(firsts)).astype(np.float64, copy=False)
        return Batch(self.rows.take(firsts, axis=0), weights)


class Growing(list[Any]):
    """A list that numpy can read. It is copied to an array only then, as numpy is slow to take entries one by one."""

    def __init__(self, dtype: Any = np.intp) -> None:
        self.stored: NDArray[Any] = np.zeros(256, dtype)
        self.copied = 0

    @property
    def array(self) -> NDArray[Any]:
        """It may be longer than the list."""
        if self.copied < len(self):
            if len(self) > len(self.stored):
                self.stored = np.resize(self.stored, 2 * len(self))
            self.stored[self.copied : len(self)] = self[self.copied :]
            self.copied = len(self)
        return self.stored

    def at(self, indexes: Ints) -> NDArray[Any]:
        return (self.array if self.copied < len(self) else self.stored).take(indexes)

    def put(self, index: int, value: int) -> None:
        self[index] = value
        if index < self.copied:
            self.stored[index] = value


def states_of(rows: Rows) -> list[int]:
    data, size = rows.tobytes(), rows.shape[1] * ROW_TYPE.itemsize
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


def rows_of(states: Iterable[int], width: int) -> Rows:
    """They cannot be written to."""
    data = b"".join(state.to_bytes(width * ROW_TYPE.itemsize, "little") for state in states)
    return np.frombuffer(data, ROW_TYPE).reshape(-1, width)


def widened(rows: Rows, width: int, order: Literal["C", "F"] = "C") -> Rows:
    if width <= rows.shape[1]:
        return rows
    wider = np.zeros((len(rows), width), ROW_TYPE, order)
    wider[:, : rows.shape[1]] = rows
    return wider


def located(rows: Rows, which: Ints, columns: Ints) -> tuple[Rows, Ints]:
    """The array as a flat view, and where these entries are in it, whether it is laid out by rows or by columns."""
    if rows.flags.c_contiguous:
        return rows.ravel(), which * rows.shape[1] + columns
    return rows.T.ravel(), columns * len(rows) + which


def together(batches: Sequence[Batch], width: int) -> Batch:
    if len(batches) == 1:
        return Batch(widened(batches[0].rows, width), batches[0].weights)
    rows = np.concatenate([widened(batch.rows, width) for batch in batches])
    return Batch(rows, np.concatenate([batch.weights for batch in batches]))


def spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Expand ranges: for each start and count, `count` copies of its index, and the numbers from `start` upward."""
    sources = np.repeat(np.arange(len(counts)), counts)
    return sources, np.arange(len(sources)) + (starts - np.cumsum(counts) + counts)[sources]


def distinct(keys: NDArray[np.int64]) -> tuple[Ints, Ints]:
    """One row for each distinct row of keys, and which of those each row equals. It hashes, as sorting is slower."""
    count, words = keys.shape
    bits = max(count, 1).bit_length() + 1
    mixed = keys[:, 0].copy()
    for word in range(1, words):
        mixed = (mixed ^ mixed >> 29) * MIXER + keys[:, word]
    slots, twins = np.empty(1 << bits, np.intp), np.empty(count, np.intp)
    left = np.arange(count)
    while len(left):
        mixed = (mixed ^ mixed >> 29) * MIXER
        places = (mixed.view(np.uint64) >> np.uint64(64 - bits)).view(np.intp)
        slots[places] = left
        twins[left] = found = slots[places]
        differ = keys[found, 0] != keys[left, 0] if words == 1 else (keys[found] != keys[left]).any(axis=1)
        left, mixed = left[differ], mixed[differ]
    firsts = np.flatnonzero(twins == np.arange(count))
    numbers = np.empty(count, np.intp)
    numbers[firsts] = np.arange(len(firsts))
    return firsts, numbers[twins]
