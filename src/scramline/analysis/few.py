"""Follows a few weighted states in a dict. Below some thousands of states this beats numpy's cost for each call."""

from collections import defaultdict
from collections.abc import Mapping

from scramline.analysis.explorer import Note
from scramline.analysis.memo import DONE, Chance, Memo, Todo

MOST_KEPT = 60_000_000  # of moves, in 4-byte words, roughly
Tally = dict[Note, Chance]
Moves = tuple[list[tuple[int, Chance]], list[tuple[Note, Chance]]]


class TooManyError(Exception):
    """The stage outgrew its allowance, and changed nothing."""


class Few:
    def __init__(self, memo: Memo, allowance: int, negligible: float = 0) -> None:
        """`allowance` is the work that one stage may take. Fights less likely than `negligible` are let go."""
        self.memo, self.allowance, self.negligible = memo, allowance, negligible
        self.certain = memo.chance(1, 1)
        self.weights: Mapping[int, Chance] = {0: self.certain}
        # A plan meets the same states round after round, so moves are kept.
        self.by_state: dict[Todo, dict[int, Moves]] = defaultdict(dict)
        self.by_mask: dict[Todo, dict[int, dict[int, Moves]]] = defaultdict(dict)
        self.work = self.limit = self.columns = self.kept = 0

    def __len__(self) -> int:
        return len(self.weights)

    def total(self) -> Chance:
        return sum(self.weights.values())

    def advance(self, stage: Todo) -> Tally:
        """Take every state through a stage."""
        self.limit = self.work + self.allowance
        if self.columns < len(self.memo.cells):  # masks that were made earlier lack the new column
            self.columns, self.by_mask = len(self.memo.cells), defaultdict(dict)
        known = self.by_state[stage]
        after: dict[int, Chance] = defaultdict(int)
        tally: Tally = defaultdict(int)
        for state, weight in self.weights.items():
            if not (moves := known.get(state)):
                moves = known[state] = self._moves(stage, state)
                self.kept += len(moves[0]) * (8 + self.columns)
                if self.kept > MOST_KEPT:
                    raise TooManyError
            ends, notes = moves
            for end, chance in ends:
                after[end] += weight * chance
            for note, chance in notes:
                tally[note] += weight * chance
        self.work += len(self.weights)
        self.weights = after
        return tally

    def _moves(self, stage: Todo, state: int) -> Moves:
        """A state moves as any other did that was the same in every part that the stage touched."""
        masks = self.by_mask[stage]
        for mask, alike in masks.items():
            if found := alike.get(state & mask):
                untouched = state & ~mask
                return [(end | untouched, chance) for end, chance in found[0]], found[1]
        ends, notes, mask = self._follow(stage, state)
        if self.columns == len(self.memo.cells):
            masks.setdefault(mask, {})[state & mask] = [(end & mask, chance) for end, chance in ends], notes
        return ends, notes

    def _follow(self, stage: Todo, start: int) -> tuple[list[tuple[int, Chance]], list[tuple[Note, Chance]], int]:
        """Where a state ends up, what it notes, and the mask of the parts that were read or written."""
        leaf_of, join, written, self.memo.read = self.memo.leaf, self.memo.join, 0, 0
        tally: Tally = defaultdict(int)
        waiting = {stage: {start: self.certain}}
        ends: dict[int, Chance] = {}
        while waiting:
            # The longest list first, so that its fights catch up with the others and merge with them.
            todo = max(waiting, key=_depth) if len(waiting) > 1 else next(iter(waiting))
            for state, weight in waiting.pop(todo).items():
                outcomes = leaf_of(todo.call, state).outcomes
                self.work += len(outcomes)
                for chance, writes, then, notes in outcomes:
                    chance *= weight
                    for note in notes:
                        tally[note] += chance
                    if then and chance >= self.negligible:
                        then, end = join(then, todo.rest), state
                        for cell, index in writes:
                            end = end & ~cell.mask | index << cell.shift
                            written |= cell.mask
                        group = ends if then is DONE else waiting.setdefault(then, {})
                        group[end] = group.get(end, 0) + chance
            if self.work > self.limit:
                raise TooManyError
        return list(ends.items()), list(tally.items()), written | self.memo.read


def _depth(todo: Todo) -> int:
    return todo.depth
