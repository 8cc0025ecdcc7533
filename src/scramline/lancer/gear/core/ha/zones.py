"""Clouds, fires and domes that stay where they were made. With no map, marks say who is in one."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import structs

from scramline.grid import Cell
from scramline.grid.shapes import line
from scramline.lancer.gear.auras import Aura, Source, ask_gm, end_zones, is_character, lay_zone, zones
from scramline.lancer.gear.core.ha.shared import pick_units
from scramline.lancer.gear.core.ha.spaces import cells_around, known_characters, world_of
from scramline.lancer.map.bodies import cells_of
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import OPEN, Body, Terrain
from scramline.lancer.model.equipment import FIGURE
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.combat.areas import caught_in
from scramline.lancer.rules.items.marks import FOR_THE_FIGHT, Timer, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.kinds import (
    AfterMove,
    AfterStep,
    AfterWreck,
    CoverQuery,
    SightQuery,
    TargetQuery,
    TurnStart,
)
from scramline.lancer.triggers.rules import on


class Zoned(Aura):
    """An aura whose sources are zones, and which knows who is in each: so it can give cover, and sees a unit leave."""

    spares_allies = False
    on_entering = False  # `crossed` sees to it
    zones: ClassVar[tuple[str, ...]] = ()
    covering: ClassVar[tuple[str, ...]] = ()  # those of them that give soft cover

    def lay(
        self,
        play: Play,
        mech: Mech,
        cells: Iterable[Cell],
        inside: Iterable[Mech],
        timer: Timer = FOR_THE_FIGHT,
        terrain: Terrain = OPEN,
        zone: str = "",
    ) -> None:
        """Those `inside` matter only with no map. The timer runs by its owner's turns."""
        zone, timer = zone or self.zones[0], structs.replace(timer, clock="owner")
        lay_zone(play, mech, self, zone, cells, terrain, timer.turns, timer.early)
        for unit in () if play.world.map else inside:
            put_mark(play, unit, mech, self, timer, f"in the {zone}")

    def lay_burst(
        self, play: Play, mech: Mech, size: int, timer: Timer = FOR_THE_FIGHT, terrain: Terrain = OPEN
    ) -> None:
        world = play.world
        inside = [] if world.map else [mech, *caught_in(play, mech, size, f"the {self.zones[0]}")]
        self.lay(play, mech, cells_around(world, cells_of(world, mech), size), inside, timer, terrain)

    def asked_inside(self, play: Play, mech: Mech) -> list[Mech]:
        """For a zone that is laid round no unit."""
        units = [] if play.world.map else known_characters(play.world)
        return pick_units(play, mech, f"Who is in the {self.zones[0]}?", units, by_gm=True)

    def lift(self, play: Play, mech: Mech) -> None:
        zone = self.zones[0]
        end_zones(play, mech, self, zone)
        for unit in play.world.units:
            remove_mark(play, unit, mech, self, f"in the {zone}")

    def cells(self, world: LancerWorld, mech: Mech, zone: str = "") -> frozenset[Cell]:
        return frozenset(cell for area in zones(world, mech, self, zone or self.zones[0]) for cell in area.cells)

    def is_laid(self, world: LancerWorld, mech: Mech, zone: str = "") -> bool:
        return bool(zones(world, mech, self, zone or self.zones[0]))

    def holds(self, world: LancerWorld, mech: Mech, unit: Mech, zone: str = "") -> bool:
        if not world.map:
            return is_marked(unit, mech, self, f"in the {zone or self.zones[0]}")
        cells = self.cells(world, mech, zone)
        return bool(cells) and not cells.isdisjoint(cells_of(world, unit))

    def sources(self, world: LancerWorld, owner: Mech) -> Iterable[Source]:
        return [area for zone in self.zones for area in zones(world, owner, self, zone)]

    def meets(self, play: Play, owner: Mech, source: Source, event: TurnStart | AfterStep | AfterMove) -> bool:
        return self.holds(play.world, owner, event.target, source.name)

    def touch(self, play: Play, mech: Mech, zone: Source, unit: Mech) -> None:
        """By default a zone does nothing to those in it."""

    def crossed(self, play: Play, mech: Mech, zone: Area, unit: Mech, inward: bool) -> None:
        if inward and self.is_first_time(play, mech, zone, unit):
            self.touch(play, mech, zone, unit)

    def is_first_time(self, play: Play, mech: Mech, zone: Source, unit: Mech) -> bool:
        first = not self.has_entered(mech, zone, unit)
        self.note_entry(play, mech, zone, unit)
        return first

    @on(AfterStep, to="any")
    def step(self, play: Play, mech: Mech, step: AfterStep) -> None:
        for zone in self.zones if step.left else ():
            if not ((cells := self.cells(play.world, mech, zone)) and step.left and is_character(step.target)):
                continue
            if (inside := self.holds(play.world, mech, step.target, zone)) == cells.isdisjoint(step.left.cells):
                play.then(self.crossed, mech, Area(name=zone), step.target, inside)

    @on(AfterMove, to="any")
    def track(self, play: Play, mech: Mech, move: AfterMove) -> None:
        for zone in () if play.world.map else self.zones:
            if self.is_laid(play.world, mech, zone):
                play.then(self._ask, mech, move.target, zone)

    def _ask(self, play: Play, mech: Mech, unit: Mech, zone: str) -> None:
        """In a script, nobody crosses its edge."""
        was_inside = self.holds(play.world, mech, unit, zone)
        if not ask_gm(play, unit, f"Has {unit.name} {'left' if was_inside else 'entered'} the {zone}?"):
            return
        if was_inside:
            remove_mark(play, unit, mech, self, f"in the {zone}")
        else:
            own = next(mark for mark in mech.marks if (mark.by, mark.name) == (mech.id, zone))
            put_mark(play, unit, mech, self, Timer(own.turns, own.early, "owner"), f"in the {zone}")
        self.crossed(play, mech, Area(name=zone), unit, not was_inside)

    @on(AfterWreck)
    def thin_out(self, play: Play, mech: Mech, wreck: AfterWreck) -> None:
        """With no map, what its owner's turns would have ended ends now."""
        for unit in () if play.world.map else play.world.units:
            timed = (mark for mark in unit.marks if mark.turns is not None and mark.clock == mech.id)
            for mark in [mark for mark in timed if mark.name.removeprefix("in the ") in self.zones]:
                remove_mark(play, unit, mech, self, mark.name)

    @on(CoverQuery, to="any")
    def screen(self, mech: Mech, query: CoverQuery) -> str | None:
        return "soft" if any(self.holds(world_of(query), mech, query.target, zone) for zone in self.covering) else None


