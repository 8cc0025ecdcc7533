"""How far a weapon reaches and what shape it fills, read from its `range` and its tags."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from scramline.lancer.model.equipment import Profile

Shape = Literal["line", "cone", "blast", "burst"]
FIGURE = re.compile(r"\b(range|threat|thrown|knockback|line|cone|blast|burst)\W{0,3}(\d{1,3})\b")


class Pattern(NamedTuple):
    shape: Shape
    size: int

    @property
    def is_pointed(self) -> bool:
        return self.shape in ("line", "cone")

    def __str__(self) -> str:
        return f"{self.shape.title()} {self.size}"


class Reach(NamedTuple):
    range: int | None = None  # with none, a pattern starts at its user, and another ranged attack reaches anywhere
    threat: int = 1
    thrown: int | None = None
    patterns: tuple[Pattern, ...] = ()  # its user picks one
    knockback: int = 0


@lru_cache(maxsize=1024)
def reach_of(weapon: Profile) -> Reach:
    """Of several figures of a kind the largest counts, but Knockback adds up. A bare number is a Range."""
    text = f"range {weapon.range}" if weapon.range.isdecimal() else weapon.range
    found = [(kind, int(size)) for part in (text, *weapon.tags) for kind, size in FIGURE.findall(part.lower())]
    figures = dict(sorted(found))
    return Reach(
        figures.get("range"),
        figures.get("threat", 1),
        figures.get("thrown"),
        tuple(Pattern(kind, size) for kind, size in found if kind in get_args(Shape)),
        sum(size for kind, size in found if kind == "knockback"),
    )
