"""Line, Cone, Blast and Burst (R7): the cells that each fills, and who is caught there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import atan2
from typing import NamedTuple

from scramline.game import Event
from scramline.grid import Cell, Grid, Point
from scramline.grid.shapes import cones, line
from scramline.lancer.map.attacks import sight
from scramline.lancer.map.attacks.cover import Cover, cover_from
from scramline.lancer.map.attacks.reach import Pattern, reach_of
from scramline.lancer.map.attacks.targeting import Limit, body_refusal, finds, limit_of, unplaced
from scramline.lancer.map.bodies import Body, body_at, body_of, distance, hostile
from scramline.lancer.map.file import edges
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Map, named
from scramline.lancer.model.equipment import Profile, Weapon, profile_of
from scramline.lancer.model.state import LancerWorld, Mech, Play

NOWHERE = Body((), 0, 1)


class Shielded(Event, frozen=True):
    what: str
    by: str
    says = veiled = "{unit} is shielded from {what} by {by}."


class Layout(NamedTuple):
    """One way that a pattern can lie."""

    pattern: Pattern
    cells: frozenset[Cell]
    origin: Body  # of sight and cover


class Area(NamedTuple):
    pattern: Pattern
    cells: frozenset[Cell] = frozenset()
    origin: Body = NOWHERE
    caught: tuple[tuple[str, Cover], ...] = ()  # in table order
    refusal: str = ""


def aimed(
    world: LancerWorld, mech: Mech, weapon: Weapon, at: Cell | Mech | None, profile: str = "",
    including: Sequence[Mech] = (),
) -> Area:  # fmt: skip
    """A weapon's area, aimed at a cell or laid over a unit. A Burst needs no aim."""
    way = profile_of(weapon, profile)
    layout, refusal = lay(world, mech, weapon, way, at, including)
    if not layout.cells:
        return Area(layout.pattern, refusal=refusal)
    units = caught(world, layout, limit_of(weapon, way).indirect)
    hindered = not (weapon.melee or way.seeking)
    covers = tuple((unit.name, cover_from(world, layout.origin, unit) if hindered else Cover()) for unit in units)
    return Area(*layout, covers, refusal)


def burst(world: LancerWorld, centre: Body, radius: int) -> Area:
    """What is no attack, such as a reactor's blast, and so takes no heed of cover."""
    layout = _around(ground_of(world), Pattern("burst", radius), centre)
    return Area(*layout, tuple((unit.name, Cover()) for unit in caught(world, layout)))


def caught(world: LancerWorld, layout: Layout, indirect: bool = False) -> list[Mech]:
    """Where a unit is comes first, so that the odds read nothing else of those that are clear."""
    ground = ground_of(world)
    return [
        unit
        for unit in world.units
        if unit.at is not None and _catches(ground, layout, body_of(ground, unit), indirect)
        if unit.present and not unit.destroyed
    ]


def sweep(play: Play, layout: Layout, what: str, indirect: bool = False) -> list[Mech]:
    """Those who are caught. The log says why any others within the area are not."""
    world, ground = play.world, ground_of(play.world)
    found = caught(world, layout, indirect)
    for unit in world.units:
        if unit.at is None or not _within(ground, layout, body := body_of(ground, unit)):
            continue
        if not finds(ground, layout.origin, body, indirect) and unit.present and not unit.destroyed:
            play.tell(Shielded(unit.name, what, sight.in_the_way(ground, layout.origin, body)))
    return found


def caught_around(play: Play, centre: Mech, radius: int, what: str) -> list[Mech]:
    """In a Burst from a unit that is on the map."""
    ground = ground_of(play.world)
    return sweep(play, _around(ground, Pattern("burst", radius), body_of(ground, centre)), what)


def lay(
    world: LancerWorld, mech: Mech, weapon: Weapon, way: Profile, at: Cell | Mech | None, including: Sequence[Mech]
) -> tuple[Layout, str]:
    """Where the area lies, and why it may not. Of a weapon's several patterns it takes the first that will do."""
    ground, patterns = ground_of(world), reach_of(way).patterns
    units = [*([at] if isinstance(at, Mech) else []), *including]
    refusal = unplaced(mech, *units)
    if isinstance(at, tuple) and at not in ground:
        refusal = f"{named(at)} is off the map, {edges(ground)}"
    if refusal:
        return Layout(patterns[0], frozenset(), NOWHERE), refusal
    ranged = reach_of(way).range is not None
    tries = [_lay(world, mech, pattern, limit_of(weapon, way), ranged, at, units) for pattern in patterns]
    return min(tries, key=lambda each: (bool(each[1]), isinstance(at, tuple) and at not in each[0].cells))


def _lay(
    world: LancerWorld, mech: Mech, pattern: Pattern, limit: Limit, ranged: bool, at: Cell | Mech | None,
    units: list[Mech],
) -> tuple[Layout, str]:  # fmt: skip
    ground = ground_of(world)
    own, bodies = body_of(ground, mech), {unit.name: body_of(ground, unit) for unit in units}
    refusal = ""
    if pattern.shape == "burst" and not (ranged and at):
        layout = _around(ground, pattern, own)
    elif at is None:
        return Layout(pattern, frozenset(), NOWHERE), f"a {pattern} needs an aim: name a unit, or a cell as `at 7 4`"
    else:
        aim, name = (bodies[at.name], at.name) if isinstance(at, Mech) else (body_at(ground, at), named(at))
        if pattern.shape in ("line", "cone"):
            origin = _slid(ground, own, aim, pattern, limit) if ranged else own
            layout = _best(world, mech, _layouts(ground, pattern, origin, aim), list(bodies.values()), limit)
            if not layout.cells:
                return layout, f"a {pattern} points away from {mech.name}: aim it at another cell"
        else:
            centre = aim if pattern.shape == "burst" else _point_of(ground, own, aim, limit)
            layout, refusal = _around(ground, pattern, centre), body_refusal(ground, mech, centre, name, limit)
            if pattern.shape == "burst":
                bodies = {name: body for name, body in bodies.items() if body != centre}
    missed = (_missed(ground, mech, layout, name, body, limit) for name, body in bodies.items())
    return layout, refusal or next(filter(None, missed), "")


