"""What an analysis found, as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

import msgspec

Chance = float | Fraction
Z = 1.959964  # 95% of a normal distribution lies within this many deviations
NOBODY = "nobody"


class Refused(NamedTuple):
    """How often a line of the plan was refused, as a share of the times that it came up."""

    line: str
    share: Chance
    reasons: dict[str, Chance]


@dataclass(frozen=True, kw_only=True, repr=False)
class Results:
    """Chances are floats, or Fractions if those were asked for."""

    asked: dict[str, Chance]
    units: dict[str, dict[str, dict[Any, Chance]]]  # the chance of each value of each field, at the end
    means: dict[str, Chance]  # of the fields asked for; or, with no question, of every number that varies
    by_round: dict[str, list[Chance]]  # after the script, then after each round
    labels: dict[str, str]  # words for the keys of `by_round` and `means`
    wins: dict[str, Chance]  # the last side standing; what is missing from 1 is undecided
    lengths: dict[int, Chance]  # the round in which the fight was decided
    refused: list[Refused]
    rounds: int
    open_ended: bool  # nothing was asked, so every field is here
    sums: dict[str, dict[Any, Chance]] = field(default_factory=dict)  # the values of each mean that is not one field
    fights: int | None = None  # None if exact
    seed: int | None = None
    stopped: bool = False  # by Ctrl-C
    cut_off: float = 0.0  # the chance of rerolls that were too many to follow
    let_go: bool = False  # refusals were counted only until the answers were settled
    bookkeeping: frozenset[str] = frozenset()  # keys of fields that are in the data, but not put in words
    assumed: tuple[str, ...] = ()  # clauses, each fit to follow "Assumed:"
    left_out: tuple[str, ...] = ()  # phrases, each fit to follow "Left out:"
    notes: tuple[str, ...] = ()

    @property
    def exact(self) -> bool:
        return self.fights is None

    @property
    def headline(self) -> dict[str, Chance]:
        """What was asked or, with no question, what matters at the end."""
        return {key: chances[-1] for key, chances in self.by_round.items()}

    @property
    def mean_length(self) -> float | None:
        """Of the fights that were decided."""
        decided = sum(self.lengths.values())
        return float(sum(number * chance for number, chance in self.lengths.items()) / decided) if decided else None

    def interval(self, chance: Chance) -> tuple[float, float]:
        return (float(chance), float(chance)) if self.fights is None else wilson(float(chance), self.fights)

    def values(self, key: str) -> dict[Any, Chance]:
        """The chance of each value of a field, such as `Atlas.heat`."""
        unit, _, name = key.rpartition(".")
        return self.sums.get(key) or self.units.get(unit, {}).get(name, {})

    def mean(self, key: str) -> Chance | None:
        return self.means[key] if key in self.means else mean_of(self.values(key))

    def margin(self, key: str) -> float:
        """Half the 95% interval of a field's mean."""
        mean = self.mean(key)
        variance = sum(chance * (value - mean) ** 2 for value, chance in self.values(key).items())
        return Z * sqrt(variance / self.fights) if self.fights else 0.0


def wilson(p: float, n: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of so many fights, which holds near 0 and 1 too."""
    middle, half = p + Z * Z / (2 * n), Z * sqrt(max(0.0, p * (1 - p)) / n + Z * Z / (4 * n * n))
    low, high = ((middle + sign * half) / (1 + Z * Z / n) for sign in (-1, 1))
    return max(0.0, min(low, p)), min(1.0, max(high, p))


def fraction_text(chance: Fraction) -> str:
    from gmpy2 import mpq  # Python will not print an integer of more than 4,300 digits

    return str(mpq(chance))


def value_text(value: Any) -> str:
    return msgspec.json.encode(int(value) if isinstance(value, float) and value.is_integer() else value).decode()


def mean_of(values: Mapping[Any, Chance]) -> Chance | None:
    numbers = values and all(type(value) in (int, float) for value in values)
    return sum(value * chance for value, chance in values.items()) if numbers else None
