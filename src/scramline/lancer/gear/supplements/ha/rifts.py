"""The tears, holes and currents in space that the Sunzi's license opens."""

from collections.abc import Iterator, Mapping

from scramline.game import Refusal
from scramline.lancer.gear.auras import Source
from scramline.lancer.gear.core.ha.charges import standing_in
from scramline.lancer.gear.core.ha.spaces import (
    IN_SIGHT,
    aimed_cell,
    cells_around,
    taken_cell_refusals,
    unoccupied,
    world_of,
)
from scramline.lancer.gear.core.ha.zones import Zoned, ends_of, lies_between
from scramline.lancer.gear.doing import pick
from scramline.lancer.gear.supplements.ha.blinking import arrive, landings_beside
from scramline.lancer.map.attacks.targeting import limit_of, spot_refusal
from scramline.lancer.map.bodies import cells_of, hostile
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.movement.pushes import pull
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.marks import Timer, remove_mark
from scramline.lancer.rules.weapons import armed
from scramline.lancer.triggers.dispatch import change
from scramline.lancer.triggers.kinds import (
    AfterUse,
    BeforeLeaving,
    SightQuery,
    TargetQuery,
)
from scramline.lancer.triggers.rules import Aim, on


class BlinkspaceTunneler(Zoned):
    """A tear beside it, until the end of its next turn. Another unit that enters may teleport next to it."""

    ids = ("ms_blinkspace_tunneler",)
    zones = ("blink tear",)
    aims: Mapping[str, Aim] = {"": Aim("cell", "range 1")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        return taken_cell_refusals(world, use)

    @on(AfterUse)
    def tear(self, play: Play, mech: Mech, use: AfterUse) -> None:
        cell = aimed_cell(play, mech, use, 1)
        self.lift(play, mech)
        self.lay(play, mech, [cell] if cell else [], (), Timer(1))

    def crossed(self, play: Play, mech: Mech, zone: Area, unit: Mech, inward: bool) -> None:
        if unit is mech or not inward:
            return
        cells = landings_beside(play.world, unit, cells_of(play.world, mech))
        if not play.world.map:
            remove_mark(play, unit, mech, self, f"in the {zone.name}")
            self.sign(play, mech, "lets the unit teleport next to it: the table does the moving")
        cell = pick_cell(play, unit, f"Does {unit.name} teleport through the tear?", cells, optional=True)
        if cell and not change(play, BeforeLeaving(unit, to=cell, teleports=True)).averted:
            arrive(play, unit, cell, voluntary=True)


class RealspaceBreach(Zoned):
    """A Blast 1 hole that blocks sight. Whoever moves into it comes out beside it, where they like."""

    ids = ("ms_distort",)
    outlives = True
    zones = ("realspace breach",)
    everywhere = True
    by_hand = "shots aimed into the hole, which come out at a target within 10 of it"
    actions = (ItemAction(name="Close the Breach"),)
    aims: Mapping[str, Aim] = {"Realspace Breach": Aim("cell", "sensors")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action != self.name and not self.is_laid(world, owner):
            yield Refusal(f"{owner.name} has no breach open")
        yield from taken_cell_refusals(world, use)

    @on(AfterUse)
    def tear(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world = play.world
        self.lift(play, mech)
        if use.action == self.name:
            cell = aimed_cell(play, mech, use, mech.stat("sensors"))
            self.lay(play, mech, cells_around(world, [cell] if cell else [], 1), ())
            for unit in standing_in(world, self.cells(world, mech)):
                play.then(self.crossed, mech, Area(name=self.zones[0]), unit, True)

    def crossed(self, play: Play, mech: Mech, zone: Area, unit: Mech, inward: bool) -> None:
        world, hole = play.world, sorted(self.cells(play.world, mech))
        remove_mark(play, unit, mech, self, f"in the {zone.name}")
        cells = landings_beside(world, unit, hole) if inward else []
        if cell := pick_cell(play, unit, f"Where does {unit.name} come out of the breach?", cells):
            arrive(play, unit, cell, voluntary=False)

    @on(SightQuery, to="any")
    def block_sight(self, mech: Mech, query: SightQuery) -> str | None:
        return "the breach blocks sight of it" if self._is_between(mech, query) else None

    @on(TargetQuery, to="any")
    def block_aim(self, mech: Mech, query: TargetQuery) -> str | None:
        """At a cell, for which nobody asks about sight."""
        if not (
            query.source and query.aimed and query.cell and query.kind == "ranged" and self._is_between(mech, query)
        ):
            return None
        weapon = armed(query.source, query.name)
        return None if limit_of(weapon, weapon).indirect else "the breach blocks sight of it"

    def _is_between(self, mech: Mech, query: SightQuery | TargetQuery) -> bool:
        world = world_of(query)
        if not (query.source and (hole := self.cells(world, mech))):
            return False
        ends = ends_of(world, query.source, query)
        return all(ends) and lies_between(world, hole, *ends)


class Accelerate(Zoned):
    """Marks two cells within 5 of each other. A unit that starts a turn in one, or first enters one in a round, is
    pushed to the other, unless it makes a Hull save."""

    ids = ("ms_accelerate",)
    outlives = True
    zones = ("accelerator",)
    by_hand = "grenades and deployables that are put in one of its cells"
    aims: Mapping[str, Aim] = {"": Aim("cell")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        return taken_cell_refusals(world, use)

    @on(AfterUse)
    def mark_cells(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world, first = play.world, aimed_cell(play, mech, use, mech.stat("sensors"))
        self.lift(play, mech)
        others = unoccupied(world, cells_around(world, [first] if first else [], 5)[:0:-1])
        level = [c for c in others if first and ground_of(world)[c].height == ground_of(world)[first].height]
        seen = [cell for cell in level if not spot_refusal(world, mech, cell, IN_SIGHT)]
        second = pick_cell(play, mech, "Which is the other cell?", seen)
        self.lay(play, mech, [first, second] if first and second else [], ())

    def touch(self, play: Play, mech: Mech, zone: Source, unit: Mech) -> None:
        self.is_first_time(play, mech, zone, unit)  # or the other cell would send it back
        willing = (
            not hostile(mech, unit) and pick(play, unit, f"Does {unit.name} resist the push?", ("no", "yes")) == "no"
        )
        if willing or not save(play, unit, "hull", mech, ("knockback",)):
            remove_mark(play, unit, mech, self, f"in the {zone.name}")
            other = self.cells(play.world, mech).difference(cells_of(play.world, unit))
            if other or not play.world.map:
                play.then(pull, unit, 5, mech, tuple(other))
