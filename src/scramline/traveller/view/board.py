"""The line of range bands."""

from collections.abc import Collection, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from scramline.traveller.model.ranges import range_of
from scramline.traveller.model.weapons import RANGES
from scramline.traveller.view.cards import UnitCard

LONGEST_EMPTY_RUN = 2
FAR_APART = 100  # bands, past which a gap is not worth splitting by range


class Stretch(NamedTuple):
    """One band of the line, or a run of empty ones."""

    first: int
    bands: int
    units: list[UnitCard]


class Zone(NamedTuple):
    """The bands on one side of a unit that are all at one range from it."""

    range: str
    stretches: list[Stretch]


def zones(cards: Sequence[UnitCard], centre: UnitCard | None, reachable: Collection[int]) -> list[Zone]:
    """The line, with ranges from one unit. Each band that holds a unit or is `reachable` has a stretch of its own."""
    origin = centre.band if centre else 0
    marked = sorted({*(card.band for card in cards), *reachable})
    stretches: list[Stretch] = []
    for band, following in zip_longest(marked, marked[1:]):
        stretches.append(Stretch(band, 1, [card for card in cards if card.band == band]))
        if following is not None:
            stretches += _empty_runs(range(band + 1, following), origin)
    if not centre:
        return [Zone("", stretches)]

    def range_and_side(stretch: Stretch) -> tuple[str, bool]:
        reach = range_of(abs(stretch.first - origin))
        return "out of range" if reach is None else RANGES[reach], stretch.first > origin

    return [Zone(name, list(found)) for (name, _), found in groupby(stretches, range_and_side)]


def _empty_runs(bands: range, origin: int) -> list[Stretch]:
    """Empty bands, run together where many are at one range, so that the line stays short however far apart."""
    if len(bands) > FAR_APART:
        return [Stretch(bands.start, len(bands), [])]
    stretches = []
    for _, found in groupby(bands, lambda band: range_of(abs(band - origin))):
        run = list(found)
        if len(run) > LONGEST_EMPTY_RUN:
            stretches.append(Stretch(run[0], len(run), []))
        else:
            stretches += [Stretch(band, 1, []) for band in run]
    return stretches
