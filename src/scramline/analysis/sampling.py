"""Sampling, in batches whose sizes depend only on the scenario and the seed."""

import gc
from collections.abc import Callable
from operator import truediv

import numpy as np

from scramline.analysis.automaton import Automaton
from scramline.analysis.dealing import Sample
from scramline.analysis.exact import with_memo
from scramline.analysis.few import Tally
from scramline.analysis.findings import Findings, follow
from scramline.analysis.memo import Memo, Todo
from scramline.analysis.stages import Stages

FIRST_BATCH = 2_000
FIRST_BATCH_LINES = 400_000  # fights times the lines that each plays
BATCH_BYTES = 150_000_000
BATCH_WORK = 20_000_000  # a few seconds, which is the most that an interruption loses
MOST_PATHS = 100_000  # past this the memo is begun again, to bound its memory
Progress = Callable[[float], None]


def sample(stages: Stages, fights: int, seed: int, progress: Progress | None = None) -> tuple[Findings, int]:
    """The findings, and of how many fights: fewer than asked if Ctrl-C came after the first batch."""
    rounds = stages.scenario.plan_rounds + 1
    lines = 1 + len(stages.scenario.script) + len(stages.scenario.plan) * stages.scenario.plan_rounds

    def work(fresh: Callable[[], Memo]) -> tuple[Findings, int]:
        random = np.random.default_rng(seed)
        automaton = Automaton(fresh())
        result, size = (Findings(), 0), max(1, min(FIRST_BATCH, FIRST_BATCH_LINES // lines))

        def after_round(number: int) -> None:
            if progress:
                progress((result[1] + size * (number + 1) / rounds) / fights)

        try:
            while result[1] < fights:
                if automaton.memo.paths > MOST_PATHS:
                    automaton = Automaton(fresh())
                    gc.collect()
                size = min(size, fights - result[1])
                batch, known = Sample(automaton, size, random), automaton.memo.paths
                found = follow(stages, automaton.memo, batch, after_round)
                found.add(result[0])
                result = found, result[1] + size  # one assignment, so that Ctrl-C cannot part them
                room = min(BATCH_BYTES / (batch.peak_bytes + 1), BATCH_WORK / (batch.work + 1))
                size = max(1, int(size * min(room, MOST_PATHS / (automaton.memo.paths - known + 1))))
        except KeyboardInterrupt:
            if not result[1]:
                raise
        return result

    return with_memo(stages, truediv, work)


def sample_stage(memo: Memo, stage: Todo, fights: int) -> Tally:
    """The share of the fights that take each note in one stage."""
    batch = Sample(Automaton(memo), fights, np.random.default_rng(0))
    return {note: weight / fights for note, weight in batch.advance(stage).items()}
