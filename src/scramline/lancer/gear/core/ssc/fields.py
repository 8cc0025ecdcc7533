"""Items that keep up a field, and mark whoever is in it. With no map the GM says who that is."""

from collections.abc import Iterable
from typing import ClassVar

from scramline.grid import Cell
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import ask_gm, is_character
from scramline.lancer.gear.core.ssc.aids import named_by_gm, seen_cells
from scramline.lancer.map.areas import end_areas, place_area
from scramline.lancer.map.attacks.targeting import Limit
from scramline.lancer.map.bodies import cells_of
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import OPEN, Terrain
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.items.drones import drones_of, roles_of
from scramline.lancer.rules.items.item_state import Gauge, Switch
from scramline.lancer.rules.items.marks import FOR_THE_FIGHT, Timer, bearers, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.kinds import (
    After,
    AfterAction,
    AfterDeploy,
    AfterMove,
    AfterStep,
    AfterUse,
    AfterWreck,
    TurnEnd,
    TurnStart,
)
from scramline.lancer.triggers.rules import Rule, on


def areas_of(world: LancerWorld, owner: Mech, rule: Rule, name: str = "") -> list[Area]:
    return [a for a in world.areas if (a.owner, a.item) == (owner.id, rule.name) and name in ("", a.name)]


def take_down(play: Play, owner: Mech, rule: Rule, name: str = "") -> None:
    end_areas(play, areas_of(play.world, owner, rule, name).__contains__)


def aimed_cell(play: Play, owner: Mech, rule: Rule, use: AfterUse, limit: Limit) -> Cell | None:
    """The cell that the line names, or that of its first target, or else one that the owner picks."""
    if not (play.world.map and owner.at):
        return None
    named_cell = use.cell or next((unit.at for unit in use.targets), None)
    return named_cell or pick_cell(play, owner, f"{rule.name}: where?", seen_cells(play.world, owner, limit))


def springs(play: Play, owner: Mech, unit: Mech, traps: Gauge) -> bool:
    """With no map, whether a unit's move sets off one of the owner's traps, which is then spent."""
    left = traps.of(owner)
    if sprung := bool(left) and ask_gm(play, unit, f"Does {unit.name} set off one of {owner.name}'s {traps.name}?"):
        traps.set(owner, left - 1)
    return sprung


