"""Easy, hard, deadly and hopeless, each as a range of outcomes."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

Difficulty = Literal["easy", "hard", "deadly"]
GRADES = ("easy", "hard", "deadly", "hopeless")
# Where each grade ends. Losses alone make a fight deadly, and never hopeless.
NOT_WON = (0.1, 0.3, 0.7, 1.0)
SOMEONE_LOST = (0.2, 0.6, 1.4)


def danger(not_won: float, someone_lost: float) -> float:
    """The worse of the two, on a scale where easy runs from 0 to 1, hard from 1 to 2, and so on."""
    return max(_scaled(not_won, NOT_WON), _scaled(someone_lost, SOMEONE_LOST))


def grade_of(level: float) -> str:
    return GRADES[bisect_left((1, 2, 3), round(level, 9))]


def middle_of(difficulty: Difficulty) -> float:
    return GRADES.index(difficulty) + 0.5


def meanings(fate: str) -> dict[str, str]:
    """A fight has the first grade whose terms it meets. `fate` is how a unit is lost, such as "is destroyed"."""
    wins = [f"the party wins {1 - share:.0%} of fights or more" for share in NOT_WON[:3]]
    losses = [f", and one of them {fate} in {share:.0%} at most" for share in SOMEONE_LOST[:2]]
    terms = (wins[0] + losses[0], wins[1] + losses[1], wins[2], "the party wins fewer")
    return dict(zip(GRADES, terms, strict=True))


def _scaled(share: float, ends: Sequence[float]) -> float:
    step = bisect_left(ends, share)
    start = ends[step - 1] if step else 0
    return step + (share - start) / (ends[step] - start)
