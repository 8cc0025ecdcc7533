"""Steps weighted states in plain Python. Below some thousands of states this is faster than numpy.

A plan meets the same states round after round. So each stage numbers the states that it leads to, and keeps a sparse
matrix from the numbers of the stage before. A later round only adds rows for new states, and multiplies.
"""

from collections import defaultdict
from itertools import compress

from scramline.analysis.engine.composer import Composer, Tally
from scramline.analysis.engine.explorer import Note
from scramline.analysis.engine.memo import Chance, Continuation, Memo

Entries = list[tuple[int, int, Chance]]  # a row, a column, and a chance
STALE = 4  # when a stage has numbered this many states for each that still has weight, numbering starts again
FEW_STATES = 100


class Matrix:
    """From the states after one stage to those after the next, and to the notes that it takes."""

    def __init__(self) -> None:
        self.to_states: Entries = []
        self.to_notes: Entries = []
        self.notes: dict[Note, int] = {}
        self.size = 0  # how many states it has been shown
        self.lacking: list[int] = []  # those of them that have had no weight yet, and so have no row


class DictStepper(Composer):
    def __init__(self, memo: Memo, allowance: int) -> None:
        super().__init__(memo, allowance)
        self._start_from({0: self.certain})

    def _start_from(self, weights: dict[int, Chance]) -> None:
        self.last: Continuation | None = None
        self.numbers: dict[Continuation, dict[int, int]] = defaultdict(dict)  # of the states after each stage
        self.matrices: dict[tuple[Continuation | None, Continuation], Matrix] = defaultdict(Matrix)
        self.states, self.by_number = list(weights), list(weights.values())
        self.count = len(weights)

    def __len__(self) -> int:
        return self.count

    def total(self) -> Chance:
        return sum(self.by_number)

    @property
    def weights(self) -> dict[int, Chance]:
        return dict(compress(zip(self.states, self.by_number, strict=True), self.by_number))

    def advance(self, stage: Continuation) -> Tally:
        """Take every state through a stage."""
        if len(self.states) > STALE * self.count + FEW_STATES:
            self._start_from(self.weights)
        self.limit = self.work + self.allowance
        matrix, numbers, before = self.matrices[self.last, stage], self.numbers[stage], self.by_number
        if lacking := [*matrix.lacking, *range(matrix.size, len(before))]:
            self._add_rows(matrix, stage, [number for number in lacking if before[number]])
            matrix.size, matrix.lacking = len(before), [number for number in lacking if not before[number]]
        self.work += self.count
        zero = self.certain * 0
        after, noted = [zero] * len(numbers), [zero] * len(matrix.notes)
        for sums, entries in ((after, matrix.to_states), (noted, matrix.to_notes)):
            for row, column, chance in entries:
                sums[column] += before[row] * chance
        self.last, self.states, self.by_number = stage, list(numbers), after
        self.count = len(after) - after.count(zero)
        return dict(compress(zip(matrix.notes, noted, strict=True), noted))

    def _add_rows(self, matrix: Matrix, stage: Continuation, rows: list[int]) -> None:
        numbers, notes, states, move = self.numbers[stage], matrix.notes, self.states, self.move
        to_states, to_notes = matrix.to_states, matrix.to_notes
        masks = self.of_parts[stage]
        masks.sort(key=lambda pair: -len(pair[1]))  # the likeliest first
        counted = len(to_states)
        for row in rows:
            state = states[row]
            for mask, alike in masks:  # as `move` does, without the cost of a call
                if found := alike.get(state & mask):
                    break
            else:
                found = move(stage, state)
            _, flips, noted = found
            for flip, chance in flips:
                to_states.append((row, numbers.setdefault(state ^ flip, len(numbers)), chance))
            for note, chance in noted:
                to_notes.append((row, notes.setdefault(note, len(notes)), chance))
            if len(to_states) > counted + FEW_STATES:
                self.spend(len(to_states) - counted)
                counted = len(to_states)
        self.spend(len(to_states) - counted)
