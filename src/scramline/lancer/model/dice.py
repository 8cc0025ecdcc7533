"""The d20 with its Accuracy dice, and the lowest-die roll that both damage tables share."""

from enum import IntEnum

from scramline.chance import Best, Faces, Modifier, Pool, Roll, Sum, Ways, Working, convolve, ways_of

MOST_ACCURACY = 20


def half(amount: int) -> int:
    """Lancer rounds up."""
    return -(-amount // 2)


class D20(Pool[int], frozen=True):
    """A d20, plus or minus the highest of the Accuracy or Difficulty dice that are left once they cancel."""

    edges: tuple[Modifier, ...] = ()  # Accuracy above 0, Difficulty below
    counts_as: int = 0  # the face that gear makes of the d20

    @property
    def net(self) -> int:
        return max(-MOST_ACCURACY, min(MOST_ACCURACY, sum(edge.value for edge in self.edges)))

    def dice(self) -> tuple[int, ...]:
        return (20,) + (6,) * abs(self.net)

    def score(self, faces: Faces) -> int:
        return self.face(faces) + max(faces[1:], default=0) * (1 if self.net > 0 else -1)

    def face(self, faces: Faces) -> int:
        return self.counts_as or faces[0]

    def shown(self, faces: Faces) -> str:
        faces = (self.face(faces), *faces[1:])
        if not self.edges:
            return str(faces[0])
        sources = ", ".join(f"{edge.source} {edge.value:+}" for edge in self.edges)
        if not self.net:
            return f"{faces[0]} (these cancel: {sources})"
        dice = f"highest of {', '.join(map(str, faces[1:]))}; " if len(faces) > 2 else ""
        kind = "Accuracy" if self.net > 0 else "Difficulty"
        return f"{faces[0]}, {self.score(faces) - faces[0]:+} {kind} ({dice}{sources})"

    def ways(self) -> Ways[int]:
        if self.counts_as:
            return convolve(Ways({self.counts_as: 1}, 1), self.swing())
        return convolve(ways_of(Sum(1, 20)), self.swing()) if self.net else ways_of(Sum(1, 20))

    def swing(self) -> Ways[int]:
        """What the Accuracy or Difficulty dice add."""
        if not self.net:
            return Ways({0: 1}, 1)
        highest, sign = ways_of(Best(abs(self.net), 6, 1)), 1 if self.net > 0 else -1
        return Ways({sign * face: ways for face, ways in highest.to.items()}, highest.out_of)


class Row(IntEnum):
    """A row of the overheating or the structure table, from the worst to the best."""

    ONES = 0
    ONE = 1
    TWO_TO_FOUR = 2
    FIVE_OR_SIX = 3


class Lowest(Pool[Row], frozen=True):
    count: int

    def dice(self) -> tuple[int, ...]:
        return (6,) * self.count

    def score(self, faces: Faces) -> Row:
        if 1 in faces:
            return Row.ONES if faces.count(1) > 1 else Row.ONE
        return Row.FIVE_OR_SIX if min(faces) >= 5 else Row.TWO_TO_FOUR

    def ways(self) -> Ways[Row]:
        n = self.count
        ways = {Row.FIVE_OR_SIX: 2**n, Row.TWO_TO_FOUR: 5**n - 2**n, Row.ONE: n * 5 ** (n - 1)}
        ways[Row.ONES] = 6**n - sum(ways.values())
        return Ways({row: count for row, count in ways.items() if count}, 6**n)


class TableCheck(Roll[Row], frozen=True, kw_only=True):
    dice: int
    rows: tuple[str, str, str, str]  # their names, in the order of `Row`

    @property
    def pool(self) -> Pool[Row]:
        return Lowest(self.dice)

    def reading(self, score: Row) -> Row:
        return score

    def working(self, score: Row) -> Working:
        return Working(verdict=self.rows[score])


class Die(Roll[bool], frozen=True, kw_only=True):
    """One die, read as whether it shows `needs` or more."""

    needs: int
    verdicts: tuple[str, str]
    sides: int = 6

    @property
    def pool(self) -> Pool[int]:
        return Sum(1, self.sides)

    def reading(self, score: int) -> bool:
        return score >= self.needs

    def working(self, score: int) -> Working:
        return Working(verdict=self.verdicts[self.reading(score)])
