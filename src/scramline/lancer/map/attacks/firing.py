"""What a map does to an attack: it refuses it or picks its targets, and gives them cover."""

from typing import NamedTuple

from scramline.game import GM, Event, Sight
from scramline.grid import Cell
from scramline.lancer.map import engagement
from scramline.lancer.map.attacks import objects, patterns
from scramline.lancer.map.attacks.cover import cover_from
from scramline.lancer.map.attacks.reach import reach_of
from scramline.lancer.map.attacks.targeting import (
    is_thrown,
    limit_of,
    ordnance_refusal,
    spaces_between,
    threat,
    unit_refusal,
)
from scramline.lancer.map.bodies import body_of
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Body, named
from scramline.lancer.model.equipment import Profile, Weapon
from scramline.lancer.model.shots import Shot
from scramline.lancer.model.state import LancerWorld, Mech, Play


class Sighting(Event, frozen=True):
    """It tells where `other` is, so it is kept from whoever does not know of that unit."""

    def told(self, sight: Sight = GM) -> str:
        return "" if getattr(self, "other", "") in sight.unknown else super().told(sight)


class CoverFound(Sighting, frozen=True):
    other: str
    cover: str
    says = veiled = "{other} has {cover}."


class CoverCalled(Sighting, frozen=True):
    other: str
    called: str
    cover: str
    says = veiled = "{other} is given {called} cover by hand, where the map gives {cover}."


class AreaLaid(Sighting, frozen=True):
    pattern: str
    where: str
    other: str = ""
    says = veiled = "{unit}'s {pattern} {where}."


class CaughtInArea(Event, frozen=True):
    pattern: str
    says = veiled = "{unit} is in the {pattern}."


class HeldFire(Sighting, frozen=True):
    weapon: str
    cause: str
    other: str = ""
    says = "{unit} holds fire with {weapon}: {cause}."


class Aiming(NamedTuple):
    """What a line says of one weapon's aim, besides the units that it names."""

    at: Cell | None = None
    only: bool = False  # an area attacks none but those who are named
    forced: bool = False


class Strike(NamedTuple):
    """Whom one use of a weapon attacks."""

    targets: tuple[int, ...]
    origin: Body | None = None  # of an area
    solid: Cell | None = None
    thrown: bool = False


def refusal(
    world: LancerWorld, mech: Mech, weapon: Weapon, way: Profile, targets: list[Mech], at: Cell | None,
    overwatch: bool = False,
) -> str:  # fmt: skip
    """Why the weapon cannot be fired at these units, or at this cell; "" if it can."""
    causes = [ordnance_refusal(world, mech, target, weapon, way) for target in targets]
    if overwatch:
        causes += [unit_refusal(world, mech, target, threat(weapon, way)) for target in targets]
    if reach_of(way).patterns:
        causes.append(_lay(world, mech, weapon, way, targets, at)[1])
    elif targets:
        causes += [unit_refusal(world, mech, target, limit_of(weapon, way)) for target in targets]
    elif at:
        causes.append(objects.refusal(world, mech, at, limit_of(weapon, way)))
    return next(filter(None, causes), "")


def bystanders(
    world: LancerWorld, mech: Mech, weapon: Weapon, way: Profile, targets: list[Mech], at: Cell | None
) -> list[Mech]:
    """Those whom an area would catch, though they are not named."""
    if not reach_of(way).patterns:
        return []
    layout, _ = _lay(world, mech, weapon, way, targets, at)
    names = [target.name for target in targets]
    return [unit for unit in patterns.caught(world, layout, limit_of(weapon, way).indirect) if unit.name not in names]


def _lay(
    world: LancerWorld, mech: Mech, weapon: Weapon, way: Profile, targets: list[Mech], at: Cell | None
) -> tuple[patterns.Layout, str]:
    return patterns.lay(world, mech, weapon, way, at or next(iter(targets), None), targets)


def take_aim(
    play: Play, mech: Mech, weapon: Weapon, way: Profile, ids: tuple[int, ...], aiming: Aiming
) -> Strike | None:
    """As things stand when the weapon fires, since an earlier one may have moved its target. None if it cannot."""
    world, at = play.world, aiming.at
    engagement.refresh_unit(world, mech)
    targets = list(map(world.by_id, ids))
    if not aiming.forced and (cause := refusal(world, mech, weapon, way, targets, at)):
        unseen = (target.name for target in targets if target.hidden)
        play.tell(HeldFire(mech.name, weapon.name, cause, next(unseen, targets[0].name if targets else "")))
        return None
    if reach_of(way).patterns:
        return _spread(play, mech, weapon, way, targets, aiming)
    if mech.at is None or not (aimed := [target.at for target in targets if target.at] or ([at] if at else [])):
        return Strike(ids)
    ground = ground_of(world)
    spaces = spaces_between(world, mech, targets[0]) if targets else ground.grid.gap(body_of(ground, mech).cells, aimed)
    if thrown := is_thrown(weapon, way, spaces or 0):
        cells = body_of(ground, targets[0]).cells if targets and targets[0].at else tuple(aimed)
        play.then(objects.drop_weapon, mech, weapon.name, cells)
    return Strike(ids, None, None if targets else at, thrown)


def _spread(play: Play, mech: Mech, weapon: Weapon, way: Profile, targets: list[Mech], aiming: Aiming) -> Strike:
    """Those who are named come first. The GM may have forced one that is outside the area."""
    world, at = play.world, aiming.at
    layout, _ = _lay(world, mech, weapon, way, targets, at)
    ids, pattern = [target.id for target in targets], str(layout.pattern)
    if not layout.cells:
        return Strike(tuple(ids))
    ground, indirect = ground_of(world), limit_of(weapon, way).indirect
    other = "" if at or not targets else targets[0].name
    if layout.pattern.shape == "blast":
        where = f"lands on {named(layout.origin.cells[0])}"
    elif layout.pattern.shape == "burst":
        where = (
            "spreads round it"
            if layout.origin == body_of(ground, mech)
            else f"spreads round {other or named(layout.origin.cells[0])}"
        )
    else:
        where = f"points at {named(at) if at else other}"
    play.tell(AreaLaid(mech.name, pattern, where, other))
    found = [] if aiming.only else patterns.sweep(play, layout, f"the {pattern}", indirect)
    if layout.pattern.shape == "burst":  # even on a unit that was named
        ids = [target.id for target in targets if not target.at or body_of(ground, target) != layout.origin]
    ids += [unit.id for unit in found if unit.id not in ids]
    for unit_id in ids:
        play.tell(CaughtInArea(world.by_id(unit_id).name, pattern))
    solid = at if at in layout.cells and at and objects.thing_at(world, at) else None
    return Strike(tuple(ids), layout.origin, solid)


def cover_against(play: Play, attacker: Mech, shot: Shot, target: Mech, called: str) -> str:
    """The target's cover, which is what the line `called`, if it did. The log says why."""
    if attacker.at is None or target.at is None:
        return called
    found = cover_from(play.world, shot.origin or body_of(ground_of(play.world), attacker), target)
    if called:
        play.tell(CoverCalled(attacker.name, target.name, "no" if called == "none" else called, str(found)))
    elif found.why:
        play.tell(CoverFound(attacker.name, target.name, str(found)))
    return called or found.kind
