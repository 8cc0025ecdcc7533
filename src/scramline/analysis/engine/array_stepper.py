"""Steps weighted states as rows of a numpy array. In one pass, each row takes whichever step is next for it."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf

import numpy as np

from scramline.analysis.engine.automaton import Automaton
from scramline.analysis.engine.cells import COLUMNS_A_STEP
from scramline.analysis.engine.composer import Tally
from scramline.analysis.engine.joiner import Joiner
from scramline.analysis.engine.memo import Continuation, TooManyError
from scramline.analysis.engine.rows import ROW_TYPE, Batch, Ints, Weights, rows_of, spread, together, widened

MERGE_FROM = 500  # rows; below it a merge costs more than it saves
WORTH_MERGING = 0.75  # the share of the rows that may be left
CHUNK = 16_384  # rows that take a step together: the working arrays then stay in the processor's cache
ROW_BYTES = 60  # the working arrays, beside two copies of the row itself


class Queue:
    """Fights whose continuations are equally long, merged as they pile up."""

    def __init__(self) -> None:
        self.arrived: list[Batch] = []
        self.size, self.merge_at = 0, 16 * CHUNK
        self.changed = False  # a step has written to some that arrived, and so may have made them equal
        self.ready: list[Batch] = []  # merged, and cut into chunks


class ArrayStepper:
    """A weight is a chance, and is shared out among all of a step's outcomes."""

    def __init__(
        self, automaton: Automaton, weights: Mapping[int, float], most_bytes: float = inf, joiner: Joiner | None = None
    ) -> None:
        self.automaton, self.memo, self.most_bytes = automaton, automaton.memo, most_bytes
        self.fights = Batch(rows_of(weights, self.width).copy(), np.fromiter(weights.values(), np.float64))
        self.joiner = joiner
        self.work = self.peak_bytes = 0
        self.most_work = inf
        self.merged_in_vain: dict[int, int] = {}  # by continuation, how many rows; it is tried again on twice as many

    def __len__(self) -> int:
        return self.fights.size

    @property
    def width(self) -> int:
        return len(self.memo.cells) + 1

    def total(self) -> float:
        return float(self.fights.weights.sum())

    def advance(self, stage: Continuation) -> Tally:
        tally: Tally = defaultdict(int)
        self.fights.rows[:, 0] = stage.number
        queues: dict[int, Queue] = defaultdict(Queue)
        queues[0].arrived.append(self.fights.picked(np.arange(0)))
        if joined := self.joiner and self.joiner.joined(stage, self.fights, tally):
            for batch in joined:
                self.work += batch.size * (1 + self.width // COLUMNS_A_STEP)
                self._enqueue(queues, batch, np.zeros(batch.size, np.intp))
        else:
            queues[stage.depth].arrived.append(self.fights)
        changed = bool(joined)
        # The longest continuations go first, so that their fights catch up with the others and merge with them.
        while depth := max(queues):
            batch = self._next_chunk(queues[depth])
            if not queues[depth].ready:
                del queues[depth]
            batch, continuations, wrote = self._step(batch, tally)
            changed |= wrote
            self._enqueue(queues, batch, continuations, wrote)
        self.fights = together(queues[0].arrived, self.width)
        if changed:
            self.fights = self._merged(self.fights)
        return tally

    def _next_chunk(self, queue: Queue) -> Batch:
        """The newest rows go first. Finishing one chunk before the next branches keeps memory low."""
        if queue.arrived:
            batch = together(queue.arrived, self.width)
            size, continuation = batch.size, int(batch.rows[0, 0])
            hopeful = queue.changed and size > 2 * self.merged_in_vain.get(continuation, 0)
            if size > MERGE_FROM and (len(queue.arrived) > 1 or hopeful):
                batch = self._merged(batch)
                if batch.size > WORTH_MERGING * size:
                    self.merged_in_vain[continuation] = size
            cuts = range(0, batch.size, CHUNK)
            queue.ready += [Batch(batch.rows[cut : cut + CHUNK], batch.weights[cut : cut + CHUNK]) for cut in cuts]
            queue.arrived, queue.size, queue.changed = [], sum(chunk.size for chunk in queue.ready), False
        queue.size -= queue.ready[-1].size
        return queue.ready.pop()

    def _step(self, batch: Batch, tally: Tally) -> tuple[Batch, Ints, bool]:
        """Each row takes its next step. Also gives the new continuations, and whether any state changed."""
        automaton, continuations = self.automaton, batch.rows[:, 0].astype(np.intp)
        leaves = automaton.leaves(batch.rows, np.arange(batch.size), continuations)
        rows, weights = widened(batch.rows, self.width), batch.weights
        outcomes, counts = automaton.start.at(leaves), automaton.span.at(leaves)
        if branches := counts.max() > 1:
            sources, outcomes, weights = self._split(leaves, weights)
            rows, continuations = rows.take(sources, axis=0), continuations[sources]
        self.work += len(outcomes) * (1 + self.width // COLUMNS_A_STEP)
        automaton.tally(outcomes, weights, tally)
        changed = automaton.write(rows, np.arange(len(rows)), outcomes) or branches
        rows[:, 0] = continuations = automaton.next_continuations(continuations, outcomes)
        return Batch(rows, weights), continuations, bool(changed)

    def _enqueue(self, queues: dict[int, Queue], batch: Batch, continuations: Ints, changed: bool = False) -> None:
        depths = self.automaton.depths(continuations)
        counts = np.bincount(depths + 1)[1:]
        for depth in counts.nonzero()[0].tolist():
            queue = queues[depth]
            queue.changed |= changed
            queue.arrived.append(batch if counts[depth] == batch.size else batch.picked((depths == depth).nonzero()[0]))
            queue.size += queue.arrived[-1].size
            if queue.size > queue.merge_at:
                queue.arrived = [self._merged(together(queue.arrived, self.width))]
                queue.size = sum(part.size for part in (*queue.arrived, *queue.ready))
                queue.merge_at = max(queue.merge_at, 2 * queue.size)
        self._check_size(len(self) + sum(queue.size for queue in queues.values()))

    def _merged(self, batch: Batch) -> Batch:
        return batch.merged([len(self.memo.continuations), *(len(cell.values) for cell in self.memo.cells)])

    def _check_size(self, count: int) -> None:
        self.peak_bytes = max(self.peak_bytes, count * (2 * self.width * ROW_TYPE.itemsize + ROW_BYTES))
        if self.peak_bytes > self.most_bytes or self.work > self.most_work:
            raise TooManyError

    def _split(self, leaves: Ints, weights: Weights) -> tuple[Ints, Ints, Weights]:
        """For each new row: the row that it comes from, its outcome and its weight."""
        counts = self.automaton.span.array[leaves]
        self._check_size(int(counts.sum()))
        sources, outcomes = spread(self.automaton.start.array[leaves], counts)
        return sources, outcomes, weights[sources] * self.automaton.chance.array[outcomes]
