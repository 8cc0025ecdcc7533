"""What one seat sees of a Traveller table. Templates get this, and never the world."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from scramline.game import Sight, fold
from scramline.traveller.model.ranges import range_of
from scramline.traveller.model.state import MINUTE, TravellerWorld
from scramline.traveller.model.weapons import ARMOURS, BOOK_1, BOOK_4, MECH_WEAPONS, ONE_SOURCE, RANGES, Weapon, mounted
from scramline.traveller.model.words import span, time_of_day
from scramline.traveller.rules.maintenance import in_service, window_in
from scramline.traveller.rules.travel import TERRAINS
from scramline.traveller.view.cards import UnitCard

PHASES = {"new round": "Move, then fire", "movement": "Move, then fire", "fire": "Firing"}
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


class Shelf(NamedTuple):
    title: str
    note: str
    weapons: list[Weapon]


class View:
    acting = None  # rounds are simultaneous
    armours, ranges, terrains = ARMOURS, RANGES, TERRAINS

    def __init__(self, world: TravellerWorld, sight: Sight) -> None:
        self._world = world
        self.cards = {unit.id: UnitCard(world, unit, sight) for unit in world.units}
        self.present = [self.cards[unit.id] for unit in world.present()]
        self.fighting, self.phase = world.fighting, PHASES.get(world.phase, "")
        self.time = time_of_day(world.clock).capitalize()
        self.light = "Darkness" if world.options.dark else "Dim light" if world.options.dim else ""
        self.sides = world.sides()
        self.fallen = {unit.id for unit in world.units if unit.beaten}

    @cached_property
    def outcome(self) -> str:
        """Said once there is nobody left to fight."""
        standing = {fold(unit.side): unit.side for unit in self._world.present() if not unit.beaten}
        if not self.fighting or self._world.round_open or len(standing) > 1 or len(self.sides) < 2:
            return ""
        return f"Only {next(iter(standing.values()))} is left standing." if standing else "Nobody is left standing."

    @cached_property
    def next_window(self) -> tuple[str, str] | None:
        """How long until the next weekly window of any mech in sight: for a line, and in words."""
        mechs = [mech for mech in self._world.mechs() if self.cards[mech.id].shown]
        waits = [window_in(mech) for mech in mechs if in_service(mech)]
        minutes = -(-min(waits, default=0) // MINUTE)
        return (f"{minutes}m", span(minutes * MINUTE)) if waits else None

    def line(self, centre: UnitCard | None, moves: bool) -> list[Zone]:
        """The line of bands, with ranges from one unit and, with `moves`, each band that it could reach."""
        origin = centre.band if centre else 0
        marked = {card.band for card in self.present} | set(centre.moves if centre and moves else ())
        stretches: list[Stretch] = []
        for band, following in zip(ordered := sorted(marked), [*ordered[1:], None], strict=False):
            stretches.append(Stretch(band, 1, [card for card in self.present if card.band == band]))
            empty = range(band + 1, band if following is None else following)
            stretches += _empty_runs(empty, origin)

        def zone(stretch: Stretch) -> tuple[str, bool]:
            reach = range_of(abs(stretch.first - origin))
            return ("" if not centre else "out of range" if reach is None else RANGES[reach]), stretch.first > origin

        return [Zone(name, list(found)) for (name, _), found in groupby(stretches, zone)]

    @cached_property
    def shelves(self) -> list[Shelf]:
        on_mechs = [mounted(weapon) for weapon in BOOK_4.values() if mounted(weapon).powered]
        return [
            Shelf("The referee's own", "", list(self._world.options.weapons)),
            Shelf("Mech weapons", "", list(MECH_WEAPONS.values())),
            Shelf("Small arms", "Book 1 figures", list(BOOK_1.values())),
            Shelf("Anti-armour", ONE_SOURCE, list(BOOK_4.values())),
            Shelf("The same, on a mech", ONE_SOURCE, on_mechs),
        ]


def _empty_runs(bands: range, origin: int) -> list[Stretch]:
    """Empty bands, run together where many are at one range, so that the line stays short however far apart."""
    if len(bands) > FAR_APART:
        return [Stretch(bands.start, len(bands), [])]
    runs = [list(run) for _, run in groupby(bands, lambda band: range_of(abs(band - origin)))]
    split = [part for run in runs for part in ([run] if len(run) > LONGEST_EMPTY_RUN else [[band] for band in run])]
    return [Stretch(run[0], len(run), []) for run in split]
