"""Sampled fights in numpy. A row is a crowd of equal fights, until they have spread so far that each goes alone."""

from collections import defaultdict

import numpy as np

from scramline.analysis.automaton import Automaton
from scramline.analysis.few import Tally
from scramline.analysis.many import COLUMNS_A_STEP, ROW_BYTES, Many
from scramline.analysis.memo import Todo
from scramline.analysis.rows import Ints, Rows, Weights, widened

CROWD_COST = 3  # how many lone fights can take a step for the price of one narrow crowd


class Sample(Many):
    """A weight is a number of fights, dealt out among a step's outcomes. That is the same as playing each by itself."""

    def __init__(self, automaton: Automaton, fights: int, random: np.random.Generator) -> None:
        super().__init__(automaton, {0: fights})
        self.random = random
        self.lone: Rows | None = None  # laid out by columns and never moved, so its width costs nothing
        self.followed = np.arange(0)  # of its rows

    def __len__(self) -> int:
        return super().__len__() if self.lone is None else len(self.followed)

    def total(self) -> float:
        return super().total() if self.lone is None else len(self.followed)

    def advance(self, stage: Todo) -> Tally:
        if self.lone is None and len(self) * CROWD_COST * (1 + self.width / COLUMNS_A_STEP) > self.total():
            rows, weights = self.fights
            self.lone = np.asfortranarray(rows.repeat(weights.astype(np.intp), axis=0))
            self.followed = np.arange(len(self.lone))
        return super().advance(stage) if self.lone is None else self._advance_alone(self.lone, stage)

    def _advance_alone(self, rows: Rows, stage: Todo) -> Tally:
        automaton = self.automaton
        tally: Tally = defaultdict(int)
        which, todos = self.followed, np.full(len(self.followed), stage.number)
        finished = []
        while len(which):
            outcomes = self._draw(automaton.leaves(rows, which, todos))
            if self.width > rows.shape[1]:
                rows = widened(rows, self.width * 3 // 2, "F")
            self.work += len(which)
            automaton.tally(outcomes, None, tally)
            automaton.write(rows, which, outcomes)
            todos = automaton.next_todos(todos, outcomes)
            finished.append(which[todos == 0])
            which, todos = which[todos > 0], todos[todos > 0]
        self.lone, self.followed = rows, np.sort(np.concatenate(finished), kind="stable")
        self.peak_bytes = max(self.peak_bytes, rows.nbytes + len(rows) * ROW_BYTES)
        return tally

    def _draw(self, leaves: Ints) -> Ints:
        """One outcome of each leaf."""
        automaton = self.automaton
        outcomes: Ints = automaton.start.array[leaves]
        counts = automaton.span.array[leaves]
        rolling = np.flatnonzero(counts > 1)
        ladder = automaton.ladder.array[: automaton.ladder.size]
        drawn = np.searchsorted(ladder, leaves[rolling] + self.random.random(len(rolling)), side="right") - 1
        outcomes[rolling] = np.clip(drawn, outcomes[rolling], outcomes[rolling] + counts[rolling] - 1)
        return outcomes

    def _split(self, leaves: Ints, weights: Weights) -> tuple[Ints, Ints, Weights]:
        starts, counts = self.automaton.start.array[leaves], self.automaton.span.array[leaves]
        dividing = (counts > 1) & (weights > 1)
        whole, crowds = np.flatnonzero(~dividing), np.flatnonzero(dividing)
        parts = [(whole, self._draw(leaves[whole]), weights[whole])]
        for count in np.unique(counts[crowds]):
            rows = crowds[counts[crowds] == count]
            chances = self.automaton.chance.array[starts[rows, None] + np.arange(count)]
            fights = weights[rows].astype(np.int64)
            dealt = self.random.multinomial(fights, chances / chances.sum(axis=1, keepdims=True))
            row, outcome = np.nonzero(dealt)
            parts.append((rows[row], starts[rows[row]] + outcome, dealt[row, outcome].astype(np.float64)))
        sources, outcomes, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        return sources, outcomes, weights
