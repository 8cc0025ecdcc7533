"""Composes the steps of a continuation into one move, and remembers it by the columns that they touch."""

from collections import defaultdict

from scramline.analysis.engine.explorer import Note
from scramline.analysis.engine.memo import DONE, Chance, Continuation, Memo, TooManyError

MOST_KEPT = 60_000_000  # of moves, in 4-byte words, roughly
DEEPEST = 400  # steps in one stage, as each is a level of recursion
Tally = dict[Note, Chance]
Notes = tuple[tuple[Note, Chance], ...]
Flips = list[tuple[int, Chance]]  # for each end, the bits in which it differs from the start: `end = state ^ flip`
Move = tuple[int, Flips, Notes]  # the mask of the columns touched, the ends, and what is noted on the way


class Composer:
    def __init__(self, memo: Memo, allowance: int, keep_ends: bool = True) -> None:
        """`allowance` is the work that one stage may take. Without `keep_ends`, a stage only takes notes."""
        self.memo, self.allowance = memo, allowance
        self.certain = memo.chance(1, 1)
        self.stay: Move = 0, [(0, self.certain)] if keep_ends else [], ()
        self.work = self.limit = self.kept = 0
        # For each continuation, and each mask that its moves have had: the move for each value of those columns.
        self.of_parts: dict[Continuation, list[tuple[int, dict[int, Move]]]] = defaultdict(list)

    def notes(self, stage: Continuation) -> Tally:
        """What a stage would note, from the first state."""
        self.limit = self.work + self.allowance
        return dict(self.move(stage, 0)[2])

    def move(self, continuation: Continuation, state: int, depth: int = 0) -> Move:
        """Where these steps take a state. States that agree on every part that the steps touch share one result."""
        masks = self.of_parts[continuation]
        for mask, alike in masks:
            if found := alike.get(state & mask):
                return found
        if depth > DEEPEST:
            raise TooManyError
        memo, rest = self.memo, continuation.rest
        # A part that has not changed yet was read as a constant, so the mask also covers all future columns.
        mask, memo.read = memo.future, 0
        outcomes = memo.leaf(continuation.call, state).outcomes
        mask |= memo.read
        branches = []
        for chance, writes, then, noted in outcomes:
            flip = 0
            for cell, index in writes:
                flip |= state & cell.mask ^ index << cell.shift
                mask |= cell.mask
            if then is None:
                further: Move = 0, [], ()
            else:
                then = rest if then is DONE else then if rest is DONE else memo.join(then, rest)
                further = self.stay if then is DONE else self.move(then, state ^ flip, depth + 1)
                mask |= further[0]
            branches.append((chance, flip, further, noted))
        if len(branches) == 1 and not noted:  # the usual case: nothing is rolled
            _, flips, notes = further
            found = mask, [(flip ^ later, chance) for later, chance in flips] if flip else flips, notes
            self.spend(1 + len(flips))
        else:
            found = self._mixed(mask, branches)
        for known, alike in masks:
            if known == mask:
                alike[state & mask] = found
                break
        else:
            masks.insert(0, (mask, {state & mask: found}))
        return found

    def _mixed(self, mask: int, branches: list[tuple[Chance, int, Move, tuple[Note, ...]]]) -> Move:
        ends: dict[int, Chance] = {}
        tally: Tally = {}
        work = len(branches)
        for chance, flip, (_, flips, notes), noted in branches:
            work += len(flips)
            for later, further in flips:
                later ^= flip
                ends[later] = ends.get(later, 0) + chance * further
            for note in noted:
                tally[note] = tally.get(note, 0) + chance
            for note, further in notes:
                tally[note] = tally.get(note, 0) + chance * further
        self.spend(work)
        return mask, list(ends.items()), tuple(tally.items())

    def spend(self, work: int) -> None:
        self.work += work
        self.kept += work * (16 + len(self.memo.cells))
        if self.work > self.limit or self.kept > MOST_KEPT:
            raise TooManyError
