"""Is this fight fair? The computer plays it many times. docs/fair.md says what the answer means."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from time import monotonic

from scramline.analysis.fairness.bouts import Bouts, after_script, party_of
from scramline.analysis.fairness.proposing import Answers, propose
from scramline.analysis.fairness.question import Question
from scramline.analysis.fairness.report import Fairness, Tally
from scramline.analysis.questions.cores import shared_out, usable_cores
from scramline.errors import InputError
from scramline.game import fold
from scramline.game.balance import Force
from scramline.scenario.file import Scenario

__all__ = ["Fairness", "Question", "judge", "sharpening"]

SECONDS = 1.5  # between one answer and the next
WORTH_SHARING = 8  # fights


def judge(scenario: Scenario, question: Question, cores: int | None = None) -> Answers:
    """An answer after each fight. They depend on the seed and the number of fights, and not on the cores."""
    trial = partial(_trial, scenario, question, cores)
    if not question.force:
        if question.tier:
            raise InputError("a tier is for a force: ask for an easy, hard or deadly one too", field="tier")
        return trial(None, "", question.fights)
    world = after_script(scenario, Random(f"{question.seed} 0"))
    if fold(party_of(scenario, world, question.side)) != world.party():
        raise InputError("a force is proposed against the players: leave out the side", field="side")
    ladder = scenario.game.balance.ladder(world, question.seed, question.tier)
    return propose(ladder, question.force, question.fights, trial)


def sharpening(scenario: Scenario, question: Question) -> Iterator[Fairness]:
    """The answer so far, every second or two, and last the whole one. Ctrl-C ends it with what there is."""
    found, shown = None, monotonic()
    try:
        with closing(judge(scenario, question)) as answers:
            for found in answers:
                if monotonic() - shown >= SECONDS and not found.finished:
                    yield found
                    shown = monotonic()
    except KeyboardInterrupt:
        if not found:
            raise
    assert found, "at least one fight is played"
    yield found


def _trial(
    scenario: Scenario, question: Question, cores: int | None, force: Force | None, dice: str, fights: int
) -> Answers:
    bouts = Bouts(scenario, question.side, question.rounds, f"{question.seed}{dice}", force)
    found = Fairness(bouts.setup, Tally(), 0, fights, question.seed, force, question.force or "")
    cores = cores or min(usable_cores(), 1 + fights // WORTH_SHARING)
    with closing(shared_out(bouts.play, range(fights), cores)) as tallies:
        for tally in tallies:
            yield (found := replace(found, tally=found.tally + tally, fights=found.fights + 1))
