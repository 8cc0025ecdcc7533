"""A roll is a pool and the way that it is read. A rule sees only the reading, so odds branch on readings, not faces."""

from collections import Counter
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from scramline.chance.amount import Amount
from scramline.chance.pools import Faces, Pool, Sum, Ways, ways_of

R = TypeVar("R", bound=Hashable)


class Modifier(Struct, frozen=True, omit_defaults=True):
    value: int
    source: str
    theirs: bool = False  # a figure of the other unit's, which the roller may not be allowed to see


class Working(Struct, frozen=True, omit_defaults=True):
    """How a score became a reading, for the log."""

    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    target: int | None = None
    verdict: str = ""


class Roll(Struct, Generic[R], frozen=True, kw_only=True):
    title: str  # asks for real dice ("Overheating check"), so it holds no figure and no other unit's name
    purpose: str = ""  # with the roller and `other`, what a kept die belongs to; the title, unless that can change
    stakes: str = ""  # for whoever is asked for real dice: what hangs on them, in the roller's own figures only
    public_target: bool = False  # the number to reach is the rules' own, and tells nothing of the other unit
    deed: str = ""  # opens the log's sentence ("fires the laser"), if not "rolls" and the title
    brief: str = ""  # or shortens that sentence, as in "Front 5: Lights."
    other: str = ""  # the unit that the roll is against; the deed may place it with {other}
    by_gm: bool = False
    reveals: str = ""  # a field that the GM may conceal, and that the faces would give away

    @property
    def pool(self) -> Pool[Any]:
        raise NotImplementedError

    def reading(self, score: Any) -> R:
        raise NotImplementedError

    def working(self, score: Any) -> Working:
        return Working(verdict=str(self.reading(score)))

    def read(self, faces: Faces) -> R:
        return self.reading(self.pool.score(faces))

    def ways(self) -> Ways[R]:
        scores = ways_of(self.pool)
        found: Counter[R] = Counter()
        for score, ways in scores.to.items():
            found[self.reading(score)] += ways
        return Ways(found, scores.out_of)


class Total(Roll[int], frozen=True, kw_only=True):
    """An amount, read as its total, never below 0."""

    amount: Amount

    @property
    def pool(self) -> Pool[int]:
        return Sum(self.amount.count, self.amount.sides)

    def reading(self, score: int) -> int:
        return max(0, score + self.amount.bonus)

    def working(self, score: int) -> Working:
        return Working((Modifier(self.amount.bonus, ""),) if self.amount.bonus else (), self.reading(score))


class Modified(Roll[R], frozen=True, kw_only=True):
    """Dice and modifiers, added up."""

    dice: Pool[int]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> Pool[int]:
        return self.dice

    def total(self, score: int) -> int:
        return score + sum(modifier.value for modifier in self.modifiers)

    def summed(self, score: int, target: int | None = None, verdict: str = "") -> Working:
        # The other unit's are kept even at 0, or a total that is given would tell that they are.
        shown = tuple(modifier for modifier in self.modifiers if modifier.value or modifier.theirs)
        return Working(shown, self.total(score), target, verdict)


class Throw(Modified[bool], frozen=True, kw_only=True):
    """Dice and modifiers against a target number. Ties pass."""

    target: int
    verdicts: tuple[str, str] = ("a failure", "a pass")

    def reading(self, score: int) -> bool:
        return self.total(score) >= self.target

    def working(self, score: int) -> Working:
        return self.summed(score, self.target, self.verdicts[self.reading(score)])
