"""Paths that leave the ground: jumps, flight, hovering and teleports. Nothing here reads a fight."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import ceil

from msgspec import structs

from scramline.grid import Cell
from scramline.grid.shapes import line
from scramline.lancer.map.movement.board import Board, Leg, Survey, survey_of
from scramline.lancer.map.movement.search import Way, explore


def jump(survey: Survey, start: Leg, to: Cell, budget: int) -> Way | None:
    """Straight and level, with a fall at the end if the ground is lower; or one space across and up to its Size."""
    spaces, footing = survey.grid.distance(start.at, to), survey.footing(to)
    if not (footing and 0 < spaces <= budget):
        return None
    if footing.top - start.z > (ceil(survey.board.size) if spaces == 1 else 0):
        return None
    return _straight(survey, start, to, start.z, footing.top, drop=max(0, start.z - footing.top))


def fly(survey: Survey, start: Leg, to: Cell, budget: int, altitude: int) -> Way | None:
    """Straight in plan, and no higher than it has to be."""
    if not (footing := survey.footing(to)) or survey.grid.distance(start.at, to) > budget:
        return None
    end = footing.top + altitude
    for level in range(max(start.z, end), min(start.z, end) + budget + 1):
        if way := _straight(survey, start, to, level, end):
            return _with_height(way, start, level)
    return None


@lru_cache(maxsize=256)
def hovers(board: Board, start: Leg, budget: int, altitude: int) -> dict[Cell, Way]:
    """The best way to each cell for a flyer that may turn. Do not change it."""
    survey = survey_of(board)
    found: dict[Cell, Way] = {}
    for level in _levels(survey, start, budget):
        for flat in explore(survey, [Way(start)], partial(_hover, survey, level, altitude), budget):
            if flat.leg.last and flat.leg.free and flat.leg.altitude == altitude and flat.leg.at != start.at:
                way = _with_height(flat, start, level if flat.cost > 1 else start.z)
                known = found.get(way.leg.at)
                if way.cost <= budget and (not known or (way.cost, way.harm) < (known.cost, known.harm)):
                    found[way.leg.at] = way
    if altitude != start.altitude and (way_up := fly(survey, start, start.at, budget, altitude)):
        found[start.at] = way_up
    return found


def teleport(survey: Survey, start: Leg, to: Cell, budget: int, altitude: int) -> Way | None:
    if not (footing := survey.footing(to)):
        return None
    z = footing.top + altitude
    spaces = max(survey.grid.distance(start.at, to), abs(z - start.z))
    if not 0 < spaces <= budget or survey.company(to, z).occupant:
        return None
    return Way(start).then(Leg(to, z, spaces, altitude=altitude, aloft=altitude > 0))


def _straight(survey: Survey, start: Leg, to: Cell, level: int, end: int, drop: int = 0) -> Way | None:
    """Through the air at one height, to come down at another. A line along a seam may take either side."""
    for lean in (1, -1):
        way = Way(start)
        for cell in line(survey.grid, start.at, to, lean=lean)[:-1]:
            if not (leg := _airborne(survey, way.leg, cell, level)) or leg.last:
                break
            way = way.then(leg)
        else:
            if (leg := _arrival(survey, way.leg, to, end, drop)) and leg.free:
                return way.then(structs.replace(leg, cost=int(to != start.at)))
    return None


def _airborne(survey: Survey, here: Leg, to: Cell, level: int) -> Leg | None:
    footing = survey.footing(to)
    return survey.leg(here, to, level, aloft=True) if footing and footing.top <= level else None


def _arrival(survey: Survey, here: Leg, to: Cell, z: int, drop: int = 0) -> Leg | None:
    footing = survey.footing(to)
    return survey.leg(here, to, z, drop=drop, aloft=bool(footing and z > footing.top))


def _hover(survey: Survey, level: int, altitude: int, here: Leg, to: Cell) -> Iterator[Leg]:
    if (onward := _airborne(survey, here, to, level)) and not onward.last:
        yield onward
    if (footing := survey.footing(to)) and (arrival := _arrival(survey, here, to, footing.top + altitude)):
        yield structs.replace(arrival, last=True)


def _levels(survey: Survey, start: Leg, budget: int) -> list[int]:
    """The heights worth flying at: its own, and those that just clear something."""
    ground = survey.ground
    heights = {terrain.height for terrain in ground.marks.values() if _in_use(survey, terrain.height)}
    for obstacle in survey.board.obstacles:
        if (obstacle.blocks or obstacle.stops) and ground.grid.gap([start.at], obstacle.body.cells) <= budget + 1:
            heights |= {obstacle.body.top_level + 1, obstacle.body.top_level + 2}
    return [start.z, *sorted(height for height in heights if start.z < height <= start.z + budget)]


def _in_use(survey: Survey, height: int) -> bool:
    marks = [mark for mark, terrain in survey.ground.marks.items() if terrain.height == height]
    return any(mark in row for mark in marks for row in survey.ground.rows)


def _with_height(way: Way, start: Leg, level: int) -> Way:
    """A flyer moves across and up or down at once, so it pays for whichever is the most."""
    vertical = max(level, way.leg.z) - min(start.z, way.leg.z)
    return structs.replace(way, cost=max(way.cost, vertical))
