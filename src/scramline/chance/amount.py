"""Dice notation: `7`, `2d6`, `d6 + 4`, `2D`."""

import re
from functools import lru_cache
from typing import Self

from msgspec import Struct

from scramline import limits
from scramline.errors import InputError

NOTATION = re.compile(
    r"(?:(?P<count>\d+)?\s*d\s*(?P<sides>\d+)?|(?P<flat>\d+))(?:\s*(?P<sign>[-+−–—])\s*(?P<bonus>\d+))?", re.IGNORECASE
)


class Amount(Struct, frozen=True):
    """So many dice, plus or minus a number. With no dice it is just the number."""

    count: int = 0
    sides: int = 6
    bonus: int = 0

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> Self:
        found = NOTATION.fullmatch(text.strip()) if len(text) < 50 else None
        if not found or not (found["count"] or found["sides"] or found["flat"]):
            raise InputError(f"{text[:50]!r} is not an amount: write a number or dice, such as 3, 2d6 or 1d6+4")
        bonus = int(found["flat"] or 0) + int(found["bonus"] or 0) * (1 if found["sign"] == "+" else -1)
        count, sides = 0 if found["flat"] else int(found["count"] or 1), int(found["sides"] or 6)
        if count > limits.DICE:
            raise InputError(f"{text!r} has too many dice: a roll may have {limits.DICE}")
        if not 1 <= sides <= limits.SIDES:
            raise InputError(f"{text!r} has an impossible die: a die has 1 to {limits.SIDES} sides")
        if abs(bonus) > limits.NUMBER:
            raise InputError(f"{text!r} is too large: a number may be {limits.NUMBER:,} at most")
        return cls(count, sides, bonus) if count else cls(bonus=max(0, bonus))

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")