class Field(WrittenRule):
    """Its cells are those of its areas or, if it has a `centre`, those within `radius` of that unit."""

    up = Switch("field")
    radius: ClassVar[int] = 0
    wholly: ClassVar[bool] = False  # a unit must be all inside
    status: ClassVar[str] = ""  # that those inside have

    def centre(self, world: LancerWorld, owner: Mech) -> Mech | None:
        return None

    def affects(self, owner: Mech, unit: Mech) -> bool:
        return True

    def entered(self, play: Play, owner: Mech, unit: Mech, moving: bool) -> None:
        """It is `moving` if it came to the field, and not the field to it."""

    def left(self, play: Play, owner: Mech, unit: Mech) -> None:
        pass

    def works(self, owner: Mech) -> bool:
        """A field that is up must be able to let go of those in it, even if its item is destroyed."""
        return self.up.is_on(owner) or super().works(owner)

    def is_up(self, world: LancerWorld, owner: Mech) -> bool:
        return self.up.is_on(owner) and self.name not in owner.broken

    def holds(self, owner: Mech, unit: Mech) -> bool:
        return is_marked(unit, owner, self)

    def timer(self, owner: Mech) -> Timer:
        """What is left of the field's."""
        states = (state for state in owner.gear_state if (state.item, state.name) == (self.name, self.up.name))
        return next((Timer(state.turns, state.early, "owner") for state in states), FOR_THE_FIGHT)

    def cells(self, world: LancerWorld, owner: Mech) -> frozenset[Cell]:
        if centre := self.centre(world, owner):
            return ground_of(world).grid.within(cells_of(world, centre), self.radius)
        return frozenset(cell for area in areas_of(world, owner, self) for cell in area.cells)

    def lay(self, play: Play, owner: Mech, at: Cell | None, named: Iterable[Mech], terrain: Terrain = OPEN) -> None:
        """As a Blast, in place of the last."""
        take_down(play, owner, self)
        area = Area(name=self.name, item=self.name, terrain=terrain, turns=self.up.turns)
        place_area(play, owner, area, ground_of(play.world).grid.within([at], self.radius) if at else ())
        self.put_up(play, owner, named)

    def put_up(self, play: Play, owner: Mech, named: Iterable[Mech] = ()) -> None:
        self.up.turn_on(play, owner)
        world, centre = play.world, self.centre(play.world, owner)
        for unit in bearers(world, owner, self):
            self._put(play, owner, unit, inside=False)
        if world.map:
            self._survey(play, owner, None)
            return
        others = (unit for unit in world.units if unit is not centre and self.affects(owner, unit))
        inside = list(named) or named_by_gm(play, owner, f"Who is in {owner.name}'s {self.name}?", others)
        for unit in (*inside, *([centre] if centre else [])):
            self._put(play, owner, unit, inside=self.affects(owner, unit))

    def drop(self, play: Play, owner: Mech) -> None:
        self.up.turn_off(owner)
        take_down(play, owner, self)
        for unit in bearers(play.world, owner, self):
            self._put(play, owner, unit, inside=False)

    @on(AfterStep, AfterMove, AfterAction, AfterWreck, TurnStart, TurnEnd, to="any")
    def keep_watch(self, play: Play, owner: Mech, event: After) -> None:
        world, unit = play.world, event.target
        if not self.up.is_on(owner):
            return
        if owner.destroyed or not self.is_up(world, owner):
            self.drop(play, owner)
        elif world.map:
            self._survey(play, owner, unit if isinstance(event, AfterStep) else None)
        elif isinstance(event, AfterMove) and unit is self.centre(world, owner):
            self.put_up(play, owner)
        elif isinstance(event, AfterMove) and self.affects(owner, unit):
            was = self.holds(owner, unit)
            if ask_gm(play, unit, f"Does {unit.name} {'leave' if was else 'enter'} {owner.name}'s {self.name}?"):
                self._put(play, owner, unit, not was, moving=True)

    def _survey(self, play: Play, owner: Mech, mover: Mech | None) -> None:
        cells = self.cells(play.world, owner)
        for unit in play.world.units:
            own = set(cells_of(play.world, unit))
            inside = bool(own & cells) and (own <= cells or not self.wholly)
            self._put(play, owner, unit, inside and is_character(unit) and self.affects(owner, unit), unit is mover)

    def _put(self, play: Play, owner: Mech, unit: Mech, inside: bool, moving: bool = False) -> None:
        if inside and not self.holds(owner, unit):
            put_mark(play, unit, owner, self, self.timer(owner), status=self.status)
            play.then(self.entered, owner, unit, moving)
        elif self.holds(owner, unit) and not inside:
            remove_mark(play, unit, owner, self)
            play.then(self.left, owner, unit)


class DroneField(Field):
    """The field lies round the item's deployable."""

    def centre(self, world: LancerWorld, owner: Mech) -> Mech | None:
        drones = drones_of(world, owner)
        own = (drones.get(role) for role in roles_of(self.item, self.item.deployables[0]))
        return next((drone for drone in own if drone and drone.present and not drone.destroyed), None)

    def all_centres(self, world: LancerWorld, owner: Mech) -> list[Mech]:
        roles = roles_of(self.item, self.item.deployables[0])
        return [d for role, d in drones_of(world, owner).items() if role in roles and d.present and not d.destroyed]

    def cells(self, world: LancerWorld, owner: Mech) -> frozenset[Cell]:
        own = [cell for drone in self.all_centres(world, owner) for cell in cells_of(world, drone)]
        return ground_of(world).grid.within(own, self.radius)

    def is_up(self, world: LancerWorld, owner: Mech) -> bool:
        return bool(self.all_centres(world, owner))

    def placed(self, play: Play, owner: Mech, drone: Mech) -> None:
        self.put_up(play, owner)

    @on(AfterDeploy)
    def follow(self, play: Play, owner: Mech, deployed: AfterDeploy) -> None:
        if deployed.target in self.all_centres(play.world, owner):
            self.placed(play, owner, deployed.target)
