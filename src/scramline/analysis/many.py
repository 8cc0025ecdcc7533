"""Follows many weighted fights in numpy. Each takes one step at a time, whichever step that is.

For exact odds a weight is a chance, shared out among all of a step's outcomes. For sampling it is a number of fights,
dealt out among them at random, which is the same as playing each fight by itself.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from scramline.analysis.automaton import ROW_TYPE, Automaton, Ints, Rows, distinct
from scramline.analysis.few import Tally, TooManyError
from scramline.analysis.memo import Todo

Weights = NDArray[np.float64]
MERGE_FROM = 500  # rows; below it a merge costs more than it saves
ROW_BYTES = 100  # the working arrays, beside the row itself


class Many:
    def __init__(
        self, automaton: Automaton, weights: Mapping[int, float], most_bytes: int, random: np.random.Generator | None
    ) -> None:
        self.automaton, self.memo, self.most_bytes, self.random = automaton, automaton.memo, most_bytes, random
        width = len(self.memo.cells) + 1
        data = b"".join(state.to_bytes(width * ROW_TYPE.itemsize, "little") for state in weights)
        self.rows: Rows = np.frombuffer(data, ROW_TYPE).reshape(-1, width).copy()
        self.weights: Weights = np.fromiter(weights.values(), np.float64)
        self.work = self.peak_bytes = 0

    def __len__(self) -> int:
        return len(self.rows)

    def total(self) -> float:
        return float(self.weights.sum())

    def advance(self, stage: Todo) -> Tally:
        tally: Tally = defaultdict(int)
        self.rows[:, 0] = stage.number
        waiting: dict[int, list[tuple[Rows, Weights]]] = {0: [(self.rows[:0], self.weights[:0])]}
        rows, weights, grown = self.rows, self.weights, False
        while True:
            self.memo.check()
            rows, weights, todos, changed = self._step(rows, weights, tally)
            grown |= changed
            self._set_aside(waiting, rows, weights, todos)
            self._check_size(sum(len(part) for parts in waiting.values() for part, _ in parts), rows.shape[1])
            # The longest todos first, so that their fights catch up with the others and merge with them.
            depth = max(waiting)
            parts = waiting.pop(depth)
            rows, weights = parts[0]
            if len(parts) > 1:
                rows = np.concatenate([self.automaton.widened(part) for part, _ in parts])
                weights = np.concatenate([part for _, part in parts])
            rows = self.automaton.widened(rows)
            worth_it = grown if not depth else len(parts) > 1 and len(rows) > MERGE_FROM
            if worth_it and not (self.random and len(rows) > 0.8 * weights.sum()):
                rows, weights = self._merged(rows, weights)
            if not depth:
                self.rows, self.weights = rows, weights
                return tally

    def _step(self, rows: Rows, weights: Weights, tally: Tally) -> tuple[Rows, Weights, Ints, bool]:
        """Each row takes its next step. Also gives the new todos, and whether any state changed."""
        leaves = self.automaton.leaves(rows)
        rows = self.automaton.widened(rows)
        sources, outcomes, weights = self._split(leaves, weights, rows.shape[1])
        self.work += len(outcomes)
        self._count(outcomes, weights, tally)
        if sources is not None:
            rows = rows.take(sources, axis=0)
        changed = self._write(rows, outcomes) or sources is not None
        rows[:, 0] = todos = self.automaton.next_todos(rows[:, 0], outcomes)
        return rows, weights, todos, changed

    def _set_aside(
        self, waiting: dict[int, list[tuple[Rows, Weights]]], rows: Rows, weights: Weights, todos: Ints
    ) -> None:
        depths = self.automaton.depths(todos)
        if self.random and len(rows) > 0.5 * weights.sum():
            depths = np.minimum(depths, 1)  # lone fights seldom merge, so they gain nothing by waiting
        counts = np.bincount(depths + 1)
        for depth in np.flatnonzero(counts[1:]).tolist():
            picked = None if counts[depth + 1] == len(rows) else np.flatnonzero(depths == depth)
            part = (rows, weights) if picked is None else (rows.take(picked, axis=0), weights[picked])
            waiting.setdefault(depth, []).append(part)

    def _check_size(self, count: int, width: int) -> None:
        self.peak_bytes = max(self.peak_bytes, count * (width * ROW_TYPE.itemsize * 3 + ROW_BYTES))
        if self.peak_bytes > self.most_bytes and not self.random:
            raise TooManyError

    def _split(self, leaves: Ints, weights: Weights, width: int) -> tuple[Ints | None, Ints, Weights]:
        """For each new row: the row that it comes from (None if they are the same rows), its outcome, its weight."""
        starts, counts = self.automaton.start.array[leaves], self.automaton.span.array[leaves]
        total = int(counts.sum())
        if total == len(leaves):
            return None, starts, weights
        if self.random:
            return self._deal(self.random, leaves, starts, counts, weights)
        self._check_size(total, width)
        sources, outcomes = _spread(starts, counts)
        return sources, outcomes, weights[sources] * self.automaton.chance.array[outcomes]

    def _deal(
        self, random: np.random.Generator, leaves: Ints, starts: Ints, counts: Ints, weights: Weights
    ) -> tuple[Ints | None, Ints, Weights]:
        automaton = self.automaton
        outcomes = starts.copy()
        alone = np.flatnonzero((counts > 1) & (weights == 1))
        ladder = automaton.ladder.array[: automaton.ladder.size]
        drawn = np.searchsorted(ladder, leaves[alone] + random.random(len(alone)), side="right") - 1
        outcomes[alone] = np.clip(drawn, starts[alone], starts[alone] + counts[alone] - 1)
        crowds = np.flatnonzero((counts > 1) & (weights > 1))
        if not len(crowds):
            return None, outcomes, weights
        whole = np.flatnonzero((counts == 1) | (weights == 1))
        parts = [(whole, outcomes[whole], weights[whole])]
        for count in np.unique(counts[crowds]):
            rows = crowds[counts[crowds] == count]
            chances = automaton.chance.array[starts[rows, None] + np.arange(count)]
            dealt = random.multinomial(weights[rows].astype(np.int64), chances / chances.sum(axis=1, keepdims=True))
            row, outcome = np.nonzero(dealt)
            parts.append((rows[row], starts[rows[row]] + outcome, dealt[row, outcome].astype(np.float64)))
        sources, outcomes, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        return sources, outcomes, weights

    def _count(self, outcomes: Ints, weights: Weights, tally: Tally) -> None:
        numbers = self.automaton.note.array[outcomes]
        if numbers.any():
            sums, notes = np.bincount(numbers, weights), list(self.automaton.notes)
            for number in np.flatnonzero(sums):
                for note in notes[number]:
                    tally[note] += float(sums[number])

    def _write(self, rows: Rows, outcomes: Ints) -> bool:
        automaton = self.automaton
        counts = automaton.write_count.array[outcomes]
        if not counts.any():
            return False
        sources, writes = _spread(automaton.first_write.array[outcomes], counts)
        places = sources * rows.shape[1] + automaton.write_column.array[writes]
        rows.ravel()[places] = automaton.write_value.array[writes]
        return True

    def _merged(self, rows: Rows, weights: Weights) -> tuple[Rows, Weights]:
        """Equal rows as one. Columns are packed into as few words as hold them, without loss."""
        words, room = [np.zeros(len(rows), np.int64)], 62
        for column, size in enumerate([len(self.memo.todos), *(len(cell.values) for cell in self.memo.cells)]):
            bits = (size - 1).bit_length()
            if bits > room:
                words.append(np.zeros(len(rows), np.int64))
                room = 62
            words[-1] <<= bits
            words[-1] |= rows[:, column]
            room -= bits
        firsts, groups = distinct(np.stack(words, axis=1))
        return rows.take(firsts, axis=0), np.bincount(groups, weights, len(firsts)).astype(np.float64, copy=False)


def _spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each row's index `count` times over, beside the numbers that run on from its start."""
    sources = np.repeat(np.arange(len(counts)), counts)
    return sources, np.arange(len(sources)) + (starts - np.cumsum(counts) + counts)[sources]
