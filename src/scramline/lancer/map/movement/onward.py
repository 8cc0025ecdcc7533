"""Where a unit can get to by a move and then a Boost, for a page to show."""

from scramline.grid import Cell
from scramline.lancer.map.movement import leaps
from scramline.lancer.map.movement.board import Leg, survey_of
from scramline.lancer.map.movement.routes import Mover
from scramline.lancer.map.movement.search import Way, walks_from


def onward(booster: Mover, ways: list[Way]) -> dict[Cell, Cell]:
    """Where its move could end if it began at the end of one of these ways, and which end that is."""
    ends = {way.leg.at: way.leg for way in ways}
    if booster.gaits() == ["walk"]:
        return walks_from(booster.board, [leg for leg in ends.values() if not leg.altitude], booster.order.spaces)
    return _leaps(booster, ends, max(way.cost for way in ways))


def _leaps(booster: Mover, ends: dict[Cell, Leg], first: int) -> dict[Cell, Cell]:
    """Each cell is tried only from the ends by the straight line to it, so a few that need a dog-leg are missed."""
    survey, origin, gaits = survey_of(booster.board), booster.start.at, booster.gaits()
    grid, spaces, altitude = survey.grid, booster.order.spaces, booster.altitude
    sky, (x, y) = max(leaps.heights_near(survey, origin, first + spaces)), grid.centre(origin)

    def reaches(start: Leg | None, cell: Cell) -> bool:
        if start and "fly" in gaits and leaps.can_fly(survey, start, cell, spaces, altitude, sky):
            return True
        return bool(start and "teleport" in gaits and leaps.teleport(survey, start, cell, spaces, altitude))

    found: dict[Cell, Cell] = {}
    for cell in booster.cells_within(first + spaces):
        if cell not in ends and 0 < (apart := grid.distance(origin, cell)) <= first + spaces:
            (end_x, end_y), share = grid.centre(cell), min(first, apart) / apart
            turn = grid.cell_at((x + (end_x - x) * share, y + (end_y - y) * share))
            if reaches(ends.get(turn), cell):
                found[cell] = turn
            elif beside := next((near for near in grid.neighbours(turn) if reaches(ends.get(near), cell)), None):
                found[cell] = beside
    return found
