"""The memo's trees as flat arrays, so that numpy can take many fights through them at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scramline.analysis.engine.composer import Tally
from scramline.analysis.engine.explorer import Note
from scramline.analysis.engine.memo import Branch, Leaf, Memo
from scramline.analysis.engine.rows import Ints, Rows, Weights, distinct, located, spread, state_of

TOP = 1  # the node that reads a fight's continuation; 0 is an edge that is not known yet
LEAF = -1
DROPPED = -1


class Growing:
    """An array that can be appended to. New entries wait in a list, as numpy is slow to take them one by one."""

    def __init__(self, dtype: Any = np.intp) -> None:
        self.stored: NDArray[Any] = np.zeros(256, dtype)
        self.new: list[Any] = []
        self.size = 0

    def extend(self, values: list[Any]) -> int:
        """Gives the index of the first."""
        self.new += values
        self.size += len(values)
        return self.size - len(values)

    @property
    def array(self) -> NDArray[Any]:
        if self.new:
            if self.size > len(self.stored):
                self.stored = np.resize(self.stored, 2 * self.size)
            self.stored[self.size - len(self.new) : self.size] = self.new
            self.new = []
        return self.stored

    def __getitem__(self, index: int) -> int:
        waiting = index - self.size + len(self.new)
        return self.new[waiting] if waiting >= 0 else int(self.stored[index])

    def __setitem__(self, index: int, value: int) -> None:
        if (waiting := index - self.size + len(self.new)) >= 0:
            self.new[waiting] = value
        else:
            self.stored[index] = value


class Automaton:
    def __init__(self, memo: Memo) -> None:
        self.memo = memo
        # A branch has a column and `span` edges from `start`, then one that stays 0 for any newer value.
        # A leaf has `span` outcomes from `start`; a test's leaf has its answer there.
        self.column, self.start, self.span, self.edges = Growing(), Growing(), Growing(), Growing()
        self.chance, self.then, self.note = Growing(np.float64), Growing(), Growing()
        self.cumulative = Growing(np.float64)  # for sampling: a leaf's number plus the sum of its chances so far
        self.first_write, self.write_count, self.write_column, self.write_value = (Growing() for _ in range(4))
        self.rest, self.depth = Growing(), Growing()  # of each continuation
        self.noted: list[tuple[Note, ...]] = [()]
        self.note_numbers: dict[tuple[Note, ...], int] = {(): 0}
        self._node(LEAF, 0, 0)
        self._node(0, self.edges.extend([0]), 0)

    def leaves(self, rows: Rows, which: Ints, continuations: Ints) -> Ints:
        """The leaf that the next step of each of these rows comes to. Rules are run for what is not known yet."""
        self._forget_replanted()
        return self._walk(rows, which, continuations)

    def tally(self, outcomes: Ints, weights: Weights | None, tally: Tally) -> None:
        numbers = self.note.array[outcomes]
        if numbers.any():
            least = int(numbers.min())
            sums = np.bincount(numbers - least, weights)
            for number in np.flatnonzero(sums).tolist():
                for note in self.noted[least + number]:
                    tally[note] += float(sums[number])

    def write(self, rows: Rows, which: Ints, outcomes: Ints) -> bool:
        """Make each outcome's changes to its row. Gives whether there were any."""
        counts = self.write_count.array[outcomes]
        if not counts.any():
            return False
        sources, writes = spread(self.first_write.array[outcomes], counts)
        flat, places = located(rows, which[sources], self.write_column.array[writes])
        flat[places] = self.write_value.array[writes]
        return True

    def _walk(self, rows: Rows, which: Ints, continuations: Ints) -> Ints:
        """Take these rows down the trees of these continuations, a level at a time."""
        found, places = np.empty(len(which), np.intp), np.arange(len(which))
        at: Ints = np.full(len(which), TOP)
        values = continuations
        while True:
            nodes = self.edges.array[self.start.array[at] + np.minimum(values, self.span.array[at])]
            if not nodes.all():
                missing = np.flatnonzero(nodes == 0)
                firsts = missing[np.unique(at[missing] << 32 | values[missing], return_index=True)[1]]
                self._learn(rows[which[firsts]], continuations[places[firsts]])
                nodes[missing] = self._walk(rows, which[missing], continuations[places[missing]])
            columns = self.column.array[nodes]
            going = np.flatnonzero(columns != LEAF)
            if len(going) < len(nodes):
                found[places] = nodes
                if not len(going):
                    return found
                which, places, nodes, columns = which[going], places[going], nodes[going], columns[going]
            at, values = nodes, self._values(rows, which, columns)

    def _values(self, rows: Rows, which: Ints, columns: Ints) -> Ints:
        """What each row has in a column, or answers to a test."""
        # A column that is newer than the rows holds 0, and so does one that stands in for a test.
        known = (columns > 0) & (columns < rows.shape[1])
        flat, places = located(rows, which, columns * known)
        values: Ints = flat[places] * known.astype(np.intp)
        if columns.min() < 0:
            tests = np.flatnonzero(columns < 0)
            leaves = self._walk(rows, which[tests], LEAF - columns[tests])
            values[tests] = self.start.array[leaves]
        return values

    def _learn(self, rows: Rows, continuations: Ints) -> None:
        memo = self.memo
        for row, number in zip(rows, continuations.tolist(), strict=True):
            call, state = memo.continuations[number].call, state_of(row)
            memo.leaf(call, state)
            self._forget_replanted()
            parent, value, node = TOP, number, call.top[0]
            while isinstance(node, Branch):
                node.node = node.node or self._node(node.reads.column, self.edges.extend([0]), 0)
                self._link(parent, value, node.node)
                value = (state & node.mask) >> node.shift if node.mask else int(memo.leaf(node.reads, state).answer)
                parent, node = node.node, node.children[value]
            self._link(parent, value, node.node or self._leaf(node))

    def _forget_replanted(self) -> None:
        while self.memo.replanted:
            for continuation in self.memo.replanted.pop().continuations.values():
                self._link(TOP, continuation.number, 0)

    def _node(self, column: int, start: int, span: int) -> int:
        self.start.extend([start])
        self.span.extend([span])
        return self.column.extend([column])

    def _link(self, node: int, value: int, child: int) -> None:
        start, span = self.start[node], self.span[node]
        if value >= span:
            wider = value + value // 2 + 4
            edges = self.edges.array[start : start + span].tolist() if span else []
            start = self.start[node] = self.edges.extend(edges + [0] * (wider + 1 - span))
            self.span[node] = wider
        self.edges[start + value] = child

    def _leaf(self, leaf: Leaf) -> int:
        if not (outcomes := leaf.outcomes):
            leaf.node = self._node(LEAF, leaf.answer, 0)
            return leaf.node
        leaf.node = self._node(LEAF, self.chance.extend([outcome.chance for outcome in outcomes]), len(outcomes))
        self.then.extend([DROPPED if outcome.then is None else outcome.then.number for outcome in outcomes])
        self.note.extend([self._note_number(outcome.notes) for outcome in outcomes])
        self.write_count.extend([len(outcome.writes) for outcome in outcomes])
        sums, firsts, total, first = [], [], 0.0, self.write_column.size
        for outcome in outcomes:
            sums.append(leaf.node + min(total, 1.0))
            firsts.append(first)
            total, first = total + outcome.chance, first + len(outcome.writes)
        self.cumulative.extend(sums)
        self.first_write.extend(firsts)
        self.write_column.extend([cell.column for outcome in outcomes for cell, _ in outcome.writes])
        self.write_value.extend([index for outcome in outcomes for _, index in outcome.writes])
        return leaf.node

    def _note_number(self, notes: tuple[Note, ...]) -> int:
        if notes not in self.note_numbers:
            self.note_numbers[notes] = len(self.noted)
            self.noted.append(notes)
        return self.note_numbers[notes]

    def next_continuations(self, continuations: Ints, outcomes: Ints) -> Ints:
        """What each row does next: what its step asked for, then the rest of its continuation."""
        self._list_continuations()
        thens, rests = self.then.array[outcomes], self.rest.array[continuations]
        after = np.where(thens, thens, rests)
        both = np.flatnonzero((thens > 0) & (rests > 0))
        if len(both):
            thens, rests = thens[both], rests[both]
            firsts, groups = distinct((rests << 32 | thens)[:, None])
            known, pairs = self.memo.continuations, zip(thens[firsts].tolist(), rests[firsts].tolist(), strict=True)
            after[both] = np.array([self.memo.join(known[then], known[rest]).number for then, rest in pairs])[groups]
        return after

    def depths(self, continuations: Ints) -> Ints:
        """How many steps each continuation holds; -1 for a fight that was dropped."""
        self._list_continuations()
        return np.where(continuations == DROPPED, -1, self.depth.array[continuations])

    def _list_continuations(self) -> None:
        if new := self.memo.continuations[self.rest.size :]:
            self.rest.extend([continuation.rest.number if continuation.rest else 0 for continuation in new])
            self.depth.extend([continuation.depth for continuation in new])
