"""What a player may not know, now and in the log."""

import re
from copy import copy
from typing import NamedTuple

from scramline.game import Sight
from scramline.scenario.games import AnyWorld


class Veil(NamedTuple):
    """What the GM keeps back about one unit. It goes by id, as names change."""

    unit: int
    hidden: bool
    secret: bool
    concealed: tuple[str, ...]


def veils(world: AnyWorld) -> frozenset[Veil]:
    return frozenset(
        Veil(unit.id, unit.hidden, unit.secret, unit.concealed)
        for unit in world.units
        if unit.hidden or unit.secret or unit.concealed
    )


def sight_now(world: AnyWorld, own: tuple[int, ...]) -> Sight:
    """A unit that has yet to arrive is as unknown as a hidden one."""
    away = {unit.id for unit in world.units if not unit.present and unit.part_of is None and unit.id not in own}
    names = frozenset(unit.name for unit in world.units if (unit.part_of or unit.id) in away)
    return _both(_of_player(world, own), Sight(names, names))


def sight_then(before: AnyWorld, after: AnyWorld, own: tuple[int, ...], today: frozenset[Veil]) -> Sight:
    """For an entry of the log. What was kept back then stays so, and so does what is kept back today."""
    sight = _both(_of_player(before, own), sight_now(after, own))
    if not today <= veils(after):
        sight = _both(sight, _of_player(_under(after, today), own))
    if gone := {unit.id for unit in before.units} - {unit.id for unit in after.units}:
        names = sight_now(before, own).unknown & {unit.name for unit in before.units if unit.id in gone}
        sight = _both(sight, Sight(names, names))
    return sight


def known_world(world: AnyWorld, sight: Sight) -> AnyWorld:
    """The world without the units that a seat does not know of, so that no hint or list can name one."""
    if not sight.unknown:
        return world
    known = copy(world)
    known.units = tuple(unit for unit in world.units if unit.name not in sight.unknown)
    return known


def unnamed(text: str, world: AnyWorld, sight: Sight) -> str:
    """A rule's own words with no unknown unit named. Used on what a player typed, it would confirm a guess."""
    if not any(name in text for name in sight.unknown):
        return text
    names = sorted((unit.name for unit in world.units), key=len, reverse=True)
    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", lambda found: sight.name(found[0]), text)


def _of_player(world: AnyWorld, own: tuple[int, ...]) -> Sight:
    # A rule may give a drone the id of a unit that has been removed, and that a seat would hold again after an undo.
    return Sight.of_player(world, {unit.id for unit in world.units if unit.id in own and unit.part_of is None})


def _under(world: AnyWorld, today: frozenset[Veil]) -> AnyWorld:
    world, by_unit = world.draft(), {veil.unit: veil for veil in today}
    for unit in world.units:
        if veil := by_unit.get(unit.id):
            _, unit.hidden, unit.secret, unit.concealed = veil
    return world


def _both(one: Sight, other: Sight) -> Sight:
    return Sight(one.unknown | other.unknown, one.veiled | other.veiled, one.concealed | other.concealed)
