"""A shortcut for exact odds: group rows by the columns that a stage touches, step one of each group, and join."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scramline.analysis.engine.composer import Composer, Notes, Tally
from scramline.analysis.engine.memo import Continuation, TooManyError
from scramline.analysis.engine.rows import Batch, Ints, Rows, Weights, rows_of, spread, states_of, widened

ROWS_A_DIFFERENCE = 4  # with fewer, stepping every row in numpy is the faster
CHUNK = 65_536


class Moved(NamedTuple):
    ends: Rows  # of the touched columns alone
    chances: Weights
    notes: Notes


class Joiner:
    def __init__(self, composer: Composer, allowance: int) -> None:
        """`allowance` is the work that the new moves of one stage may take."""
        self.allowance = allowance
        self.composer, self.cells = composer, composer.memo.cells
        self.touched: dict[Continuation, list[int]] = defaultdict(list)
        self.known: dict[Continuation, dict[int, Moved]] = defaultdict(dict)
        self.too_wide: set[Continuation] = set()
        self.generation = 0

    def joined(self, stage: Continuation, fights: Batch, tally: Tally) -> Iterator[Batch] | None:
        """The fights after the stage, in chunks; None if the shortcut would not pay."""
        while stage not in self.too_wide:
            if self.generation < len(self.cells):  # older masks hold every column that came after them
                self.generation = len(self.cells)
                self.composer.of_parts.clear()
                self.known.clear()
            fights = Batch(widened(fights.rows, self.generation + 1), fights.weights)
            columns = self.touched[stage]
            firsts, groups = fights.distinct({column: len(self.cells[column - 1].values) for column in columns})
            if len(firsts) * ROWS_A_DIFFERENCE > fights.size:
                return None
            try:
                moved = self._moved(stage, fights.rows[firsts])
            except TooManyError:
                self.too_wide.add(stage)
                break
            if moved:
                for each, weight in zip(moved, np.bincount(groups, fights.weights).tolist(), strict=True):
                    for note, chance in each.notes:
                        tally[note] += weight * chance
                return _join(fights, groups, moved, columns)
        return None

    def _moved(self, stage: Continuation, rows: Rows) -> list[Moved]:
        """Nothing if the stage turns out to touch more columns than the rows were told apart by."""
        columns, known = self.touched[stage], self.known[stage]
        keys = states_of(rows[:, columns]) if columns else [0]
        new = {key: state for key, state in zip(keys, states_of(rows), strict=True) if key not in known}
        self.composer.limit = self.composer.work + self.allowance
        found = [self.composer.move(stage, state) for state in new.values()]
        masks = {mask for mask, _, _ in found}
        wanted = {cell.column for cell in self.cells if any(mask & cell.mask for mask in masks)}
        if self.generation < len(self.cells):
            return []
        if not wanted.issubset(columns):
            self.touched[stage] = sorted(wanted.union(columns))
            known.clear()
            return []
        width = rows.shape[1]
        for (key, state), (_, ends, notes) in zip(new.items(), found, strict=True):
            whole = rows_of((state ^ flip for flip, _ in ends), width)
            known[key] = Moved(whole[:, columns], np.array([chance for _, chance in ends]), notes)
        return [known[key] for key in keys]


def _join(fights: Batch, groups: Ints, moved: list[Moved], columns: list[int]) -> Iterator[Batch]:
    counts = np.array([len(each.chances) for each in moved])
    starts = np.cumsum(counts) - counts
    ends, chances = np.concatenate([each.ends for each in moved]), np.concatenate([each.chances for each in moved])
    step = max(1, CHUNK // max(1, counts.max()))
    for cut in range(0, fights.size, step):
        group = groups[cut : cut + step]
        sources, outcomes = spread(starts[group], counts[group])
        rows, weights = fights.picked(sources + cut)
        rows[:, 0] = 0
        rows[:, columns] = ends.take(outcomes, axis=0)
        yield Batch(rows, weights * chances[outcomes])
