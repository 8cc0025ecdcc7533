"""Steps weighted states in a dict. Below some thousands of states this is faster than numpy."""

from collections import defaultdict
from collections.abc import Mapping

from scramline.analysis.engine.cells import BITS
from scramline.analysis.engine.explorer import Note
from scramline.analysis.engine.memo import DONE, Chance, Continuation, Memo, TooManyError

MOST_KEPT = 60_000_000  # of moves, in 4-byte words, roughly
DEEPEST = 400  # steps in one stage, as each is a level of recursion
Tally = dict[Note, Chance]
Notes = tuple[tuple[Note, Chance], ...]
# The mask of the parts that the steps touch, what those parts end up as, and what is noted on the way.
Moves = tuple[int, list[tuple[int, Chance]], Notes]


class DictStepper:
    def __init__(self, memo: Memo, allowance: int, keep_ends: bool = True) -> None:
        """`allowance` is the work that one stage may take. Without `keep_ends`, a stage only takes notes."""
        self.memo, self.allowance = memo, allowance
        certain = memo.chance(1, 1)
        self.stay = [(0, certain)] * keep_ends
        self.work = self.limit = self.kept = 0
        # States are numbered, as small integers make faster keys.
        self.states, self.numbers = [0], {0: 0}
        self.by_number: Mapping[int, Chance] = {0: certain}
        # A plan meets the same states round after round, so moves are kept: by state, and by the parts that matter.
        self.of_state: dict[Continuation, dict[int, tuple[list[tuple[int, Chance]], Notes]]] = defaultdict(dict)
        self.of_parts: dict[Continuation, list[tuple[int, dict[int, Moves]]]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self.by_number)

    def total(self) -> Chance:
        return sum(self.by_number.values())

    @property
    def weights(self) -> dict[int, Chance]:
        return {self.states[number]: weight for number, weight in self.by_number.items()}

    def advance(self, stage: Continuation) -> Tally:
        """Take every state through a stage."""
        self.limit = self.work + self.allowance
        known = self.of_state[stage]
        after: dict[int, Chance] = defaultdict(int)
        tally: Tally = defaultdict(int)
        for number, weight in self.by_number.items():
            ends, notes = known.get(number) or known.setdefault(number, self._numbered(stage, self.states[number]))
            for end, chance in ends:
                after[end] += weight * chance
            for note, chance in notes:
                tally[note] += weight * chance
        self.work += len(self.by_number)
        self.by_number = after
        return tally

    def notes(self, stage: Continuation) -> Tally:
        """What a stage would note, from the first state."""
        self.limit = self.work + self.allowance
        return dict(self.moves(stage, 0)[2])

    def _numbered(self, stage: Continuation, state: int) -> tuple[list[tuple[int, Chance]], Notes]:
        mask, parts, notes = self.moves(stage, state)
        untouched, numbers, states, ends = state & ~mask, self.numbers, self.states, []
        for end, chance in parts:
            end |= untouched
            if (number := numbers.setdefault(end, len(states))) == len(states):
                states.append(end)
            ends.append((number, chance))
        self._spend(len(ends))
        return ends, notes

    def moves(self, continuation: Continuation, state: int, depth: int = 0) -> Moves:
        """Where these steps take a state. States that agree on every part that the steps touch share one result."""
        masks = self.of_parts[continuation]
        for mask, alike in masks:
            if found := alike.get(state & mask):
                return found
        if depth > DEEPEST:
            raise TooManyError
        memo = self.memo
        # A part that has not changed yet was read as a constant, so the mask also covers all future columns.
        mask, memo.read = -1 << BITS * (len(memo.cells) + 1), 0
        outcomes = memo.leaf(continuation.call, state).outcomes
        mask |= memo.read
        ends: dict[int, Chance] = defaultdict(int)
        tally: Tally = defaultdict(int)
        work = len(outcomes)
        for chance, writes, then, noted in outcomes:
            for note in noted:
                tally[note] += chance
            if then is None:
                continue
            after = state
            for cell, index in writes:
                after = after & ~cell.mask | index << cell.shift
                mask |= cell.mask
            then = memo.join(then, continuation.rest)
            touched, parts, notes = (0, self.stay, ()) if then is DONE else self.moves(then, after, depth + 1)
            mask |= touched
            after &= ~touched
            work += len(parts)
            for end, further in parts:
                ends[after | end] += chance * further
            for note, further in notes:
                tally[note] += chance * further
        self._spend(work)
        found = mask, [(end & mask, chance) for end, chance in ends.items()], tuple(tally.items())
        for known, alike in masks:
            if known == mask:
                alike[state & mask] = found
                break
        else:
            masks.insert(0, (mask, {state & mask: found}))
        return found

    def _spend(self, work: int) -> None:
        self.work += work
        self.kept += work * (16 + len(self.memo.cells))
        if self.work > self.limit or self.kept > MOST_KEPT:
            raise TooManyError
