"""Pools of dice, and the number of ways to each score."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, groupby, product
from math import comb, factorial, prod
from operator import sub
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from scramline.errors import OutOfReachError

HARDEST_POOL = 5_000_000
Faces = tuple[int, ...]
S = TypeVar("S", bound=Hashable)


class Ways(NamedTuple, Generic[S]):
    """How many of `out_of` equally likely ways give each score. A pool with no last reroll falls short of the whole."""

    to: Mapping[S, int]
    out_of: int


class Pool(Struct, Generic[S], frozen=True):
    """Dice that are rolled together, and the one score that they give."""

    by_total: ClassVar[bool] = False  # whether a player may call out the total instead of the faces

    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order rolled."""
        raise NotImplementedError

    def rerolls(self, faces: Faces) -> tuple[int, ...]:
        """The dice still to roll, given every face so far."""
        return ()

    def score(self, faces: Faces) -> S:
        raise NotImplementedError

    def shown(self, faces: Faces) -> str:
        return ", ".join(map(str, faces))

    def ways(self) -> Ways[S]:
        """Reads each run of like dice as a multiset: override it if order matters, or if the pool can be large."""
        runs = [list(_multisets(len(list(run)), sides)) for sides, run in groupby(self.dice())]
        found: Counter[S] = Counter()
        for picks in product(*runs):
            found[self.score(sum((faces for faces, _ in picks), ()))] += prod(orders for _, orders in picks)
        return Ways(found, prod(self.dice()))


def _multisets(count: int, sides: int) -> Iterator[tuple[Faces, int]]:
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        yield faces, factorial(count) // prod(factorial(faces.count(face)) for face in set(faces))


@lru_cache(maxsize=1024)
def ways_of(pool: Pool[S]) -> Ways[S]:
    return pool.ways()


def convolve(one: Ways[int], other: Ways[int]) -> Ways[int]:
    """The ways to each sum of two scores."""
    found: Counter[int] = Counter()
    for (a, ways_a), (b, ways_b) in product(one.to.items(), other.to.items()):
        found[a + b] += ways_a * ways_b
    return Ways(found, one.out_of * other.out_of)


class Sum(Pool[int], frozen=True):
    """Like dice, added up."""

    count: int
    sides: int = 6
    by_total = True

    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count

    def score(self, faces: Faces) -> int:
        return sum(faces)

    def shown(self, faces: Faces) -> str:
        return "+".join(map(str, faces))

    def ways(self) -> Ways[int]:
        ways = [1]
        for _ in range(self.count):
            # One more die sums a window of `sides` totals, which running sums give in one pass.
            running = list(accumulate([0] * self.sides + ways + [0] * (self.sides - 1)))
            ways = list(map(sub, running[self.sides :], running))
        return Ways(dict(enumerate(ways, self.count)), self.sides**self.count)


class Best(Pool[int], frozen=True):
    """The sum of the `keep` highest of like dice."""

    count: int
    sides: int
    keep: int

    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count

    def score(self, faces: Faces) -> int:
        return sum(sorted(faces, reverse=True)[: self.keep])

    def shown(self, faces: Faces) -> str:
        return f"best {self.keep} of {super().shown(faces)}"

    def ways(self) -> Ways[int]:
        if self.keep**3 * self.sides**2 > HARDEST_POOL:
            raise OutOfReachError(f"the best {self.keep} of {self.count}d{self.sides} is too large a roll to analyse")
        # Deal out the faces from the highest down, until `keep` dice have been dealt.
        scores: Counter[int] = Counter()
        dealt: Counter[tuple[int, int]] = Counter({(0, 0): 1})
        for face in range(self.sides, 0, -1):
            before, dealt = dealt, Counter()
            for (used, score), ways in before.items():
                left, wanted = self.count - used, self.keep - used
                enough = face**left  # all ways to this face or lower, less those that deal too few of it
                for more in range(wanted):
                    dealt[used + more, score + more * face] += ways * comb(left, more)
                    enough -= comb(left, more) * (face - 1) ** (left - more)
                scores[score + wanted * face] += ways * enough
        return Ways(+scores, self.sides**self.count)
