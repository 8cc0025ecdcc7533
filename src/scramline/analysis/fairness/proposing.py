"""Finding the force that makes a fight easy, hard or deadly, by playing a few fights against each candidate."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace

from scramline.analysis.fairness.grades import Difficulty, middle_of
from scramline.analysis.fairness.report import Fairness
from scramline.game.balance import Force, Ladder

Answers = Generator[Fairness, None, None]
Trial = Callable[[Force, str, int], Answers]  # given a name for its dice, and how many fights to play
FEWEST, MOST = 2, 16  # fights against a candidate
PLAINLY_OFF, AFTER = 1.2, 4  # a candidate that misses by so many grades after so many fights is given up
CORRECTIONS = 3


def propose(ladder: Ladder, wanted: Difficulty, fights: int, trial: Trial) -> Answers:
    """The force is checked with dice that the search did not see, so that a lucky trial cannot flatter it."""
    aim, last = middle_of(wanted), len(ladder.forces) - 1
    rung = yield from _search(ladder, aim, max(FEWEST, min(MOST, fights // 10)), trial)
    checked: dict[int, Fairness] = {}
    checkpoints = {count for count in (fights // 5, fights // 2, fights) if count >= MOST}
    while True:
        with closing(trial(ladder.forces[rung], "", fights)) as answers:
            for found in answers:
                checked[rung], step = found, rung + (1 if found.danger.value < aim else -1)
                may_move = 0 <= step <= last and step not in checked and len(checked) <= CORRECTIONS
                if found.fights in checkpoints and found.grade != wanted and may_move:
                    break
                if not found.finished:
                    yield found
            else:
                break
        rung = step
    finished = [found for found in checked.values() if found.finished]
    yield min(finished, key=lambda found: (found.grade != wanted, abs(found.danger.value - aim)))


def _search(ladder: Ladder, aim: float, fights: int, trial: Trial) -> Generator[Fairness, None, int]:
    """Halve the range of forces, with steps no longer than half the likely match, as large fights are slow to play."""
    low, high, rung, stride = 0, len(ladder.forces) - 1, ladder.even, max(2, ladder.even // 2)
    misses: dict[int, float] = {}
    while low <= high:
        with closing(trial(ladder.forces[rung], f" trial {rung}", fights)) as answers:
            for found in answers:
                yield replace(found, searching=True)
                misses[rung] = found.danger.value - aim
                if found.fights >= AFTER and abs(misses[rung]) >= PLAINLY_OFF:
                    break
        low, high = (rung + 1, high) if misses[rung] < 0 else (low, rung - 1)
        rung = max(rung - stride, min(rung + stride, (low + high) // 2))
    return min((each for each in (low, high) if each in misses), key=lambda each: abs(misses[each]))