class Dome(Zoned):
    """No sight, attack or effect crosses its edge. A unit that is partly in it is on both sides."""

    everywhere = True

    @on(TargetQuery, SightQuery, to="any")
    def block(self, mech: Mech, query: TargetQuery | SightQuery) -> str | None:
        world, source, target = world_of(query), query.source, query.target
        if not (source and self.is_laid(world, mech)):
            return None
        if world.map:
            ends = ends_of(world, source, query)
            parted = all(ends) and is_parted(world, self.cells(world, mech), *ends)
        else:
            parted = self.holds(world, mech, source) != self.holds(world, mech, target)
        return f"the {self.zones[0]} is in the way" if parted else None


def ends_of(world: LancerWorld, source: Mech, query: TargetQuery | SightQuery) -> tuple[Sequence[Cell], Sequence[Cell]]:
    """The cells at each end of the line that the query asks about."""
    cell = query.cell if isinstance(query, TargetQuery) else None
    return cells_of(world, source), (cell,) if cell else cells_of(world, query.target)


def is_parted(world: LancerWorld, dome: frozenset[Cell], one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    if dome.isdisjoint(one) and dome.isdisjoint(other):
        return lies_between(world, dome, one, other)
    return (dome.issuperset(one) and dome.isdisjoint(other)) or (dome.issuperset(other) and dome.isdisjoint(one))


def lies_between(world: LancerWorld, cells: frozenset[Cell], one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    """Whether every straight line from the one to the other passes through these cells."""
    grid = ground_of(world).grid
    lines = (line(grid, start, end, lean=lean)[:-1] for start in one for end in other for lean in (1, -1))
    return not any(cells.isdisjoint(each) for each in lines)


def column(cells: Iterable[Cell], height: int = FIGURE) -> Body:
    return Body(tuple(sorted(cells)), 0, height)
