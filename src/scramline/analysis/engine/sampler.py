"""Samples fights in numpy. Equal fights share a row, until so few are equal that a row for each is faster."""

from collections import defaultdict

import numpy as np

from scramline.analysis.engine.array_stepper import ROW_BYTES, ArrayStepper
from scramline.analysis.engine.automaton import Automaton
from scramline.analysis.engine.cells import COLUMNS_A_STEP
from scramline.analysis.engine.composer import Tally
from scramline.analysis.engine.memo import Continuation
from scramline.analysis.engine.rows import Ints, Rows, Weights, widened

SHARED_ROW_COST = 3  # a step of a shared row costs as much as this many steps of single fights


class Sampler(ArrayStepper):
    """A weight is a number of fights, dealt out among a step's outcomes. That is the same as playing each by itself."""

    def __init__(self, automaton: Automaton, fights: int, random: np.random.Generator) -> None:
        super().__init__(automaton, {0: fights})
        self.random = random
        self.singles: Rows | None = None  # a row for each fight, changed in place, so that unread columns cost nothing
        self.followed = np.arange(0)  # the rows of `singles` that have not been dropped

    def __len__(self) -> int:
        return super().__len__() if self.singles is None else len(self.followed)

    def total(self) -> float:
        return super().total() if self.singles is None else len(self.followed)

    def advance(self, stage: Continuation) -> Tally:
        if self.singles is None and len(self) * SHARED_ROW_COST * (1 + self.width / COLUMNS_A_STEP) > self.total():
            rows, weights = self.fights
            self.singles = np.asfortranarray(rows.repeat(weights.astype(np.intp), axis=0))
            self.followed = np.arange(len(self.singles))
        return super().advance(stage) if self.singles is None else self._advance_singles(self.singles, stage)

    def _advance_singles(self, rows: Rows, stage: Continuation) -> Tally:
        automaton = self.automaton
        tally: Tally = defaultdict(int)
        which, continuations = self.followed, np.full(len(self.followed), stage.number)
        finished = []
        while len(which):
            outcomes = self._draw(automaton.leaves(rows, which, continuations))
            if self.width > rows.shape[1]:
                rows = widened(rows, self.width * 3 // 2, "F")
            self.work += len(which)
            automaton.tally(outcomes, None, tally)
            automaton.write(rows, which, outcomes)
            continuations = automaton.next_continuations(continuations, outcomes)
            finished.append(which[continuations == 0])
            which, continuations = which[continuations > 0], continuations[continuations > 0]
        self.singles, self.followed = rows, np.sort(np.concatenate(finished), kind="stable")
        self.peak_bytes = max(self.peak_bytes, rows.nbytes + len(rows) * ROW_BYTES)
        return tally

    def _draw(self, leaves: Ints) -> Ints:
        """One outcome of each leaf."""
        automaton = self.automaton
        outcomes: Ints = automaton.start.at(leaves)
        counts = automaton.span.at(leaves)
        rolling = np.flatnonzero(counts > 1)
        cumulative = automaton.cumulative.array[: len(automaton.cumulative)]
        drawn = np.searchsorted(cumulative, leaves[rolling] + self.random.random(len(rolling)), side="right") - 1
        outcomes[rolling] = np.clip(drawn, outcomes[rolling], outcomes[rolling] + counts[rolling] - 1)
        return outcomes

    def _split(self, leaves: Ints, weights: Weights) -> tuple[Ints, Ints, Weights]:
        starts, counts = self.automaton.start.array[leaves], self.automaton.span.array[leaves]
        dividing = (counts > 1) & (weights > 1)
        whole, shared = np.flatnonzero(~dividing), np.flatnonzero(dividing)
        parts = [(whole, self._draw(leaves[whole]), weights[whole])]
        for count in np.bincount(counts[shared]).nonzero()[0]:  # not `unique`, whose first call imports masked arrays
            rows = shared[counts[shared] == count]
            chances = self.automaton.chance.array[starts[rows, None] + np.arange(count)]
            fights = weights[rows].astype(np.int64)
            dealt = self.random.multinomial(fights, chances / chances.sum(axis=1, keepdims=True))
            row, outcome = np.nonzero(dealt)
            parts.append((rows[row], starts[rows[row]] + outcome, dealt[row, outcome].astype(np.float64)))
        sources, outcomes, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        return sources, outcomes, weights
