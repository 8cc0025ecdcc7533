"""Exact odds: every roll is followed, and fights that come to the same state are merged."""

from collections.abc import Callable, Iterable
from operator import truediv
from typing import TYPE_CHECKING, TypeVar

from scramline.analysis.engine.cells import NewUnitsError
from scramline.analysis.engine.composer import Tally
from scramline.analysis.engine.dict_stepper import DictStepper
from scramline.analysis.engine.explorer import Explorer, Kept, LostPartError
from scramline.analysis.engine.memo import Chance, Continuation, Memo, TooManyError, collector_paused
from scramline.analysis.questions.findings import Findings, Stepper, follow
from scramline.analysis.questions.stages import Stage, Stages

if TYPE_CHECKING:
    from scramline.analysis.engine.array_stepper import ArrayStepper

T = TypeVar("T")

# Reach is counted in work, not in seconds, so that a question is exact on every machine or on none.
DICT_STATES = 1_500
DICT_WORK = 30_000  # in one stage. With many rounds to come it is less, as they would all cost as much
LEAST_DICT_WORK = 5_000
MOST_BYTES = 300_000_000
MOST_PATHS = 120_000
MOST_ROUND_WORK = 20_000_000
MOST_WORK = 150_000_000
MOST_FRACTION_WORK = 4_000_000


def with_memo(
    stages: Stages,
    chance: Callable[[int, int], Chance],
    work: Callable[[Callable[[], Memo]], T],
    kind: type[Explorer] = Explorer,
) -> T:
    """Do the work, and start it again whenever a part that was left out is needed, or a rule adds a unit."""
    kept: Kept = frozenset()
    world = stages.scenario.world

    def fresh() -> Memo:
        explorer = kind(world, kept)
        stages.prepare(explorer)
        return Memo(explorer, chance)

    while True:
        try:
            with collector_paused():
                return work(fresh)
        except LostPartError as error:
            kept |= {error.args[0]}
        except NewUnitsError as error:
            world = world.with_absent(error.args[0])


class Exact:
    """Starts in a dict, and moves to numpy once that is the faster. Rationals stay in the dict."""

    def __init__(self, memo: Memo, rounds: int, rational: bool) -> None:
        self.memo, self.rounds, self.rational = memo, rounds, rational
        self.in_dict = DictStepper(memo, DICT_WORK)
        self.in_arrays: ArrayStepper | None = None
        self.work_before = 0
        memo.most_paths = MOST_PATHS

    @property
    def fights(self) -> Stepper:
        return self.in_dict if self.in_arrays is None else self.in_arrays

    @property
    def work(self) -> int:
        return self.in_dict.work if self.in_arrays is None else self.in_arrays.work

    def __len__(self) -> int:
        return len(self.fights)

    def total(self) -> Chance:
        return self.fights.total()

    def advance(self, stage: Continuation) -> Tally:
        if self.rational:
            self.in_dict.allowance = MOST_FRACTION_WORK - self.in_dict.work
            return self.in_dict.advance(stage)
        if self.in_arrays is None:
            try:
                if len(self.in_dict) <= DICT_STATES:
                    return self.in_dict.advance(stage)
            except TooManyError:
                pass
            from scramline.analysis.engine.array_stepper import ArrayStepper
            from scramline.analysis.engine.automaton import Automaton
            from scramline.analysis.engine.joiner import Joiner

            self.in_arrays, self.work_before = (
                ArrayStepper(Automaton(self.memo), self.in_dict.weights, MOST_BYTES, Joiner(self.in_dict)),
                0,
            )
        self.in_arrays.most_work = self.work_before + MOST_ROUND_WORK
        return self.in_arrays.advance(stage)

    def after_round(self, number: int) -> None:
        """Give up early if the rounds to come, at the pace of this one, are too much."""
        if number and self.work + (self.work - self.work_before) * (self.rounds - number) > MOST_WORK:
            raise TooManyError
        self.work_before = self.work
        self.in_dict.allowance = max(LEAST_DICT_WORK, DICT_WORK // max(1, self.rounds - number))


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
