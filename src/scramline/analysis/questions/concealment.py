"""Worlds that do not depend on what the GM conceals, so that no answer worked out in them can give it away."""

from collections.abc import Iterator
from typing import Any, get_args

from scramline.game import Field, Sight
from scramline.scenario.games import AnyGame, AnyWorld


def can_be_blank(field: Field[Any]) -> bool:
    """Whether it is a number that may be null, as a countdown is."""
    return bool(field.put and field.bounds) and type(None) in get_args(field.kind)


def blanked(game: AnyGame, world: AnyWorld, sight: Sight) -> AnyWorld:
    """The world with null in each concealed field that can be blank."""
    return _with_concealed(game, world, sight, None)


def extremes(game: AnyGame, world: AnyWorld, sight: Sight) -> Iterator[AnyWorld]:
    """The world with those fields at their lowest, then at their highest."""
    return (_with_concealed(game, world, sight, end) for end in (0, 1))


def _with_concealed(game: AnyGame, world: AnyWorld, sight: Sight, end: int | None) -> AnyWorld:
    if not sight.concealed:
        return world
    world = world.draft()
    for unit in world.units:
        for field in map(game.field, unit.concealed):
            if (unit.name, field.name) in sight.concealed and can_be_blank(field) and field.put and field.bounds:
                field.put(unit, None if end is None else field.bounds(unit)[end])
    return world