def _missed(ground: Map, mech: Mech, layout: Layout, name: str, body: Body, limit: Limit) -> str:
    if _catches(ground, layout, body, limit.indirect):
        return ""
    if layout.origin == body_of(ground, mech):
        reach = Limit(layout.pattern.size, f"its {layout.pattern}", limit.indirect)
        if cause := body_refusal(ground, mech, body, name, reach):
            return cause
    return f"{name} would not be caught in {mech.name}'s {layout.pattern}"


def _catches(ground: Map, layout: Layout, body: Body, indirect: bool) -> bool:
    return _within(ground, layout, body) and finds(ground, layout.origin, body, indirect)


def _within(ground: Map, layout: Layout, body: Body) -> bool:
    origin = layout.origin
    if layout.cells.isdisjoint(body.cells) or (layout.pattern.shape == "burst" and body == origin):
        return False
    return distance(ground, origin, body) <= layout.pattern.size


@lru_cache(maxsize=1024)
def _around(ground: Map, pattern: Pattern, centre: Body) -> Layout:
    cells = ground.grid.within(centre.cells, _useful(ground, pattern))
    return Layout(pattern, frozenset(cell for cell in cells if cell in ground), centre)


def _point_of(ground: Map, own: Body, aim: Body, limit: Limit) -> Body:
    """The cell of a unit on which a Blast is centred: the nearest that can be reached."""
    points = [Body((cell,), aim.z, min(1, aim.size)) for cell in aim.cells]
    return min(points, key=lambda point: (not finds(ground, own, point, limit.indirect), distance(ground, own, point)))


def _slid(ground: Map, own: Body, aim: Body, pattern: Pattern, limit: Limit) -> Body:
    """A Line or Cone with a Range starts as far along the line of fire as it must, and can."""
    start = min(own.cells, key=lambda cell: ground.grid.gap([cell], aim.cells))
    spare = min(distance(ground, own, aim) - pattern.size, (limit.spaces or 0) - 1)
    points = (body_at(ground, cell) for cell in reversed(line(ground.grid, start, aim.cells[0])[: max(0, spare)]))
    return next((point for point in points if finds(ground, own, point, limit.indirect)), own)


@lru_cache(maxsize=1024)
def _layouts(ground: Map, pattern: Pattern, origin: Body, aim: Body) -> list[tuple[bool, float, Layout]]:
    """Each with whether it misses the aim, and by what angle it points away from it."""
    grid, found = ground.grid, []
    for start in origin.cells:
        for cells, heading in _shapes(grid, pattern._replace(size=_useful(ground, pattern)), start, aim):
            filled = frozenset(cell for cell in cells if cell in ground)
            if filled and filled.isdisjoint(origin.cells):
                angle = _angle(grid.centre(start), heading, grid.centre(*aim.cells))
                found.append((filled.isdisjoint(aim.cells), angle, Layout(pattern, filled, origin)))
    return found or [(True, 0, Layout(pattern, frozenset(), origin))]


def _useful(ground: Map, pattern: Pattern) -> int:
    return min(pattern.size, ground.width + ground.height)


def _shapes(grid: Grid, pattern: Pattern, start: Cell, aim: Body) -> Iterator[tuple[tuple[Cell, ...], Point]]:
    """The cells of each, with a point that it heads for."""
    if start in aim.cells:
        return
    if pattern.shape == "cone":
        yield from ((cone, grid.centre(*cone)) for cone in cones(grid, start, pattern.size) if cone)
    else:
        for through in aim.cells:
            yield from ((line(grid, start, through, pattern.size, lean), grid.centre(through)) for lean in (1, -1))


def _angle(start: Point, one: Point, other: Point) -> float:
    x, y, other_x, other_y = one[0] - start[0], one[1] - start[1], other[0] - start[0], other[1] - start[1]
    return round(abs(atan2(x * other_y - y * other_x, x * other_x + y * other_y)), 6)


def _best(
    world: LancerWorld, mech: Mech, layouts: list[tuple[bool, float, Layout]], wanted: list[Body], limit: Limit
) -> Layout:
    """The truest of those that catch the most who were named. A tie goes against the attacker's known enemies."""
    ground = ground_of(world)
    ranks = [
        (-sum(_catches(ground, layout, body, limit.indirect) for body in wanted), misses, angle)
        for misses, angle, layout in layouts
    ]
    best = min(ranks)
    tied = list(dict.fromkeys(layout for rank, (*_, layout) in zip(ranks, layouts, strict=True) if rank == best))

    def worth(layout: Layout) -> int:
        known = (unit for unit in caught(world, layout, limit.indirect) if not unit.hidden)
        return sum(1 if hostile(mech, unit) else -1 for unit in known)

    return max(tied, key=worth) if len(tied) > 1 else tied[0]
