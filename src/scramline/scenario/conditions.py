"""Conditions: comparisons of sums of fields, joined by `not`, `and` and `or`."""

import operator
from collections.abc import Iterator
from typing import Any, NamedTuple

from scramline.game import Field
from scramline.scenario.games import AnyWorld

COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class Reading(NamedTuple):
    """A unit's field; with no unit, the round."""

    unit: str
    field: Field[Any] | None

    def value(self, world: AnyWorld) -> Any:
        return self.field.get(world.unit(self.unit)) if self.field else world.plan_round or world.round


class Condition:
    def holds(self, world: AnyWorld) -> bool:
        raise NotImplementedError

    def settled(self, world: AnyWorld) -> bool | None:
        """What it will be from now on, going by lasting fields alone; None if it can still change."""
        return None

    def readings(self) -> Iterator[Reading]:
        raise NotImplementedError


class Truth(Condition):
    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    def holds(self, world: AnyWorld) -> bool:
        return bool(self.reading.value(world))

    def settled(self, world: AnyWorld) -> bool | None:
        return True if self.reading.field and self.reading.field.lasting and self.holds(world) else None

    def readings(self) -> Iterator[Reading]:
        yield self.reading


Term = tuple[int, Reading | int | None]  # a sign, and what it stands before


class Comparison(Condition):
    def __init__(self, left: list[Term], symbol: str, right: list[Term]) -> None:
        self.terms = left + [(-sign, term) for sign, term in right]
        self.compare = COMPARISONS[symbol]

    def holds(self, world: AnyWorld) -> bool:
        difference = 0
        for sign, term in self.terms:
            value = term.value(world) if isinstance(term, Reading) else term
            if not isinstance(value, int | float):  # null, or a skill that is "untrained"
                return False
            difference += sign * value  # type: ignore[assignment]
        return bool(self.compare(difference, 0))

    def readings(self) -> Iterator[Reading]:
        return (term for _, term in self.terms if isinstance(term, Reading))


class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        self.inner = inner

    def holds(self, world: AnyWorld) -> bool:
        return not self.inner.holds(world)

    def settled(self, world: AnyWorld) -> bool | None:
        return None if (inner := self.inner.settled(world)) is None else not inner

    def readings(self) -> Iterator[Reading]:
        return self.inner.readings()


class Joined(Condition):
    """`or`, which one true part decides, or `and`, which one false part decides."""

    def __init__(self, parts: list[Condition], decided_by: bool) -> None:
        self.parts, self.decided_by = parts, decided_by

    def holds(self, world: AnyWorld) -> bool:
        return (any if self.decided_by else all)(part.holds(world) for part in self.parts)

    def settled(self, world: AnyWorld) -> bool | None:
        known = {part.settled(world) for part in self.parts}
        if self.decided_by in known:
            return self.decided_by
        return None if None in known else not self.decided_by

    def readings(self) -> Iterator[Reading]:
        return (reading for part in self.parts for reading in part.readings())
