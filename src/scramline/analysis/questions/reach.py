"""How much work exact odds may take, and how to tell early that they would take more.

Reach is counted in work, not in seconds, so that a question is exact on every machine or on none. A unit of work is one
step of one narrow row in numpy.
"""

from math import inf

from scramline.analysis.engine.memo import TooManyError

MOST_BYTES = 300_000_000
MOST_PATHS = 120_000
MOST_ROUND_WORK = 20_000_000
MOST_WORK = 150_000_000
MOST_FRACTION_WORK = 4_000_000
SURE_ROUND_WORK = 4_000_000  # no round is given up before this for growing too fast
STEPS_A_STAGE = 2  # few stages take fewer
SECOND_TRY = 40  # by how much the budgets are divided, in a sweep that has been out of reach


class Reach:
    """Shared by the variants of a sweep. Once one was out of reach, the others get only a brief try."""

    def __init__(self) -> None:
        self.missed = False

    @property
    def share(self) -> float:
        return 1 / SECOND_TRY if self.missed else 1


class Budget:
    """The work that is left for one question."""

    def __init__(self, rounds: int, stages_a_round: int, share: float = 1) -> None:
        self.stages_a_round, self.share = stages_a_round, share
        self.rounds_left = rounds + 1  # with the one in hand; the first is the script
        self.stages_left = 0  # in this round of the plan
        self.before = 0  # the work of the earlier rounds
        self.round_work = share * MOST_ROUND_WORK

    @property
    def most_work(self) -> float:
        """By the end of this round."""
        return self.before + self.round_work

    def before_stage(self, work: int, row_work: int) -> None:
        """Give up if the stages to come are too much even with no more rows than now, whose step takes `row_work`."""
        if self.stages_left:
            stage, later = row_work * STEPS_A_STAGE, (self.rounds_left - 1) * self.stages_a_round
            in_this_round = work + stage * self.stages_left
            if in_this_round > self.most_work or in_this_round + stage * later > self.share * MOST_WORK:
                raise TooManyError
            self.stages_left -= 1

    def after_round(self, work: int) -> None:
        """The next round may take no more than each of those left could, nor grow so that the one after is too much."""
        last, self.before = work - self.before, work
        self.rounds_left, self.stages_left = self.rounds_left - 1, self.stages_a_round
        most, even = self.share * MOST_ROUND_WORK, (self.share * MOST_WORK - work) / max(1, self.rounds_left)
        # A round that is r times the last is taken to be followed by one that is the root of r times itself.
        growing = max(self.share * SURE_ROUND_WORK, (most**2 * last) ** (1 / 3)) if self.rounds_left > 2 else inf
        self.round_work = min(most, even, growing)
