"""Follows many weighted fights in numpy. Each takes one step at a time, whichever step that is.

For exact odds a weight is a chance, shared out among all of a step's outcomes. For sampling it is a number of fights,
dealt out among them at random, which is the same as playing each fight by itself.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from scramline.analysis.automaton import Automaton
from scramline.analysis.few import Tally, TooManyError
from scramline.analysis.memo import Todo
from scramline.analysis.rows import ROW_TYPE, Batch, Ints, Rows, Weights, spread, together

MERGE_FROM = 500  # rows; below it a merge costs more than it saves
CHUNK = 16_384  # rows that take a step together: the working arrays then stay in the processor's cache
ROW_BYTES = 60  # the working arrays, beside two copies of the row itself


class Queue:
    """Fights whose todos are equally long, merged as they pile up."""

    def __init__(self) -> None:
        self.arrived: list[Batch] = []
        self.size, self.merge_at = 0, 16 * CHUNK
        self.ready: list[Batch] = []  # merged, and cut into chunks


class Many:
    def __init__(
        self, automaton: Automaton, weights: Mapping[int, float], most_bytes: int, random: np.random.Generator | None
    ) -> None:
        self.automaton, self.memo, self.most_bytes, self.random = automaton, automaton.memo, most_bytes, random
        data = b"".join(state.to_bytes(self.width * ROW_TYPE.itemsize, "little") for state in weights)
        rows = np.frombuffer(data, ROW_TYPE).reshape(-1, self.width).copy()
        self.fights = Batch(rows, np.fromiter(weights.values(), np.float64))
        self.work = self.peak_bytes = 0

    def __len__(self) -> int:
        return self.fights.size

    @property
    def width(self) -> int:
        return len(self.memo.cells) + 1

    def total(self) -> float:
        return float(self.fights.weights.sum())

    def advance(self, stage: Todo) -> Tally:
        tally: Tally = defaultdict(int)
        self.fights.rows[:, 0] = stage.number
        queues: dict[int, Queue] = defaultdict(Queue)
        queues[0].arrived.append(self.fights.picked(np.arange(0)))
        queues[stage.depth].arrived.append(self.fights)
        changed = False
        # The longest todos go first, so that their fights catch up with the others and merge with them.
        while depth := max(queues):
            self.memo.check()
            batch = self._next_chunk(queues[depth])
            if not queues[depth].ready:
                del queues[depth]
            batch, todos, wrote = self._step(batch, tally)
            changed |= wrote
            self._enqueue(queues, batch, todos)
            self._check_size(len(self) + sum(queue.size for queue in queues.values()))
        self.fights = together(queues[0].arrived, self.width)
        if changed:
            self.fights = self._merged(self.fights)
        return tally

    def _next_chunk(self, queue: Queue) -> Batch:
        """What has arrived goes before what was ready, so that one chunk is seen through before the next swells."""
        if queue.arrived:
            batch = together(queue.arrived, self.width)
            if len(queue.arrived) > 1 and batch.size > MERGE_FROM:
                batch = self._merged(batch)
            cuts = range(0, batch.size, CHUNK)
            queue.ready += [Batch(batch.rows[cut : cut + CHUNK], batch.weights[cut : cut + CHUNK]) for cut in cuts]
            queue.arrived, queue.size = [], sum(chunk.size for chunk in queue.ready)
        queue.size -= queue.ready[-1].size
        return queue.ready.pop()

    def _step(self, batch: Batch, tally: Tally) -> tuple[Batch, Ints, bool]:
        """Each row takes its next step. Also gives the new todos, and whether any state changed."""
        leaves = self.automaton.leaves(self.automaton.widened(batch.rows))
        rows = self.automaton.widened(batch.rows)
        sources, outcomes, weights = self._split(leaves, batch.weights)
        self.work += len(outcomes)
        self._count(outcomes, weights, tally)
        if sources is not None:
            rows = rows.take(sources, axis=0)
        changed = self._write(rows, outcomes) or sources is not None
        rows[:, 0] = todos = self.automaton.next_todos(rows[:, 0], outcomes)
        return Batch(rows, weights), todos, changed

    def _enqueue(self, queues: dict[int, Queue], batch: Batch, todos: Ints) -> None:
        depths = self.automaton.depths(todos)
        if self._lonely(batch):
            depths = np.minimum(depths, 1)  # they gain nothing by waiting
        counts = np.bincount(depths + 1)[1:]
        for depth in np.flatnonzero(counts).tolist():
            queue = queues[depth]
            queue.arrived.append(
                batch if counts[depth] == batch.size else batch.picked(np.flatnonzero(depths == depth))
            )
            queue.size += queue.arrived[-1].size
            if queue.size > queue.merge_at:
                queue.arrived = [self._merged(together(queue.arrived, self.width))]
                queue.size = sum(part.size for part in (*queue.arrived, *queue.ready))
                queue.merge_at = max(queue.merge_at, 2 * queue.size)

    def _lonely(self, batch: Batch) -> bool:
        """Whether sampled fights have spread so far that they seldom meet."""
        return self.random is not None and batch.size > 0.7 * batch.weights.sum()

    def _merged(self, batch: Batch) -> Batch:
        if self._lonely(batch):
            return batch
        return batch.merged([len(self.memo.todos), *(len(cell.values) for cell in self.memo.cells)])

    def _check_size(self, count: int) -> None:
        self.peak_bytes = max(self.peak_bytes, count * (2 * self.width * ROW_TYPE.itemsize + ROW_BYTES))
        if self.peak_bytes > self.most_bytes and not self.random:
            raise TooManyError

    def _split(self, leaves: Ints, weights: Weights) -> tuple[Ints | None, Ints, Weights]:
        """For each new row: the row that it comes from (None if they are the same rows), its outcome, its weight."""
        starts, counts = self.automaton.start.array[leaves], self.automaton.span.array[leaves]
        total = int(counts.sum())
        if total == len(leaves):
            return None, starts, weights
        if self.random:
            return self._deal(self.random, leaves, starts, counts, weights)
        self._check_size(total)
        sources, outcomes = spread(starts, counts)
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
        sources, writes = spread(automaton.first_write.array[outcomes], counts)
        places = sources * rows.shape[1] + automaton.write_column.array[writes]
        rows.ravel()[places] = automaton.write_value.array[writes]
        return True
