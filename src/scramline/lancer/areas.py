"""Who is within a burst. Positions are optional, so the GM may have to say."""

from math import ceil

from scramline.game import Choice
from scramline.lancer.state import Mech, Play


def distance(one: Mech, other: Mech) -> int | None:
    """Between their nearest spaces, with diagonals counting 1. None unless both have a position."""
    if one.at is None or other.at is None:
        return None
    reach, other_reach = ceil(one.sheet.size) - 1, ceil(other.sheet.size) - 1
    return max(max(0, b - a - reach, a - b - other_reach) for a, b in zip(one.at, other.at, strict=True))


def standing_around(play: Play, center: Mech) -> list[Mech]:
    return [unit for unit in play.world.units if unit is not center and unit.present and not unit.destroyed]


def caught_in(play: Play, center: Mech, radius: int, what: str, hint: str = "") -> list[Mech]:
    """In table order. With a `hint`, a script that must say who is caught and does not is an error."""
    # Those known to be out of reach are set aside unread, which keeps the odds of a large fight small.
    near = [u for u in play.world.units if u is not center and (distance(center, u) or 0) <= radius]
    # An ejected pilot flew clear, unless placed or named in it.
    near = [u for u in near if u.present and not u.destroyed]
    gaps = [(u, distance(center, u)) for u in near if not (u.sheet.kind == "pilot" and u.ejected and u.at is None)]
    if all(gap is not None for _, gap in gaps):
        return [unit for unit, _ in gaps]
    others, known = standing_around(play, center), tuple(unit.name for unit, gap in gaps if gap is not None)
    title = f"Who is within {radius} {'space' if radius == 1 else 'spaces'} of {center.name}, and caught in {what}?"
    names, default = tuple(unit.name for unit in others), None if hint else known
    asked = Choice(unit=center.name, title=title, options=names, default=default, many=True, by_gm=True, hint=hint)
    named = play.choose_many(asked)
    return [unit for unit in others if unit.name in named]
