"""Exact odds: every roll is followed, and fights that come to the same state are merged."""

from collections.abc import Callable, Iterable
from operator import truediv
from typing import TYPE_CHECKING, TypeVar

from scramline.analysis.explorer import Explorer, Kept, LostPartError
from scramline.analysis.few import Few, Tally
from scramline.analysis.findings import Fights, Findings, follow
from scramline.analysis.memo import Chance, Memo, Todo, TooManyError, collector_paused
from scramline.analysis.stages import Stage, Stages

if TYPE_CHECKING:
    from scramline.analysis.many import Many

T = TypeVar("T")

# Reach is counted in work, not in seconds, so that a question is exact on every machine or on none.
FEW_STATES = 1_500
FEW_WORK = 30_000
MOST_BYTES = 300_000_000
MOST_PATHS = 120_000
MOST_ROUND_WORK = 20_000_000
MOST_WORK = 150_000_000
MOST_FRACTION_WORK = 4_000_000


def with_memo(stages: Stages, chance: Callable[[int, int], Chance], work: Callable[[Callable[[], Memo]], T]) -> T:
    """Do the work with parts left out on the guess that nothing needs them, and again each time a guess fails."""
    kept: Kept = frozenset()

    def fresh() -> Memo:
        explorer = Explorer(stages.scenario.world, kept)
        stages.prepare(explorer)
        return Memo(explorer, chance)

    while True:
        try:
            with collector_paused():
                return work(fresh)
        except LostPartError as error:
            kept |= {error.args[0]}


class Exact:
    """Starts in a dict, and moves to numpy once that is the faster. Rationals stay in the dict."""

    def __init__(self, memo: Memo, rounds: int, rational: bool) -> None:
        self.memo, self.rounds, self.rational = memo, rounds, rational
        self.few = Few(memo, FEW_WORK)
        self.many: Many | None = None
        self.work_before = 0
        memo.most_paths = MOST_PATHS

    @property
    def fights(self) -> Fights:
        return self.few if self.many is None else self.many

    @property
    def work(self) -> int:
        return self.few.work if self.many is None else self.many.work

    def __len__(self) -> int:
        return len(self.fights)

    def total(self) -> Chance:
        return self.fights.total()

    def advance(self, stage: Todo) -> Tally:
        if self.rational:
            self.few.allowance = MOST_FRACTION_WORK - self.few.work
            return self.few.advance(stage)
        if self.many is None:
            try:
                if len(self.few) <= FEW_STATES:
                    return self.few.advance(stage)
            except TooManyError:
                pass
            from scramline.analysis.automaton import Automaton
            from scramline.analysis.joining import Joiner
            from scramline.analysis.many import Many

            self.many, self.work_before = Many(Automaton(self.memo), self.few.weights, MOST_BYTES, Joiner(self.few)), 0
        self.many.most_work = self.work_before + MOST_ROUND_WORK
        return self.many.advance(stage)

    def after_round(self, number: int) -> None:
        """Give up early if the rounds to come, at the pace of this one, are too much."""
        if number and self.work + (self.work - self.work_before) * (self.rounds - number) > MOST_WORK:
            raise TooManyError
        self.work_before = self.work


def follow_exactly(
    stages: Stages, rational: bool = False, only: Callable[[], Iterable[Stage]] | None = None
) -> Findings:
    """Raises TooManyError if it is out of reach."""
    chance: Callable[[int, int], Chance] = truediv
    if rational:
        from gmpy2 import mpq as chance  # type: ignore[no-redef]

    def work(fresh: Callable[[], Memo]) -> Findings:
        memo = fresh()
        fights = Exact(memo, stages.scenario.plan_rounds, rational)
        return follow(only() if only else stages, memo, fights, fights.after_round)

    return with_memo(stages, chance, work)
